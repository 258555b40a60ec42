package systems

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// routes advances the progress of those who follow a route, and notes who has reached the end of one.
//
// It reads Position and Steering, and writes Progress, PathRequest and Brain.
type routes struct {
	controls *state.Controls
	job      core.Job
}

func newRoutes(w *core.World) *routes {
	s := &routes{controls: ark.GetResource[state.Controls](w.Ark)}
	s.job = core.Job{Run: s.track, Grain: lightGrain}
	return s
}

func (s *routes) Update(w *core.World) error { return w.Each(&s.job) }

func (s *routes) track(a *agent.Context, from, to int) {
	t := a.Table
	for row := from; row < to; row++ {
		asked, progress, at := &t.Steering[row], &t.Progress[row], t.Position[row]
		if _, steered := s.controls.ByNPC[t.Identity[row].ID]; steered { // a person may drive on round a track
			for i, p := range progress.Routes {
				progress.Routes[i].Legs = a.Scene.Routes[p.Route].Lane.Advance(p.Legs, at)
			}
		}
		if asked.Route == 0 {
			continue
		}
		route := a.Scene.Routes[asked.Route-1]
		now := ecs.RouteProgress{Route: asked.Route - 1, Followed: a.Now, Legs: route.Lane.Advance(progress.Legs, at)}
		if i := slices.IndexFunc(progress.Routes, func(p ecs.RouteProgress) bool { return p.Route == now.Route }); i >= 0 {
			progress.Routes[i] = now
		} else {
			progress.Routes = append(progress.Routes, now)
		}
		if request := &t.Path[row]; request.Goal.Type == expr.Route && request.Goal.Value().Index() == int(now.Route) {
			request.Arrived = route.Lane.Done(now.Legs)
			t.Brain[row].Slots[request.Slot].Arrived = request.Arrived
		}
	}
}
