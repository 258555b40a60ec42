package compile

import (
	"cmp"
	"math"
	"strconv"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// entry is a compiled item of the scene's list of NPCs. Its origin has the same index.
type entry struct {
	*scene.Entry
	velocity []*expr.Expr
	heading  *expr.Expr
	dice     geom.Dice
}

// compileEntries makes an origin for each entry, and then one for each kind's spawns. Those take their
// values and capacity from the kind's entry with a count of 0, if it has one.
func (c *compiler) compileEntries() {
	w := c.world
	spawns := make([]*ecs.Origin, len(w.Kinds))
	for i := range c.scene.NPCs {
		e := &c.scene.NPCs[i]
		k := c.kinds[w.Groups[w.Names[e.Kind].Index()].Kinds[0].Index]
		s := c.newScope(k, "entry "+strconv.Itoa(i))
		s.observing = e.Count > 0
		origin := s.origin(e)
		w.Origins, c.entries = append(w.Origins, origin), append(c.entries, s.entry(e))
		if spawns[k.kind.Index] == nil {
			spawns[k.kind.Index] = &ecs.Origin{Kind: k.kind, Name: e.Kind, Capacity: e.Capacity, Attached: k.components.attachments(w)}
		}
		if e.Count == 0 {
			spawn := spawns[k.kind.Index]
			spawn.Start, spawn.Capacity, spawn.Attached = origin.Start, origin.Capacity, origin.Attached
		}
	}
	for i, origin := range spawns {
		w.Kinds[i].SpawnOrigin, w.Origins = len(w.Origins), append(w.Origins, origin)
	}
	for _, origin := range w.Origins {
		c.kinds[origin.Kind.Index].reading.orderStarts(origin)
	}
}

func (s *scope) origin(e *scene.Entry) *ecs.Origin {
	origin := &ecs.Origin{
		Kind: s.of.kind, Name: cmp.Or(e.Name, e.Kind), Capacity: e.Capacity, Player: e.Player,
		Start: map[*expr.Variable]*expr.Expr{}, Keys: map[string]string{},
	}
	origin.Attached = s.compileStarts("components", describeAll(e.Components), s.of.components).attachments(s.world)
	for _, key := range e.Keys {
		origin.Keys[key.Key] = key.Message
	}
	for _, value := range e.Values {
		if v := s.Variable(value.Name, value.Pos); v != nil && v.IsNeed {
			origin.Start[v] = s.Expr(describe(value.Value), expr.Number, decide.Context{})
		} else if v != nil {
			origin.Start[v] = s.Expr(describe(value.Value), expr.Any, decide.Context{})
		}
	}
	return origin
}

func (s *scope) entry(e *scene.Entry) entry {
	compiled := entry{Entry: e, dice: s.site(e.Pos).Dice}
	for _, v := range e.Velocity {
		compiled.velocity = append(compiled.velocity, s.Expr(describe(v), expr.Number, decide.Context{}))
	}
	if e.Heading != nil {
		compiled.heading = s.Expr(describe(*e.Heading), expr.Number, decide.Context{})
	}
	return compiled
}

// Populate adds the scene's NPCs to a world from [Prepare]. All get their places and constant values first,
// so that the others, such as `home = "nearest(house)"`, can read them.
func Populate(w *ecs.World) error {
	entries := compilerOf(w).entries
	if err := w.With(0, compilerOf(w).resources.start); err != nil {
		return err
	}
	for origin, e := range entries {
		for i := range e.Count {
			number := 0
			if e.First > 0 {
				number = e.First + i
			}
			w.Create(origin, number, geom.Vec{})
		}
	}
	w.Reindex()
	for _, step := range []func(*entry, *ecs.Agent){(*entry).place, (*entry).start} {
		for id := ecs.ID(1); id <= w.LastID(); id++ {
			origin, _ := w.Birth(id)
			if err := w.With(id, func(a *ecs.Agent) { step(&entries[origin], a) }); err != nil {
				return err
			}
		}
		w.Touch()
	}
	return nil
}

func (e *entry) place(a *ecs.Agent) {
	a.Start(expr.Value{}, e.Pos, true)
	if e.At != nil {
		a.Table.Position[a.Row] = *e.At
		return
	}
	at, ok := a.World.RandomPoint(a.Dice(e.dice), e.In, a.Radius())
	if !ok {
		expr.Fail(e.Pos, "there is no open ground here for a body of radius %s", expr.ShowNumber(a.Radius()))
	}
	a.Table.Position[a.Row] = at
}

func (e *entry) start(a *ecs.Agent) {
	a.Start(expr.Value{}, e.Pos, false)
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

func finite(a *ecs.Agent, x *expr.Expr) float64 {
	n := x.Number(&a.Env)
	if !(math.Abs(n) <= ecs.Largest) {
		expr.Fail(x.Pos, "%s is %s, where a number of at most %g is needed", x, expr.ShowNumber(n), ecs.Largest)
	}
	return n
}
