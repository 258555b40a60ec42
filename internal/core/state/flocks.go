package state

import (
	"sync"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/space"
)

// Flocks has the sums over neighbours for each [model.Gathering]. They follow from [Previous] and are not saved.
// An NPC gets the same bits whether they were summed for its whole kind at once, or for it alone.
type Flocks struct {
	all []flock

	// byClass serves the NPCs that each have a radius of their own.
	byClass     map[flockClass]*flock
	byClassLock sync.RWMutex
}

// A flockClass is a kind of neighbours, and a [space.RadiusClass].
type flockClass struct {
	among  *Copy
	radius float64
}

type flock struct {
	space.Flock
	building sync.Mutex
	builtAt  atomic.Int64 // the Version of the copy that it was built from
	summedAt int          // the Version for which it has the sums of all members
	// asked counts those who have asked since the last Prepare, roughly, and no further than enough.
	asked  atomic.Int64
	enough int64
}

// Prepare builds a gathering from the copy of its neighbours, unless nobody has asked for it since the last call.
// If they are its members, and many have asked, it works out the sums of all. Share is as in [space.Flock].
func (f *Flocks) Prepare(g *model.Gathering, among *Copy, world space.World, radius float64, members bool, share func(parts int, do func(part int))) {
	s := &f.all[g.Index]
	asked := s.asked.Swap(0)
	if s.enough = int64(among.Len() / 5); asked == 0 {
		return
	}
	s.Share = share
	if s.build(among, world, radius, g.Personal); members && asked > s.enough {
		s.SumAll()
		s.summedAt = among.Version
	}
	s.Share = nil
}

// Get returns a gathering as built from the copy of its neighbours. Workers may call it side by side.
func (f *Flocks) Get(g *model.Gathering, asker ecs.ID, among *Copy, world space.World, radius float64) *space.Flock {
	s := &f.all[g.Index]
	if s.noteAsked(asker); s.builtAt.Load() != int64(among.Version) {
		s.build(among, world, radius, g.Personal)
	}
	return &s.Flock
}

// ForRadius returns a flock of a kind's copy that [space.Flock.Within] can ask for that radius.
// Workers may call it side by side.
func (f *Flocks) ForRadius(among *Copy, world space.World, radius float64) *space.Flock {
	class := flockClass{among, space.RadiusClass(radius)}
	f.byClassLock.RLock()
	s := f.byClass[class]
	f.byClassLock.RUnlock()
	if s == nil {
		f.byClassLock.Lock()
		if s = f.byClass[class]; s == nil {
			s = new(flock)
			f.byClass[class] = s
		}
		f.byClassLock.Unlock()
	}
	if s.builtAt.Load() != int64(among.Version) {
		s.build(among, world, class.radius, 0)
	}
	return &s.Flock
}

// Summed returns a gathering if [Flocks.Prepare] has worked out every member's sums from that copy, and else nil.
// It is for so many askers.
func (f *Flocks) Summed(g *model.Gathering, among *Copy, askers int) *space.Flock {
	s := &f.all[g.Index]
	if s.summedAt != among.Version {
		return nil
	}
	s.count(int64(askers))
	return &s.Flock
}

// noteAsked counts only a sample of the askers, since a write that other cores see is slow.
func (s *flock) noteAsked(asker ecs.ID) {
	const sample = 31
	if asker%sample == 0 {
		s.count(sample)
	} else if s.asked.Load() == 0 {
		s.count(1)
	}
}

func (s *flock) count(askers int64) {
	if s.asked.Load() <= s.enough {
		s.asked.Add(askers)
	}
}

func (s *flock) build(among *Copy, world space.World, radius, personal float64) {
	s.building.Lock()
	defer s.building.Unlock()
	if s.builtAt.Load() != int64(among.Version) {
		s.Build(world, among.Position, among.Velocity, radius, radius*personal)
		s.builtAt.Store(int64(among.Version))
	}
}
