package systems_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
)

// rows returns a scene's map, from rows that are parted by spaces.
func rows(picture string) string {
	return "map:\n  rows: |\n    " + strings.Join(strings.Fields(picture), "\n    ") + "\n"
}

var passage = rows("....##.... ....##.... .......... ....##.... ....##....")

const (
	traveller = `a: vars = { goal = false, rank = 0 }, body = { solid = true, priority = "rank" }, brain = machine {
	state "walk" { go = "goal", to("there", "done"), to("lost", "failed") }, state "there" {}, state "lost" {} }`
	post  = "post: body = { solid = true, speed = 0 }"
	idler = "idler: body = { solid = true }"
)

// reasons returns a function that gives the reasons of all events of a type so far, each after its NPC's name.
func (r *trial) reasons(eventType string) func() string {
	var all strings.Builder
	r.Listen(func(e ecs.Event) {
		if e.Type == eventType {
			fmt.Fprintln(&all, r.World().Name(e.NPC), e.Why.String())
		}
	})
	return all.String
}

func mustTell(t *testing.T, told, want string) {
	t.Helper()
	if !strings.Contains(told, want) {
		t.Errorf("%q is not in:\n%s", want, told)
	}
}

func TestTwoPassWhereOnlyOneFits(t *testing.T) {
	for name, scene := range map[string]string{
		"pillars": rows("............ ............ ............ ............ .....#...... ............ ......#..... ............ ............") +
			"npcs:" + walkerEntry(geom.V(9, 2), geom.V(3.5, 8)) + walkerEntry(geom.V(3.5, 8), geom.V(9, 2)),
		"a passage": passage + "npcs:" + walkerEntry(geom.V(1.5, 2.5), geom.V(8.5, 2.5)) + walkerEntry(geom.V(8.5, 2.5), geom.V(1.5, 2.5)),
		"a niche":   rows("........... ###.#######") + "npcs:" + walkerEntry(geom.V(0.5, 0.5), geom.V(10.5, 0.5)) + walkerEntry(geom.V(10.5, 0.5), geom.V(0.5, 0.5)),
	} {
		for _, rate := range []int{10, 60, 240} {
			t.Run(fmt.Sprint(name, " at ", rate), func(t *testing.T) {
				r := try(t, fmt.Sprintln("rate:", rate)+scene, traveller)
				r.until("count_in(a, 'there') == 2", 10, r.apart(0.79))
			})
		}
	}
}

func TestCrowdsTakeTurnsAtACorridor(t *testing.T) {
	for _, c := range []struct{ rate, long, count, seconds int }{{60, 10, 5, 45}, {10, 1, 5, 35}, {60, 10, 20, 120}} {
		r := try(t, fmt.Sprintf(`size: [60, 21]
seed: 5
rate: %d
obstacles: [{ rect: [25, 0, %[2]d, 10] }, { rect: [25, 11, %[2]d, 10] }]
places: { E: { at: [56, 10.5], radius: 3 }, W: { at: [4, 10.5], radius: 3 } }
npcs:
- { script: a.lua, count: %[3]d, in: [8, 2, 12, 17], values: { goal: E } }
- { script: a.lua, count: %[3]d, in: [40, 2, 12, 17], values: { goal: W } }`, c.rate, c.long, c.count), traveller)
		r.run(1)
		r.until(fmt.Sprint("count_in(a, 'there') == ", 2*c.count), float64(c.seconds), r.apart(0.76))
	}
}

func TestTheLowerPriorityGivesWay(t *testing.T) {
	for name, ground := range map[string]string{"in a passage": passage, "in the open": "size: [10, 5]\n"} {
		for high := range ecs.ID(2) {
			t.Run(name, func(t *testing.T) {
				r := try(t, ground+fmt.Sprintf(`npcs:
- { script: a.lua, at: [1.5, 2.5], values: { goal: 'point(9.5, 2.5)', rank: %d } }
- { script: a.lua, at: [8.5, 2.5], values: { goal: 'point(0.5, 2.5)', rank: %d } }`, -high, high-1), traveller)
				r.until("count_in(a, 'there') == 2", 10, r.apart(0.79), func() {
					if m := r.npc(1 + high); m.pos.Dist(geom.V(m.pos.X, 2.5)) > 0.25 || m.vel.X*float64(1-2*high) < -0.5 {
						t.Fatalf("at %.2f s, the higher gives way: %+v", r.Time(), m)
					}
				})
			})
		}
	}
}

func TestIdleBodiesComeOutOfADeadEnd(t *testing.T) {
	scene := rows(".....###### ........... .....######") + "npcs:" + walkerEntry(geom.V(0.5, 1.5), geom.V(10.5, 1.5))
	for x := 7.5; x < 11; x++ {
		scene += fmt.Sprintf("\n- { script: idler.lua, at: [%v, 1.5] }", x)
	}
	r := try(t, scene, traveller, idler)
	told := r.reasons("wait")
	r.until("state == 'there'", 15, r.apart(0.79))
	r.check("distance(goal) <= 0.9")
	mustTell(t, told(), "a-1 it has the right of way over idler-1")
	mustTell(t, told(), "idler-3 it gives way to a-1")
}

func TestAWalkerGetsPastOneWhoStaysInALongCorridor(t *testing.T) {
	wall, open := strings.Repeat("#", 25), strings.Repeat(".", 25)
	row := func(west, middle, east string) string { return "....." + west + middle + east + "..... " }
	corridor := rows(row(wall, "#", wall) + row(wall, ".", open) + strings.Repeat(row(wall, ".", wall), 3) + row(open, ".", wall) + row(wall, "#", wall))
	for _, y := range []float64{2.5, 4.5} {
		for _, speed := range []float64{1.5, 5} {
			t.Run(fmt.Sprint("at ", y, " with speed ", speed), func(t *testing.T) {
				scene := "rate: 15\n" + corridor + "npcs:" + walkerEntry(geom.V(58.5, 1.5), geom.V(0.5, 0.5)) + fmt.Sprintf("\n- { script: b.lua, at: [30.5, %v] }", y)
				r := try(t, scene, traveller, fmt.Sprintf("b: body = { solid = true, radius = 0.3, speed = %v },", speed)+doing(fmt.Sprintf("stay = true, go = { 30.5, %v }", y)))
				r.until("state == 'there'", 90, r.apart(0.69))
			})
		}
	}
}

func TestABodyStepsRoundOneThatCannotMove(t *testing.T) {
	r := try(t, "npcs:"+walkerEntry(geom.V(5, 20), geom.V(35, 20))+"\n- { script: post.lua, at: [20, 20] }", traveller, post)
	r.until("state == 'there'", 6.5, r.apart(0.799))
}

// fence returns the entries of posts from y = 0.5 on, at x = 10.
func fence(count int) (entries string) {
	for y := range count {
		entries += fmt.Sprintf("\n- { script: post.lua, at: [10, %v.5] }", y)
	}
	return entries
}

func TestABodyFindsAWayRoundThoseThatCannotMove(t *testing.T) {
	for name, scene := range map[string]string{
		"the end of a fence": "size: [20, 40]\nnpcs:" + walkerEntry(geom.V(2, 2.5), geom.V(18, 2.5)) + fence(38),
		"another door": "size: [20, 80]\nobstacles: [{ rect: [9, 1, 2, 77] }]\nnpcs:" +
			walkerEntry(geom.V(2, 2.5), geom.V(18, 2.5)) + fence(1),
	} {
		t.Run(name, func(t *testing.T) {
			r := try(t, scene, traveller, post)
			told := r.reasons("path")
			r.until("state == 'there'", 40, r.apart(0.79))
			mustTell(t, told(), "a-1 it goes round post-")
		})
	}
}

func TestGoFailsAndNamesThoseWhoShutTheWay(t *testing.T) {
	for _, c := range []struct {
		scene   string
		seconds float64
		want    string
	}{
		{passage + "npcs:" + walkerEntry(geom.V(1.5, 2.5), geom.V(8.5, 2.5)) + "\n- { script: post.lua, at: [5, 2.5] }", 4, "the way is shut by post-1, who cannot move"},
		{"size: [2000, 3]\nnpcs:" + walkerEntry(geom.V(2, 1.4), geom.V(18, 1.4)) + fence(3), 5, "the way is shut by post-1, post-2 and post-3, who cannot move"},
		{rows("........") + "npcs:" + walkerEntry(geom.V(0.5, 0.5), geom.V(7.5, 0.5)) + "\n- { script: idler.lua, at: [3, 0.5], count: 3 }", 20, "there is no room to get past idler-"},
	} {
		r := try(t, c.scene, traveller, post, idler)
		told := r.reasons("path")
		r.until("state == 'lost'", c.seconds)
		mustTell(t, told(), c.want)
	}
}

func TestOrNearEndsBeforeThoseWhoShutTheWay(t *testing.T) {
	r := try(t, passage+"npcs:"+walkerEntry(geom.V(1.5, 2.5), geom.V(8.5, 2.5))+"\n- { script: post.lua, at: [5, 2.5] }",
		strings.Replace(traveller, `go = "goal",`, `go = "goal", or_near = true,`, 1), post)
	r.until("state == 'there'", 4)
	r.check("distance(post) < 1.5")
}

func TestACrowdGathersRoundOneGoalAndRests(t *testing.T) {
	for _, count := range []int{4, 60} {
		for _, goal := range []string{`{ 30, 15 }`, `"well"`, `"post"`} {
			t.Run(fmt.Sprint(count, " at ", goal), func(t *testing.T) {
				scene := fmt.Sprintf("size: [45, 30]\nplaces: { well: { at: [30, 15], radius: 1.5 } }\nnpcs:\n- { script: a.lua, count: %d, in: [1, 1, 14, 28] }", count)
				if goal == `"post"` {
					scene += "\n- { script: post.lua, at: [30, 15] }"
				}
				r := try(t, scene, `a: computed = { there = "arrived and 1 or 0" }, body = { solid = true },`+doing("stay = true, go = "+goal), post)
				r.run(30)
				r.holdsStill()
				for _, m := range r.all() {
					if m.pos.Dist(geom.V(30, 15)) > 2+float64(count)/10 {
						t.Errorf("one rests at %v", m.pos)
					}
				}
				if r.check("sum(a, 'there') >= 4"); goal[0] == '{' {
					r.check("sum(a, 'there') == count(a)")
				}
			})
		}
	}
}

func TestThoseWhoWaitForRoomGetTheirTurn(t *testing.T) {
	r := try(t, "places: { well: { at: [30, 15], radius: 0.6 } }\nnpcs: [{ script: a.lua, count: 12, in: [10, 5, 10, 20] }]",
		`a: body = { solid = true }, brain = machine { state "drink" { go = "well", takes = 3, to("leave", "done") },
		state "leave" { go = { 60, 15 }, to("home", "done") }, state "home" {} }`)
	r.until("count_in(a, 'home') == 12", 60)
}

func TestFollowersOfARoutePassInAPassage(t *testing.T) {
	r := try(t, passage+`routes: { east: { points: [[0.5, 2.5], [9.5, 2.5]] }, west: { points: [[9.5, 2.5], [0.5, 2.5]] } }
npcs: [{ script: a.lua, at: [0.5, 2.5], values: { goal: east } }, { script: a.lua, at: [9.5, 2.5], values: { goal: west } }]`, traveller)
	r.until("count_in(a, 'there') == 2", 12, r.apart(0.79))
}

// A jam is state too: a run that is saved or reloaded in the middle of one goes on as it would have, with any workers.
func TestJamsSurviveASaveAndAReload(t *testing.T) {
	for seed := 1; seed <= 8; seed++ {
		g := newThrong(seed, 25)
		r, files := try(t, g.scene(), g.script()), filesOf(g.scene(), g.script())
		other, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 3})
		for leg := 0; leg < 6 && err == nil; leg++ {
			r.run(1.3)
			for other.Tick() < r.Tick() && err == nil {
				err = other.Step()
			}
			if r.Hash() != other.Hash() {
				t.Fatalf("%s: the runs differ at tick %d", g.name, r.Tick())
			}
			var saved bytes.Buffer
			if leg < 2 {
				other, err = other.Reload()
			} else if err = other.Save(&saved); err == nil {
				other, err = terrarium.Resume(&saved, terrarium.Options{Workers: 3})
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestTwoPassThroughAGapOnTheSeam(t *testing.T) {
	west, east := geom.V(17.5, 2.5), geom.V(2.5, 2.5)
	scene := "size: [20, 5]\nedges: wrap\nnpcs:" + walkerEntry(west, east) + walkerEntry(east, west)
	for _, y := range []float64{0.5, 1.5, 3.5, 4.5} {
		scene += fmt.Sprintf("\n- { script: post.lua, at: [0, %v] }", y)
	}
	r := try(t, scene, traveller, post)
	told := r.reasons("wait")
	r.until("count_in(a, 'there') == 2", 10, r.apart(0.79), r.always("x < 6 or x > 14"))
	mustTell(t, told(), "it gives way to a-")
}

func TestSolidBodiesThatMakeProgressAllocateNothing(t *testing.T) {
	scene := "size: [200, 30]\nnpcs:"
	for i := range 20 { // two files that meet, and a crowd that rests
		west, east := geom.V(float64(80-2*i), 5), geom.V(float64(120+2*i), 5.6)
		scene += walkerEntry(west, west.Add(geom.V(100, 0))) + walkerEntry(east, east.Sub(geom.V(100, 0))) + walkerEntry(geom.V(float64(90+i), 25), geom.V(100, 20))
	}
	if count := alloctest.CountFrom(120, func() func() {
		r := try(t, scene, traveller)
		r.run(8)
		return func() {
			if err := r.Step(); err != nil {
				t.Fatal(err)
			}
		}
	}); count != 0 {
		t.Errorf("120 ticks allocated %d times", count)
	}
}
