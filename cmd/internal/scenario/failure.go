package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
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

// Report gives the failure as lines of text: what went wrong, when, and the decisions before it.
func (f *Failure) Report() string {
	lines := []string{f.Error()}
	if f.Scene != "" {
		lines = append(lines, fmt.Sprintf("at %.2f s of %s, with seed %d", f.Time, f.Scene, f.Seed))
	}
	if len(f.Decisions) > 0 {
		lines[1] += "; the last decisions:"
	}
	for _, d := range f.Decisions {
		lines = append(lines, fmt.Sprintf("%8.2f s  %s: %s, because %s", d.Time, d.NPC, d.What, d.Why))
	}
	return strings.Join(lines, "\n")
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
