package decide

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

const (
	// A search that finds nothing is not repeated until it has been paid off at this many states a tick,
	// so that a goal out of reach costs little on average.
	imaginedPerTick = 50
	// minAllowance is how many states an NPC may imagine at once, however many of its kind there are.
	minAllowance = 500
)

var planKind = Kind{
	Form: spec.Form{
		Name: "plan", Doc: "Finds and follows the cheapest chain of actions that makes a goal true.", Items: "Node",
		Keys: []spec.Key{
			{Name: "goal", Type: "Condition", Doc: "What is to become true. The plan is then done."},
			{Name: "depth", Type: "integer", Doc: "The most actions in a chain; 12 by default."},
		},
	},
	Build: func(b *Builder, t *spec.Table) Logic {
		b.Children(t)
		p := &plan{
			chooser: newChooser(b), steps: b.Notes(), retry: b.Notes(), last: b.program.NewNotes(b.node, "search"),
			goal: b.Required(t, "goal", expr.Bool), depth: b.Count(t, "depth", 12, 100),
		}
		warnOfEndlessRates(b)
		b.Node().Asks, b.Node().Test = p.goal.String(), p.goal
		p.findRelevant(b)
		return p
	},
}

type plan struct {
	chooser
	goal  *expr.Expr
	depth int
	steps int // notes: the children still to run, last first
	retry int // notes: the tick at which to search again, and how many states it may then imagine
	last  int // notes: the tick in which a plan was last found before entry, and whether the last search gave up
	// useful has the children that can bear on the goal, and facts the needs and vars that can.
	useful []int
	facts  []*expr.Variable
	// changeOther is nil unless the values of others can.
	changeOther otherChanger
}

// findRelevant works back from the goal: an action is useful if it changes a fact, and whatever it reads is a
// fact too. Searching only these keeps the other actions from multiplying the states.
func (p *plan) findRelevant(b *Builder) {
	var read Sources
	facts := map[*expr.Variable]bool{}
	note := func(xs ...*expr.Expr) {
		for _, x := range xs {
			s := b.compiler.Sources(x)
			read.Position, read.Unknown = read.Position || s.Position, read.Unknown || s.Unknown
			read.Others = read.Others || s.Others
			for _, v := range s.Variables {
				facts[v] = true
			}
		}
	}
	isFact := func(v *expr.Variable) bool { return v != nil && (read.Unknown || facts[v]) }
	isIdle := func(c Change) bool {
		return !isFact(c.Own) && (c.Own != nil || !read.Others && !read.Unknown && (c.Carry == NoCarrying || !read.Position))
	}
	known := func() int { return len(facts) + bit(read.Position) + bit(read.Others) + bit(read.Unknown) }
	note(p.goal)
	for before := -1; before != known(); {
		before, p.useful = known(), nil
		for i, child := range b.Node().Children {
			a := child.Action
			changes := slices.DeleteFunc(slices.Concat(a.Set, a.Rates, a.outcome), isIdle)
			// With a cost of its own, a go may be a short cut to where the next action is.
			if len(changes) == 0 && (a.Go == nil || !read.Position && !read.Unknown && a.cost == nil) {
				continue
			}
			p.useful = append(p.useful, i)
			note(child.When, child.Start, a.cost, a.Takes)
			for _, spend := range a.spends { // whether it can be afforded is a fact
				if read.Others = read.Others || spend.isOthers(); spend.Own != nil {
					facts[spend.Own] = true
				}
			}
			for _, c := range changes {
				if note(c.Value, c.Other); c.Own != nil {
					note(c.Own.Min, c.Own.Max)
				}
			}
			position := read.Position // nobody goes somewhere only to change which target is nearest
			note(a.Go)
			for _, claim := range a.Claims {
				note(claim.Target)
			}
			read.Position = position
		}
	}
	if read.Others || read.Unknown {
		p.changeOther = (*Run).imagineChangingOther
	}
	p.facts = slices.DeleteFunc(slices.Clone(b.compiler.Variables()), func(v *expr.Variable) bool { return !isFact(v) })
}

// Enter keeps the plan that First has found in this tick.
func (p *plan) Enter(r *Run, _ *Node) {
	if last := r.Fixed(p.last, 2); last[0] != float64(r.Now) {
		*r.Notes(p.steps) = (*r.Notes(p.steps))[:0]
	}
}

// First implements [Starter].
func (p *plan) First(r *Run, n *Node) (int, bool) {
	if p.goal.Holds(&r.Env) {
		return -1, true
	}
	steps, last := r.Notes(p.steps), r.Fixed(p.last, 2)
	if last[0] != float64(r.Now) || !p.nextCanStart(r, n) {
		p.replan(r, n)
	}
	if len(*steps) == 0 {
		return -1, false
	}
	last[0] = float64(r.Now)
	return int((*steps)[len(*steps)-1]), true
}

func (p *plan) nextCanStart(r *Run, n *Node) bool {
	steps := *r.Notes(p.steps)
	if len(steps) == 0 {
		return false
	}
	next := int(steps[len(steps)-1])
	return !p.isBenched(r, n, next) && r.CanPick(n.Children[next])
}

func (p *plan) Tick(r *Run, n *Node) Status {
	steps := r.Notes(p.steps)
	step := r.Current(n)
	status := p.tickCurrent(r, n)
	if p.goal.Holds(&r.Env) {
		if r.Explaining && status == Running {
			r.Because(Reason{Node: n, Text: "the goal is reached", Condition: r.Explain(p.goal)})
		}
		return Done
	}
	if status == Running || status == Done && step >= 0 && n.Children[step].Action.changesOthers() {
		return Running // what it has done to them shows only in the next tick
	}
	if status == Failed || !p.nextCanStart(r, n) {
		p.replan(r, n)
	}
	if last := len(*steps) - 1; last >= 0 {
		if r.Explaining {
			r.Because(Reason{Node: n, Text: "the cheapest way to " + p.goal.String() + " is " + chain(n, *steps)})
		}
		next := int((*steps)[last])
		*steps = (*steps)[:last]
		r.Switch(n, next)
		if p.tickCurrent(r, n) == Failed {
			*steps = (*steps)[:0]
		}
		return Running
	}
	r.stalled = n
	return Running
}

// changesOthers reports whether the action is done before its changes to others show.
func (a *Action) changesOthers() bool {
	return len(a.spends) == 0 && slices.ContainsFunc(a.changes, Change.isOthers)
}

func chain(n *Node, steps []float64) string {
	var names []string
	for _, step := range slices.Backward(steps) {
		names = append(names, n.Children[int(step)].Name)
	}
	return strings.Join(names, ", ")
}

// replan searches, within an allowance. All NPCs of a kind may ask in one tick, so they share twice the limit.
// One whose share was too small gets four times as much, in a later tick that is its turn.
func (p *plan) replan(r *Run, n *Node) {
	steps, retry := r.Notes(p.steps), r.Fixed(p.retry, 2)
	*steps = (*steps)[:0]
	if float64(r.Now) < retry[0] {
		return
	}
	id, crowd := r.Actor.Crowd()
	allowance := min(max(2*r.PlanLimit/crowd, minAllowance), r.PlanLimit)
	if retry[1] > float64(allowance) {
		allowance = int(min(retry[1], float64(r.PlanLimit)))
	}
	found, count, gaveUp := p.search(r, n, allowance, *steps)
	r.Fixed(p.last, 2)[1] = float64(bit(gaveUp && allowance == r.PlanLimit && len(found) == 0))
	switch *steps, retry[1] = found, 0; {
	case len(found) > 0:
	case gaveUp && allowance < r.PlanLimit:
		more := min(4*allowance, r.PlanLimit)
		turns := int(float64(crowd)*float64(more)/float64(2*r.PlanLimit)) + 1
		retry[0], retry[1] = float64(int(r.Now)+1+id%turns), float64(more)
	default:
		retry[0] = float64(int(r.Now) + count/imaginedPerTick)
	}
}

// Waiting implements [Waiter].
func (p *plan) Waiting(r *Run, n *Node) Reason {
	reason := Reason{Node: n, Condition: r.Explain(p.goal)}
	if p.goal.Holds(&r.Env) {
		reason.Text = "the goal is reached"
		return reason
	}
	switch found, _, gaveUp := p.search(r, n, r.PlanLimit, nil); {
	case len(found) > 0:
		return Reason{Node: n, Text: "it is about to start on " + chain(n, found)}
	case len(p.useful) == 0:
		reason.Text = "there is no plan, since no action changes what the goal reads"
	case gaveUp:
		reason.Text = "the search for a plan gave up after " + strconv.Itoa(r.PlanLimit) + " states (limits: plan)"
	default:
		reason.Text = "no chain of at most " + strconv.Itoa(p.depth) + " actions reaches the goal"
	}
	for _, i := range p.useful {
		if text := p.whyOut(r, n, i); text != "" {
			reason.Options = append(reason.Options, Option{Name: n.Children[i].Name, Barred: text})
		}
	}
	return reason
}

// GaveUp returns the first plan whose last search passed the limit in an NPC with these notes, or nil.
func (p *Program) GaveUp(notes [][]float64) *Node {
	for i, owner := range p.Owners {
		if logic, ok := owner.Node.Logic.(*plan); ok && i == logic.last && len(notes[i]) == 2 && notes[i][1] != 0 {
			return owner.Node
		}
	}
	return nil
}
