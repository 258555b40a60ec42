package builtin

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

var climb = ecs.Behaviour{
	Form:  spec.Form{Name: "climb", Doc: "Head for more of a ground value or, with a negative weight, for less.", Items: "string"},
	Build: buildClimb,
}

func buildClimb(builder ecs.BehaviourBuilder, t *spec.Table) ecs.Force {
	b, index := builder.(Builder), -1
	if name := t.Item(0); len(t.Items) != 1 || name.Type != spec.Text {
		b.Errorf(t.Pos, `climb needs the name of one ground value; write climb "scent", and give settings by name`)
	} else {
		index = b.GroundValue(name.Text, name.Pos)
	}
	weight := b.SignedWeight(t)
	return func(a *ecs.Agent, body *steer.Body) (geom.Vec, bool) {
		sign := 1.0
		if weight.Number(&a.Env) < 0 {
			sign = -1
		}
		way, found := steepest(a, index, sign, body)
		if !found {
			return geom.Vec{}, false
		}
		return steer.Seek(body, way), true
	}
}

// sidesThenCorners are the steps to a cell's neighbours. Corner i lies between the sides i and i+1.
var sidesThenCorners = [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}

// steepest returns the middle of the neighbouring cell, open to the body, to which a ground value times sign rises most steeply.
// It cuts no corner. Of equal ones it takes the one that the body faces most.
func steepest(a *ecs.Agent, index int, sign float64, body *steer.Body) (to geom.Vec, found bool) {
	q, grid := ask(a), a.Ground().Grid
	x, y, inside := q.CellAt(body.Pos)
	if !inside {
		return to, false
	}
	center, here := grid.Center(x, y), q.GroundAt(index, body.Pos)
	var open [len(sidesThenCorners)]bool
	var best, bestFacing float64
	for i, step := range sidesThenCorners {
		next := center.Add(step.Scale(grid.CellSize()))
		x, y, inside := q.CellAt(next)
		if open[i] = inside && !grid.Palette()[grid.TerrainAt(x, y)].Blocked && (i < 4 || open[i-4] && open[(i-3)%4]); !open[i] {
			continue
		}
		slope, facing := sign*(q.GroundAt(index, next)-here)/step.Len(), step.Unit().Dot(body.Heading)
		if slope > best || found && slope == best && facing > bestFacing {
			to, found, best, bestFacing = next, true, slope, facing
		}
	}
	return to, found
}
