package workbench

import (
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// listen follows every NPC of a small scene. Working out the reasons of a crowd would slow it down, so there
// it follows only the selected one and those with a state to pause at.
func (b *Workbench) listen() {
	b.stopListening()
	if b.followsAll = b.world.Living() <= crowd; b.followsAll {
		b.unfollow = append(b.unfollow, b.sim.Listen(b.note))
		return
	}
	ids := []ecs.ID{b.selected}
	for marked, on := range b.stops.entries {
		if on {
			ids = append(ids, b.world.Find(marked.npc))
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if id != 0 {
			b.unfollow = append(b.unfollow, b.sim.Follow(id, b.note))
		}
	}
}

func (b *Workbench) stopListening() {
	for _, stop := range b.unfollow {
		stop()
	}
	b.unfollow = nil
}

// keepUp stops following a scene that has grown into a crowd, and forgets the dead once there are many.
func (b *Workbench) keepUp() {
	w := b.world
	if b.followsAll && w.Living() > 2*crowd {
		b.listen()
	}
	if len(b.history.npcs) > 4*crowd {
		maps.DeleteFunc(b.history.npcs, func(name string, _ *past) bool { id := w.Find(name); return id != b.selected && !w.Alive(id) })
	}
}

// note keeps an event for the inspector.
func (b *Workbench) note(e ecs.Event) {
	b.noticeRewinds()
	w := b.world
	d := decision{tick: e.Tick, why: e.Why}
	switch e.Type {
	case "enter":
		d.what = e.State
		b.checkEntry(e)
	case "rule":
		d.what = "rule " + e.Text
	case "message":
		if d.what = "heard " + e.Text; e.Other != 0 {
			d.what += " from " + w.Name(e.Other)
		}
	case "path":
		if e.Data.Truthy() {
			return
		}
		d.what = "found no way to " + e.Text
	case "perform":
		d.what = "asked the game to " + e.Text
	case "error":
		d.what, d.why = "its script failed", decide.Reasons{{Text: e.Text}}
	case "die":
		d.what = "died"
		b.noteDeath(e)
	case "pick_up", "drop":
		verb := map[string]string{"pick_up": "picked up", "drop": "dropped"}[e.Type]
		b.keep(e.Thing, decision{e.Tick, verb + " by " + w.Name(e.NPC), e.Why})
		return
	default:
		return
	}
	b.keep(e.NPC, d)
}

// keep adds a decision to the history of an NPC or a thing. Among many things, only the selected one has a history.
func (b *Workbench) keep(id ecs.ID, d decision) {
	if !b.hasHistory(id) && id.IsThing() && id != b.selected {
		return
	}
	p := b.history.of(b.world.Name(id))
	before := p.decidedBy(d.tick)
	replayed := d.tick <= b.timeline.end
	if replayed && slices.ContainsFunc(before, func(old decision) bool { return old.tick == d.tick && old.what == d.what }) {
		return
	}
	if p.decisions = slices.Insert(p.decisions, len(before), d); len(p.decisions) > depth*maxDecisions && !replayed {
		p.decisions = slices.Delete(p.decisions, 0, len(p.decisions)-depth*maxDecisions)
	}
}

// hasHistory reports whether what befalls an NPC or a thing is noted while it is not selected.
func (b *Workbench) hasHistory(id ecs.ID) bool {
	return b.followsAll && (!id.IsThing() || b.world.LivingThings() <= crowd)
}

// decidedBy returns the decisions up to a tick.
func (p *past) decidedBy(tick int32) []decision {
	return p.decisions[:sort.Search(len(p.decisions), func(i int) bool { return p.decisions[i].tick > tick })]
}

func (b *Workbench) drawDecisions(column *ui.Area) {
	k := &b.kit
	title := "Last decisions"
	if b.selected.IsThing() {
		title = "Last events"
	}
	k.Section(column, title)
	decisions := b.history.of(b.world.Name(b.selected)).decidedBy(b.world.Tick)
	decisions = decisions[max(len(decisions)-maxDecisions, 0):]
	if len(decisions) == 0 && b.hasHistory(b.selected) {
		k.Text(column.Top(20), "None yet.", ui.Body, ui.Dim, ui.Left)
	} else if len(decisions) == 0 {
		k.Paragraph(column, "In a crowd they are noted from when it is selected. Rewind and play to see earlier ones.", ui.Body, ui.Dim, ui.AllLines)
	}
	for i, d := range slices.Backward(decisions) {
		column.Split(52, func(side, entry *ui.Area) {
			when := side.Top(18)
			if !b.overGame {
				if k.Tip(when, "Go back to then"); k.Clicked(fmt.Sprint("decision ", i), when) {
					b.seek(d.tick)
				}
			}
			k.Text(when, b.timeOf(d.tick), ui.Small, ui.Accent, ui.Left)
			k.Paragraph(entry, d.what, ui.Strong, ui.Bright, ui.AllLines)
			for _, reason := range d.why {
				k.Paragraph(entry, reason.Headline(), ui.Small, ui.Dim.Shade(0.25), ui.AllLines)
				if i == len(decisions)-1 || len(reason.Options) <= 4 {
					b.drawOptions(entry, reason.Options)
				}
			}
		})
		column.Top(7)
	}
}

func (b *Workbench) timeOf(tick int32) string {
	return fmt.Sprintf("%.1f s", float64(tick)/b.world.Rate)
}

// drawOptions lists what a node weighed, with the scores of the winner and the losers.
func (b *Workbench) drawOptions(entry *ui.Area, options []decide.Option) {
	k := &b.kit
	for _, option := range options {
		entry.Split(8, func(_, inner *ui.Area) {
			if option.Barred != "" {
				k.Paragraph(inner, option.String(), ui.Small, ui.Dim.Fade(0.7), ui.AllLines)
				return
			}
			row, color := ui.Area{Rect: inner.Top(16)}, ui.Dim
			if option.Picked {
				color = ui.Accent
			}
			k.Text(row.Right(56), picture.Number(option.Score), ui.Small, color, ui.Right)
			k.Text(row.Rect, option.Name, ui.Small, color, ui.Left)
		})
	}
}
