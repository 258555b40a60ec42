package terrarium

import (
	"errors"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/snapshot"
)

// Snapshot is a run as it was between two ticks, kept in memory. The zero value is an empty buffer for [Sim.SnapshotTo].
// Nothing else changes one, so any number of goroutines may restore it at once. Do not copy it by value.
type Snapshot struct {
	loaded   loaded
	state    snapshot.State
	position logPosition
}

// Snapshot is [Sim.SnapshotTo] a new buffer.
func (s *Sim) Snapshot() (*Snapshot, error) {
	buffer := new(Snapshot)
	if err := s.SnapshotTo(buffer); err != nil {
		return nil, err
	}
	return buffer, nil
}

// SnapshotTo copies the run's state into a buffer, in place of what that held. It allocates nothing once the buffer has
// grown to fit, unless the map has been edited since the last snapshot.
func (s *Sim) SnapshotTo(buffer *Snapshot) error {
	if buffer == nil {
		return errors.New("the buffer is nil; give the address of a Snapshot")
	}
	if err := s.world.CheckIdle(); err != nil {
		return err
	}
	s.recordWrites()
	buffer.loaded, buffer.position = s.loaded, s.recording.position()
	s.stateCopier().Take(&buffer.state)
	return nil
}

func (s *Sim) stateCopier() *snapshot.Copier {
	if s.copier == nil {
		s.copier = snapshot.NewCopier(s.world)
	}
	return s.copier
}

// Rewind puts this Sim back to a snapshot of its own, or of a Sim that shares its compiled scene, as those do that are
// restored or restarted from it. The snapshot may also be later than the run. Listeners stay, and are told nothing; an error
// that had stopped the run is forgotten. An NPC that lives at both times keeps its Ark entity.
//
// Once warm it allocates nothing, except to undo an edit of the map, or for the slices and maps in an extension's data.
//
// A recording forgets all that came after the snapshot. If that was not taken during it, it starts again from there.
func (s *Sim) Rewind(to *Snapshot) error {
	if err := s.restore(to); err != nil || s.recording == nil {
		return err
	}
	if !s.recording.has(to.position) {
		return s.Record()
	}
	s.recording.made = to.position.made
	s.recording.cut(s.Tick())
	s.passOverWrites()
	return nil
}

// Replay is [Sim.Rewind] to a snapshot that was taken during the recording, which stays whole. [Sim.Step] then makes the
// recorded inputs again, up to [Sim.RecordedTicks]. A new input drops those that are still to come.
func (s *Sim) Replay(from *Snapshot) error {
	if from == nil || !s.recording.has(from.position) {
		return errors.New("this snapshot was not taken during the present recording; use Rewind")
	}
	s.recordWrites()
	if err := s.restore(from); err != nil {
		return err
	}
	s.recording.made = from.position.made
	defer s.passOverWrites()
	return s.makeDueInputs()
}

var errEmptySnapshot = errors.New("the snapshot is empty; fill it with SnapshotTo")

func (s *Sim) restore(to *Snapshot) error {
	switch {
	case to == nil || to.loaded.compiled == nil:
		return errEmptySnapshot
	case to.loaded.compiled != s.compiled:
		return errors.New("the snapshot is of a scene that was loaded apart from this one; use its Restore")
	}
	err := s.world.CheckIdle()
	if err == nil {
		s.stateCopier().Restore(&to.state)
	}
	return err
}

// Size returns about how many bytes of state the snapshot holds. It shares the compiled scene with its Sim.
func (s *Snapshot) Size() int { return s.state.Size() }

// Restore returns a new Sim that goes on from the snapshot. It compiles nothing, and has no listeners and no recording.
func (s *Snapshot) Restore() (*Sim, error) {
	if s.loaded.compiled == nil {
		return nil, errEmptySnapshot
	}
	sim, err := s.loaded.newSim(0, func(*core.World) error { return nil })
	if err == nil {
		err = sim.restore(s)
	}
	return sim, err
}
