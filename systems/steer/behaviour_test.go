package steer_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

func TestSeekOvershootsAndComesBack(t *testing.T) {
	b, passes := body(0, 0), 0
	for range 4 * second {
		before := b.Pos.X > 10
		if b.Move(steer.Seek(b, geom.V(10, 0))); before != (b.Pos.X > 10) {
			passes++
		}
	}
	if passes < 2 {
		t.Errorf("passed the target %d times", passes)
	}
}

func TestArriveSlowsAndStopsDead(t *testing.T) {
	for _, c := range []struct{ slow, stop float64 }{{0, 0}, {4, 0}, {5, 2}, {1, 3}} {
		b, target := body(0, 0), geom.V(10, 0)
		settle(t, b, 5, func() geom.Vec {
			if distance := b.Pos.Dist(target); distance < (c.slow+c.stop)/2 && b.Vel.X > 4 && c.slow > c.stop {
				t.Fatalf("%+v: still at speed %v, %v away", c, b.Vel.X, distance)
			}
			return steer.Arrive(b, target, c.slow, c.stop)
		})
		if math.Abs(10-c.stop-b.Pos.X) > 0.1 || b.Heading.Dist(geom.V(1, 0)) > 1e-9 {
			t.Errorf("%+v: ended as %+v", c, *b)
		}
	}
}

func TestPursueCatchesACrossingTargetSoonerThanSeek(t *testing.T) {
	ticks := func(behaviour func(*steer.Body, steer.Other) geom.Vec) (n int) {
		b, target := body(0, 0), steer.Other{Pos: geom.V(15, -10), Vel: geom.V(0, 4)}
		for ; b.Pos.Dist(target.Pos) > 0.8 && n < 60*second; n++ {
			b.Move(behaviour(b, target))
			target.Pos = target.Pos.Add(target.Vel.Scale(tick))
		}
		return n
	}
	pursue, seek := ticks(steer.Pursue), ticks(func(b *steer.Body, o steer.Other) geom.Vec { return steer.Seek(b, o.Pos) })
	if pursue > seek*9/10 {
		t.Errorf("pursue took %d ticks, seek %d", pursue, seek)
	}
}

func TestEvadeKeepsFartherFromAPassingThreatThanFlee(t *testing.T) {
	nearest := func(behaviour func(*steer.Body, steer.Other) geom.Vec) float64 {
		b, threat, least := body(0, 0), steer.Other{Pos: geom.V(-20, 1), Vel: geom.V(10, 0)}, math.Inf(1)
		for range 10 * second {
			b.Move(behaviour(b, threat))
			threat.Pos = threat.Pos.Add(threat.Vel.Scale(tick))
			least = min(least, b.Pos.Dist(threat.Pos))
		}
		return least
	}
	evade, flee := nearest(steer.Evade), nearest(func(b *steer.Body, o steer.Other) geom.Vec { return steer.Flee(b, o.Pos) })
	if evade <= flee {
		t.Errorf("evade kept %v away, flee %v", evade, flee)
	}
}

func TestWanderTurnsSmoothlyBothWays(t *testing.T) {
	b, bend, left, right := body(0, 0), 0.0, 0.0, 0.0
	for now := range 60 * second {
		before := b.Heading
		b.Move(steer.Wander(b, &bend, geom.Dice(1).With(uint64(now))))
		turn := before.Cross(b.Heading)
		left, right = left+max(-turn, 0), right+max(turn, 0)
		if now > second && (math.Abs(turn) > 0.04 || b.Vel.Len() < 4.5) {
			t.Fatalf("tick %d: turned %v at speed %v", now, turn, b.Vel.Len())
		}
	}
	if left < 5 || right < 5 {
		t.Errorf("turned %v radians left and %v right", left, right)
	}
}

func TestContainTurnsAWandererBeforeTheEdge(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	rect, disc := geom.R(-10, -7, 20, 14), geom.Circle{Radius: 9}
	for round := range 60 {
		b, bend, travelled := body(0, 0), 0.0, 0.0
		b.Speed, b.Force, b.Turn = []float64{2, 5}[r.IntN(2)], []float64{6, 20, 100}[r.IntN(3)], float64(r.IntN(2)*120)
		for range 60 * second {
			force, area := steer.Contain(b, rect), geom.Shape(rect)
			if round%2 == 1 {
				force, area = steer.ContainCircle(b, disc), disc
			}
			b.Move(force.Add(steer.Wander(b, &bend, geom.Dice(r.Uint64()))))
			if travelled += b.Vel.Len() * tick; !area.Contains(b.Pos) {
				t.Fatalf("round %d: left %v: %+v", round, area, *b)
			}
		}
		if pace := travelled / (60 * b.Speed); pace < 0.5 || pace < 0.75 && b.Turn == 0 {
			t.Errorf("round %d: travelled only %v: %+v", round, travelled, *b)
		}
	}
}

func TestAvoidClearsAnObstacleDeadAhead(t *testing.T) {
	for _, rock := range []geom.Shape{geom.Circle{Center: geom.V(20, 15), Radius: 3}, geom.R(18, 13, 4, 4), geom.R(20, 14, 1, 2)} {
		for _, limits := range [][3]float64{{5, 20, 0}, {2, 20, 0}, {8, 10, 0}, {5, 20, 120}} {
			grid, b, goal := field(t, 60, 30, rock), body(3, 15), geom.V(36, 15)
			b.Speed, b.Force, b.Turn = limits[0], limits[1], limits[2]
			for now := 0; b.Pos.Dist(goal) > 1; now++ {
				b.Move(steer.Seek(b, goal).Add(steer.Avoid(b, grid)))
				if !grid.Fits(b.Pos, b.Radius) || now > 30*second {
					t.Errorf("%v: at tick %d: %+v", rock, now, *b)
					break
				}
			}
		}
	}
}

func TestAvoidOthersPassesHeadOnAndOvertakes(t *testing.T) {
	for _, goal := range []float64{-100, 100} {
		fast, slow := body(0, 0), body(10, 0)
		slow.Speed = 2
		for range 10 * second {
			a, b := seen(fast), seen(slow)
			fast.Move(steer.Seek(fast, geom.V(100, 0)).Add(steer.AvoidOthers(fast, []steer.Other{b})))
			slow.Move(steer.Seek(slow, geom.V(goal, 0)).Add(steer.AvoidOthers(slow, []steer.Other{a})))
			if fast.Pos.Dist(slow.Pos) < 0.8 {
				t.Fatalf("they touch at %v", fast.Pos)
			}
		}
		if fast.Pos.X < 42 {
			t.Errorf("the fast one got only to %v", fast.Pos)
		}
	}
}

func TestFollowWallKeepsItsGapRoundCorners(t *testing.T) {
	// An L has five outer corners and an inner one; the room around it has four inner ones.
	grid := field(t, 40, 40, geom.R(12, 12, 16, 6), geom.R(12, 12, 6, 16))
	for _, start := range []geom.Vec{{X: 20, Y: 9}, {X: 20, Y: 3}, {X: 9, Y: 15}} {
		for _, gap := range []float64{0.5, 1, 2} {
			b, side, turned, worst := body(start.X, start.Y), 0.0, 0.0, 0.0
			for now := range 50 * second {
				before := b.Heading
				b.Move(steer.FollowWall(b, grid, gap, &side))
				if wall, _ := grid.NearestWall(b.Pos, 20); now > 3*second {
					turned, worst = turned+before.Cross(b.Heading), max(worst, math.Abs(wall.Distance-b.Radius-gap))
				}
			}
			if math.Abs(turned) < 6 || worst > 0.3*gap {
				t.Errorf("from %v with gap %v: turned %v radians, and was up to %v off", start, gap, turned, worst)
			}
		}
	}
}

func TestFormationAndInterposeKeepStation(t *testing.T) {
	leader, wing, guard := steer.Other{Vel: geom.V(0, 3)}, body(8, 8), body(-5, 0)
	post := steer.Other{Pos: geom.V(10, 0)}
	for range 10 * second {
		wing.Move(steer.Formation(wing, leader, geom.V(0, 1), geom.V(-2, 1)))
		guard.Move(steer.Interpose(guard, leader, post))
		leader.Pos = leader.Pos.Add(leader.Vel.Scale(tick))
	}
	if wing.Pos.Dist(geom.V(-1, 28)) > 0.05 || guard.Pos.Dist(geom.V(5, 15)) > 0.05 {
		t.Errorf("wing at %v, guard at %v", wing.Pos, guard.Pos)
	}
}

func TestHideGetsOutOfSight(t *testing.T) {
	grid, threat := field(t, 40, 30, geom.Circle{Center: geom.V(20, 15), Radius: 2.5}), steer.Other{Pos: geom.V(8, 15)}
	for _, start := range []geom.Vec{{X: 15, Y: 15}, {X: 20, Y: 5}, {X: 30, Y: 25}, {X: 12, Y: 17}} {
		b := body(start.X, start.Y)
		var hideout steer.Hideout
		settle(t, b, 8, func() geom.Vec {
			if !grid.Fits(b.Pos, b.Radius*0.9) {
				t.Fatalf("from %v: hit the rock at %v", start, b.Pos)
			}
			return hideout.Hide(b, grid, grid, threat, 15)
		})
		if grid.Sees(threat.Pos, b.Pos) {
			t.Errorf("from %v: in sight at %v", start, b.Pos)
		}
	}
}

// fly moves a group for some seconds on a wrapped field of 30 by 30.
func fly(birds []*steer.Body, seconds int, personal float64, behaviour func(*steer.Body, *space.Neighbours) geom.Vec) {
	world := space.World{Size: geom.V(30, 30), Edges: space.Wrap}
	var flock space.Flock
	positions, velocities := make([]geom.Vec, len(birds)), make([]geom.Vec, len(birds))
	for range seconds * second {
		for i, b := range birds {
			positions[i], velocities[i] = b.Pos, b.Vel
		}
		flock.Build(world, positions, velocities, 4, personal)
		for i, b := range birds {
			var near space.Neighbours
			flock.Around(i, &near)
			b.Move(behaviour(b, &near))
			b.Pos, b.Vel = world.Confine(b.Pos, b.Vel, b.Radius)
		}
	}
}

func TestAFlockEndsUpFlyingOneWay(t *testing.T) {
	for seed := range uint64(3) {
		birds := make([]*steer.Body, 200)
		for i := range birds {
			dice := geom.Dice(seed).With(uint64(i))
			birds[i] = body(0, 0)
			birds[i].Pos, birds[i].Vel = dice.In(geom.R(0, 0, 30, 30)), dice.With(9).In(geom.R(-2, -2, 4, 4))
		}
		fly(birds, 30, 4*steer.Personal, func(b *steer.Body, near *space.Neighbours) geom.Vec { return steer.Flock(b, near, 4) })
		mean, nearest := geom.Vec{}, math.Inf(1)
		for i, b := range birds {
			mean = mean.Add(b.Vel.Scale(1.0 / 200))
			for _, other := range birds[:i] {
				nearest = min(nearest, b.Pos.Dist(other.Pos))
			}
		}
		if mean.Len() < 0.95*5 || nearest < 0.8 {
			t.Errorf("seed %d: mean speed %v; the nearest two are %v apart", seed, mean.Len(), nearest)
		}
	}
}

func TestSeparationPartsTwoOnOnePointAndCohesionJoinsThem(t *testing.T) {
	pair := []*steer.Body{body(15, 15), body(15, 15)}
	fly(pair, 1, 4, func(b *steer.Body, near *space.Neighbours) geom.Vec { return steer.Separation(b, near, 4) })
	if apart := pair[0].Pos.Dist(pair[1].Pos); !(apart > 2) {
		t.Errorf("%v apart after separation", apart)
	}
	pair = []*steer.Body{body(14, 15), body(17, 15)}
	fly(pair, 5, 4, func(b *steer.Body, near *space.Neighbours) geom.Vec { return steer.Cohesion(b, near, 4) })
	if apart := pair[0].Pos.Dist(pair[1].Pos); apart > 0.1 {
		t.Errorf("%v apart after cohesion", apart)
	}
}

func TestAHigherPriorityIsServedFirst(t *testing.T) {
	blend := steer.Blend{Left: 10}
	blend.Add(geom.V(3, 0), 2)
	first := blend.Serve()
	blend.Add(geom.V(0, 10), 1)
	blend.Add(geom.V(0, -1), 2)
	if second := blend.Serve(); first != 1 || second != 0.5 || blend.Total != geom.V(6, 4) || blend.Left != 0 {
		t.Errorf("served %v and %v: %+v", first, second, blend)
	}
}

func TestNothingIsEverNaN(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	size := func() float64 { return []float64{0, 0, 1e-12, 0.4, 1, 5, 1e6}[r.IntN(7)] }
	point := func() geom.Vec { return geom.V(size(), size()).Scale(float64(r.IntN(3) - 1)) }
	grid := field(t, 8, 8, geom.R(4, 4, 2, 2))
	var crowd steer.Crowd
	for range 3000 {
		b := &steer.Body{Pos: point(), Vel: point(), Heading: geom.V(0, 1), Speed: size(), Force: size(), Radius: size(), Turn: size(), Tick: tick}
		other := steer.Other{Pos: point(), Vel: point(), Radius: size()}
		solids := []steer.Solid{{Other: other, Want: point()}, {Other: seen(b)}}
		points := []geom.Vec{point(), point(), point()}[:1+r.IntN(3)]
		route := steer.NewRoute(points, r.IntN(2) == 0, size())
		progress := route.Advance(route.Join(point()), b.Pos)
		along, _ := (&steer.Path{Points: points, From: point(), Within: size(), Drift: point(), Loose: r.IntN(2) == 0}).Walk(b, grid)
		near := &space.Neighbours{Count: r.IntN(2), Offset: point(), Velocity: point(), Away: point()}
		for name, force := range map[string]geom.Vec{
			"walk": steer.Walk(b, point(), size()), "chase": steer.Chase(b, other, size()), "path": along,
			"seek": steer.Seek(b, point()), "flee": steer.Flee(b, point()), "arrive": steer.Arrive(b, point(), size(), size()),
			"pursue": steer.Pursue(b, other), "evade": steer.Evade(b, other), "wander": steer.Wander(b, new(float64), 1),
			"follow": route.Follow(b, progress, size()), "laps": {X: route.Laps(progress)},
			"wall": steer.FollowWall(b, grid, size(), new(float64)), "hide": new(steer.Hideout).Hide(b, grid, grid, other, size()),
			"contain": steer.Contain(b, geom.R(0, 0, size(), size())), "circle": steer.ContainCircle(b, geom.Circle{Radius: size()}),
			"avoid": steer.Avoid(b, grid), "others": steer.AvoidOthers(b, []steer.Other{other}), "flock": steer.Flock(b, near, size()),
			"formation": steer.Formation(b, other, b.Heading, point()), "interpose": steer.Interpose(b, other, other),
			"crowd": crowd.GiveWay(b, point(), point(), solids, grid),
		} {
			moved, facing := *b, *b
			moved.Move(force)
			crowd.Bump(&moved, b.Pos, 1, solids, grid)
			facing.Face(point())
			facing.Strafe(force)
			if !(force.Add(moved.Pos).Add(facing.Pos).Len() < math.Inf(1) && math.Abs(moved.Heading.Len()*facing.Heading.Len()-1) < 1e-9) {
				t.Fatalf("%s gave %v for %+v, then %+v", name, force, *b, moved)
			}
		}
	}
}
