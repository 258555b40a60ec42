package systems

import (
	"maps"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// thingHandlers runs the handlers of the things that have messages, in order of id.
//
// It reads Senses, and writes Needs and Vars.
type thingHandlers struct{ changes *state.Changes }

func newThingHandlers(w *core.World) thingHandlers {
	return thingHandlers{ark.GetResource[state.Changes](w.Ark)}
}

func (s thingHandlers) Update(w *core.World) error {
	for _, id := range s.changes.Recent() { // delivering a message has noted it
		t, row := w.Locate(id)
		if t == nil || t.Senses == nil {
			continue
		}
		senses := &t.Senses[row]
		if senses.Inbox = slices.DeleteFunc(senses.Inbox, func(l ecs.Letter) bool { return l.Tick < w.Tick }); len(senses.Inbox) > 0 {
			if a := w.Agent(id); !a.IsHalted(id, state.Frozen) {
				a.Try(func() { handle(a, senses.Inbox) })
			}
		}
	}
	return nil
}

// changedThings tells a system for which things a condition on their own values and on params has to be tested again.
type changedThings struct {
	// all is whether every thing has to be, in this tick.
	all bool
	// removed has those that were removed lately.
	removed []ecs.ID

	changes *state.Changes
	params  *state.Params
	tuning  *state.Tuning
	world   *core.World
	version int // of the params
	mark    state.ChangesMark
	// referrers are the things that have an NPC or a thing in a var, which turns false when that one dies.
	referrers map[ecs.ID]bool
}

func newChangedThings(w *core.World) *changedThings {
	return &changedThings{
		changes: ark.GetResource[state.Changes](w.Ark), params: w.Params, tuning: ark.GetResource[state.Tuning](w.Ark), world: w,
		referrers: map[ecs.ID]bool{},
	}
}

// next is to be called at least once a tick. It sets all and removed, and returns the living things that have changed since the last call.
func (c *changedThings) next() []ecs.ID {
	c.all, c.version = c.version != c.params.Version() || c.tuning.NoShortcuts, c.params.Version()
	c.removed = c.removed[:0]
	changed := slices.DeleteFunc(c.changes.Since(&c.mark), func(id ecs.ID) bool {
		t, row := c.world.Locate(id)
		if t != nil && t.Vars != nil && slices.ContainsFunc(t.Vars[row].Values, func(v expr.Value) bool { return v.Type() == expr.NPC }) {
			c.referrers[id] = true
		} else {
			delete(c.referrers, id)
		}
		if t == nil {
			c.removed = append(c.removed, id)
		}
		return t == nil
	})
	if c.changes.AnyDied() && len(c.referrers) > 0 {
		maps.DeleteFunc(c.referrers, func(id ecs.ID, _ bool) bool { return !c.world.Alive(id) }) // a rewind takes things away unnoted
		changed = slices.AppendSeq(changed, maps.Keys(c.referrers))
		slices.Sort(changed)
	}
	return slices.Compact(changed)
}

// read calls f with a context that is bound to a thing, without noting the thing as changed.
func (c *changedThings) read(id ecs.ID, f func(a *agent.Context)) {
	a := c.world.Agent(0)
	a.BindID(id)
	a.Try(func() { f(a) })
}
