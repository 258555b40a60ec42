package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

// shownDecisions is how many decisions a failure shows.
const shownDecisions = 8

// Failure is the first thing that went wrong in a test.
type Failure struct {
	problem.Pos
	Message string `json:"message"`
	// Scene is the file of the scene concerned, or empty if none had loaded. Seed and Time are its own.
	Scene string  `json:"scene"`
	Seed  uint64  `json:"seed"`
	Time  float64 `json:"time"`
	// Decisions are the last ones of the NPC concerned, or else of anyone, oldest first.
	Decisions []Decision `json:"decisions"`
}

// Decision is a state entered, a rule fired or a death, and the reason for it.
type Decision struct {
	Time float64 `json:"time"`
	NPC  string  `json:"npc"`
	What string  `json:"what"`
	Why  string  `json:"why"`
}

func (f *Failure) Error() string { return f.Errorf("%s", f.Message).Error() }

// maxDecisionLines keeps a long reason from burying the cause of a failure.
const maxDecisionLines = 3

// Report gives the failure as printable lines of at most so many columns: its cause, when it came, and the decisions before it.
func (f *Failure) Report(columns int) (lines []string) {
	for line := range strings.SplitSeq(f.Error(), "\n") {
		lines = append(lines, report.Wrap(line, columns, 2)...)
	}
	if f.Scene == "" {
		return lines
	}
	when := fmt.Sprintf("at %.2f s of %s, with seed %d", f.Time, f.Scene, f.Seed)
	if len(f.Decisions) > 0 {
		when += "; the last decisions:"
	}
	lines = append(lines, report.Wrap(when, columns, 2)...)
	const cut = " ..."
	for _, d := range f.Decisions {
		wrapped := report.Wrap(fmt.Sprintf("%8.2f s  %s: %s, because %s", d.Time, d.NPC, d.What, d.Why), columns-len(cut), 14)
		if len(wrapped) > maxDecisionLines {
			wrapped = append(wrapped[:maxDecisionLines-1], wrapped[maxDecisionLines-1]+cut)
		}
		lines = append(lines, wrapped...)
	}
	return lines
}

// deathOf tells when and why an NPC died.
func (s *story) deathOf(id ecs.ID) string {
	text := s.world.Name(id) + " has died"
	if i := slices.IndexFunc(s.events, func(e event) bool { return e.Type == "die" && e.NPC == id }); i >= 0 {
		text += fmt.Sprintf(" at %.2f s, because %s", float64(s.events[i].Tick)/s.world.Rate, s.events[i].Why)
	}
	return text
}

// situation starts a message with what has become of the subject, if that is an NPC.
func (s subject) situation() (text string) {
	switch {
	case s.id == 0:
		return ""
	case !s.world.Alive(s.id):
		return s.deathOf(s.id) + "; "
	case s.id.IsThing():
		return s.prefix()
	}
	s.must(s.world.With(s.id, func(a *agent.Context) {
		text = s.world.Name(s.id) + " is in " + cmp.Or(a.Program.State(a.Slots), "no state or action")
		if idle := a.Idle(); len(idle) > 0 {
			text += ", held up because " + idle[0].Headline()
		}
	}))
	return text + "; "
}

// deadIn returns the first NPC that an expression names and that has died, or 0.
func (s *story) deadIn(syntax *expr.Syntax) ecs.ID {
	for part := range syntax.All() {
		if id := s.world.Find(part.Name); id != 0 && !s.world.Alive(id) {
			return id
		}
	}
	return 0
}

// failBecause ends the test with the values that decide the condition, and then with what was wanted of it.
func (c condition) failBecause(wanted string) {
	var values string
	c.look(func(a *agent.Context) { values = a.Explain(c.x) })
	cause := fmt.Sprintf("%s%s is %v", c.prefix(), strings.TrimSuffix(values, " (false)"), !c.want)
	if dead := c.deadIn(c.x.Syntax()); dead != 0 {
		cause = c.deathOf(dead) + ", and " + cause
	}
	c.fail(c.pos, "%s; %s", cause, wanted)
}

// failure gathers the last decisions of an NPC, or with id 0 of anyone.
func (s *story) failure(at problem.Pos, id ecs.ID, message string) *Failure {
	f := &Failure{Pos: at, Message: message, Scene: s.sim.File(), Seed: s.world.Seed, Time: s.world.Time(), Decisions: []Decision{}}
	for _, e := range slices.Backward(s.events) {
		if len(f.Decisions) == shownDecisions {
			break
		}
		what := map[string]string{"enter": e.State, "rule": "rule " + e.Text, "die": "dies"}[e.Type]
		if what != "" && e.NPC == cmp.Or(id, e.NPC) {
			f.Decisions = append(f.Decisions, Decision{float64(e.Tick) / s.world.Rate, s.world.Name(e.NPC), what, e.Why.String()})
		}
	}
	slices.Reverse(f.Decisions)
	return f
}

// failureOf turns whatever ended a test into a failure. An error with no position is placed at at.
func (r *runner) failureOf(err error, at problem.Pos) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	var problems problem.List
	problems.Add(at, err)
	message := problems[0].Message
	if len(problems) > 1 {
		message += "\n" + problems[1:].Error()
	}
	if len(r.stories) == 0 {
		return &Failure{Pos: problems[0].Pos, Message: message, Decisions: []Decision{}}
	}
	return r.stories[len(r.stories)-1].failure(problems[0].Pos, 0, message)
}
