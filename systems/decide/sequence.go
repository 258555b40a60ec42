package decide

import (
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var historyKey = spec.Key{Name: "history", Type: "boolean", Doc: "Left unfinished and entered again, it goes on at the step that it was in."}

var sequenceKind = Kind{
	Form: spec.Form{
		Name: "sequence", Doc: "Runs its children one after another, and fails as soon as one does.", Items: "Node",
		Keys: []spec.Key{historyKey},
	},
	Build: func(b *Builder, t *spec.Table) Logic { return buildSequence(b, t) },
}

type sequence struct {
	history int // notes: the step at which to start; -1 without history
}

func buildSequence(b *Builder, t *spec.Table) sequence {
	b.Children(t)
	if b.Flag(t, "history") {
		return sequence{history: b.program.NewNotes(b.node, "history")}
	}
	return sequence{history: -1}
}

// stepsOf returns the logic of a sequence, or the sequence that a loop repeats.
func stepsOf(n *Node) (sequence, bool) {
	if l, ok := n.Logic.(*loop); ok {
		return l.sequence, true
	}
	s, ok := n.Logic.(sequence)
	return s, ok
}

func (sequence) Enter(*Run, *Node) {}

// First implements [Starter].
func (s sequence) First(r *Run, _ *Node) (int, bool) { return s.firstStep(r), true }

func (s sequence) firstStep(r *Run) int {
	if s.history < 0 {
		return 0
	}
	return int(r.Fixed(s.history, 1)[0])
}

func (s sequence) remember(r *Run, step int) {
	if s.history >= 0 {
		r.Fixed(s.history, 1)[0] = float64(step)
	}
}

func (s sequence) Tick(r *Run, n *Node) Status {
	if r.Current(n) < 0 {
		step := s.firstStep(r)
		if r.Explaining {
			r.Because(Reason{Node: n, Text: "the " + n.Kind + [...]string{" starts here", " resumes where it was left"}[bit(step > 0)]})
		}
		if !s.enterStep(r, n, step) {
			return Failed
		}
	}
	for {
		step := r.Current(n)
		child := n.Children[step]
		status := r.Tick(child)
		if status == Running {
			if r.stalled == child && step == s.firstStep(r) {
				r.stalled = n
			}
			return Running
		}
		r.Ended(child, status)
		s.remember(r, 0)
		if status == Failed || step == len(n.Children)-1 {
			return status
		}
		r.Switch(n, -1) // what this step's exit does may bear on the next one's `when`
		if !s.enterStep(r, n, step+1) {
			return Failed
		}
	}
}

// enterStep enters a step, unless the step's own conditions keep it from starting.
func (s sequence) enterStep(r *Run, n *Node, step int) bool {
	child := n.Children[step]
	if !r.admits(child) {
		if r.Explaining {
			r.Because(Reason{Node: child, Text: child.Title() + " cannot start", Condition: r.WhyBarred(child)})
		}
		return false
	}
	s.remember(r, step)
	r.Switch(n, step)
	return true
}

var loopKind = Kind{
	Form: spec.Form{
		Name: "loop", Doc: "A sequence that starts again when it is done, until a child fails.", Items: "Node",
		Keys: []spec.Key{{Name: "times", Type: "Number", Doc: "It is done after this many rounds; never, if left out."}, historyKey},
	},
	Build: func(b *Builder, t *spec.Table) Logic {
		l := &loop{sequence: buildSequence(b, t), times: b.Optional(t.Get("times"), expr.Number)}
		if l.times != nil {
			l.left, b.Node().Asks = b.Notes(), l.times.String()+" times"
		}
		return l
	},
}

type loop struct {
	sequence
	times *expr.Expr
	left  int // notes: the rounds still to go
}

func (l *loop) Enter(r *Run, _ *Node) {
	if l.times != nil && (l.history < 0 || l.isOver(r)) {
		r.Fixed(l.left, 1)[0] = l.times.Number(&r.Env)
	}
}

func (l *loop) isOver(r *Run) bool { return l.times != nil && !(r.Fixed(l.left, 1)[0] >= 1) }

func (l *loop) Tick(r *Run, n *Node) Status {
	// A round that began in this very tick is followed in the next, so that instant children cannot hang it.
	for again := true; again; {
		if l.isOver(r) {
			return Done
		}
		again = r.Current(n) >= 0
		if status := l.sequence.Tick(r, n); status != Done {
			if status == Failed && l.times != nil && l.history >= 0 && l.firstStep(r) == 0 {
				r.Fixed(l.left, 1)[0] = 0 // there is nothing to resume
			}
			return status
		}
		r.Switch(n, -1)
		if l.times != nil {
			r.Fixed(l.left, 1)[0]--
		}
	}
	return Running
}
