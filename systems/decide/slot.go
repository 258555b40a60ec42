package decide

import (
	"math"

	"github.com/terrarium/terrarium/systems/expr"
)

// Slot is what an NPC remembers of one active node. It holds no pointers, and is zero while no node is in it.
type Slot struct {
	Node   int32 // the node's ID
	Child  int32 // 1 + the index of the child that runs, or 0
	Status Status

	// The rest is for states and actions.
	Stage Stage
	// Arrived is whether the NPC is at Goal now. Whatever moves the NPC keeps it up to date,
	// and sets Status to Failed if there is no way.
	Arrived   bool
	ClaimType expr.Type
	ClaimID   int32
	Since     int32 // the tick of entry
	Due       int32 // the tick at which `takes` is over, or 0 until it has begun
	Goal      expr.Flat
}

// Stage is how far an action has got with its claims, and with what it spends.
type Stage uint8

// The stages. The settle phase turns Asking into Granted or Refused, and Spending into Paid or Unpaid.
const (
	Entering Stage = iota // it has not chosen its target yet
	Asking
	Granted
	Refused
	Underway // it holds its claims, or needs none
	Spending
	Paid
	Unpaid
)

// holds reports whether an action at this stage has been granted the claims that it has.
func (s Stage) holds() bool { return s == Granted || s >= Underway }

// Claim returns the first thing that the action has claimed or is asking for, or nil. Of a point it tells only the type.
func (s *Slot) Claim() expr.Value { return expr.RefOf(s.ClaimType, int(s.ClaimID)) }

// Working reports whether the action's rates apply.
func (s *Slot) Working() bool {
	return s.Stage == Underway && s.Status != Failed && (s.Arrived || s.Goal.Type == expr.Nil)
}

// Going reports whether the action wants the NPC at its Goal.
func (s *Slot) Going() bool { return s.Goal.Type != expr.Nil && s.Status != Failed }

func (s *Slot) aimsAtNPC() bool { return s.Goal.Type == expr.NPC || s.ClaimType == expr.NPC }

// pauseIfAway puts the end of `takes` off by a tick, if the target is out of reach.
func (s *Slot) pauseIfAway() {
	if s.Due != 0 && !s.Working() {
		s.Due = min(s.Due, math.MaxInt32-1) + 1
	}
}
