package terrarium

import (
	"fmt"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
)

// Request is what an action with `perform` asks of the game.
type Request struct {
	// Number tells it from all other requests of the run, also after a save or a reload. It counts up from 1.
	Number int
	NPC    ID
	// Name is one of [Options.Performs].
	Name string
	// Values is a table of the other fields of the `perform`, as they were when it was made. Read one with Values.Field.
	Values Value
	// Age is 0 after the Step that made the request, and grows by 1 with each Step.
	Age int
	// GivenUp is set if the action was left, or its NPC died, before the answer came. It takes no answer any more.
	GivenUp bool
}

// AppendRequests appends the requests that wait for an answer, and those that the last Step found given up, oldest first.
// It allocates only to grow the slice.
func (s *Sim) AppendRequests(requests []Request) []Request {
	q := ark.GetResource[state.Requests](s.world.Ark)
	for i := range q.All {
		if r := &q.All[i]; r.GivenUp || r.Answer == decide.Running && q.IsAwaited(r) {
			requests = append(requests, Request{r.Number, r.NPC, r.Name, r.Values, int(s.world.Tick - r.Tick), r.GivenUp})
		}
	}
	return requests
}

// Answer ends the request with that Number. In the next tick its action is done, or else fails, and reads the result as `result`.
// It is an error to answer twice, or to answer a request that has been listed as given up.
func (s *Sim) Answer(request int, done bool, result Value) error {
	return give(s, answer{request, done, result})
}

type answer struct {
	Request int
	Done    bool
	Result  Value
}

func (c answer) apply(s *Sim) (err error) {
	q := ark.GetResource[state.Requests](s.world.Ark)
	r := q.Numbered(c.Request)
	switch {
	case r == nil:
		return fmt.Errorf("no request with the number %d waits for an answer", c.Request)
	case r.GivenUp:
		return fmt.Errorf("%s has given up its request to %s", s.world.Name(r.NPC), r.Name)
	case r.Answer != decide.Running:
		return fmt.Errorf("the request of %s to %s has been answered already", s.world.Name(r.NPC), r.Name)
	}
	if c.Result, err = s.world.Import(c.Result); err != nil {
		return err
	}
	if q.IsAwaited(r) { // else the game has removed the NPC since it read the request
		q.SlotOf(r).Due = max(s.world.Tick, 1)
	}
	if r.Answer, r.Result = decide.Failed, c.Result; c.Done {
		r.Answer = decide.Done
	}
	return nil
}

// unperformed warns of the names that scripts ask for and a game does not perform.
func unperformed(scene *model.Scene, performed []string) (warnings Problems) {
	for _, p := range scene.Performs() {
		if !slices.Contains(performed, p.Name) {
			warnings.Warnf(p.Pos, "the game does not perform %q, so this action only lets its takes pass%s", p.Name, problem.Suggest(p.Name, performed))
		}
	}
	return warnings.Sorted()
}
