package terrarium

import (
	"fmt"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
)

// ScriptError is an error in the turn of an NPC or a thing. The line may be in another's script, if this one has read its computed value.
type ScriptError struct {
	NPC  ecs.ID
	Name string
	Tick int
	// Pos has the File and the Line.
	Pos
	// Message says what is wrong, and names the NPC, its state and the tick.
	Message string
}

// Error reads "file:line: what is wrong".
func (e *ScriptError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the error as a [Problem].
func (e *ScriptError) Unwrap() error { return e.Errorf("%s", e.Message) }

// String is Error, in place of that of Pos.
func (e *ScriptError) String() string { return e.Error() }

// Recovery is what becomes of an NPC or a thing after a [ScriptError]. In any case its states have been left without their
// `exit`, its claims are free, it is at rest, and what it did to others in that tick is dropped.
type Recovery uint8

// The recoveries.
const (
	// Stop has [Sim.Step] return the error, now and at every later call, until [Sim.Recover] is called for the NPC.
	Stop Recovery = iota
	// Freeze keeps it where it is. Its script no longer runs, but others can change it, and its `dies` is tested unless that has failed.
	Freeze
	// Restart starts its brain afresh in the next tick. Its needs and vars stay.
	Restart
	// Remove is [Sim.Remove].
	Remove
)

var recoveryNames = []string{"stop", "freeze", "restart", "remove"}

// String returns the name that --on-error takes.
func (r Recovery) String() string {
	if int(r) >= len(recoveryNames) {
		return fmt.Sprintf("Recovery(%d)", r)
	}
	return recoveryNames[r]
}

// UnmarshalText reads such a name.
func (r *Recovery) UnmarshalText(name []byte) error {
	i := slices.Index(recoveryNames, string(name))
	if i < 0 {
		return fmt.Errorf("%q is none of stop, freeze, restart and remove", name)
	}
	*r = Recovery(i)
	return nil
}

// Errors returns the first 10,000 script errors of the run, in order, and how many more it has had. A save keeps them.
func (s *Sim) Errors() (first []*ScriptError, more int) {
	faults := ark.GetResource[state.Faults](s.world.Ark)
	for _, f := range faults.Log {
		first = append(first, &ScriptError{f.NPC, s.world.Name(f.NPC), int(f.Tick), f.Pos, f.Message})
	}
	return first, faults.Omitted
}

// Recover deals with an NPC or a thing whose error has stopped the run, as [Options].OnError would have. Once that is done
// for each, the run can go on. It also works on one that has not failed, and Restart thaws one that is frozen.
func (s *Sim) Recover(npc ecs.ID, how Recovery) error {
	c, faults := recovery{NPC: npc, How: how}, s.world.Unresolved()
	if i := slices.IndexFunc(faults, func(f agent.Fault) bool { return f.NPC == npc }); i >= 0 {
		c.Inert = faults[i].Halt() == state.Inert
	} else if err := s.world.CheckAlive(npc); err != nil {
		return err
	}
	return give(s, c)
}

type recovery struct {
	NPC   ecs.ID
	How   Recovery
	Inert bool
}

// apply takes an NPC that has died, since that may have been in the tick of its error.
func (c recovery) apply(s *Sim) error {
	w, halt := s.world, state.Running
	switch {
	case c.How == Stop || c.How > Remove:
		return fmt.Errorf("%v is no way to recover; choose Freeze, Restart or Remove", c.How)
	case !w.Exists(c.NPC):
		return w.CheckAlive(c.NPC)
	case w.Origin(c.NPC).Kind.IsHolder():
		return fmt.Errorf("%s only holds values of the scene, and has no script", w.Name(c.NPC))
	case c.How != Restart && c.Inert:
		halt = state.Inert
	case c.How != Restart:
		halt = state.Frozen
	}
	if err := w.Resolve(c.NPC, halt); err != nil || c.How != Remove || !w.Alive(c.NPC) {
		return err
	}
	return w.Kill(c.NPC, "it was removed after an error in its script")
}

// handleErrors asks OnError about each script error that waits, and returns the error that stops the run, if any.
func (s *Sim) handleErrors() error {
	w := s.world
	for w.Failure() == nil && len(w.Unresolved()) > 0 {
		f, how := w.Unresolved()[0], Stop
		err := &ScriptError{f.NPC, w.Name(f.NPC), s.Tick(), f.Problem.Pos, f.Problem.Message}
		if s.options.OnError != nil && s.stoppedBy != f.Problem {
			s.stoppedBy = f.Problem
			how = s.options.OnError(err)
		}
		if how == Stop {
			return err
		}
		c, resolve := recovery{f.NPC, how, f.Halt() == state.Inert}, give[recovery]
		if s.RecordedTicks() > s.Tick() { // an input would end the replay
			resolve = func(s *Sim, c recovery) error { return c.apply(s) }
		}
		if err := resolve(s, c); err != nil {
			return err
		}
	}
	return w.Failure()
}
