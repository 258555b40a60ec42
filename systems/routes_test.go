package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
)

// offRoute returns how far a point is from the line of the scene's first route.
func (r *trial) offRoute(p geom.Vec) float64 {
	route, least := core.Of(r.World()).Scene.Routes[0], math.Inf(1)
	for i, from := range route.Points {
		if i+1 < len(route.Points) || route.Loop {
			least = min(least, p.Dist(p.NearestOnSegment(from, route.Points[(i+1)%len(route.Points)])))
		}
	}
	return least
}

func TestARouteThatPassesCloseToItselfIsVisitedInOrder(t *testing.T) {
	for _, radius := range []string{"", ", radius: 0.3"} {
		for _, fields := range []string{`steer = follow "way"`, `go = "way"`} {
			scene := "edges: open\nroutes: { way: { points: [[0, 0], [0, 8], [4, 8], [4, 4], [0.2, 4]]" + radius + " } }\nnpcs: [{ script: a.lua, at: [0, 0] }]"
			r := try(t, scene, `a: brain = machine { state "go" { `+fields+" } }")
			route := core.Of(r.World()).Scene.Routes[0]
			for _, point := range route.Points[1:] {
				r.until(fmt.Sprintf("distance(point(%v, %v)) <= %v", point.X, point.Y, route.Radius), 4)
			}
			r.run(2)
			r.check("distance(point(0.2, 4)) < 1e-6 and progress(way) == 1")
			r.holdsStill()
		}
	}
}

func TestFollowKeepsInsideTheRadiusAndCountsLaps(t *testing.T) {
	const scene = "routes: { way: { points: [[10, 10], [40, 10], [25, 20], [40, 35], [10, 30]], loop: true, radius: 1.5 } }\nnpcs: [{ script: a.lua, at: [10, 10] }]"
	for _, body := range []string{"", "speed = 12, force = 10", "speed = 9, turn = 90"} {
		r := try(t, scene, "a: body = {"+body+"},"+doing(`steer = follow "way"`))
		r.until("progress(way) > 2", 70, func() {
			if off := r.offRoute(r.npc(1).pos); off > 1.5 {
				t.Fatalf("%s: it is %v off the route at %v", body, off, r.npc(1).pos)
			}
		})
		r.check("distance(point(10, 10)) < 2")
	}
}

func TestFollowCorrectsOnlyWhenAboutToLeave(t *testing.T) {
	const scene = "routes: { way: { points: [[0, 50], [100, 50]], radius: 3 } }\nnpcs: [{ script: a.lua, at: [1, 51], heading: %v }]"
	r := try(t, fmt.Sprintf(scene, 0), "a:"+doing(`steer = follow "way"`))
	r.run(10, r.always("y == 51"))
	r = try(t, fmt.Sprintf(scene, 10), "a:"+doing(`steer = follow "way"`))
	r.until("y > 52", 3, r.always("abs(heading - 10) < 0.01"))
	r.run(10, r.always("abs(y - 50) < 3"))
	r = try(t, fmt.Sprintf(scene, 0), "a:"+doing(`steer = follow { "way", offset = -2 }`))
	r.run(5)
	r.check("abs(y - 48) < 0.01")
}

func TestGoFindsTheWayToARouteAndFollowsIt(t *testing.T) {
	r := try(t, "size: [40, 40]\nobstacles: [{ rect: [0, 20, 30, 1] }]\nroutes: { way: { points: [[5, 10], [20, 5], [30, 10]] } }\nnpcs: [{ script: a.lua, at: [5, 30] }]",
		`a: brain = machine { state "go" { go = "way", to("end", "done") }, state "end" {} }`)
	r.until("distance(point(5, 10)) < 1.5", 20)
	r.until("distance(point(20, 5)) < 1", 6)
	r.until("state == 'end' and distance(point(30, 10)) < 1.1", 6)
}

func TestTheFasterCarGainsPlaces(t *testing.T) {
	const scene = `routes: { track: { points: [[10, 50], [78, 50], [78, 8], [10, 8]], loop: true, radius: 3 } }
npcs:
- { script: a.lua, at: [12, 50], values: { top: 13 } }
- { script: a.lua, at: [16, 50], values: { top: 11 } }
- { script: a.lua, at: [20, 50], values: { top: 9 } }`
	for _, solid := range []bool{false, true} {
		r := try(t, scene, fmt.Sprintf(`a: vars = { top = 0 }, body = { speed = "top", turn = 150, radius = 0.6, solid = %v },
			computed = { laps = "progress(track)" }, groups = { ahead = { "a", where = "it.laps > laps" } },`, solid)+doing(`steer = { follow "track", avoid "a" }`))
		r.run(0.1)
		r.check("count(ahead) == 2")
		r.until("progress(track) > 2", 50, r.apart(1.2), func() {
			for _, car := range r.all() {
				if off := r.offRoute(car.pos); off > 3.3 {
					t.Fatalf("a car is %v from the middle of the track, at %v", off, car.pos)
				}
			}
		})
		r.check("count(ahead) == 0")
	}
}
