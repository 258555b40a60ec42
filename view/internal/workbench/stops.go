package workbench

import (
	"fmt"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// stops are the reasons to pause by itself.
type stops struct {
	source string // an expression; empty for none
	npc    string // the NPC whose values it may name, if one was selected
	held   bool   // whether it held after the tick before
	// compiled is source for the present world, or nil.
	compiled *expr.Expr
	entries  map[entry]bool
}

// entry is an NPC's state, by names.
type entry struct{ npc, state string }

func (b *Workbench) drawStopField(r geom.Rect) {
	s := &b.stops
	b.kit.Tip(r, "An expression, such as time > 30. It may name the selected NPC's values.")
	b.kit.Field(ui.Field{ID: "stop", Rect: r, Text: s.source, Hint: "Pause when…", Align: ui.Left, Enter: b.enterStop})
}

func (b *Workbench) enterStop(typed string) {
	s := &b.stops
	if s.source, s.held, s.compiled = strings.TrimSpace(typed), false, nil; s.source != "" {
		if s.npc = ""; b.world.Alive(b.selected) {
			s.npc = b.world.Name(b.selected)
		}
		b.checkStops()
	}
}

// checkStops pauses if the expression has just come true, or cannot be worked out.
func (b *Workbench) checkStops() {
	s := &b.stops
	if s.source == "" {
		return
	}
	holds, err := s.test(b.world)
	if holds = holds || err != nil; holds && !s.held {
		if b.pace.paused = true; b.try(err) {
			b.tell("Paused, because " + s.source)
		}
	}
	s.held = holds
}

func (s *stops) test(w *core.World) (bool, error) {
	var kind *model.Kind
	id := w.Find(s.npc)
	if w.Alive(id) {
		kind = w.Origin(id).Kind
	} else if s.npc != "" {
		return false, fmt.Errorf("%s, for whom %s is tested, is not alive", s.npc, s.source)
	}
	if s.compiled == nil {
		x, err := compile.Of(w).Observe(kind, s.source, expr.Any, expr.Pos{})
		if err != nil {
			return false, err
		}
		s.compiled = x
	}
	value, err := w.Eval(id, s.compiled)
	return value.Truthy(), err
}

// checkEntry pauses if the state that an NPC has entered is marked.
func (b *Workbench) checkEntry(e ecs.Event) {
	if name := b.world.Name(e.NPC); b.stops.entries[entry{name, e.State}] && !b.timeline.seeking() {
		b.pace.paused = true
		b.tell(fmt.Sprintf("Paused, because %s entered %s", name, e.State))
	}
}

// drawStopMark lets a click on a row of the brain mark or unmark its state.
func (b *Workbench) drawStopMark(row geom.Rect, at geom.Vec, n *decide.Node) {
	k, key := &b.kit, entry{b.world.Name(b.selected), n.Path}
	if k.Clicked(fmt.Sprint("node ", n.ID), row) {
		if b.stops.entries == nil {
			b.stops.entries = map[entry]bool{}
		}
		b.stops.entries[key] = !b.stops.entries[key]
	}
	if b.stops.entries[key] {
		k.List.Circle(at, 4.5, draw.Style{Fill: ui.Danger})
	} else if k.Over(row) {
		k.List.Circle(at, 4, draw.Style{Stroke: ui.Danger, Width: 1.2})
	}
	k.Tip(geom.Rect{Min: at, Max: at}.Grow(9), "Pause when it is entered")
}
