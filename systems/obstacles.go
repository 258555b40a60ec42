package systems

import (
	"image"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/nav"
)

// obstacles puts up and takes down the obstacles that have a `when`. It edits the grid.
//
// It writes Position and PathRequest.
type obstacles struct {
	change nav.Change
	job    core.Job
}

func newObstacles() *obstacles {
	s := &obstacles{}
	s.job = core.Job{Grain: heavyGrain, Run: s.adapt}
	return s
}

func (s *obstacles) Update(w *core.World) (err error) {
	if len(w.Scene.Switches) == 0 {
		return nil
	}
	if !s.change.Record(w.Grid, func() { err = w.With(0, switchAll) }) || err != nil {
		return err
	}
	return w.Each(&s.job)
}

func switchAll(a *agent.Context) {
	for _, s := range a.Scene.Switches {
		a.World.Grid.Switch(s.Obstacle, s.When.Holds(&a.Env))
	}
}

// SwitchObstacles brings the obstacles in line with their `when`. Besides in every tick, it is to be called
// once before the first.
func SwitchObstacles(w *core.World) error { return newObstacles().Update(w) }

// Paint sets the ground of cells to a terrain of the grid's palette, between ticks.
func Paint(w *core.World, terrain int, cells ...image.Point) error {
	s := newObstacles()
	changed := s.change.Record(w.Grid, func() {
		for _, cell := range cells {
			w.Grid.Paint(cell.X, cell.Y, terrain)
		}
	})
	if !changed {
		return nil
	}
	return w.Between(func() error { return w.Each(&s.job) })
}

// adapt pushes bodies out of new walls, and asks for new paths in place of those that the change has outdated.
// An NPC keeps to its old path until the new one comes.
func (s *obstacles) adapt(a *agent.Context, from, to int) {
	t := a.Table
	for row := from; row < to; row++ {
		a.Bind(row)
		t.Position[row] = a.Finder.Evict(&s.change, t.Position[row], a.Radius())
		if way := t.Path[row].Way; way != nil && way.Asked == 0 && way.Next < len(way.Points) && s.outdates(a, way) {
			way.Asked = max(a.Now, 1)
		}
	}
}

// outdates reports whether the change cuts the bound NPC's path, or may allow a better one.
func (s *obstacles) outdates(a *agent.Context, way *ecs.Way) bool {
	c, at, radius := &s.change, a.Position(), a.Radius()
	ahead, end := way.Points[way.Next:], way.Points[len(way.Points)-1]
	switch {
	case c.Repriced() && (way.Partial || a.World.Graph != nil): // the grid cannot tell what a link that has opened might save
		return true
	case end != way.To && c.Near(end, way.To, 0): // the target may be hidden from there now
		return true
	}
	return c.MayUndercut(at, ahead, radius) || c.Cuts(at, ahead, radius)
}
