package systems

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// gameBodies leaves the moving of some NPCs to the game. They steer and move as any other, which gives the velocity that they
// want. This system then puts them back, and notes whether they have arrived where they really are.
//
// It writes Position, Velocity, PathRequest and Brain.
type gameBodies struct {
	bodies *state.Bodies
	crowd  *solids
	// before has them as the tick began, in order of id.
	before []gameBody
	ids    []ecs.ID
}

type gameBody struct {
	id                 ecs.ID
	position, velocity geom.Vec
}

func newGameBodies(w *core.World, crowd *solids) *gameBodies {
	return &gameBodies{bodies: ark.GetResource[state.Bodies](w.Ark), crowd: crowd}
}

// remember is called as a tick begins.
func (s *gameBodies) remember(w *core.World) {
	if s.before = s.before[:0]; len(s.bodies.Wanted) == 0 {
		return
	}
	s.ids = s.ids[:0]
	for id := range s.bodies.Wanted {
		s.ids = append(s.ids, id)
	}
	slices.Sort(s.ids)
	for _, id := range s.ids {
		t, row := w.Locate(id)
		s.before = append(s.before, gameBody{id, t.Position[row], t.Velocity[row]})
	}
}

func (s *gameBodies) Update(w *core.World) error {
	for _, body := range s.before {
		if !w.Alive(body.id) {
			continue
		}
		a := w.Agent(body.id)
		t, request := a.Table, &a.Table.Path[a.Row]
		s.bodies.Wanted[body.id] = t.Velocity[a.Row].Limit(t.Steering[a.Row].Speed)
		t.Position[a.Row], t.Velocity[a.Row] = body.position, body.velocity
		if request.Goal.Type != expr.Nil && request.Goal.Type != expr.Route {
			a.Try(func() { request.Arrived = hasArrived(a, request, s.crowd) })
			a.Slots[request.Slot].Arrived = request.Arrived
		}
	}
	return nil
}
