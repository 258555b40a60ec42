package state

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Events holds what has happened until the listeners are told.
type Events struct {
	Pending []ecs.Event
	// Listen, if not nil, is told of events after each system, in order of NPC id.
	Listen func(ecs.Event)
	// Follows, if not nil, limits events to the NPCs that it agrees to. It is called from many goroutines.
	Follows func(ecs.ID) bool
	// Entering, if not nil, is called in a followed NPC's turn as it enters a state or an action. It may only read.
	Entering func(npc *expr.Env, n *decide.Node)
	// Keep has all NPCs' events added to Kept, without their reasons. Whoever sets it empties Kept.
	Keep bool
	Kept []ecs.Event
	// Stepped is how many of Kept there were when the last tick ended.
	Stepped int
}

// Rewound implements [Rewinder].
func (e *Events) Rewound() { e.Kept, e.Stepped = e.Kept[:0], 0 }

// Followed reports whether anybody listens to an NPC's events.
func (e *Events) Followed(id ecs.ID) bool {
	return e.Listen != nil && (e.Follows == nil || e.Follows(id))
}

// Concern reports whether anybody listens for an event.
func (e *Events) Concern(event ecs.Event) bool {
	return e.Followed(event.NPC) || event.Thing != 0 && e.Followed(event.Thing)
}

// Flush passes the pending events on.
func (e *Events) Flush() {
	slices.SortStableFunc(e.Pending, func(a, b ecs.Event) int { return cmp.Compare(a.NPC, b.NPC) })
	for _, event := range e.Pending {
		if e.Listen != nil && (!e.Keep || e.Concern(event)) { // a listener may stop listening
			e.Listen(event)
		}
		if e.Keep && event.Type != "path" && event.Type != "wait" { // those two are made only for listeners
			event.Why = nil
			e.Kept = append(e.Kept, event)
		}
	}
	clear(e.Pending)
	e.Pending = e.Pending[:0]
}
