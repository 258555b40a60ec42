package decide

import "slices"

// A node that wants to take over from a running job must have its claims first. It asks for them while the job
// goes on, which is a bid, and it is entered in the next tick if they were granted. A bid that is not taken up
// or renewed in the turn after it is given up.

// keepsTurn reports whether no sibling may take over from a running node.
func (r *Run) keepsTurn(job *Node) bool {
	return job.Commit && r.Slots[job.Slot].Status == Running || r.Program.endsLate && r.finishing(job)
}

// mayTakeOver reports whether a node that can start holds the claims that it starts with. If not, it bids for them.
func (r *Run) mayTakeOver(n, job *Node) bool {
	return len(r.Program.claimants) == 0 || r.Slots[job.Slot].Status != Running || r.bid(n)
}

// bid asks for the claims of the actions that would start with n, and reports whether it has them all already.
func (r *Run) bid(n *Node) (granted bool) {
	if !slices.ContainsFunc(r.Program.claimants, n.contains) {
		return true
	}
	granted = true
	switch logic := n.Logic.(type) {
	case *Action:
		if len(logic.Claims) > 0 && logic.foresees.claims {
			r.bidders = append(r.bidders, n)
			stage, _ := logic.claimState(r.Slots, r.Memory, n)
			if granted = stage == Granted; stage == Entering {
				logic.ask(r, n)
			}
		}
		if logic.foresees.brain && r.CanPick(logic.brain) {
			granted = r.bid(logic.brain) && granted
		}
	case parallel:
		for _, child := range n.Children {
			if r.CanPick(child) {
				granted = r.bid(child) && granted
			}
		}
	case Starter:
		if child, ok := logic.First(r, n); ok && child >= 0 {
			return r.bid(n.Children[child])
		}
	}
	return granted
}

// bidOf returns the stage of an action's bid, which is Entering if it has none.
func (r *Run) bidOf(n *Node) Stage {
	if notes := r.Memory[n.Action.claimNotes]; len(notes) > 0 {
		return Stage(notes[0])
	}
	return Entering
}

// hasBid reports whether an action within n has a bid that was not refused.
func (r *Run) hasBid(n *Node) bool {
	return slices.ContainsFunc(r.Program.claimants, func(claimant *Node) bool {
		stage := r.bidOf(claimant)
		return (stage == Asking || stage == Granted) && n.contains(claimant)
	})
}

// takeUpBid makes the bid of an action that has just been entered its claims.
func (a *Action) takeUpBid(r *Run, n *Node) {
	notes := r.Memory[a.claimNotes]
	if len(notes) == 0 {
		return
	}
	stage, claims := Stage(notes[0]), claimSet{}
	if stage == Refused {
		a.setClaims(r, n, Entering, claims)
		return
	}
	for i, number := range notes[1:] {
		claims[i] = ref(number)
	}
	a.setClaims(r, n, stage, claims)
}

// dropBids gives up the bids that were not made or renewed in this turn.
func (r *Run) dropBids() {
	for _, n := range r.Program.claimants {
		if r.bidOf(n) != Entering && !slices.Contains(r.bidders, n) {
			n.Action.release(r, n)
		}
	}
	r.bidders = r.bidders[:0]
}
