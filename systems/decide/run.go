package decide

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/systems/expr"
)

// Actor is what a brain needs of its NPC and the world.
type Actor interface {
	// Choose returns the one place, route, NPC or point that a target stands for, or false.
	// With free, it chooses among a group's members that have room for a claim.
	Choose(target expr.Value, free bool, at expr.Pos) expr.Value
	// ChooseReachable returns what Choose does as usual, and as reachable the same. But from a group, reachable
	// is chosen among the members for which [Run.Reaches] holds, and may be false.
	ChooseReachable(target expr.Value, free bool, goer *Node, at expr.Pos) (reachable, usual expr.Value)
	// IsMember reports whether a place or a living NPC belongs to a group.
	IsMember(member, group expr.Value) bool
	// IsAt reports whether the NPC has arrived at goal. Without a within, the usual nearness counts.
	IsAt(goal expr.Value, within *expr.Expr) bool
	// Journey estimates how long the way to goal takes, if there is one, and where it ends.
	Journey(goal expr.Value) (seconds float64, end geom.Vec)
	// CanReach reports whether there is a way to goal, or to within that distance of it.
	CanReach(goal expr.Value, within *expr.Expr) bool
	// HasRoom reports whether a place or an NPC could take a claim of this NPC's. It asks [Run.HasRoomIn].
	HasRoom(target expr.Value) bool
	// AskClaim has [Run.Grant] called for an action in the settle phase.
	AskClaim(node int32)
	// Take counts a claim at once, in the settle phase. Release gives one up at the end of the tick.
	Take(claim expr.Value)
	Release(claim expr.Value)
	// AskSpend has [Run.AnswerPayment] called for an action in the settle phase. It must not keep the slice.
	AskSpend(node int32, transfers []Transfer)
	// Say shows a text over the NPC.
	Say(text expr.Value, at expr.Pos)
	// Dice returns dice that depend only on the seed, the NPC, the tick and site.
	Dice(site geom.Dice) geom.Dice
	// ChangeOther sets, or adds to, a value of an NPC at the end of the tick.
	ChangeOther(other expr.Value, name string, value expr.Value, add bool, at expr.Pos)
	// Crowd returns the NPC's id, and how many of its kind live.
	Crowd() (id, size int)
	// Other returns the id that holds a target's values, what reads them until the next such call, and its need or var of that name.
	Other(target expr.Value, name string, at expr.Pos) (int, *expr.Env, *expr.Variable)
	// Locate returns where a chosen target is.
	Locate(target expr.Value) geom.Vec
	// ThingToCarry returns the thing that a target stands for, to be picked up or else dropped, or false.
	ThingToCarry(target expr.Value, pickUp bool, at expr.Pos) expr.Value
	// Carries reports whether the NPC carries a thing, and IsTaken whether a target is a thing that another carries.
	Carries(thing expr.Value) bool
	IsTaken(target expr.Value) bool
	// Request asks the game for an action's [Perform], with a table of values, and reports whether it will answer.
	// Answer returns what it has answered: Running until it has, and its data or false.
	Request(n *Node, values expr.Value) bool
	Answer(n *Node) (Status, expr.Value)
	// Quietly runs f such that nothing that it does lasts.
	Quietly(f func())
	// Report tells of an event, "enter", "exit" or "rule". It is called only while Run.Explaining or Run.Reporting.
	Report(event string, n *Node, why Reasons)
}

// Run is one NPC's turn at a brain. The engine keeps one per worker, and points it at NPC after NPC.
type Run struct {
	expr.Env
	Slots   []Slot
	Program *Program
	Actor   Actor
	// Memory is the NPC's lists of notes.
	Memory [][]float64
	// Now is the tick, and Rate the ticks in a second.
	Now  int32
	Rate float64
	// Skipped is how many ticks have passed without a turn before this one. Outside a turn it is 0.
	Skipped int32
	// Explaining is whether anybody asks why. Without it no reason is worked out.
	Explaining bool
	// Reporting is whether events are wanted even so, without their reasons.
	Reporting bool
	// Changed is set when an action is entered or left, or its goal changes.
	Changed bool
	// Imagined, while a plan is searched, is where the NPC would then be.
	Imagined *geom.Vec
	// JoinLimit is the most matches that a rules node may try in a tick, and PlanLimit the most states
	// that one search for a plan may imagine before it gives up.
	JoinLimit, PlanLimit int

	notes     slab.Slab[float64]
	why       Reasons
	fired     [1]Reason // scratch space
	candidate candidate
	// stalled is the node that has just been ticked, if it had nothing to pick. A selector passes over such a child.
	stalled *Node
	// failed is the first action that has failed since a selector cleared it.
	failed *Node
	// lostTarget and outbid are the last such whose target has died or been taken, and whose spends another got first.
	lostTarget, outbid *Node

	choice    claimChoice
	bidders   []*Node // the actions that have made or renewed a bid in this turn
	transfers []Transfer
	ranks     []rank // a stack, for the nodes that compare their children
	matches   matcher
	worlds    []*imagined
	start     imagined  // the NPC as it is, while others are imagined
	supposed  *imagined // the state that expressions last read
	chains    int       // counts the chains of actions that goals looks at
	planner   planner
}

// Think ticks the whole brain. A brain that ends starts again in the next tick.
func (r *Run) Think() {
	r.bidders, r.ranks = r.bidders[:0], r.ranks[:0] // a script error may have cut the last turn short
	r.tickRoot()
	r.dropBids()
}

func (r *Run) tickRoot() {
	root := r.Program.Root
	if s := &r.Slots[0]; s.Node == 0 || s.Status == Done {
		if s.Node != 0 {
			r.finish(Done)
		}
		if !r.admits(root) {
			return
		}
		r.Enter(root)
	}
	if status := r.Tick(root); status != Running && !r.lingers(root, status) {
		r.finish(status)
	}
	r.why = nil
}

// finish leaves a brain that has ended.
func (r *Run) finish(status Status) {
	r.Ended(r.Program.Root, status)
	r.Leave(r.Program.Root)
	r.why = nil
}

// lingers reports whether a node that has ended, and that nothing follows in this tick, stays active until the
// next, and if so marks it as done. One that is done in the very tick of its start does. Otherwise an action
// that is picked again and again at its target would never show as the NPC's state, nor would its rates apply.
func (r *Run) lingers(n *Node, status Status) bool {
	s := &r.Slots[n.Slot]
	if status != Done || s.Since != r.Now {
		return false
	}
	s.Status = Done
	return true
}

// Stop leaves whatever is active, for the given reason.
func (r *Run) Stop(reason string) {
	if root := r.Program.Root; root != nil {
		r.Because(Reason{Node: root, Text: reason})
		r.Leave(root)
		r.why, r.bidders = nil, r.bidders[:0]
		r.dropBids()
	}
}

// Active reports whether n is active.
func (r *Run) Active(n *Node) bool { return r.Slots[n.Slot].Node == n.ID }

// Enter makes n active. Its slot must be free.
func (r *Run) Enter(n *Node) {
	if r.Explaining && n.IsState() && len(r.why) == 0 {
		reason := Reason{Node: n, Condition: r.conditionsOf(n)}
		if reason.Condition == "" {
			reason.Text = "the brain starts here"
		}
		r.Because(reason)
	}
	r.Slots[n.Slot] = Slot{Node: n.ID, Since: r.Now}
	if n.Action == nil && n.IsState() {
		r.reportEntry(n)
	}
	if n.Logic.Enter(r, n); n.timeout != nil {
		n.timeout.start(r, r.Now)
	}
}

// Tick gives an active node its turn. It fails without one if its `when` no longer holds, and after it if its
// timeout is reached.
func (r *Run) Tick(n *Node) Status {
	if r.lapsed(n) {
		return Failed
	}
	return r.proceed(n)
}

// proceed is [Run.Tick] without the test of `when`.
func (r *Run) proceed(n *Node) Status {
	r.stalled = nil
	status := n.Logic.Tick(r, n)
	if status == Running && r.overdue(n) {
		r.fail(&r.Slots[n.Slot])
		return Failed
	}
	return status
}

// lapsed reports whether the `when` of an active node no longer holds, and if so marks the node as failed.
func (r *Run) lapsed(n *Node) bool { return n.When != nil && r.whenFails(n) }

func (r *Run) whenFails(n *Node) bool {
	s := &r.Slots[n.Slot]
	if s.Since == r.Now || r.Program.endsLate && r.finishing(n) || n.When.Holds(&r.Env) {
		return false
	}
	if r.Explaining {
		r.Because(Reason{Node: n, Text: n.Title() + " no longer applies", Condition: r.lacks(n)})
	}
	s.Status = Failed
	return true
}

// leaveStalled leaves n's current child, which has nothing to do.
func (r *Run) leaveStalled(n, child *Node) {
	if r.Explaining {
		r.Because(Reason{Node: child, Text: child.Title() + " has nothing to do", Condition: r.idle(child).String()})
	}
	r.Switch(n, -1)
}

// Leave ends n and whatever is active within it, innermost first. It does nothing if n is not active.
func (r *Run) Leave(n *Node) {
	if !r.Active(n) {
		return
	}
	for i := len(n.Children) - 1; i >= 0; i-- {
		r.Leave(n.Children[i])
	}
	if n.Action != nil {
		n.Action.leave(r, n)
	} else {
		r.leaveOther(n)
	}
	if n.cooldown != nil {
		n.cooldown.start(r, r.Now)
	}
	r.Slots[n.Slot] = Slot{}
}

// leaveOther is for a node that is no action.
func (r *Run) leaveOther(n *Node) {
	if n.IsState() {
		r.reportExit(n)
	}
	if exiter, ok := n.Logic.(Exiter); ok {
		exiter.Exit(r, n)
	}
}

// Current returns the index of the child that [Run.Switch] last chose in n, or -1 if none or n is not active.
func (r *Run) Current(n *Node) int {
	if s := &r.Slots[n.Slot]; s.Node == n.ID {
		return int(s.Child) - 1
	}
	return -1
}

// Switch leaves n's current child, if any, and enters the one at the given index, unless that is -1.
func (r *Run) Switch(n *Node, child int) {
	if current := r.Current(n); current >= 0 {
		r.Leave(n.Children[current])
	}
	r.Slots[n.Slot].Child = int32(child + 1)
	if child >= 0 {
		r.Enter(n.Children[child])
	}
}

// Notes returns the list that [Builder.Notes] set aside. It lasts as long as the NPC, and is saved with it.
func (r *Run) Notes(index int) *[]float64 { return &r.Memory[index] }

// Fixed returns a list of notes that has the given length, and is all zeros at first.
func (r *Run) Fixed(index, length int) []float64 {
	if len(r.Memory[index]) != length {
		r.Memory[index] = r.notes.Grow(r.Memory[index][:0], length)[:length]
		clear(r.Memory[index])
	}
	return r.Memory[index]
}

// After returns the tick at which that many seconds will have passed, in whole ticks.
func (r *Run) After(seconds float64) int32 {
	// The allowance keeps 0.1 * 30, which is a hair above 3, from becoming 4 ticks.
	ticks := math.Ceil(float64(seconds*r.Rate) - 1e-6)
	if !(ticks > 0) {
		return r.Now
	}
	return int32(min(float64(r.Now)+ticks, math.MaxInt32))
}

// number evaluates x, which may have been left out.
func (r *Run) number(x *expr.Expr, usual float64) float64 {
	if x == nil {
		return usual
	}
	return x.Number(&r.Env)
}
