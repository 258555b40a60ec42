package report

import (
	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/systems/decide"
)

const (
	// sampled is how many NPCs of each kind are watched, which keeps the watching free in a large scene.
	sampled = 8
	// An NPC dithers once it has gone back to a state ditherReturns times in a row, each within ditherSeconds.
	ditherReturns = 20
	ditherSeconds = 0.25
)

// Dithering notices NPCs that keep going back and forth between states.
type Dithering struct {
	sim      *terrarium.Sim
	kinds    [][sampled]trail
	warned   []bool
	warnings problem.List
}

// trail is what one NPC has lately been in.
type trail struct {
	id      ecs.ID
	current *decide.Node
	visits  map[*decide.Node]visit
}

type visit struct {
	entered int32
	returns int
}

// WatchForDithering starts watching a simulation.
func WatchForDithering(sim *terrarium.Sim) *Dithering {
	kinds := len(core.Of(sim.World()).Scene.NPCKinds())
	return &Dithering{sim: sim, kinds: make([][sampled]trail, kinds), warned: make([]bool, kinds)}
}

// Look is to be called after every tick.
func (d *Dithering) Look() {
	w := core.Of(d.sim.World())
	for i, k := range w.Scene.NPCKinds() {
		for j, id := range w.Members(k)[:min(len(w.Members(k)), sampled)] {
			if t := &d.kinds[i][j]; !d.warned[i] {
				d.warned[i] = d.follow(w, t, id)
			}
		}
	}
}

func (d *Dithering) follow(w *core.World, t *trail, id ecs.ID) (dithers bool) {
	if t.id != id {
		*t = trail{id: id, visits: map[*decide.Node]visit{}}
	}
	table, row := w.Locate(id)
	var room [8]*decide.Node
	actions := w.Scene.KindOf(table).Brain.Actions(room[:0], table.Brain[row].Slots)
	if len(actions) == 0 || actions[len(actions)-1] == t.current {
		return false
	}
	before, now := t.current, actions[len(actions)-1]
	last := t.visits[now]
	if float64(w.Tick-last.entered) > max(ditherSeconds*w.Rate, 2) {
		last.returns = 0
	}
	t.current, t.visits[now] = now, visit{w.Tick, last.returns + 1}
	if last.returns < ditherReturns {
		return false
	}
	d.warnings.Warnf(now.Spec.Pos, "%s dithers between %s and %s, going back and forth %d times by tick %d; "+
		"leave a gap between the condition that starts a state and the one that ends it (`terrarium why` shows both)",
		w.Name(id), before.Path, now.Path, ditherReturns, w.Tick)
	return true
}

// Warnings returns one for each kind that has dithered.
func (d *Dithering) Warnings() problem.List { return d.warnings }
