package core

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/terrarium/terrarium/ecs"
)

// System is one process of the simulation, run once a tick.
type System interface {
	Update(w *World) error
}

// SystemFunc is a function as a [System].
type SystemFunc func(w *World) error

// Update implements [System].
func (f SystemFunc) Update(w *World) error { return f(w) }

// Step is a system at its place in the tick.
type Step struct {
	Name   string
	Phase  ecs.Phase
	System System
	// Chained is for a system that touches NPCs only through one call of [World.Each], with a job that reads
	// nothing of other rows but [state.Previous]. The jobs of neighbouring such steps are run together, a batch of rows
	// at a time, which keeps the rows in the CPU's cache and wakes the workers once. That changes no result.
	Chained bool
	// Added is for a system that an extension has added.
	Added bool
	// Spent is the wall time that it has taken while the schedule was timed.
	Spent time.Duration

	worked atomic.Int64 // by all workers, in the chain being run
}

// Schedule is the systems of a tick.
type Schedule struct {
	Steps []*Step
	// Settle applies the commands that wait, deaths included.
	Settle func() error
	// Commit, if not nil, stores what scripts have written to added components. It is called as a tick or [World.Between] ends.
	Commit func()
	// Timed counts each step's Spent. Profiled, with it, counts [World.Spent] too.
	Timed, Profiled bool
}

// Add puts a system after all others of its phase, and returns its step.
func (s *Schedule) Add(name string, phase ecs.Phase, system System) *Step {
	step := &Step{Name: name, Phase: phase, System: system}
	s.Steps = append(s.Steps, step)
	slices.SortStableFunc(s.Steps, func(a, b *Step) int { return cmp.Compare(a.Phase, b.Phase) })
	return step
}

// Step runs one tick, unless a fault is unresolved. It returns a failure, which ends the run: every later call returns it again.
func (w *World) Step() error {
	if w.failure == nil && len(w.unresolved) == 0 {
		if err := w.tick(); err != nil {
			w.fail(err)
		}
	}
	return w.failure
}

func (w *World) tick() (err error) {
	if w.Tick == math.MaxInt32-1 {
		return errors.New("the run has reached the limit of 2147483646 ticks")
	}
	w.enter()
	defer w.finish(&err)
	w.Tick++
	w.clock.Ticking, w.clock.Disturbed = true, false
	w.patience.Reset(w.Patient)
	w.places.Refresh()
	for rest := w.Schedule.Steps; len(rest) > 0 && err == nil; {
		count := 1
		for count < len(rest) && w.isChained(rest[0]) && rest[count].Chained {
			count++
		}
		if w.Schedule.Timed {
			start := time.Now()
			err = w.runSteps(rest[:count])
			divideTime(time.Since(start), rest[:count])
		} else {
			err = w.runSteps(rest[:count])
		}
		w.containFaults()
		if rest = rest[count:]; len(w.events.Pending) > 0 {
			w.events.Flush()
		}
	}
	if err == nil && len(w.effects.Pending) > 0 { // from systems that were added to the settle phase
		w.places.Refresh()
		err = w.Schedule.Settle()
		w.events.Flush()
	}
	if err == nil {
		w.endFaults()
	}
	w.owed.Debt += w.charges.Collect(w.maxDebt())
	return err
}

// maxDebt is the most that the questions of one tick may owe: the budget for paths of half a second.
func (w *World) maxDebt() int {
	return int(min(float64(w.Scene.Limits.PathWork)*math.Ceil(w.Rate/2), math.MaxInt32))
}

func (w *World) isChained(step *Step) bool {
	return step != nil && step.Chained && !w.tuning.NoShortcuts
}

// runSteps runs one step, or several that are chained.
func (w *World) runSteps(steps []*Step) error {
	w.clock.Stamp++
	if w.clock.Added {
		w.places.Refresh()
	}
	w.clock.Added, w.clock.Disturbed = steps[0].Added, w.clock.Disturbed || steps[0].Added
	w.answers.SetOpen(!w.clock.Added && steps[0].Phase > ecs.PhaseSense && steps[0].Phase < ecs.PhaseSettle)
	w.serial.BindTable(nil) // so that an error names no NPC of an earlier step
	for _, step := range steps {
		w.pool.step, w.clock.Phase = step, step.Phase
		if err := step.System.Update(w); err != nil {
			return err
		}
	}
	if len(w.pool.chain) == 0 {
		return nil
	}
	return w.runChain()
}

// divideTime divides the time that steps took together by how long the workers were at each.
func divideTime(spent time.Duration, steps []*Step) {
	total := 0.0
	for _, step := range steps {
		total += float64(step.worked.Add(1)) // so that it is never 0
	}
	for _, step := range steps {
		step.Spent += time.Duration(float64(spent) * float64(step.worked.Swap(0)) / total)
	}
}
