package lint

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// maxScouts is how many NPCs of each of the scene's entries look for a way.
const maxScouts = 200

// checkPlaces sets up the scene's NPCs, and warns of the places that they cannot get to even with every
// obstacle down that can come down. Where a script paints, any wall may.
func (c *linter) checkPlaces() error {
	w := c.NewWorld(c.Scene.Seed, 1, nil)
	if err := compile.Populate(w); err != nil || w.LastID() == 0 || w.Grid == nil && w.Graph == nil || c.Paints() {
		return err
	}
	for _, s := range w.Scene.Switches {
		w.Grid.Switch(s.Obstacle, false)
	}
	scouts, first := make([][]ecs.ID, len(w.Scene.Kinds)), ecs.ID(1)
	for _, e := range c.Scene.NPCs {
		for i := range ecs.ID(min(e.Count, maxScouts)) {
			kind := w.Origin(first + i).Kind.Index
			scouts[kind] = append(scouts[kind], first+i)
		}
		first += ecs.ID(e.Count)
	}
	visited := map[int]bool{}
	for _, k := range w.Scene.Kinds {
		for _, n := range k.Brain.Nodes[1:] {
			places := c.destinations(k, n)
			for _, place := range places {
				visited[place] = true
			}
			if len(places) > 0 && !n.Action.OrNear && len(scouts[k.Index]) > 0 && !anyReaches(w, scouts[k.Index], n.Action.Within, places...) {
				c.problems.Warnf(n.Action.Go.Pos, "%s cannot be reached from where any %s starts, so %s fails; open a way that its body fits through, or move the place",
					n.Action.Go, k.Name, n.Name)
			}
		}
	}
	everyone := slices.Concat(scouts...)
	for i, place := range c.Scene.Places {
		if (!visited[i] || place.Kind != "") && !anyReaches(w, everyone, nil, i) {
			c.problems.Warnf(place.Pos, "the place %q cannot be reached from where any NPC starts; open a way to it, or move it", place.Name)
		}
	}
	return nil
}

// destinations returns the place, or the places of the kind, that a node's go names.
func (c *linter) destinations(k *model.Kind, n *decide.Node) []int {
	if n.Action == nil || n.Action.Go == nil {
		return nil
	}
	name := n.Action.Go.Name()
	if v, constant := n.Action.Go.Constant(); constant {
		name = v.Text()
	}
	switch target := c.Model.Names[name]; {
	case c.kinds[k.Index].isOwn(name):
	case target.Type() == expr.Place:
		return []int{target.Index()}
	case target.Type() == expr.Group && len(c.Model.Groups[target.Index()].Kinds) == 0:
		return c.Model.Groups[target.Index()].Places
	}
	return nil
}

// anyReaches reports whether one of the NPCs can get to one of the places, or as near it as within allows.
func anyReaches(w *core.World, npcs []ecs.ID, within *expr.Expr, places ...int) bool {
	return slices.ContainsFunc(npcs, func(id ecs.ID) bool {
		reaches := false
		err := w.With(id, func(a *agent.Context) {
			reaches = slices.ContainsFunc(places, func(place int) bool {
				if within != nil && w.Grid != nil {
					return a.Grid().HasWay(a.Ask.PathQuery(id.Value(), expr.RefOf(expr.Place, place), a.Measure(within)))
				}
				return a.Ask.HasWay(id.Value(), expr.RefOf(expr.Place, place))
			})
		})
		return reaches || err != nil // within may make sense only later
	})
}
