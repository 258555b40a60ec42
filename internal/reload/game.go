package reload

import (
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
)

// keepRequests keeps what has been asked of the game. A request whose action is gone, starts again or now performs something
// else is given up in the next tick.
func (m *reload) keepRequests() {
	old, kept := resource[state.Requests](m.old), resource[state.Requests](m.new)
	kept.Performed, kept.Last = old.Performed, old.Last
	for _, was := range old.All {
		r := was
		r.NPC, r.Node, r.Since, r.Tick = m.ids.Get(was.NPC), 0, m.tick(was.Since), m.tick(was.Tick)
		if r.Values, r.Result = m.value(was.Values), m.value(was.Result); r.NPC == 0 {
			continue
		}
		if before := old.SlotOf(&was); before != nil {
			n := m.revision(m.old.Origin(was.NPC).Kind, m.new.Origin(r.NPC).Kind).Next(was.Node)
			if n != nil && n.Action.Perform != nil && n.Action.Perform.Name == r.Name {
				r.Node = n.ID
			}
			if slot := kept.SlotOf(&r); slot == nil || slot.Stage == decide.Entering {
				r.Node = 0
			} else {
				slot.Due = max(m.tick(before.Due), 1)
			}
		}
		kept.All = append(kept.All, r)
	}
	kept.Reindex()
}

// keepGameBodies keeps which NPCs the game moves.
func (m *reload) keepGameBodies() {
	for old, wanted := range resource[state.Bodies](m.old).Wanted {
		if id := m.ids.Get(old); m.new.Alive(id) {
			resource[state.Bodies](m.new).Wanted[id] = wanted
		}
	}
}
