package systems

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/influence"
	"github.com/terrarium/terrarium/systems/space"
)

// groundValues lets the numbers in the cells spread, fade and grow. It uses no components.
type groundValues struct {
	values *state.GroundValues
	tuning *state.Tuning
	links  *influence.Links
}

func newGroundValues(w *core.World) *groundValues {
	return &groundValues{
		ark.GetResource[state.GroundValues](w.Ark), ark.GetResource[state.Tuning](w.Ark), influence.NewLinks(w.Grid, w.Space.Edges == space.Wrap),
	}
}

func (s *groundValues) Update(w *core.World) error {
	for i, g := range w.Scene.Ground {
		e, cells := &w.Agent(0).Env, s.values.Map(i)
		rule := influence.Rule{
			Spread: g.Spread.Number(e) / w.Rate, Keep: geom.Pow(1-g.Decay.Number(e), 1/w.Rate), Gain: g.Rate.Number(e) / w.Rate,
			Min: g.Min.Number(e), Max: g.Max.Number(e),
		}
		if rule.Spread > 0 {
			s.links.Refresh()
		}
		if s.tuning.NoShortcuts {
			cells.EditAll()
		}
		cells.Step(rule, s.links)
	}
	return nil
}
