package workbench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

const treeIndent, treeRow = 14, 21

// drawNode draws a node of the selected NPC's brain and all below it, lit if they are active.
// A click on a state or an action makes the run pause when it is entered.
func (b *Workbench) drawNode(column *ui.Area, n *decide.Node, frame []decide.Slot, notes [][]float64, depth int) {
	k, slot := &b.kit, &frame[n.Slot]
	active := slot.Node == n.ID
	whole := column.Top(treeRow)
	row := ui.Area{Rect: whole}
	row.Left(float64(min(depth, 12) * treeIndent))
	bullet := row.Left(treeIndent + 2).Center()
	note, noteColor := noteOn(n), ui.Dim.Fade(0.8)
	const forStatus = 100 // points, which are left whether or not it has one now, so that rows do not come and go
	noteFits := k.Measure(n.Label+n.Title(), ui.Strong)+k.Measure(note, ui.Small)+forStatus < row.Size().X
	if k.Shows(whole) {
		font, color, dot := ui.Body, ui.Dim, draw.Style{Fill: ui.Panel, Stroke: ui.Dim.Fade(0.7), Width: 1.2}
		if active {
			font, color, dot = ui.Strong, ui.Bright, draw.Style{Fill: ui.Accent}
			k.Fill(ui.Inset(whole, -4, 1), 4, ui.Accent.Fade(0.12))
		}
		k.List.Circle(bullet, 3.5, dot)
		if n.Action != nil {
			b.drawStopMark(whole, row.Right(14).Center(), n)
		}
		if status := b.statusOf(n, slot, notes); status != "" {
			k.Text(row.Right(k.Measure(status, ui.Small)+6), status, ui.Small, ui.Accent, ui.Center)
		}
		if n.Label != "" {
			k.Text(row.Left(min(k.Measure(n.Label+":", ui.Small)+5, 90)), n.Label+":", ui.Small, ui.Dim, ui.Left)
		}
		k.Text(row.Left(min(k.Measure(n.Title(), font)+8, row.Size().X)), n.Title(), font, color, ui.Left)
		if noteFits && row.Size().X > 20 {
			k.Text(row.Rect, note, ui.Small, noteColor, ui.Left)
		}
	}
	if !noteFits && note != "" {
		b.drawIndented(column, depth+1, note, noteColor)
	}
	if active {
		b.drawWaysOut(column, n, depth+1)
	}
	if rules, ok := n.Logic.(*decide.Rules); ok {
		for _, rule := range rules.Rules {
			b.drawAside(column, depth+1, "rule "+rule.Name, rule.When)
		}
	}
	branch := draw.Style{Stroke: ui.Rule.Shade(0.12), Width: 1.2}
	for _, child := range n.Children {
		y := column.Min.Y + treeRow/2.0
		k.List.Line(branch, bullet.Add(geom.V(0, 5)), geom.V(bullet.X, y), geom.V(bullet.X+treeIndent-5, y))
		b.drawNode(column, child, frame, notes, depth+1)
	}
}

func noteOn(n *decide.Node) string {
	switch {
	case n.Asks != "":
		return n.Asks
	case n.When != nil:
		return "when " + n.When.String()
	case n.Start != nil:
		return "starts if " + n.Start.String()
	}
	return ""
}

// statusOf tells how long an action has run, and how a node's cooldown, timeout and commit stand.
func (b *Workbench) statusOf(n *decide.Node, slot *decide.Slot, notes [][]float64) string {
	now := float64(b.world.Tick)
	seconds := func(ticks float64) string { return fmt.Sprintf("%.1f s", ticks/b.world.Rate) }
	if slot.Node != n.ID {
		if ready := n.ReadyAt(notes); ready > now {
			return "ready in " + seconds(ready-now)
		}
		return ""
	}
	var parts []string
	switch {
	case slot.Status != decide.Running:
		parts = append(parts, slot.Status.String())
	case slot.Going() && !slot.Arrived:
		parts = append(parts, "on its way")
	case n.Commit:
		parts = append(parts, "committed")
	}
	if deadline := n.Deadline(notes); deadline > 0 {
		parts = append(parts, seconds(now-float64(slot.Since))+" of "+seconds(deadline-float64(slot.Since)))
	} else if n.Action != nil {
		parts = append(parts, seconds(now-float64(slot.Since)))
	}
	return strings.Join(parts, ", ")
}

// drawWaysOut lists the transitions of a machine's active state.
func (b *Workbench) drawWaysOut(column *ui.Area, state *decide.Node, depth int) {
	if state.Parent == nil {
		return
	}
	if machine, ok := state.Parent.Logic.(*decide.Machine); ok {
		states := state.Parent.Children
		for _, way := range machine.From[slices.Index(states, state)] {
			b.drawAside(column, depth, "→ "+states[way.To].Title(), way.Condition)
		}
	}
}

// drawAside draws something that will happen once a condition, which may be nil, holds.
func (b *Workbench) drawAside(column *ui.Area, depth int, what string, condition *expr.Expr) {
	if condition != nil {
		what += " if " + condition.String()
	}
	b.drawIndented(column, depth, what, ui.Warning.Mix(ui.Dim, 0.45))
}

func (b *Workbench) drawIndented(column *ui.Area, depth int, text string, color draw.Color) {
	column.Split(float64(min(depth, 12)*treeIndent+4), func(_, inner *ui.Area) {
		b.kit.Paragraph(inner, text, ui.Small, color, ui.AllLines)
	})
	column.Top(1)
}

// idleness is why the selected NPC does nothing. Finding out may take a search, so it is kept for a moment.
type idleness struct {
	npc     ecs.ID
	until   float64
	reasons decide.Reasons
}

func (b *Workbench) drawIdleness(column *ui.Area) {
	if b.idle.npc != b.selected || b.now >= b.idle.until {
		b.idle = idleness{npc: b.selected, until: b.now + 0.3}
		_ = b.world.With(b.selected, func(a *agent.Context) { b.idle.reasons = a.Idle() }) // reporting errors is the run's job
	}
	for _, reason := range b.idle.reasons {
		column.Top(4)
		b.kit.Paragraph(column, reason.Headline(), ui.Small, ui.Warning, ui.AllLines)
		b.drawOptions(column, reason.Options)
	}
}
