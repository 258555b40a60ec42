package workbench

import (
	"math"
	"slices"
	"time"
)

// speeds are the simulated seconds per real second to choose from.
var speeds = []float64{0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64, math.Inf(1)}

// pace keeps the simulation's time.
type pace struct {
	paused bool
	speed  float64
	owed   float64 // ticks that are due
	credit float64 // real seconds that ticks may still take

	// reached is the speed over the last second or so, which the two after it measure.
	reached, simulated, elapsed float64
}

func (p *pace) shift(by int) {
	p.speed = speeds[min(max(slices.Index(speeds, p.speed)+by, 0), len(speeds)-1)]
	p.reached, p.simulated, p.elapsed = 0, 0, 0
}

// lags reports whether the simulation runs slower than was asked.
func (p *pace) lags() bool { return !p.paused && p.reached > 0 && p.reached < 0.85*p.speed }

// advance runs the ticks that are due, but leaves the window a share of the real time, and most of it
// while the mouse is in use. Ticks that there is no time for are let go, so the simulation just runs slower.
func (b *Workbench) advance(seconds float64) {
	const maxCredit, maxDebt, maxBehind = 0.05, 1, 0.25 // seconds
	p, share := &b.pace, 0.75
	if in := &b.kit.In; (in.Down || in.Panning || in.Wheel != 0) && !b.timeline.seeking() {
		share = 0.3
	}
	p.credit = min(p.credit+share*seconds, maxCredit)
	due := p.speed * b.world.Rate
	p.owed = min(p.owed+due*max(seconds, 1e-9), due*maxBehind+1)
	for !b.closing && p.credit > 0 {
		start := time.Now()
		if b.timeline.seeking() {
			b.seekOn()
		} else if p.owed >= 1 && !p.paused && b.failure == nil {
			b.tick()
			p.owed, p.simulated = p.owed-1, p.simulated+1/b.world.Rate
		} else {
			break
		}
		// A browser's clock may stand still, and a computer may sleep through a tick.
		p.credit -= min(max(time.Since(start).Seconds(), 1e-6), maxDebt)
	}
	if p.elapsed += seconds; p.paused || b.failure != nil {
		p.owed, p.reached, p.simulated, p.elapsed = 0, 0, 0, 0
	} else if p.elapsed >= max(1, 10/due) {
		p.reached, p.simulated, p.elapsed = p.simulated/p.elapsed, 0, 0
	}
}

// tick runs one tick, unless a script error has stopped the run.
func (b *Workbench) tick() {
	if b.failure != nil {
		return
	}
	if b.noticeInputs(); b.timeline.outdated && !b.timeline.seeking() { // the past is played on with today's files
		b.reload()
	}
	b.primeStop()
	start := time.Now()
	b.failure = b.sim.Step()
	b.timeline.stepped += time.Since(start)
	b.endTick()
}

// endTick follows a tick, and again each choice of what is to become of an NPC that has failed in it.
func (b *Workbench) endTick() {
	t := &b.timeline
	if b.recoverAsChosen(); b.failure != nil {
		t.target = -1
		return
	}
	fresh := t.passTick(b.sim)
	b.history.sample(b.world, b.selected)
	b.followTrip()
	b.keepUp()
	if fresh && b.options.AfterTick != nil {
		stop, err := b.options.AfterTick(b.sim)
		b.closing, b.fatal = stop || err != nil, err
	}
	if t.seeking() {
		return
	}
	if b.checkStop(); b.world.Tick == t.pauseAt {
		b.pace.paused = true
		b.tell("The recording ends here")
	}
}

func (b *Workbench) stepOnce() {
	b.pace.paused = true
	b.steerByHeldKeys()
	b.tick()
}
