package workbench

import (
	"fmt"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// stops are the reasons to pause by itself.
type stops struct {
	source    string     // an expression; empty for none
	npc, kind string     // the NPC whose values it may name, if one was selected
	condition *condition // source for the present world; nil until it is needed
	entries   map[entry]bool
}

// condition is the expression of "Pause when…", compiled.
type condition struct {
	// forNPC is what it means while the NPC lives, and forScene otherwise. Either is nil if it has no such meaning.
	forNPC, forScene *expr.Expr
	err              error // why it is not in force

	// reason is why it called for a pause when it was last tested, at testedAt, or "".
	reason   string
	testedAt int32
}

// entry is an NPC's state, by names.
type entry struct{ npc, state string }

func (b *Workbench) drawStopField(r geom.Rect) {
	field := ui.Field{ID: "pause when", Rect: r, Text: b.stops.source, Hint: "Pause when…", Align: ui.Left, Enter: b.enterStop}
	tip := "An expression, such as time > 30. It may name the selected NPC's values."
	if field.Text != "" {
		field.Color, tip = ui.Accent, "It pauses when "+field.Text
		if err := b.condition().err; err != nil {
			field.Color, tip = ui.Danger, "Not in force: "+err.Error()
			row := ui.Area{Rect: r}
			b.kit.Text(row.Left(24), "off", ui.Strong, ui.Danger, ui.Left)
			field.Rect = row.Rect
		}
	}
	b.kit.Field(field)
	b.kit.Tip(r, tip)
}

func (b *Workbench) enterStop(typed string) {
	s := &b.stops
	if s.source, s.npc, s.kind, s.condition = strings.TrimSpace(typed), "", "", nil; b.world.Alive(b.selected) {
		s.npc, s.kind = b.world.Name(b.selected), b.world.Origin(b.selected).Kind.Name
	}
	if b.notice = (notice{}); s.source != "" && b.try(b.condition().err) {
		b.checkStop()
	}
}

// condition compiles the expression, unless that has been done for the present world.
func (b *Workbench) condition() *condition {
	s, w := &b.stops, b.world
	if s.condition != nil {
		return s.condition
	}
	compileFor := func(kind *model.Kind) (*expr.Expr, error) {
		return lint.Observe(compile.Of(w), kind, s.source, expr.Bool, expr.Pos{})
	}
	c := &condition{testedAt: -1}
	c.forScene, c.err = compileFor(nil)
	if kind := w.Scene.Kind(s.kind); kind != nil {
		if c.forNPC, c.err = compileFor(kind); c.err != nil || namesOwnValue(kind, c.forNPC.Syntax()) {
			c.forScene = nil
		}
	}
	s.condition = c
	return c
}

// namesOwnValue reports whether an expression names a value of a kind's. In the scene that name may be a watch's.
func namesOwnValue(kind *model.Kind, s *expr.Syntax) bool {
	for part := range s.All() {
		if part.Op == op.Name && kind.HasOwn(part.Name) {
			return true
		}
	}
	return false
}

// primeStop finds out whether the expression holds before a tick, if the run has come there by a rewind or a restart.
func (b *Workbench) primeStop() {
	if b.stops.source != "" && !b.timeline.seeking() && b.condition().testedAt != b.world.Tick {
		b.testStop()
	}
}

// checkStop pauses if the expression has just come true, can no longer do so, or cannot be worked out.
func (b *Workbench) checkStop() {
	if b.stops.source == "" {
		return
	}
	c := b.condition()
	held, failed := c.reason != "", c.err != nil
	if b.testStop(); c.reason != "" && (!held || failed != (c.err != nil)) {
		b.pace.paused = true
		b.tell("Paused, because " + c.reason)
	}
}

func (b *Workbench) testStop() {
	s, c, w := &b.stops, b.condition(), b.world
	id, x := w.Find(s.npc), c.forNPC
	c.reason, c.testedAt = "", w.Tick
	if !w.Alive(id) {
		if x != nil && c.forScene == nil && id != 0 {
			c.err = fmt.Errorf("%s has died, for whom %s was tested", s.npc, s.source)
			c.reason = c.err.Error()
		}
		id, x = 0, c.forScene
	}
	if x == nil {
		return
	}
	var value expr.Value
	if value, c.err = w.Eval(id, x); c.err != nil {
		c.reason = s.source + " has an error: " + c.err.Error()
	} else if value.Truthy() {
		c.reason = s.source
	}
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
	if b.overGame {
		return
	}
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
