package decide

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file has when a brain with `think` takes its turns.

// The notes of such a brain: the ticks of its last turn and of its next, and the outlook that the last one left.
const (
	lastTurn = iota
	nextTurn
	lastOutlook
	turnNotes
)

// SetThink has the brain take a turn only every so many seconds, and whenever it has something to take in.
func (p *Program) SetThink(seconds *expr.Expr) {
	p.Think, p.turns = seconds, p.NewNotes(p.Root, "think")
}

// TurnLength returns the seconds since the brain's last turn or, outside a turn, those of a tick.
func (r *Run) TurnLength() float64 { return float64(1+r.Skipped) / r.Rate }

// NextTurn returns the tick by which an NPC with these notes has its next turn. It is 0 without `think`, and before the first.
func (p *Program) NextTurn(notes [][]float64) int32 {
	if p.Think == nil || len(notes[p.turns]) != turnNotes {
		return 0
	}
	return int32(notes[p.turns][nextTurn])
}

// IsDue reports whether a brain with `think` has a turn in this tick, even without a message.
func (r *Run) IsDue() bool {
	if r.Now >= r.Program.NextTurn(r.Memory) || r.outlook() != r.Memory[r.Program.turns][lastOutlook] {
		return true
	}
	for i := range r.Slots {
		s := &r.Slots[i]
		n := r.Program.Nodes[s.Node]
		if n == nil || s.Status != Running {
			continue
		}
		if answer, _ := r.answer(n); answer != Running || s.Due != 0 && r.Now >= s.Due && s.Working() || r.overdue(n) {
			return true
		}
		if a := n.Action; a != nil && (s.aimsAtNPC() || len(a.Claims) > 1) && a.targetDied(r, n, s) {
			return true
		}
	}
	return false
}

// outlook sums up, as one number, what others may change in the brain between its turns: by answering, failing it, or moving the NPC.
func (r *Run) outlook() float64 {
	var sum geom.Dice
	for i := range r.Slots {
		s := &r.Slots[i]
		sum = sum.With(uint64(s.Status) | uint64(s.Stage)<<8 | uint64(bit(s.Arrived))<<16)
	}
	return float64(sum >> 12)
}

// SkipTurn does what a tick does to the brain without a turn.
func (r *Run) SkipTurn() {
	for i := range r.Slots {
		if s := &r.Slots[i]; s.Status == Running && s.Stage == Underway {
			s.pauseIfAway()
		}
	}
}

// BeginTurn comes before the handlers and the turn of a brain with `think`.
func (r *Run) BeginTurn() {
	if last := r.Fixed(r.Program.turns, turnNotes)[lastTurn]; last > 0 {
		r.Skipped = max(r.Now-int32(last)-1, 0)
	}
}

// EndTurn comes after them, and sets the next turn. Turns are spread over the ticks by the NPC's id.
func (r *Run) EndTurn(id int) {
	p, since := r.Program, 1+r.Skipped
	r.Skipped = 0
	seconds := p.Think.Number(&r.Env)
	if math.IsNaN(seconds) {
		expr.Fail(p.Think.Pos, "think is %s, which is NaN (not a number), as after 0 / 0; check its arithmetic", p.Think)
	}
	notes, now, period := r.Fixed(p.turns, turnNotes), float64(r.Now), max(r.After(seconds)-r.Now, 1)
	next := now + float64(period)
	switch {
	case notes[nextTurn] > now: // this turn was an extra one
		next = min(next, notes[nextTurn])
	case period/2 >= since: // its turns become rare, as those of many others may in this tick
		next -= float64((int64(r.Now) + int64(id)) % int64(period))
	}
	notes[lastTurn], notes[nextTurn], notes[lastOutlook] = now, next, r.outlook()
	if r.hasLooseEnd() {
		notes[lastOutlook] = -1 // which no outlook is
	}
}

// hasLooseEnd reports whether the turn has left something for the next: an action that has just ended, or a bid.
func (r *Run) hasLooseEnd() bool {
	return r.Changed && (r.Slots[0].Node == 0 || slices.ContainsFunc(r.Slots, func(s Slot) bool { return s.Status != Running })) ||
		slices.ContainsFunc(r.Program.claimants, func(n *Node) bool { return r.bidOf(n) != Entering })
}
