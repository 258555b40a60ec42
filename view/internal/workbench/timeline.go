package workbench

import (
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

// timeline lets a run go back to any earlier tick: it restores the snapshot before that tick, and runs on
// from there with the inputs that were made. A new input at an earlier tick drops all that came after.
// A reload cannot be replayed, so it has a snapshot of its own.
type timeline struct {
	marks []mark // in order; none if the scene is too large
	gap   int32  // the fewest ticks from one to the next

	inputs  []terrarium.Input
	applied int   // how many of them the simulation has had: all up to its tick
	seen    int   // how many of the simulation's own have been looked at
	end     int32 // the last tick that was reached

	// version counts the reloads before the simulation's tick. It is outdated if there have been more since.
	version, latest int
	outdated        bool

	target int32 // the tick being sought, or -1
	// Ticks must take some multiple of the last snapshot's time before there is another.
	stepped, snapped time.Duration
}

type mark struct {
	tick     int32
	applied  int
	version  int
	snapshot *terrarium.Snapshot
}

func (t *timeline) start(sim *terrarium.Sim) {
	w := core.Of(sim.World())
	*t = timeline{gap: max(int32(w.Rate), 1), end: w.Tick, target: -1}
	if w.Living()+w.LivingThings() <= maxRewound && sim.Record() == nil {
		t.mark(sim)
	}
}

// revise goes on with a simulation that was reloaded at the timeline's end.
func (t *timeline) revise(sim *terrarium.Sim) {
	t.latest++
	if t.version = t.latest; len(t.marks) > 0 && sim.Record() == nil {
		t.seen = 0
		t.marks = slices.DeleteFunc(t.marks, func(m mark) bool { return m.tick == t.end })
		t.mark(sim)
	}
}

func (t *timeline) mark(sim *terrarium.Sim) {
	start := time.Now()
	if snapshot, err := sim.Snapshot(); err == nil { // without it, going back just replays more
		t.marks = append(t.marks, mark{sim.World().Tick, t.applied, t.version, snapshot})
	}
	t.stepped, t.snapped = 0, time.Since(start)
	for t.bytes() > maxMarkBytes || len(t.marks) > maxMarks {
		t.thin()
	}
}

// thin drops every other snapshot, but for the first of each version. With none to spare, it drops the oldest.
func (t *timeline) thin() {
	kept := []mark{t.marks[0]}
	for i, m := range t.marks[1:] {
		if i%2 == 1 || m.version != t.marks[i].version {
			kept = append(kept, m)
		}
	}
	if len(kept) == len(t.marks) {
		t.marks = slices.Delete(t.marks, 0, 1)
		return
	}
	t.marks, t.gap = kept, max(t.gap, (t.end-kept[0].tick)/int32(len(kept)))
}

func (t *timeline) bytes() (total int) {
	for _, m := range t.marks {
		total += m.snapshot.Size()
	}
	return total
}

// keepInputs hands the timeline the inputs that have been made since it was last called.
func (b *Workbench) keepInputs() {
	t, sim := &b.timeline, b.sim
	fresh := sim.Inputs()[t.seen:]
	if t.seen += len(fresh); len(fresh) == 0 || b.failure != nil { // it stands in the middle of a tick, which is not to be replayed
		return
	}
	b.branch()
	t.inputs = append(t.inputs, fresh...)
	t.applied = len(t.inputs)
}

// branch forgets all that came after the simulation's tick.
func (b *Workbench) branch() {
	t := &b.timeline
	if b.world.Tick < t.end {
		b.history.cutAt(b.world.Tick)
		b.warn("The run goes another way from here; what came after " + b.timeOf(b.world.Tick) + " is dropped")
	}
	t.end, t.target, t.inputs = min(b.world.Tick, t.end), -1, t.inputs[:t.applied]
	t.marks = slices.DeleteFunc(t.marks, func(m mark) bool { return m.tick > t.end })
}

// replay makes again the inputs that were made at the simulation's tick.
func (t *timeline) replay(sim *terrarium.Sim) error {
	defer func() { t.seen = len(sim.Inputs()) }()
	for ; t.applied < len(t.inputs) && t.inputs[t.applied].Tick <= sim.Tick(); t.applied++ {
		if err := sim.Apply(t.inputs[t.applied]); err != nil {
			return err
		}
	}
	return nil
}

// step runs one tick, and reports whether that tick is new.
func (t *timeline) step(sim *terrarium.Sim) (fresh bool, err error) {
	const ratio = 8
	start := time.Now()
	if err := sim.Step(); err != nil {
		t.target = -1
		return false, err
	}
	tick := sim.World().Tick
	if tick <= t.end {
		return false, t.replay(sim)
	}
	t.end, t.stepped = tick, t.stepped+time.Since(start)
	if len(t.marks) > 0 && tick-t.marks[len(t.marks)-1].tick >= t.gap && t.stepped >= ratio*t.snapped {
		t.mark(sim)
	}
	return true, nil
}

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
	if b.keepInputs(); len(t.marks) > 0 {
		b.pace.paused, t.target = true, min(max(tick, t.marks[0].tick), t.end)
	}
}

// seekOn does one piece of the work of getting to the tick that is sought.
func (b *Workbench) seekOn() {
	t := &b.timeline
	nearest := t.marks[sort.Search(len(t.marks), func(i int) bool { return t.marks[i].tick > t.target })-1]
	switch now := b.world.Tick; {
	case now > t.target || now < nearest.tick || t.version != nearest.version || b.failure != nil:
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
	sim, err := m.snapshot.Restore()
	if !b.try(err) || !b.try(sim.Record()) {
		t.target = -1
		return
	}
	t.applied, t.version, t.outdated = m.applied, m.version, m.version != t.latest
	b.adopt(sim)
	if b.failure = t.replay(sim); b.failure != nil {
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
	tick, held := k.Slider("timeline", r, float64(shown), float64(first), float64(t.end), 1)
	if held && (int32(tick) != shown || k.In.Pressed) {
		b.seek(int32(tick))
	}
}
