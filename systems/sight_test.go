package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
)

func TestRangeConeAndWallsLimitSight(t *testing.T) {
	for _, c := range []struct {
		senses string
		at     string
		seen   bool
	}{
		{"", "29.9, 20", true}, {"", "30.1, 20", false}, {"", "12, 20", true}, {"", "20, 20", true},
		{"range = 3,", "24, 20", false}, {"range = 0,", "21, 20", false},
		{"angle = 90,", "25, 24.9", true}, {"angle = 90,", "25, 25.1", false}, {"angle = 90,", "15, 20", false},
		{"angle = 300,", "15, 24", true}, {"angle = 300,", "15, 21", false},
		{"", "20, 14", false}, {"", "27, 14", true},
	} {
		for _, more := range []string{"", "memory = 2", "delay = 0.1"} {
			scene := "size: [40, 40]\nobstacles: [{ rect: [18, 16, 4, 1] }]\nnpcs: [{ script: a.lua, at: [20, 20] }, { script: b.lua, name: bob, at: [" + c.at + "] }]"
			r := try(t, scene, "a: senses = {"+c.senses+more+"}", "b:")
			r.run(0.2)
			r.check(fmt.Sprintf("sees(b) == %v and sees(bob) == %[1]v and sees(point(bob.x, bob.y)) == %[1]v and (last_seen(b) ~= false) == %[1]v", c.seen))
			r.check("distance(b) < 11 and count(b, 11) == 1") // the other functions know everything
		}
	}
}

func TestAKindIsSeenIfAnyMemberIs(t *testing.T) {
	// Sixty are nearer, but behind it.
	const scene = "npcs: [{ script: a.lua, at: [20, 20] }, { script: b.lua, count: 60, in: [16, 18, 3, 4] }, { script: b.lua, at: [28, 20] }]"
	for _, more := range []string{"", "memory = 2", "delay = 0.1"} {
		r := try(t, scene, "a: senses = { angle = 90, "+more+" }", "b:")
		r.run(0.2)
		r.check("sees(b) and last_seen(b).x == 28")
		if err := r.MoveNPC(62, geom.V(80, 80)); err != nil {
			t.Fatal(err)
		}
		r.run(0.2)
		r.check(fmt.Sprintf("not sees(b) and (last_seen(b) ~= false) == %v", more == "memory = 2"))
	}
}

// passerBy has b come out from behind one wall after a second, and go behind another at 3 s.
const passerBy = `size: [60, 40]
map: { cell: 0.5 }
obstacles: [{ rect: [0, 15, 19, 0.5] }, { rect: [21, 15, 30, 0.5] }]
npcs: [{ script: a.lua, at: [20, 20] }, { script: b.lua, at: [16, 10], velocity: [2, 0] }]`

func TestLastSeenLastsAsLongAsMemory(t *testing.T) {
	for _, memory := range []float64{0, 0.5, 3} {
		r := try(t, passerBy, fmt.Sprintf("a: senses = { range = 30, memory = %v }", memory), cruiser)
		r.until("sees(b)", 2, r.always("sees(b) or not last_seen(b)"))
		lost := r.until("not sees(b)", 3, r.always("not sees(b) or distance(last_seen(b), b) == 0"))
		forgot := r.until("not last_seen(b)", 4, r.always("not last_seen(b) or distance(last_seen(b), point(22, 10)) < 0.1"))
		if math.Abs(forgot-lost-memory) > 0.04 {
			t.Errorf("with a memory of %v s it forgot after %v s", memory, forgot-lost)
		}
	}
}

func TestADelayMakesSightAndMessagesLate(t *testing.T) {
	const watcher = `a: senses = { range = 30, delay = %v }, brain = machine {
		state "wait" { to("told", "heard('hi')") }, state "told" { to("watch", "sees(b)") },
		state "watch" { to("lost", "not sees(b)") }, state "lost" {} }`
	times := func(delay float64) (at [3]float64) {
		r := try(t, passerBy, fmt.Sprintf(watcher, delay), cruiser+","+doing(`enter = function(self) self:broadcast("hi") end`))
		for i, state := range []string{"told", "watch", "lost"} {
			at[i] = r.until("state == '"+state+"'", 4)
		}
		return at
	}
	prompt, slow := times(0), times(0.5)
	for i := range prompt {
		if math.Abs(slow[i]-prompt[i]-0.5) > 1e-9 {
			t.Errorf("it reacted at %v s without a delay, and at %v s with one of 0.5", prompt, slow)
		}
	}

	r := try(t, passerBy, "a: senses = { range = 30, delay = 0.5 }", cruiser)
	r.run(2.5)
	r.check("abs(distance(last_seen(b), b) - 1) < 0.05")
}

func TestTheConeTurnsWithFace(t *testing.T) {
	r := try(t, "npcs: [{ script: a.lua, at: [20, 20] }, { script: b.lua, at: [15, 20.01] }]",
		"a: body = { turn = 90 }, senses = { angle = 90 },"+doing(`face = "b"`), "b:")
	if at := r.until("sees(b)", 3); math.Abs(at-1.5) > 0.03 {
		t.Errorf("it turned 135 degrees in %v s", at)
	}
}

func TestNoCrowdHidesAnNPCFromOneWithADelayOrAMemory(t *testing.T) {
	const scene = "npcs: [{ script: a.lua, at: [50, 50] }, { script: b.lua, count: 200, in: [45, 45, 10, 10] }, { script: b.lua, name: rob, at: [60, 50] }]"
	for _, more := range []string{"delay = 0.2", "memory = 2"} {
		r := try(t, scene, "a: senses = { range = 20, "+more+` }, groups = { seen = { "b", where = "sees(it)" } }`, "b:")
		r.run(0.5)
		r.check("sees(rob) and count(seen) == 201")
		if err := r.MoveNPC(202, geom.V(90, 90)); err != nil {
			t.Fatal(err)
		}
		r.run(0.1)
		r.check("last_seen(rob).x == 60")
	}
}
