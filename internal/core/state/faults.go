package state

import (
	"math"
	"strings"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// MaxFaults is how many script errors a run keeps.
const MaxFaults = 10_000

// Faults has the script errors of NPCs and things, and who is frozen.
type Faults struct {
	// Log has the first MaxFaults errors, tick by tick, and Omitted counts the rest. They are only for observers.
	Log     []Fault
	Omitted int
	// Frozen has how far each frozen one is halted. Only the methods write to it.
	Frozen map[ecs.ID]Halt

	// halted is Frozen, and those who have failed in this tick. suspended is whether there are any of those.
	halted    ByID[Halt]
	suspended bool
}

// Fault is a script error in the turn of an NPC or a thing.
type Fault struct {
	NPC     ecs.ID
	Tick    int32
	Pos     expr.Pos
	Message string
}

// Halt is how much of an NPC or a thing has been stopped. Each includes the one before.
type Halt uint8

// The halts.
const (
	Running Halt = iota
	Frozen       // it has no turns, but its body is in others' way, and its `dies` and `blocks` are tested
	Failed       // its body is left out too, for the rest of the tick of its error
	Inert        // nothing of its script is evaluated
)

// Any reports whether anybody may be halted.
func (f *Faults) Any() bool { return f.suspended || len(f.Frozen) > 0 }

// HaltOf returns how far an NPC or a thing is halted now.
func (f *Faults) HaltOf(id ecs.ID) Halt { return f.halted.Get(id) }

// Suspend halts an NPC or a thing, at least so far, until [Faults.Resume].
func (f *Faults) Suspend(id ecs.ID, halt Halt) {
	f.suspended = true
	f.halted.Set(id, max(halt, f.HaltOf(id)))
}

// Resume ends [Faults.Suspend]. Call it for all who are suspended, one after another.
func (f *Faults) Resume(id ecs.ID) {
	f.suspended = false
	f.halted.Set(id, f.Frozen[id])
}

// Freeze halts a living NPC or thing for good, between ticks. With Running it thaws it.
func (f *Faults) Freeze(id ecs.ID, halt Halt) {
	if f.Frozen[id] = halt; halt == Running {
		delete(f.Frozen, id)
	}
	f.Resume(id)
}

// Add logs an error.
func (f *Faults) Add(fault Fault) {
	const maxMessage = 4096
	if len(fault.Message) > maxMessage {
		fault.Message = strings.ToValidUTF8(fault.Message[:maxMessage], "") + "..."
	}
	if len(f.Log) < MaxFaults {
		f.Log = append(f.Log, fault)
	} else if f.Omitted < math.MaxInt32 {
		f.Omitted++
	}
}

// Rewound implements [Rewinder].
func (f *Faults) Rewound() {
	for _, list := range f.halted.lists {
		clear(list)
	}
	for id := range f.Frozen {
		f.Resume(id)
	}
}

// Patience bounds the time that a tick spends on script errors which are going to end the run anyway.
type Patience struct {
	endless bool
	spent   atomic.Int32
}

// Reset begins a tick. With endless, it is finished whatever errors it has.
func (p *Patience) Reset(endless bool) {
	p.endless = endless
	p.spent.Store(0)
}

// Spend counts an error, and reports whether the tick may go on. One that has passed a limit has taken long. Any goroutine may call it.
func (p *Patience) Spend(passedLimit bool) bool {
	const slowErrors = 4
	cost := int32(1)
	if passedLimit {
		cost = MaxFaults / slowErrors
	}
	return p.endless || p.spent.Add(cost) <= MaxFaults
}
