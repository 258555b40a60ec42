package workbench

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"strings"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

func (b *Workbench) drawInspector(column *ui.Area) {
	k, w := &b.kit, b.world
	column.Top(14)
	if b.selected == 0 {
		k.Paragraph(column, "To see an NPC's values, its brain, and why it does what it does, "+b.clickWord()+" it. A thing or a place shows its values.", ui.Body, ui.Dim, ui.AllLines)
		return
	}
	id, kind := b.selected, w.Origin(b.selected).Kind
	head := ui.Area{Rect: column.Top(44)}
	portrait := head.Left(44)
	k.Fill(portrait, 8, 0xdfe5c6ff)
	figure, tint := b.picture.Portrait(id)
	k.List.Stamp(figure, portrait.Center(), geom.V(1, 0), 18, tint)
	head.Left(12)
	title := ui.Area{Rect: head.Top(26)}
	if k.IconButton(title.Right(b.rowHeight(26)), ui.CloseIcon, "Close (Esc)", false) {
		defer b.choose(0)
	}
	k.Text(title.Rect, w.Name(id), ui.Heading, ui.Bright, ui.Left)
	if !w.Alive(id) {
		k.Text(head.Top(18), "dead", ui.Body, ui.Danger, ui.Left)
		b.drawDecisions(column)
		return
	}
	k.Text(head.Top(18), b.whereabouts(id), ui.Small, ui.Dim, ui.Left)
	if len(kind.Bases) > 0 {
		k.Paragraph(column, "extends "+strings.Join(kind.Bases, ", "), ui.Small, ui.Dim, ui.AllLines)
	}
	if ark.GetResource[state.Faults](w.Ark).HaltOf(id) != state.Running {
		k.Paragraph(column, "It is frozen, after an error in its script.", ui.Small, ui.Danger, 2)
	}
	if id.IsThing() {
		b.drawThing(column, id)
		return
	}
	t, row := w.Locate(id)
	if held := ark.GetResource[state.Solids](w.Ark).Describe(id); held != "" {
		k.Paragraph(column, "It "+held+".", ui.Small, ui.Warning, ui.AllLines)
	}
	b.drawValues(column, "Values", id)
	b.drawLinks(column, "Carries", w.Carried().Loads[id])
	if kind.Brain.Root != nil {
		k.Section(column, "Brain")
		var notes [][]float64
		if t.Memory != nil {
			notes = t.Memory[row].Notes
		}
		b.drawNode(column, kind.Brain.Root, t.Brain[row].Slots, notes, 0)
		b.drawIdleness(column)
	}
	b.drawGroups(column, kind)
	b.drawDecisions(column)
	b.drawSeen(column)
}

// whereabouts says what a living NPC, a thing or a place is, and where.
func (b *Workbench) whereabouts(id ecs.ID) string {
	if place := b.world.PlaceOf(id); place != nil {
		return fmt.Sprintf("a place at %.1f, %.1f", place.Center.X, place.Center.Y)
	}
	t, row := b.world.Locate(id)
	text := fmt.Sprintf("%s at %.1f, %.1f", path.Base(b.world.Origin(id).Kind.File), t.Position[row].X, t.Position[row].Y)
	if !id.IsThing() {
		text += fmt.Sprintf("; speed %.1f", t.Velocity[row].Len())
	}
	return text
}

// read gives what f makes of the selected NPC, or the script error that it meets.
func (b *Workbench) read(f func(a *agent.Context) string) string { return b.readOf(b.selected, f) }

func (b *Workbench) readOf(id ecs.ID, f func(a *agent.Context) string) (text string) {
	if err := b.world.With(id, func(a *agent.Context) { text = f(a) }); err != nil {
		return err.Error()
	}
	return text
}

// drawValues shows the values of an NPC, a thing or a holder, and lets them be edited.
func (b *Workbench) drawValues(column *ui.Area, title string, id ecs.ID) {
	kind := b.world.Origin(id).Kind
	k, variables := &b.kit, kind.Variables()
	if len(variables)+len(kind.Computed) > 0 {
		k.Section(column, title)
	}
	for i, v := range variables {
		row := ui.Area{Rect: column.Top(b.rowHeight(24))}
		column.Top(3)
		if !k.Shows(row.Rect) {
			continue
		}
		text := b.readOf(id, func(a *agent.Context) string { return words(a, v.Get(&a.Env)) })
		plot := math.Round(0.34 * row.Size().X)
		field, color := row.Right(76), ui.Dim
		if v.IsNeed {
			color = picture.NeedColor(i).Shade(0.1)
		}
		if past := b.history.of(b.world.Name(id)).values[v.Name].upTo(b.world.Tick); len(past) > 0 && !math.IsNaN(past[len(past)-1]) {
			row.Right(5)
			k.Plot(row.Right(plot), past, color)
		} else {
			field.Min.X = row.Right(plot + 5).Min.X
		}
		k.Text(row.Rect, v.Name, ui.Body, ui.Bright, ui.Left)
		k.Field(ui.Field{ID: fmt.Sprint(v.Name, " of ", id), Rect: field, Text: text, Align: ui.Right, Enter: func(typed string) {
			if value, err := b.sim.EvalFor(id, typed); b.try(err) {
				b.try(b.sim.Set(id, v.Name, value))
			}
		}})
	}
	for _, computed := range kind.Computed {
		if row := column.Top(21); k.Shows(row) {
			b.drawPair(row, computed.Name, b.readOf(id, func(a *agent.Context) string { return words(a, computed.Value(&a.Env)) }), ui.Dim)
			if k.PointsAt(row) {
				k.Tip(row, b.readOf(id, func(a *agent.Context) string { return computed.Explain(&a.Env) }))
			}
		}
	}
}

// drawPair writes a name at the left of a row, and its value at the right.
func (b *Workbench) drawPair(r geom.Rect, name, value string, color draw.Color) {
	k, row := &b.kit, ui.Area{Rect: r}
	row.Right(7)
	k.Text(row.Left(min(k.Measure(name, ui.Body)+10, 0.6*r.Size().X)), name, ui.Body, color, ui.Left)
	k.Text(row.Rect, value, ui.Body, color, ui.Right)
}

// drawSeen names the nearest few of each kind that the selected NPC has in sight.
func (b *Workbench) drawSeen(column *ui.Area) {
	w := b.world
	if w.Living() == 1 {
		return
	}
	b.kit.Section(column, "In sight")
	seen := func(a *agent.Context) string {
		var names []string
		var room [16]space.Hit
		for _, kind := range w.Scene.NPCKinds() {
			others := a.Previous.Of(kind)
			for _, hit := range others.Index.KNearest(a.Position(), space.Nobody, a.Kind.Senses.Range.Number(&a.Env), room[:]) {
				if other := others.Identity[hit.Index].ID; other != a.ID() && a.Ask.Sees(others.Position[hit.Index]) {
					names = append(names, w.Name(other))
				}
			}
		}
		return cmp.Or(strings.Join(names, ", "), "nobody")
	}
	b.kit.IfVisible("seen", column, func() { b.kit.Paragraph(column, b.read(seen), ui.Body, ui.Bright, ui.AllLines) })
}
