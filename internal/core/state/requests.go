package state

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Requests holds what actions have asked of the game by `perform`. It changes only in the settle phase, and between ticks.
type Requests struct {
	// Performed has the names that the game performs, in order.
	Performed []string
	// All is in order of Number. An answered request stays until its action is left, and one that was given up for a tick.
	All []Request
	// Last is the latest Number.
	Last int

	tables *TableIndex
	scene  *model.Scene
	// byAction has the index in All of each action's request.
	byAction map[actionKey]int
}

type actionKey struct {
	npc  ecs.ID
	node int32
}

// Request is one use of a `perform`.
type Request struct {
	Number int
	NPC    ecs.ID
	// Node is the action's, which was entered in the tick Since. It is 0 if that is known to have been left.
	Node, Since int32
	Name        string
	Values      expr.Value
	Tick        int32
	// Answer is decide.Running until the game has given one.
	Answer decide.Status
	Result expr.Value
	// GivenUp is set by the tick that finds the action no longer waiting.
	GivenUp bool
}

// Performs reports whether the game performs a name.
func (q *Requests) Performs(name string) bool { return slices.Contains(q.Performed, name) }

// Of returns the request of an NPC's action, or nil.
func (q *Requests) Of(npc ecs.ID, node int32) *Request {
	if i, ok := q.byAction[actionKey{npc, node}]; ok {
		return &q.All[i]
	}
	return nil
}

// Numbered returns the request with a number, or nil.
func (q *Requests) Numbered(number int) *Request {
	if i, ok := slices.BinarySearchFunc(q.All, number, func(r Request, number int) int { return cmp.Compare(r.Number, number) }); ok {
		return &q.All[i]
	}
	return nil
}

// SlotOf returns the slot of the action that made a request, or nil if that has been left.
func (q *Requests) SlotOf(r *Request) *decide.Slot {
	t, row := q.tables.Locate(r.NPC)
	if t == nil || r.Node == 0 {
		return nil
	}
	if s := &t.Brain[row].Slots[q.scene.KindOf(t).Brain.Nodes[r.Node].Slot]; s.Node == r.Node && s.Since == r.Since {
		return s
	}
	return nil
}

// IsAwaited reports whether an action still waits for the answer to a request.
func (q *Requests) IsAwaited(r *Request) bool {
	s := q.SlotOf(r)
	return s != nil && s.Due == decide.AwaitsAnswer && s.Status == decide.Running && s.Stage == decide.Underway
}

// Add adds a request. [Requests.Sweep] is due before the tick ends.
func (q *Requests) Add(r Request) {
	if earlier := q.Of(r.NPC, r.Node); earlier != nil { // the action has been left and entered again
		earlier.Node = 0
	}
	q.Last++
	r.Number = q.Last
	q.All, q.byAction[actionKey{r.NPC, r.Node}] = append(q.All, r), len(q.All)
}

// Sweep ends a tick. It marks the requests that have been given up, and forgets those that nobody needs any more.
func (q *Requests) Sweep(now int32) {
	kept := q.All[:0]
	for _, r := range q.All {
		switch {
		case r.Answer != decide.Running && q.SlotOf(&r) == nil, r.GivenUp:
			continue
		case r.Answer != decide.Running, q.IsAwaited(&r):
		case r.Tick == now: // the game has not seen it
			continue
		default:
			r.Node, r.GivenUp = 0, true
		}
		kept = append(kept, r)
	}
	clear(q.All[len(kept):])
	q.All = kept
	q.Reindex()
}

// Reindex is due after All has been replaced.
func (q *Requests) Reindex() {
	clear(q.byAction)
	for i, r := range q.All {
		if r.Node != 0 {
			q.byAction[actionKey{r.NPC, r.Node}] = i
		}
	}
}

// Rewound implements [Rewinder].
func (q *Requests) Rewound() { q.Reindex() }

// SetPerformed says which names the game performs from now on. An action that waits for another begins its `takes`.
func (q *Requests) SetPerformed(names []string) {
	q.Performed = slices.Compact(slices.Sorted(slices.Values(names)))
	q.All = slices.DeleteFunc(q.All, func(r Request) bool {
		dropped := r.Answer == decide.Running && !q.Performs(r.Name)
		if dropped && q.IsAwaited(&r) {
			q.SlotOf(&r).Due = 0
		}
		return dropped
	})
	q.Reindex()
}
