package systems_test

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
)

// trial is a scene under test. After every tick it checks that no body is NaN or inside a wall.
type trial struct {
	*terrarium.Sim
	t *testing.T
}

// filesOf returns a scene and its scripts. A script is "kind: fields of its npc".
func filesOf(scene string, scripts ...string) fstest.MapFS {
	files := fstest.MapFS{"scene.yaml": {Data: []byte(scene)}}
	for _, script := range scripts {
		kind, fields, _ := strings.Cut(script, ":")
		files[kind+".lua"] = &fstest.MapFile{Data: []byte("return npc {" + fields + "}")}
	}
	return files
}

func try(t *testing.T, scene string, scripts ...string) *trial {
	t.Helper()
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: filesOf(scene, scripts...), Workers: 1})
	if err != nil {
		t.Fatal(err, "\n", scene, "\n", scripts)
	}
	return &trial{sim, t}
}

// doing returns the brain of one action with those fields.
func doing(fields string) string { return ` brain = action "act" { ` + fields + ` }, ` }

type motion struct{ pos, vel, heading geom.Vec }

func (r *trial) npc(id ecs.ID) motion {
	t, row := r.World().Locate(id)
	return motion{t.Position[row], t.Velocity[row], t.Heading[row]}
}

func (r *trial) all() (all []motion) {
	for id := range core.Of(r.World()).LastID() {
		all = append(all, r.npc(id+1))
	}
	return all
}

func (r *trial) step() {
	r.t.Helper()
	if err := r.Step(); err != nil {
		r.t.Fatal(err)
	}
	w := core.Of(r.World())
	for _, t := range w.Tables() {
		for row, at := range t.Position {
			if !(at.Add(t.Velocity[row]).Add(t.Steering[row].Force).Len() < math.Inf(1) && math.Abs(t.Heading[row].Len()-1) < 1e-6) {
				r.t.Fatalf("tick %d: %+v, %+v", w.Tick, r.npc(t.Identity[row].ID), t.Steering[row])
			}
			if radius := w.Scene.KindOf(t).Body.Radius; w.Grid != nil && radius.Shared() && !w.Grid.Fits(at, radius.Number(&w.Agent(0).Env)*0.999) {
				r.t.Fatalf("tick %d: %s is in a wall at %v", w.Tick, w.Name(t.Identity[row].ID), at)
			}
		}
	}
}

// run lets time pass, and calls each after every tick.
func (r *trial) run(seconds float64, each ...func()) {
	r.t.Helper()
	for range r.Ticks(seconds) {
		r.step()
		for _, f := range each {
			f()
		}
	}
}

// until returns the time at which a condition first holds for NPC 1. It fails after so many seconds.
func (r *trial) until(condition string, seconds float64, each ...func()) float64 {
	r.t.Helper()
	for end := r.Time() + seconds; !r.holds(condition); r.run(1/r.World().Rate, each...) {
		if r.Time() > end {
			r.t.Fatalf("after %v s, %s is still false: %+v", seconds, condition, r.npc(1))
		}
	}
	return r.Time()
}

func (r *trial) holds(condition string) bool {
	r.t.Helper()
	v, err := r.EvalFor(1, condition)
	if err != nil {
		r.t.Fatal(err)
	}
	return v.Truthy()
}

func (r *trial) check(condition string) {
	r.t.Helper()
	if !r.holds(condition) {
		r.t.Fatalf("at %.2f s, %s is false: %+v", r.Time(), condition, r.npc(1))
	}
}

// always returns a function for run that checks a condition.
func (r *trial) always(condition string) func() { return func() { r.t.Helper(); r.check(condition) } }

// holdsStill checks that no position or heading changes for 100 ticks.
func (r *trial) holdsStill() {
	r.t.Helper()
	before := r.all()
	for range 100 {
		r.step()
		for i, now := range r.all() {
			if now != before[i] || now.vel != (geom.Vec{}) {
				r.t.Fatalf("at %.2f s, NPC %d is not still: %+v, then %+v", r.Time(), i+1, before[i], now)
			}
		}
	}
}

// closest returns the least distance between two NPCs.
func (r *trial) closest() float64 {
	all, least := r.all(), math.Inf(1)
	for i, one := range all {
		for _, other := range all[:i] {
			least = min(least, r.World().Space.Offset(one.pos, other.pos).Len2())
		}
	}
	return math.Sqrt(least)
}

// apart returns a function for run that checks that no two NPCs are nearer than a distance.
func (r *trial) apart(distance float64) func() {
	return func() {
		if least := r.closest(); least < distance {
			r.t.Helper()
			r.t.Fatalf("at %.2f s, two are only %v apart", r.Time(), least)
		}
	}
}
