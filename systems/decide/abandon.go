package decide

import "slices"

// Abandon empties the frame and the notes, whatever state a script error has left them in, so that the brain starts afresh.
// It runs no action's `exit` and releases no claim. It calls each [Exiter] through guard, which is to pass over script errors.
func (r *Run) Abandon(reason string, guard func(exit func())) {
	for _, s := range slices.Backward(r.Slots) {
		n := r.Program.Nodes[s.Node]
		if n == nil {
			continue
		}
		if n.IsState() && (r.Explaining || r.Reporting) {
			r.Actor.Report("exit", n, Reasons{{Node: n, Text: reason}})
		}
		if exiter, ok := n.Logic.(Exiter); ok {
			guard(func() { exiter.Exit(r, n) })
		}
	}
	clear(r.Slots)
	for i, notes := range r.Memory {
		r.Memory[i] = notes[:0]
	}
}

// Refuse answers no to all that the NPC has asked of a settle phase that never came.
func (r *Run) Refuse() {
	for _, n := range r.Program.claimants {
		if stage, claims := n.Action.claimState(r.Slots, r.Memory, n); stage == Asking {
			n.Action.answer(r, n, claims, false)
		}
	}
	for _, s := range r.Slots {
		if s.Stage == Spending && r.AwaitsPayment(s.Node) {
			r.AnswerPayment(s.Node, false)
		}
	}
}

// ForgetTurn forgets what a turn that a script error has cut short has left in the run.
func (r *Run) ForgetTurn() {
	*r = Run{
		Env: r.Env, Slots: r.Slots, Program: r.Program, Actor: r.Actor, Memory: r.Memory, Now: r.Now, Rate: r.Rate,
		Explaining: r.Explaining, Reporting: r.Reporting, JoinLimit: r.JoinLimit, PlanLimit: r.PlanLimit,
	}
}
