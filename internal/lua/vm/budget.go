package vm

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/ecs/geom"
)

// The limits that [Options] has by default.
const (
	DefaultInstructions = 10_000_000
	DefaultMemory       = 128 << 20
)

// Limits that are fixed.
const (
	deepestCalls   = 500
	maxStackValues = 1 << 18
	maxResults     = 8000 // as in Lua 5.1
	longestText    = 1 << 20
)

var tooDeep = fmt.Sprintf("calls are nested deeper than the limit of %d; look for a function that calls itself without end", deepestCalls)

// What things are charged. Sizes are rounded up from those of gopher-lua on a 64-bit CPU.
// Package machine must charge at least as much.
const (
	CallCost     = 4  // instructions, for a call between Go and Lua
	BytesPerStep = 16 // of text that is read or copied for one instruction
	tableBytes   = 200
	itemBytes    = 32
	hashBytes    = 640 // for a table's first field that is not a list item
	fieldBytes   = 200
	textBytes    = 32 // beside its length
	closureBytes = 100
	upvalueBytes = 200 // with its cell
)

// budget is what the running call has left.
type budget struct {
	steps        int64 // instructions until the next checkpoint
	instructions int64 // those beyond it
	allocated    int64
}

// firstCheckpoint is late enough that an ordinary call never gets there.
const firstCheckpoint = 256

// MeanGap is the mean number of instructions between checkpoints.
const MeanGap = 128

// Refill gives the running call its whole budget again.
func (s *State) Refill() {
	s.budget.steps = min(firstCheckpoint, s.options.Instructions)
	s.budget.instructions = s.options.Instructions - s.budget.steps
	if s.frozen { // what loads allocate is kept, so it adds up
		s.budget.allocated = 0
	}
}

// Charge counts work that a Go function does, or is about to do, against the running call.
// If that passes a limit it ends the call and does not return. Outside a call it does nothing.
func (s *State) Charge(instructions, bytes int) {
	if s.depth == 0 {
		return
	}
	s.budget.instructions -= int64(instructions)
	s.budget.allocated += int64(bytes)
	if s.Overspent() {
		s.overspent()
	}
}

// Overspent reports whether the last call has been charged more than it may be.
func (s *State) Overspent() bool {
	return s.budget.instructions+s.budget.steps < 0 || s.budget.allocated > s.options.Memory
}

// Spent returns what the last call has been charged.
func (s *State) Spent() (instructions, bytes int64) {
	return s.options.Instructions - s.budget.instructions - s.budget.steps, s.budget.allocated
}

func (s *State) overspent() {
	if s.budget.allocated > s.options.Memory {
		s.Abort(`this passes the limit "memory" of %d bytes a call; look for a table or text that keeps growing, or raise it under the scene's limits`,
			s.options.Memory)
	}
	s.Abort(`this passes the limit "instructions" of %d a call; look for a loop that never ends, or raise it under the scene's limits`,
		s.options.Instructions)
}

// chargeText is called before text of the given length is made.
func (s *State) chargeText(length int) {
	s.checkLength(length)
	s.Charge(CallCost+length/BytesPerStep, textBytes+length)
}

func (s *State) checkLength(length int) {
	if length > longestText {
		s.Abort("this text passes the limit of %d bytes; look for text that keeps growing", longestText)
	}
}

// meter counts instructions: the machine asks its context whether it is done before each one.
type meter struct {
	context.Context
	state *State
}

func (m *meter) Done() <-chan struct{} {
	s := m.state
	if s.budget.steps--; s.budget.steps < 0 {
		s.checkpoint()
	}
	return nil
}

// checkpoint hands out the next instructions. A few instructions can be thousands of times slower
// than the rest, and looking at each one would slow them all. So the one at a checkpoint is charged
// for all since the last, and checkpoints come at uneven gaps that no loop stays in step with.
func (s *State) checkpoint() {
	const shortestGap = 64
	if s.budget.instructions <= 0 {
		s.overspent()
	}
	f, _ := s.frame(0)
	s.budget.instructions -= min(int64(f.extraWork())*MeanGap, s.options.Instructions/8)
	gap := shortestGap + geom.Dice(0).With(uint64(s.budget.instructions))%(2*(MeanGap-shortestGap))
	s.budget.steps = max(min(int64(gap), s.budget.instructions), 0)
	s.budget.instructions -= s.budget.steps
	s.budget.steps--
}

// extraWork returns how many plain instructions the one about to run is worth, beyond itself.
func (f frame) extraWork() int {
	switch i := f.instruction(); i.Op() {
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		return min(textSteps(f.argument(i.B())), textSteps(f.argument(i.C())))
	case lua.OP_GETTABLE:
		tables := len(Ancestry(f.argument(i.B())))
		return tables*textSteps(f.argument(i.C())) + max(tables-2, 0)*CallCost
	case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_RETURN:
		if i.B() == 0 { // it passes on however many values there are
			return max(f.state.L.GetTop()-i.A(), 0) / 4
		}
	}
	return 0
}

// textSteps returns the instructions that it costs to read value, if it is text.
func textSteps(value lua.LValue) int {
	text, _ := value.(lua.LString)
	return len(text) / BytesPerStep
}
