package workbench

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/view/internal/ui"
)

const (
	// maxMarks and maxMarkBytes bound the snapshots. Past either, every other one is dropped.
	maxMarks     = 256
	maxMarkBytes = 256 << 20
	// maxRewound is the most NPCs and things that a scene may start with and have a timeline.
	maxRewound = 250_000
)

// timeline lets a run go back to any earlier tick: it replays the run's recording from the snapshot before that tick.
// A new input at an earlier tick drops all that came after. A reload cannot be replayed, so it has a Sim and a recording of its own.
type timeline struct {
	marks []mark // in order; none if the scene is too large
	gap   int32  // the fewest ticks from one to the next

	end int32 // the last tick that was reached
	// recorded is where the recording of the Sim on show ended when last looked at.
	recorded int
	// pauseAt is where the recording ends that the window was opened on, or 0.
	pauseAt int32

	// latest is the Sim of the last reload. One from before that is outdated.
	latest   *terrarium.Sim
	outdated bool

	target int32 // the tick being sought, or -1
	// Ticks must take some multiple of the last snapshot's time before there is another.
	stepped, snapped time.Duration
}

type mark struct {
	tick     int32
	sim      *terrarium.Sim
	snapshot *terrarium.Snapshot
}

func (t *timeline) start(sim *terrarium.Sim) {
	w := core.Of(sim.World())
	*t = timeline{gap: max(int32(w.Rate), 1), end: w.Tick, target: -1, latest: sim}
	if sim.RecordedTicks() > sim.Tick() {
		t.pauseAt = int32(sim.RecordedTicks())
	}
	if w.Living()+w.LivingThings() <= maxRewound && (sim.RecordedTicks() >= 0 || sim.Record() == nil) {
		t.mark(sim)
	}
	t.recorded = sim.RecordedTicks()
}

// revise goes on with a simulation that was reloaded at the timeline's end.
func (t *timeline) revise(sim *terrarium.Sim) {
	if t.latest = sim; len(t.marks) > 0 && sim.Record() == nil {
		t.marks = slices.DeleteFunc(t.marks, func(m mark) bool { return m.tick == t.end })
		t.mark(sim)
	}
	t.recorded = sim.RecordedTicks()
}

func (t *timeline) mark(sim *terrarium.Sim) {
	start := time.Now()
	if snapshot, err := sim.Snapshot(); err == nil { // without it, going back just replays more
		t.marks = append(t.marks, mark{sim.World().Tick, sim, snapshot})
	}
	t.stepped, t.snapped = 0, time.Since(start)
	for t.bytes() > maxMarkBytes || len(t.marks) > maxMarks {
		t.thin()
	}
}

// thin drops every other snapshot, but for the first of each Sim. With none to spare, it drops the oldest.
func (t *timeline) thin() {
	kept := []mark{t.marks[0]}
	for i, m := range t.marks[1:] {
		if i%2 == 1 || m.sim != t.marks[i].sim {
			kept = append(kept, m)
		}
	}
	if len(kept) == len(t.marks) {
		t.marks = slices.Delete(t.marks, 0, 1)
		return
	}
	t.marks, t.gap = kept, max(t.gap, (t.end-kept[0].tick)/int32(len(kept)))
}

// bytes returns about how much memory the marks keep. A Sim from before a reload takes several times that of its snapshot.
func (t *timeline) bytes() (total int) {
	const perSim = 4
	for i, m := range t.marks {
		if total += m.snapshot.Size(); m.sim != t.latest && (i == 0 || m.sim != t.marks[i-1].sim) {
			total += perSim * m.snapshot.Size()
		}
	}
	return total
}

// noticeInputs branches if an input has been made at an earlier tick than the recording had reached.
func (b *Workbench) noticeInputs() {
	if b.sim.RecordedTicks() < b.timeline.recorded {
		b.branch()
	}
	b.timeline.recorded = b.sim.RecordedTicks()
}

// branch forgets all that came after the simulation's tick.
func (b *Workbench) branch() {
	t := &b.timeline
	if b.world.Tick < t.end {
		b.history.cutAt(b.world.Tick)
	}
	if b.world.Tick < t.last() {
		b.warn("The run goes another way from here; what came after " + b.timeOf(b.world.Tick) + " is dropped")
	}
	if b.failure == nil && b.sim.RecordedTicks() > b.sim.Tick() { // a rewind to the present cuts the recording
		now, err := b.sim.Snapshot()
		b.try(cmp.Or(err, b.sim.Rewind(now)))
	}
	t.end, t.target, t.pauseAt, t.recorded = min(b.world.Tick, t.end), -1, 0, b.sim.RecordedTicks()
	t.marks = slices.DeleteFunc(t.marks, func(m mark) bool { return m.tick > t.end })
}

// passTick follows a tick that has ended without an error, and reports whether that tick is new.
func (t *timeline) passTick(sim *terrarium.Sim) (fresh bool) {
	const ratio = 8
	tick := sim.World().Tick
	if t.recorded = sim.RecordedTicks(); tick <= t.end {
		return false
	}
	if t.end = tick; len(t.marks) > 0 && tick-t.marks[len(t.marks)-1].tick >= t.gap && t.stepped >= ratio*t.snapped {
		t.mark(sim)
	}
	return true
}

// last returns the last tick that can be sought.
func (t *timeline) last() int32 { return max(t.end, t.pauseAt) }

func (t *timeline) seeking() bool { return t.target >= 0 }

// shownTick returns where the timeline's knob is.
func (t *timeline) shownTick(w *core.World) int32 {
	if t.seeking() {
		return t.target
	}
	return min(w.Tick, t.end)
}

// seek pauses, and starts on the way to a tick.
func (b *Workbench) seek(tick int32) {
	t := &b.timeline
	if b.noticeInputs(); len(t.marks) > 0 {
		b.pace.paused, t.target = true, min(max(tick, t.marks[0].tick), t.last())
	}
}

// seekOn does one piece of the work of getting to the tick that is sought.
func (b *Workbench) seekOn() {
	t := &b.timeline
	nearest := t.marks[sort.Search(len(t.marks), func(i int) bool { return t.marks[i].tick > t.target })-1]
	switch now := b.world.Tick; {
	case now > t.target || now < nearest.tick || b.sim != nearest.sim || b.failure != nil:
		b.restore(nearest)
	case now < t.target:
		b.tick()
	default:
		t.target = -1
	}
}

// undoFailedTick goes back, at once, to before the tick that a script error has cut short.
func (b *Workbench) undoFailedTick() {
	t := &b.timeline
	if len(t.marks) == 0 {
		return
	}
	for t.target = max(min(b.world.Tick-1, t.end), t.marks[0].tick); t.seeking(); {
		b.seekOn()
	}
}

func (b *Workbench) restore(m mark) {
	t := &b.timeline
	failure := m.sim.Replay(m.snapshot)
	b.adopt(m.sim)
	t.outdated, t.recorded = m.sim != t.latest, m.sim.RecordedTicks()
	if b.failure = failure; failure != nil {
		t.target = -1
	}
}

func (b *Workbench) drawTimeline(r geom.Rect) {
	k, t := &b.kit, &b.timeline
	if len(t.marks) == 0 {
		k.Text(r, "This scene is too large to rewind.", ui.Small, ui.Dim, ui.Left)
		return
	}
	k.Tip(r, "Drag back to an earlier tick")
	shown, first := t.shownTick(b.world), t.marks[0].tick
	tick, held := k.Slider("timeline", r, float64(shown), float64(first), float64(t.last()), 1)
	if held && (int32(tick) != shown || k.In.Pressed) {
		b.seek(int32(tick))
	}
}
