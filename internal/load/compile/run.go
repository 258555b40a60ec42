package compile

import (
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/expr"
)

// NewWorld returns a run of the scene that has no NPCs and no systems yet; see [Populate].
// Print receives what its functions print.
func (c *Compiled) NewWorld(seed uint64, workers int, print func(at problem.Pos, text string)) *core.World {
	w := core.NewWorld(c.Model, seed, workers)
	ark.AddResource(w.Ark, c)
	ark.AddResource(w.Ark, &script.Run{Print: print})
	extend.Install(w.World, c.compiler.Data)
	return w
}

// Of returns the scene that a world runs.
func Of(w *core.World) *Compiled { return ark.GetResource[Compiled](w.Ark) }

// Populate adds the scene's NPCs and things to a new world. All get their places and constant values first,
// so that the others, such as `home = "nearest(house)"`, can read them.
func Populate(w *core.World) error {
	c := Of(w).compiler
	if err := w.Edit(0, func(a *agent.Context) { c.resources.start(&a.Context) }); err != nil {
		return err
	}
	if err := w.Edit(0, startGroundValues); err != nil {
		return err
	}
	entities := ark.GetResource[state.Entities](w.Ark)
	var holders, others []ecs.ID
	for origin, e := range c.entries {
		list := &others
		if c.castKinds[origin].kind.IsHolder() {
			list = &holders
		}
		for i := range e.Count {
			number := 0
			if e.First > 0 {
				number = e.First + i
			}
			*list = append(*list, entities.Create(origin, number, geom.Vec{}))
		}
	}
	all := append(holders, others...) // so that NPCs can read all shared values
	each := func(step func(*entry, *agent.Context)) (err error) {
		w.Batch(func() {
			for i := 0; i < len(all) && err == nil; i++ {
				origin, _ := w.Birth(all[i])
				err = w.Write(all[i], func(a *agent.Context) { step(&c.entries[origin], a) })
			}
		})
		return err
	}
	if len(w.Scene.Switches) > 0 {
		// Where there is room depends on the obstacles, whose `when` may ask where the NPCs are. So they are placed twice.
		for _, s := range w.Scene.Switches {
			w.Grid.Switch(s.Obstacle, false)
		}
		if err := each((*entry).place); err != nil {
			return err
		}
		for _, s := range w.Scene.Switches {
			// A `when` may need values that are not there yet. It is tested again before the first tick, and reported then.
			on, _ := w.Eval(0, s.When)
			w.Grid.Switch(s.Obstacle, on.Truthy())
		}
	}
	if err := each((*entry).place); err != nil {
		return err
	}
	// Those who start at random then keep clear of the things that block. These leave the grid again,
	// so that putting them in before the first tick pushes out the NPCs that the scene has put there.
	blockers := ark.GetResource[state.Blockers](w.Ark)
	if err := placeBlockers(w, blockers); err != nil {
		return err
	}
	if len(blockers.At) > 0 {
		defer func() {
			for id := range blockers.At {
				blockers.Unblock(id)
			}
		}()
		if err := each((*entry).placeUnlessBlocker); err != nil {
			return err
		}
	}
	return each((*entry).start)
}

// placeBlockers puts the things whose `blocks` holds in the grid. As with a `when`, it passes over script errors.
func placeBlockers(w *core.World, blockers *state.Blockers) error {
	var blocking []ecs.ID
	w.Batch(func() {
		for _, k := range w.Scene.Kinds {
			if k.CanBlock() {
				blocking = append(blocking, slices.DeleteFunc(slices.Clone(w.Members(k)), func(id ecs.ID) bool {
					blocks, _ := w.Eval(id, k.Thing.Blocker.When)
					return !blocks.Truthy()
				})...)
			}
		}
	})
	for _, id := range blocking {
		t, row := w.Locate(id)
		if err := blockers.Block(id, t.Position[row]); err != nil {
			return err
		}
	}
	return nil
}

func (e *entry) placeUnlessBlocker(a *agent.Context) {
	if !a.Kind.CanBlock() {
		e.place(a)
	}
}

func (e *entry) place(a *agent.Context) {
	agent.Start(a, expr.Value{}, e.Pos, true)
	if e.At != nil {
		a.Table.Position[a.Row] = *e.At
		return
	}
	at, ok := a.Ask.Ground().RandomPoint(a.Dice(e.dice), e.In, a.Radius())
	if !ok {
		expr.Fail(e.Pos, "there is no open ground here for a body of radius %s", expr.ShowNumber(a.Radius()))
	}
	a.Table.Position[a.Row] = at
}

func (e *entry) start(a *agent.Context) {
	agent.Start(a, expr.Value{}, e.Pos, false)
	if len(e.velocity) == 2 {
		velocity := geom.V(finite(a, e.velocity[0]), finite(a, e.velocity[1]))
		if a.Table.Velocity[a.Row] = velocity; velocity.Len2() > 0 {
			a.Table.Heading[a.Row] = velocity.Unit()
		}
	}
	if e.heading != nil {
		a.Table.Heading[a.Row] = geom.Direction(finite(a, e.heading))
	}
}

func finite(a *agent.Context, x *expr.Expr) float64 {
	n := x.Number(&a.Env)
	if !(math.Abs(n) <= ecs.Largest) {
		expr.Fail(x.Pos, "%s is %s, where a number of at most %g is needed", x, expr.ShowNumber(n), ecs.Largest)
	}
	return n
}
