package systems

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
)

// claimRequest is an action that has asked for its claims.
type claimRequest struct {
	by   ecs.ID
	node int32
}

// grantClaims answers all requests for claims, in order of id. Those whose choice from a group is taken then choose
// again, also in order of id, so that nobody has to ask in the next tick.
func (s *effects) grantClaims(w *core.World, all []state.Effect) {
	s.losers = s.losers[:0]
	for i := range all {
		if e := &all[i]; e.Type == state.Claim && w.Alive(e.By) {
			a, answered := w.Agent(e.By), true
			if a.Try(func() { answered = a.Grant(e.Slot) }); !answered {
				s.losers = append(s.losers, claimRequest{e.By, e.Slot})
			}
		}
	}
	for _, request := range s.losers {
		a := w.Agent(request.by)
		a.Try(func() { a.GrantOthers(request.node) })
	}
}
