package terrarium

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"

	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/internal/save"
)

// Input is one change made from outside between two ticks: a slider moved, a key pressed. A fresh run that is
// given the same inputs after the same ticks goes the same way.
type Input struct {
	// Tick is how many ticks had been run when it was made.
	Tick int
	data []byte // from encodeChange
}

// recording is a state of a run, and what has happened since. In a replay it goes on past the run's tick.
type recording struct {
	start  []byte // from save.Encode
	inputs []Input
	made   int // how many of inputs the run has had
	checks []save.Check
	end    int // the last tick that was reached
	// altered is set in a replay that is meant to differ, where an input may no longer fit.
	altered bool
	// watch has the extensions' data as the last tick and the inputs that were made again have left it.
	watch extend.Watch
}

// Record starts a recording from the present state, in place of any other. The Sim then keeps every input, until
// [Sim.ForgetInputs]. Without a recording it keeps none.
//
// What the game writes to an extension's components and resources between two ticks is recorded too, as if after the other inputs.
// Any other change that it makes through [Sim.World] is not.
func (s *Sim) Record() error {
	state, err := s.encode()
	if err == nil {
		s.recording = &recording{start: state, end: s.Tick()}
		s.passOverWrites()
	}
	return err
}

// Inputs returns the inputs that the run has had since [Sim.Record], in order.
func (s *Sim) Inputs() []Input {
	if s.recording == nil {
		return nil
	}
	s.recordWrites()
	return slices.Clone(s.recording.inputs[:s.recording.made])
}

// ForgetInputs ends a recording or a replay, and frees its inputs.
func (s *Sim) ForgetInputs() { s.recording = nil }

// Apply makes an input again, now. It may come from another run of the same scene.
func (s *Sim) Apply(input Input) error {
	c, err := decodeChange(input.data)
	if err != nil {
		return err
	}
	return give(s, c)
}

// RecordedTicks returns the tick at which the recording ends, or -1 if there is none. It is past [Sim.Tick] only during a replay.
func (s *Sim) RecordedTicks() int {
	if s.recording == nil {
		return -1
	}
	return s.recording.end
}

// SaveRecording writes the recording so far, with its scene and scripts, for [Replay] and `terrarium replay`.
// The recording goes on. It can be written after any error, which the replay then meets too.
func (s *Sim) SaveRecording(to io.Writer) error {
	r := s.recording
	if r == nil {
		return errors.New("this run is not being recorded; call Sim.Record first")
	}
	s.recordWrites()
	file := s.fileOf(r.start)
	file.Recording = &save.Recording{Checks: r.checks, End: r.end}
	for _, input := range r.inputs {
		file.Recording.Inputs = append(file.Recording.Inputs, save.Input{Tick: input.Tick, Data: input.data})
	}
	return save.Write(to, file)
}

// Replay opens what [Sim.SaveRecording] wrote, as [Resume] opens a save. The run stands at the recording's start, and
// [Sim.Step] makes the recorded inputs again, up to [Sim.RecordedTicks]. A new input drops those that are still to come.
//
// Step returns an error if the replay departs from what was recorded. With a Seed or a Set among the options it is
// meant to, and an input that no longer fits is passed over.
func Replay(from io.Reader, options Options) (*Sim, error) {
	file, err := save.Read(from)
	if err != nil {
		return nil, err
	}
	if file.Recording == nil {
		return nil, errors.New("this is a save, not a recording; go on from it with terrarium resume, or make a recording with run --record")
	}
	s, err := resume(file, options)
	if err == nil {
		err = s.Record()
	}
	if err != nil {
		return nil, err
	}
	r := s.recording
	if r.end, r.altered = max(file.Recording.End, r.end), options.Seed != nil || len(options.Set) > 0; !r.altered {
		r.checks = file.Recording.Checks
	}
	for _, input := range file.Recording.Inputs {
		if _, err := decodeChange(input.Data); err != nil {
			return nil, err
		}
		r.inputs = append(r.inputs, Input{Tick: input.Tick, data: input.Data})
	}
	if r.end == s.Tick() { // there is no Step to make them
		err = s.makeDueInputs()
		s.passOverWrites()
	}
	return s, err
}

// ReplayFile is [Replay] from a file, which its errors name.
func ReplayFile(path string, options Options) (*Sim, error) { return openFile(path, options, Replay) }

// add logs a new input, in place of all that was still to come.
func (r *recording) add(tick int, data []byte) {
	r.cut(tick)
	r.inputs, r.made = append(r.inputs, Input{Tick: tick, data: data}), r.made+1
}

// cut forgets what came after a tick, and the inputs that the run has not had.
func (r *recording) cut(tick int) {
	r.end = tick
	if r.made < len(r.inputs) {
		tick = min(tick, r.inputs[r.made].Tick)
	}
	r.inputs, r.checks = r.inputs[:r.made], r.checks[:r.checksBefore(tick+1)]
}

// logPosition is how many inputs of a recording a run had had. It is zero without a recording.
type logPosition struct {
	of   *recording
	made int
	last *byte // in the data of the last of them, which tells it from any that takes its place
}

func (r *recording) position() logPosition {
	if r == nil {
		return logPosition{}
	}
	return r.positionAt(r.made)
}

func (r *recording) positionAt(made int) logPosition {
	if made == 0 {
		return logPosition{of: r}
	}
	return logPosition{r, made, &r.inputs[made-1].data[0]}
}

// has reports whether the inputs that led to a position are still the recording's first.
func (r *recording) has(p logPosition) bool {
	return r != nil && p.made <= len(r.inputs) && r.positionAt(p.made) == p
}

func (r *recording) checksBefore(tick int) int {
	return sort.Search(len(r.checks), func(i int) bool { return r.checks[i].Tick >= tick })
}

// write is the input for an [extend.Write].
type write extend.Write

func (c write) apply(s *Sim) error {
	if err := s.world.CheckIdle(); err != nil {
		return err
	}
	return extend.Write(c).Apply(s.world.World)
}

// recordWrites makes inputs of what the game has written to its own components and resources.
func (s *Sim) recordWrites() {
	if r := s.recording; r != nil && r.end == s.Tick() && r.made == len(r.inputs) {
		r.watch.Look(s.world.World, func(w extend.Write) { r.add(s.Tick(), encodeChange(write(w))) })
	}
}

// passOverWrites takes the components and resources as they are now to need no input.
func (s *Sim) passOverWrites() {
	if r := s.recording; r != nil && r.end == s.Tick() {
		r.watch.Look(s.world.World, nil)
	}
}

// recordTick follows a tick of a recording or a replay, which has ended with an error or nil.
func (s *Sim) recordTick(err error) error {
	if err == nil {
		err = s.check()
	}
	defer s.passOverWrites()
	if s.recording.end = max(s.recording.end, s.Tick()); err != nil {
		return err
	}
	return s.makeDueInputs()
}

// makeDueInputs makes again the recorded inputs up to the present tick.
func (s *Sim) makeDueInputs() error {
	for r := s.recording; r != nil && r.made < len(r.inputs) && r.inputs[r.made].Tick <= s.Tick(); {
		c, err := decodeChange(r.inputs[r.made].data)
		if r.made++; err != nil {
			return err
		}
		if err := c.apply(s); err != nil && !r.altered {
			return fmt.Errorf("the input that was recorded after tick %d cannot be made again: %w", s.Tick(), err)
		}
	}
	return nil
}

// check notes the run's hash about once a second, and less often in a crowd. In a replay it compares it.
func (s *Sim) check() error {
	r, tick := s.recording, s.Tick()
	i, since := r.checksBefore(tick), 0
	if i > 0 {
		since = r.checks[i-1].Tick
	}
	switch {
	case tick > r.end && tick-since >= max(s.Ticks(1), (s.world.Living()+s.world.LivingThings())/8):
		r.checks = append(r.checks, save.Check{Tick: tick, Hash: s.Hash()})
	case i < len(r.checks) && r.checks[i].Tick == tick && r.checks[i].Hash != s.Hash():
		return fmt.Errorf("the replay has departed from the recording between ticks %d and %d; "+
			"replay it with the program that made it, which must change the run only by the methods of Sim, and whose Go functions and systems must read nothing else", since, tick)
	}
	return nil
}
