package scenario

import (
	"fmt"
	"slices"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/expr"
)

// maxEvents is how many events a scene keeps. Past that the older half is dropped.
const maxEvents = 500_000

// story is one scene as a test runs it.
type story struct {
	*runner
	sim        *terrarium.Sim
	world      *core.World
	events     []event
	dropped    int // how many events are no longer kept
	invariants []condition
}

type event struct {
	ecs.Event
	expected bool // whether an expect has already taken it
}

func newStory(r *runner, sim *terrarium.Sim) *story {
	s := &story{runner: r, sim: sim, world: core.Of(sim.World())}
	sim.Listen(func(e ecs.Event) {
		if len(s.events) == maxEvents {
			s.events, s.dropped = slices.Delete(s.events, 0, maxEvents/2), s.dropped+maxEvents/2
		}
		s.events = append(s.events, event{Event: e})
	})
	return s
}

// step runs one tick, and tests the invariants.
func (s *story) step() {
	if s.options.Stop != nil {
		s.stopped = s.options.Stop()
		s.must(s.stopped)
	}
	s.must(s.sim.Step())
	for _, c := range s.invariants {
		c.assert()
	}
}

// until runs for at most so many seconds until happened, which it asks before the first tick too.
func (s *story) until(seconds float64, happened func() bool) bool {
	for left := s.sim.Ticks(seconds); !happened(); left-- {
		if left <= 0 {
			return false
		}
		s.step()
	}
	return true
}

// subject is what a test asks about: a whole scene, or one NPC in it.
type subject struct {
	*story
	id ecs.ID // 0 for the scene
}

// condition is a compiled expression about a subject.
type condition struct {
	subject
	x   *expr.Expr
	pos problem.Pos
	// want and since are for assertions: the value that it must have, and the tick from which on.
	want  bool
	since int32
}

func (s subject) compile(text string, want expr.Type) condition {
	var kind *model.Kind
	if s.id != 0 {
		kind = s.world.Origin(s.id).Kind
	}
	at := s.state.Caller()
	x, err := compile.Of(s.world).Observe(kind, text, want, at)
	s.must(err)
	return condition{subject: s, x: x, pos: at, want: true, since: s.world.Tick}
}

// look calls f, which may only read, at the condition's subject. It fails the test if that has died.
func (c condition) look(f func(a *agent.Context)) {
	if c.id != 0 && !c.world.Alive(c.id) {
		c.fail(c.pos, "%s; %s cannot be asked of it", c.deathOf(c.id), c.x)
	}
	c.must(c.world.With(c.id, f))
}

func (c condition) value() (v expr.Value) {
	c.look(func(a *agent.Context) {
		if v = c.x.Value(&a.Env); v.Type() == expr.Group {
			v = a.Ask.Choose(v, false, c.pos)
		}
	})
	return v
}

func (c condition) assert() {
	if c.value().Truthy() != c.want {
		c.failBecause(fmt.Sprintf("%s must be %v", c.x, c.want))
	}
}

// prefix starts a message about the subject.
func (s subject) prefix() string {
	if s.id == 0 {
		return ""
	}
	return "for " + s.world.Name(s.id) + ", "
}

func (s subject) fail(at problem.Pos, format string, args ...any) {
	panic(s.failure(at, s.id, fmt.Sprintf(format, args...)))
}
