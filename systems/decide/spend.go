package decide

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Transfer is one of the spends or changes of an action that spends, worked out for the settle phase.
type Transfer struct {
	// Of is whose value Name it is, or nil for the NPC's own.
	Of   expr.Value
	Name string
	// Value is added if it is a number, and else assigned. For a spend it is 0 or less.
	Value expr.Value
	// Spent is whether it is a spend, which must be covered: see [Covers].
	Spent bool
	// Carry, if set, makes it the picking up or dropping of the thing Of instead.
	Carry Carrying
	Pos   expr.Pos
}

// roundingAllowance lets 0.3 pay for three times 0.1.
const roundingAllowance = 1e-9

// Floor returns the least that spending may leave in a need or var: its min, or 0.
func Floor(v *expr.Variable, env *expr.Env) float64 {
	if v.IsNeed {
		return v.Min.Number(env)
	}
	return 0
}

// Covers reports whether a need or var holds a number from which an amount can be spent.
func Covers(v *expr.Variable, env *expr.Env, amount float64) bool {
	has := v.Get(env)
	return has.Type() == expr.Number && has.Number()-amount >= Floor(v, env)-roundingAllowance
}

func (a *Action) buildSpends(b *Builder, t *spec.Table, c Context) {
	a.spends = b.changes(t, "spends", expr.Number, c)
	for i := range a.spends {
		spend := &a.spends[i]
		spend.spent, b.program.endsLate = true, true
		if amount, constant := spend.Value.Constant(); constant && amount.Number() < 0 {
			b.Errorf(spend.Value.Pos, "spends takes away, so %s must be 0 or more, not %s; to add to it, use changes", spend.Name, spend.Value)
		}
		if spend.Own != nil {
			b.compiled = append(b.compiled, spend.Own.Read())
		}
		a.spendsOnOthers = a.spendsOnOthers || spend.isOthers() || b.compiler.Sources(spend.Value).Others
	}
	// Changes may read what is carried, so in a plan they are imagined first.
	carrying := b.buildCarrying(t, c)
	a.outcome, a.spends = slices.Concat(a.spends, a.changes, carrying), append(a.spends, carrying...)
	if len(carrying) > 0 {
		a.spendsOnOthers, b.program.endsLate = true, true
	}
}

// amount works out a spend.
func (c Change) amount(r *Run) float64 {
	amount := c.Value.Number(&r.Env)
	if !(amount >= 0) || math.IsInf(amount, 1) {
		expr.Fail(c.Value.Pos, "%s is %s, and what is spent must be a finite number, 0 or more", c.Value, expr.ShowNumber(amount))
	}
	return amount
}

// payer returns the need or var that a spend comes out of and what reads it, or nil if there is no such target.
func (c Change) payer(r *Run) (*expr.Env, *expr.Variable) {
	if c.Own != nil {
		return &r.Env, c.stored
	}
	target := r.Actor.Choose(c.Other.Target(&r.Env), false, c.Value.Pos)
	if !target.Truthy() {
		return nil, nil
	}
	_, env, v := r.Actor.Other(target, c.Name, c.Value.Pos)
	return env, v
}

// unaffordable returns the index of the first spend that is not covered now, or -1.
func (a *Action) unaffordable(r *Run, n *Node) int {
	if a.spendsOnOthers && targeted(n) == n && !r.Target(FocusOn(n)).Truthy() {
		return -1 // there is no price to read; what the action lacks is its target
	}
	if i := slices.IndexFunc(a.spends, func(c Change) bool { return c.isOthers() && c.Carry == NoCarrying && !c.Other.Holds(&r.Env) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(a.spends, func(c Change) bool {
		if c.Carry != NoCarrying {
			return !c.thing(r).Truthy()
		}
		amount := c.amount(r)
		env, v := c.payer(r)
		return v == nil || !Covers(v, env, amount)
	})
}

// shortfall says why a spend is not covered.
func (c Change) shortfall(r *Run) string {
	if c.Carry != NoCarrying {
		return c.whyNotCarried(r)
	}
	name := c.Name
	if c.isOthers() && c.Other.String() != "" { // which it is for a shared value
		if !c.Other.Holds(&r.Env) {
			return "there is no " + c.Other.String() + " to spend " + name + " from"
		}
		name = c.Other.String() + "." + name
	}
	amount := c.amount(r)
	env, v := c.payer(r)
	text := "it cannot spend " + expr.ShowNumber(amount) + " of " + name + " (" + expr.Show(env, v.Get(env)) + ")"
	if floor := Floor(v, env); floor != 0 {
		text += ", whose min is " + expr.ShowNumber(floor)
	}
	return text
}

// spend hands the spends and changes of an action that would be done to the settle phase.
func (a *Action) spend(r *Run, n *Node, s *Slot) {
	r.transfers = r.transfers[:0]
	for _, c := range a.outcome {
		t := Transfer{Name: c.Name, Spent: c.spent, Carry: c.Carry, Pos: c.Value.Pos}
		if c.Carry != NoCarrying {
			t.Of = c.thing(r)
		} else if c.isOthers() {
			t.Of = r.Actor.Choose(c.Other.Target(&r.Env), false, c.Value.Pos)
		}
		switch {
		case t.Of != expr.False:
			t.Value = c.evaluate(r)
			r.transfers = append(r.transfers, t)
		case c.spent || c.Carry != NoCarrying:
			s.Stage = Unpaid
			r.fail(s)
			return
		}
	}
	s.Stage = Spending
	r.Actor.AskSpend(n.ID, r.transfers)
}

// AwaitsPayment reports, in the settle phase, whether an action still wants what it passed to [Actor.AskSpend].
// It does not if it was left in the tick in which it asked.
func (r *Run) AwaitsPayment(node int32) bool {
	n := r.Program.Nodes[node]
	s := &r.Slots[n.Slot]
	if r.Active(n) && s.Stage == Spending && s.Status != Running { // it has found no way since
		s.Stage = Underway
	}
	return r.Active(n) && s.Stage == Spending
}

// AnswerPayment tells an action that awaits payment whether its transfers were applied.
func (r *Run) AnswerPayment(node int32, paid bool) {
	n := r.Program.Nodes[node]
	if r.Slots[n.Slot].Stage = Unpaid; paid {
		r.Slots[n.Slot].Stage = Paid
		r.skipPaidStep(n)
	}
}

// skipPaidStep keeps a sequence with history from paying twice, should it be left before it sees the action done.
func (r *Run) skipPaidStep(n *Node) {
	for parent := n.Parent; parent != nil; parent = parent.Parent {
		if steps, ok := stepsOf(parent); ok {
			steps.remember(r, (r.Current(parent)+1)%len(parent.Children))
		}
		if !r.endsWithChild(parent) {
			return
		}
	}
}

// finishing reports whether an active node is about to be done, because an action that ends it has spent, is
// spending or has had the game's answer. Nothing but a machine around it then cuts it short: what is spent often makes its `when` false.
func (r *Run) finishing(n *Node) bool {
	if stage := r.Slots[n.Slot].Stage; stage == Spending || stage == Paid {
		return true
	}
	if answer, _ := r.answer(n); answer != Running && r.Slots[n.Slot].Status == Running {
		return true
	}
	return r.endsWithChild(n) && r.finishing(n.Children[r.Current(n)])
}

// endsWithChild reports whether n has a running child, and is done when that is.
func (r *Run) endsWithChild(n *Node) bool {
	switch n.Logic.(type) {
	case *Action, selector, pick, *decision:
		return r.Current(n) >= 0
	case sequence:
		return r.Current(n) == len(n.Children)-1
	}
	return false
}
