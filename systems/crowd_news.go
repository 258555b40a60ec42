package systems

import (
	"fmt"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// tell acts on the crowd's news of the bound NPC, and makes an event of it.
func (s *solids) tell(a *agent.Context, news crowd.News) {
	request := &a.Table.Path[a.Row]
	switch news.Kind {
	case crowd.OffPath:
		if request.Way != nil && request.Goal.Type != expr.Nil && request.Way.Asked == 0 {
			request.Way.Asked = a.Now
		}
	case crowd.StatusChanged:
		if other := ecs.ID(s.crowd.Bodies[news.Body].State.Other); a.Explaining && other != 0 {
			a.Tell(ecs.Event{Type: "wait", Text: a.Roster.Name(other), Why: decide.Reasons{{Text: "it " + s.shared.Describe(a.ID())}}})
		}
	case crowd.Detoured:
		if a.Explaining {
			why := decide.Reason{Node: a.Program.Nodes[request.Node], Text: "it goes round " + s.names(a, news.Others) + ", who cannot move"}
			a.Tell(ecs.Event{Type: "path", Text: a.NameOf(request.Goal.Value()), Data: expr.NumberOf(news.Length), Why: decide.Reasons{why}})
		}
	case crowd.ShutIn:
		s.fail(a, "the way is shut by "+s.names(a, news.Others)+", who cannot move")
	case crowd.NoRoomToPass:
		s.fail(a, "there is no room to get past "+s.names(a, news.Others))
	}
}

// fail ends the bound NPC's `go`. With `or_near`, its path ends where it is instead.
func (s *solids) fail(a *agent.Context, since string) {
	request := &a.Table.Path[a.Row]
	if way, node := request.Way, a.Program.Nodes[request.Node]; way != nil && node.Action.OrNear {
		*way = ecs.Way{To: way.To, Points: append(way.Points[:0], a.Position()), From: a.Position(), Partial: true}
		why := decide.Reason{Node: node, Text: node.Name + " goes no nearer, since " + since}
		a.Tell(ecs.Event{Type: "path", Text: a.NameOf(request.Goal.Value()), Data: expr.NumberOf(0), Why: decide.Reasons{why}})
		return
	}
	event := noWay(a, request, since)
	a.Tell(event)
	s.shared.GaveUp = append(s.shared.GaveUp, state.GaveUp{NPC: a.ID(), Why: event.Why[0]})
	a.Slots[request.Slot].Status = decide.Failed
	agent.RequestPath(a)
}

// names lists some of the crowd's bodies, as in "a, b and c".
func (s *solids) names(a *agent.Context, bodies []int32) string {
	const most = 8
	var names []string
	for _, i := range bodies[:min(len(bodies), most)] {
		names = append(names, a.Roster.Name(ecs.ID(s.crowd.Bodies[i].ID)))
	}
	if len(bodies) > most {
		names = append(names, fmt.Sprint(len(bodies)-most, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
