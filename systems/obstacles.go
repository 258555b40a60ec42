package systems

import (
	"cmp"
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/nav"
)

// obstacles puts up and takes down the obstacles that have a `when`. It edits the grid.
//
// It writes Position and PathRequest.
type obstacles struct{ editor *gridEditor }

func newObstacles() obstacles { return obstacles{newGridEditor(1)} }

func (s obstacles) Update(w *core.World) (err error) {
	if len(w.Scene.Switches) == 0 {
		return nil
	}
	failure := s.editor.edit(w, func() { err = w.With(0, switchAll) })
	return cmp.Or(err, failure)
}

func switchAll(a *agent.Context) {
	for _, s := range a.Scene.Switches {
		a.World.Grid.Switch(s.Obstacle, s.When.Holds(&a.Env))
	}
}

// SwitchObstacles brings the obstacles in line with their `when`, and the things with their `blocks`. Besides in every tick,
// that is to be done once before the first.
func SwitchObstacles(w *core.World) error {
	if err := newObstacles().Update(w); err != nil || !w.Scene.HasBlockers() {
		return err
	}
	return w.Between(func() error { return newGridEdits(w).update(w, true) })
}

// EditGrid makes edits to the grid between ticks, and then deals with the bodies and paths on it.
func EditGrid(w *core.World, edits func()) error {
	return w.Between(func() error { return newGridEditor(1).edit(w, edits) })
}

// gridEditor edits the grid, and then deals with the bodies and paths on it.
type gridEditor struct {
	change nav.Change
	job    core.Job
	// spread is over how many ticks the NPCs ask for new paths.
	spread int32
}

func newGridEditor(spread int32) *gridEditor {
	s := &gridEditor{spread: spread}
	s.job = core.Job{Grain: heavyGrain, Run: s.adapt}
	return s
}

func (s *gridEditor) edit(w *core.World, edits func()) error {
	if !s.change.Record(w.Grid, edits) {
		return nil
	}
	return w.Each(&s.job)
}

// adapt pushes bodies out of new walls, and asks for new paths in place of those that the change has outdated.
// An NPC keeps to its old path until the new one comes.
func (s *gridEditor) adapt(a *agent.Context, from, to int) {
	t := a.Table
	for row := from; row < to; row++ {
		a.Bind(row)
		change := s.change.Of(a.Grid())
		t.Position[row] = a.Finder.Evict(change, t.Position[row], a.Radius())
		if way := t.Path[row].Way; way != nil && way.Asked == 0 && way.Next < len(way.Points) && outdates(change, a, way) {
			way.Asked = max(a.Now, 1) + min(int32(a.ID())%s.spread, math.MaxInt32-1-a.Now)
		}
	}
}

// outdates reports whether the change cuts the bound NPC's path, or may allow a better one.
func outdates(c *nav.Change, a *agent.Context, way *ecs.Way) bool {
	at, radius := a.Position(), a.Radius()
	ahead, end := way.Points[way.Next:], way.Points[len(way.Points)-1]
	switch {
	case c.Repriced() && (way.Partial || a.World.Graph != nil): // the grid cannot tell what a link that has opened might save
		return true
	case end != way.To && c.Near(end, way.To, 0): // the target may be hidden from there now
		return true
	}
	return c.MayUndercut(at, ahead, radius) || c.Cuts(at, ahead, radius)
}
