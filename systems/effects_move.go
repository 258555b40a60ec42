package systems

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/expr"
)

// move puts an NPC or a thing at a point, at rest. An NPC that is going somewhere looks for a way from there.
func (s *effects) move(a *agent.Context, to geom.Vec) {
	agent.Put(a, to)
	s.trails.Cut(a.ID())
	if a.Kind.Thing != nil {
		if s.carried.Carrier(a.ID()) != 0 {
			s.carried.Drop(a.ID())
		}
		return
	}
	if solid := s.solids.Of(a.ID()); solid != nil {
		*solid = crowd.State{}
	}
	request := &a.Table.Path[a.Row]
	if a.Table.Velocity[a.Row] = (geom.Vec{}); request.Goal.Type == expr.Nil {
		return
	}
	if request.Way != nil {
		request.Way.Reset()
		request.Way.Asked = max(a.Now, 1)
	}
	request.Arrived = request.Goal.Type != expr.Route && isThere(a, request)
	a.Slots[request.Slot].Arrived = request.Arrived
}
