package decide

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
)

// Focus says which state or action an expression belongs to, for `timer`, `done`, `target` and the like.
// The zero Focus is the innermost one that is active.
type Focus struct {
	node  *Node
	child bool // the active child of node, not node itself
	// claimant, if not nil, is the action within node whose `claim` or `go` the expression is.
	claimant *Node
}

// Focused returns the slot of the state or action that f means, or nil if that is not active.
func (r *Run) Focused(f Focus) *Slot {
	if n := r.focusedNode(f); n != nil && r.Active(n) {
		return &r.Slots[n.Slot]
	}
	return nil
}

func (r *Run) focusedNode(f Focus) *Node {
	switch {
	case f.node == nil:
		for i := len(r.Slots) - 1; i >= 0; i-- {
			if inner := r.Program.Nodes[r.Slots[i].Node]; inner != nil && inner.Action != nil {
				return inner
			}
		}
		return nil
	case !f.child:
		return f.node
	case r.Active(f.node):
		return r.Program.Nodes[r.Slots[f.node.Slot+1].Node]
	}
	return nil
}

// Target returns what the focused action has chosen: its one claim, or else where it goes, or else the first of its
// named claims; or false. An action with none of these has the target of the one around it, and one that is not
// active has the target that it would choose now.
func (r *Run) Target(f Focus) expr.Value {
	n := targeted(r.focusedNode(f))
	if n == nil {
		return expr.False
	}
	if a := n.Action; len(a.Claims) > 0 && (!a.namesClaims() || a.Go == nil) {
		return r.claimed(n, 0)
	}
	return r.goal(n)
}

// goal returns where an action with a go goes, or would go now; or false.
func (r *Run) goal(n *Node) expr.Value {
	a, s := n.Action, &r.Slots[n.Slot]
	switch {
	case r.candidate.node == n:
		return r.candidate.target
	case !r.Active(n) || len(a.Claims) > 0 && s.Goal.Type == expr.Nil:
		return a.wouldGoTo(r, n)
	case s.Stage == Entering: // `set` or `enter` asks, so the choice cannot wait until they are over
		a.choose(r, n)
	}
	if s.Goal.Type == expr.Nil {
		return expr.False
	}
	return r.Env.Current(s.Goal.Value())
}

// targeted returns the nearest action, from n outward, that has a claim or a go, or nil.
func targeted(n *Node) *Node {
	for n != nil && (n.Action == nil || len(n.Action.Claims) == 0 && n.Action.Go == nil) {
		n = n.Parent
	}
	return n
}

// findClaim returns the nearest action, from the focus outward, that has a claim of that name, and the claim's index.
func (f Focus) findClaim(name string) (*Node, int) {
	for n := cmp.Or(f.claimant, f.node); n != nil && name != ""; n = n.Parent {
		if n.Action == nil {
			continue
		}
		if i := slices.IndexFunc(n.Action.Claims, func(c Claim) bool { return c.Name == name }); i >= 0 {
			return n, i
		}
	}
	return nil, -1
}

// ClaimNamed returns the expression of the claim that a name stands for at the focus, or nil.
func (f Focus) ClaimNamed(name string) *expr.Expr {
	if n, i := f.findClaim(name); n != nil {
		return n.Action.Claims[i].Target
	}
	return nil
}

// Claimed returns the target that the name of a claim stands for at a focus, and whether there is such a claim.
func (r *Run) Claimed(f Focus, name string) (expr.Value, bool) {
	n, i := f.findClaim(name)
	if n == nil {
		return expr.False, false
	}
	return r.claimed(n, i), true
}
