package systems

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
)

// requests finds the requests to the game whose action has been left, or has ended without the answer.
//
// It reads Brain.
type requests struct{ requests *state.Requests }

func newRequests(w *core.World) requests { return requests{ark.GetResource[state.Requests](w.Ark)} }

func (s requests) Update(w *core.World) error {
	if len(s.requests.All) > 0 {
		s.requests.Sweep(w.Tick)
	}
	return nil
}

// request passes a Perform effect on to the game.
func (s *effects) request(w *core.World, e *state.Effect) {
	a := w.Agent(e.By)
	n := a.Program.Nodes[e.Slot]
	s.requests.Add(state.Request{NPC: e.By, Node: n.ID, Since: a.Slots[n.Slot].Since, Name: n.Action.Perform.Name, Values: e.Value, Tick: w.Tick})
}
