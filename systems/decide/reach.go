package decide

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
)

// This file has how `go` and `claim` choose among a group's members, and what the group's name means afterwards.

// A candidate is a target that an action's `go` is being tested for.
type candidate struct {
	node   *Node
	target expr.Value
}

// Reaches reports whether there is a way to a target for the `go` of an action or, if that is nil, for any `go`.
// It takes no account of `or_near`.
func (r *Run) Reaches(goer *Node, target expr.Value) bool {
	if goer == nil || goer.Action.Within == nil {
		return r.Actor.CanReach(target, nil)
	}
	outer := r.candidate
	defer func() { r.candidate = outer }()
	r.candidate = candidate{goer, target} // its `within` may read the target
	return r.Actor.CanReach(target, goer.Action.Within)
}

// canGo reports whether the action's `go` would set out for a goal and not fail.
func (a *Action) canGo(r *Run, n *Node, goal expr.Value) bool { return a.OrNear || r.Reaches(n, goal) }

// chooseGoal returns what the action's `go` stands for now. Of a group with no member that can be reached,
// that is the usual member, so that the action can say where there is no way to.
func (a *Action) chooseGoal(r *Run, n *Node) expr.Value {
	reachable, usual := r.Actor.ChooseReachable(a.Go.Target(&r.Env), false, n, a.Go.Pos)
	if reachable.Truthy() {
		return reachable
	}
	return usual
}

// chooseClaim returns what one of the action's claims stands for now, and whether it is false only for lack of a way.
// An action that needs no way takes a member that cannot be reached, if there is no other.
func (a *Action) chooseClaim(r *Run, n *Node, index int) (target expr.Value, outOfReach bool) {
	x, goer := a.Claims[index].Target, n
	if index != a.goesTo {
		goer = nil
	}
	if target = x.Group; !target.Truthy() {
		target = x.Target(&r.Env)
	}
	reachable, usual := r.Actor.ChooseReachable(target, true, goer, x.Pos)
	if !reachable.Truthy() && (!a.needsWay || goer != nil && a.OrNear) {
		return usual, false
	}
	return reachable, usual.Truthy() && !reachable.Truthy()
}

// noWayToClaim is the reason for a claim of which only members out of reach are free.
const noWayToClaim = "there is no way to anything that is free to claim"

// lacksWayToClaim reports whether noWayToClaim holds of the action.
func (a *Action) lacksWayToClaim(r *Run, n *Node) bool {
	chosen, lacking := a.chooseClaims(r, n)
	if lacking < 0 || chosen[lacking] != 0 {
		return false
	}
	outer := r.choice
	defer func() { r.choice = outer }()
	r.choice = claimChoice{n, chosen}
	_, outOfReach := a.chooseClaim(r, n, lacking)
	return outOfReach
}

// Choice is the `claim` or `go` of an action that chooses a member of a group.
type Choice struct {
	node  *Node
	claim int // its index, or -1 for `go`
}

// ChoiceFrom returns the nearest choice from a group, from the focus outward.
func (f Focus) ChoiceFrom(group expr.Value) (Choice, bool) {
	for n := cmp.Or(f.claimant, f.node); n != nil; n = n.Parent {
		a := n.Action
		if a == nil {
			continue
		}
		i := slices.IndexFunc(a.Claims, func(c Claim) bool { return c.Target.Group == group })
		if i >= 0 || a.Go != nil && a.Go.Group == group {
			return Choice{n, i}, true
		}
	}
	return Choice{}, false
}

// Chosen returns the member that has been chosen or, in an action that is not active, would be now; or false.
func (r *Run) Chosen(c Choice) expr.Value {
	if c.claim >= 0 {
		return r.claimed(c.node, c.claim)
	}
	return r.goal(c.node)
}

// AsChosen returns the member of a group that an action at or around the focus has chosen. If there is none,
// or target is no group, it returns target.
func (r *Run) AsChosen(f Focus, target expr.Value) expr.Value {
	if target.Type() != expr.Group {
		return target
	}
	if c, ok := f.ChoiceFrom(target); ok {
		if member := r.Chosen(c); member.Truthy() {
			return member
		}
	}
	return target
}
