package systems

import (
	"image"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/nav"
)

// obstacles puts up and takes down the obstacles that have a `when`. It edits the grid.
//
// It writes Position and PathRequest.
type obstacles struct{}

func (obstacles) Update(w *core.World) error { return SwitchObstacles(w) }

// SwitchObstacles brings the obstacles in line with their `when`. Besides in every tick, it is to be called
// once before the first.
func SwitchObstacles(w *core.World) error {
	if len(w.Scene.Switches) == 0 {
		return nil
	}
	var e edit
	err := w.With(0, func(a *agent.Context) {
		for _, s := range w.Scene.Switches {
			if on := s.When.Holds(&a.Env); w.Grid.Switch(s.Obstacle, on) {
				o, _ := w.Grid.Obstacle(s.Obstacle)
				e.add(o.Shape.Bounds(), on && w.Grid.Palette()[o.Terrain].Blocked)
			}
		}
	})
	if err != nil || !e.made {
		return err
	}
	return e.settle(w)
}

// Paint sets the ground of cells to a terrain of the grid's palette, between ticks.
func Paint(w *core.World, terrain int, cells ...image.Point) error {
	var e edit
	for _, cell := range cells {
		if w.Grid.Paint(cell.X, cell.Y, terrain) {
			center := w.Grid.Center(cell.X, cell.Y)
			e.add(geom.Rect{Min: center, Max: center}, w.Grid.Palette()[terrain].Blocked)
		}
	}
	if !e.made {
		return nil
	}
	return w.Between(func() error { return e.settle(w) })
}

// An edit sums up the changes that were made to the grid at one time.
type edit struct {
	made     bool
	area     geom.Rect // give or take a cell
	repriced bool      // it did more than put up walls
}

func (e *edit) add(area geom.Rect, wall bool) {
	if e.made {
		area = geom.Polygon{e.area.Min, e.area.Max, area.Min, area.Max}.Bounds()
	}
	e.made, e.area, e.repriced = true, area, e.repriced || !wall
}

// settle pushes bodies out of walls, and has the paths planned again that the edit cuts or may undercut.
// An NPC keeps to its old path until the new one comes.
func (e edit) settle(w *core.World) error {
	return w.Each(&core.Job{Grain: heavyGrain, Run: func(a *agent.Context, from, to int) {
		t := a.Table
		for row := from; row < to; row++ {
			a.Bind(row)
			radius := a.Radius()
			area := e.area.Grow(radius + w.Grid.CellSize())
			if area.Contains(t.Position[row]) {
				t.Position[row], _ = w.Grid.NearestFit(t.Position[row], radius)
			}
			way := t.Path[row].Way
			if way == nil || way.Asked != 0 || way.Next >= len(way.Points) {
				continue
			}
			from, ahead := t.Position[row], way.Points[way.Next:]
			// A graph's costs are its own, so the grid cannot tell what a link that has opened might save.
			undercut := e.repriced && (w.Graph != nil || w.Grid.CouldGain(from, ahead, area))
			if undercut || isCut(w.Grid, area, from, ahead, radius) {
				way.Asked = max(a.Now, 1)
			}
		}
	}})
}

// isCut reports whether a wall in the area stands in the way of a walk.
func isCut(grid *nav.Grid, area geom.Rect, from geom.Vec, points []geom.Vec, radius float64) bool {
	for i, to := range points {
		near := max(from.X, to.X) >= area.Min.X && min(from.X, to.X) <= area.Max.X &&
			max(from.Y, to.Y) >= area.Min.Y && min(from.Y, to.Y) <= area.Max.Y
		if near && !grid.Passable(from, points[i:i+1], radius) {
			return true
		}
		from = to
	}
	return false
}
