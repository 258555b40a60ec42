package reload

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/compile"
)

// keepPlaces keeps a place where it was dragged, unless the edit moves it too. It keeps what a game has added and removed.
func (m *reload) keepPlaces() {
	index := resource[state.PlaceIndex](m.new)
	all := index.AppendAll(nil)
	for i, old := range m.old.Places {
		_, named := m.new.Scene.Names[old.Name]
		switch same, added := index.Find(old.Name), i >= len(m.old.Scene.Places); {
		case same < 0 && added && !named:
			all = append(all, *old)
		case same >= 0 && !added && !all[same].Node:
			was, now := &m.old.Scene.Places[i], &all[same]
			if now.Removed = old.Removed; now.Capacity == was.Capacity {
				now.Capacity = old.Capacity
			}
			if now.Bounds == was.Bounds && now.Radius == was.Radius {
				now.Radius = old.Radius
			}
		}
	}
	index.Replace(all)
	for i, place := range m.new.Places {
		m.places[place.Name] = i
	}
	for i, written := range compile.Of(m.old).Scene.Places {
		old := m.old.Places[i]
		index, kept := m.places[old.Name]
		if !kept {
			continue
		}
		switch place := m.new.Places[index]; {
		case place.Node || place.Center != written.Center():
		case place.Bounds == written.Area.Bounds():
			place.Center, place.Bounds = old.Center, old.Bounds
		case old.Center != place.Center:
			place.MoveTo(old.Center)
		}
	}
}

// keepGrid keeps the cells that were painted, if the grid is of the same size.
func (m *reload) keepGrid() {
	old, grid := m.old.Grid, m.new.Grid
	if old == nil || grid == nil || old.Width() != grid.Width() || old.Height() != grid.Height() {
		return
	}
	for _, cell := range old.Edits().Painted {
		terrain := cell.Terrain
		if m.reshaped {
			name := old.Palette()[terrain].Name
			terrain = grid.TerrainNamed(name)
		}
		grid.Paint(cell.X, cell.Y, terrain)
	}
	if m.reshaped {
		return
	}
	for i := range old.Obstacles() {
		_, on := old.Obstacle(i)
		grid.Switch(i, on)
	}
}

// keepObstacles keeps those that a game has added, and keeps off those of the scene that it has removed.
func (m *reload) keepObstacles() error {
	old, grid := m.old.Grid, m.new.Grid
	if old == nil || grid == nil {
		return nil
	}
	for _, i := range old.Edits().Off {
		was, _ := old.Obstacle(i)
		for j := range grid.Obstacles() {
			if now, on := grid.Obstacle(j); m.reshaped && on && !was.Switchable && !now.Switchable && reflect.DeepEqual(was.Shape, now.Shape) {
				grid.Switch(j, false)
				break
			}
		}
	}
	from, obstacles := resource[state.Obstacles](m.old), resource[state.Obstacles](m.new)
	for _, o := range from.Added {
		if m.reshaped {
			o.Terrain = grid.TerrainNamed(old.Palette()[o.Terrain].Name)
		}
		if o.Terrain >= 0 {
			obstacles.Added = append(obstacles.Added, o)
		}
	}
	obstacles.Last = from.Last
	return obstacles.Redraw()
}

// keepBlockers keeps which things are obstacles. After a change to the ground they are all put in afresh instead, which pushes bodies out.
func (m *reload) keepBlockers() (err error) {
	for old, at := range resource[state.Blockers](m.old).At {
		if id := m.ids.Get(old); !m.reshaped && m.new.Alive(id) && m.new.Origin(id).Kind.CanBlock() {
			err = cmp.Or(err, resource[state.Blockers](m.new).Block(id, at))
		}
	}
	return err
}

// hasSameGround reports whether two worlds agree on their terrains, on which bodies have which view, and on the things that can block.
func hasSameGround(old, new *core.World) bool {
	if old.Grid == nil || new.Grid == nil {
		return old.Grid == new.Grid
	}
	return old.Grid.HasSameRules(new.Grid) && !slices.ContainsFunc(new.Scene.Kinds, func(k *model.Kind) bool {
		was := old.Scene.Kind(k.Name)
		return was != nil && (was.CanBlock() != k.CanBlock() || k.CanBlock() && was.Thing.Shape(geom.Vec{}) != k.Thing.Shape(geom.Vec{}))
	}) && slices.Equal(viewsOf(old), viewsOf(new))
}

// viewsOf lists the view of each origin of NPCs.
func viewsOf(w *core.World) (views []int) {
	for _, origin := range w.Scene.Origins {
		if origin.Kind.Thing == nil {
			views = append(views, origin.View)
		}
	}
	return views
}
