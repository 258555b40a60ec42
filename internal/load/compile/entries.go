package compile

import (
	"cmp"
	"strconv"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// entry is a compiled item of the cast. Its origin has the same index.
type entry struct {
	*scene.Entry
	velocity []*expr.Expr
	heading  *expr.Expr
	dice     geom.Dice
}

// compileEntries makes an origin for each entry, and then one for each kind's spawns. Those take their
// values, tags and capacity from the kind's entry with a count of 0, if it has one.
func (c *compiler) compileEntries() {
	w := c.model
	spawns := make([]*model.Origin, len(w.Kinds))
	for i, k := range c.castKinds {
		e := &c.cast[i]
		s := c.newScope(k, "entry "+strconv.Itoa(i))
		s.observing = e.Count > 0
		origin := s.origin(e)
		w.Origins, c.entries = append(w.Origins, origin), append(c.entries, s.entry(e))
		if spawns[k.kind.Index] == nil {
			spawns[k.kind.Index] = &model.Origin{Kind: k.kind, Name: k.kind.Name, Capacity: origin.Capacity, Attached: k.components.attachments()}
		}
		if e.Count == 0 {
			spawn := spawns[k.kind.Index]
			spawn.Start, spawn.Capacity, spawn.Attached, spawn.Tags = origin.Start, origin.Capacity, origin.Attached, origin.Tags
		}
	}
	for i, origin := range spawns {
		w.Kinds[i].SpawnOrigin, w.Origins = len(w.Origins), append(w.Origins, origin)
	}
	for _, origin := range w.Origins {
		c.kinds[origin.Kind.Index].reading.orderStarts(origin)
	}
}

func (s *scope) origin(e *scene.Entry) *model.Origin {
	origin := &model.Origin{
		Kind: s.of.kind, Name: cmp.Or(e.Name, e.Kind), Single: e.First == 0 && e.Count == 1 && !s.of.kind.IsHolder(),
		Capacity: s.of.capacity(e), Tags: tagNames(e.Tags), Player: e.Player,
		Keys: map[string]string{},
	}
	origin.Attached = s.compileStarts("components", describeAll(e.Components), s.of.components).attachments()
	for _, key := range e.Keys {
		origin.Keys[key.Key] = key.Message
	}
	origin.Start = s.compileValues(e.Values)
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
