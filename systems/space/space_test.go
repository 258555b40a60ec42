package space_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/systems/space"
)

// scatter returns a world and members in it: spread out, on a lattice with many ties, in clumps, or far outside.
func scatter(r *rand.Rand, n int) (world space.World, positions, velocities []geom.Vec) {
	sides := []float64{4, 30, 31.7, 1e6}
	world = space.World{Size: geom.V(sides[r.IntN(4)], sides[r.IntN(4)]), Edges: space.Edges(r.IntN(3))}
	layout := r.IntN(4)
	for range n {
		p := geom.V(r.Float64()*world.Size.X, r.Float64()*world.Size.Y)
		switch layout {
		case 1:
			p = geom.V(float64(r.IntN(5)), float64(r.IntN(5)))
		case 2:
			p = geom.V(r.NormFloat64()*3, r.NormFloat64()*3)
		case 3:
			p = geom.V(r.NormFloat64()*3+float64(r.IntN(3)-1)*1e9, r.NormFloat64()*3)
		}
		positions = append(positions, p)
		velocities = append(velocities, geom.V(r.NormFloat64(), r.NormFloat64()))
	}
	return world, positions, velocities
}

// ranked lists the members within radius by brute force, nearest first.
func ranked(world space.World, positions []geom.Vec, p geom.Vec, self int, radius float64) []space.Hit {
	var hits []space.Hit
	for i, q := range positions {
		if d := world.Offset(p, q).Len2(); i != self && d <= radius*radius {
			if world.Edges == space.Wrap {
				q, _ = world.Confine(q, geom.Vec{}, 0)
			}
			hits = append(hits, space.Hit{Index: i, Dist2: d, At: q})
		}
	}
	slices.SortStableFunc(hits, func(a, b space.Hit) int { return cmp.Compare(a.Dist2, b.Dist2) })
	return hits
}

func TestIndexAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var index space.Index
	var search space.Search
	for round := range 400 {
		world, positions, _ := scatter(r, r.IntN(600))
		index.Build(world, positions)
		for range 10 {
			p, self := geom.V(r.NormFloat64()*20, r.NormFloat64()*20), r.IntN(len(positions)+1)-1
			if self != space.Nobody && r.IntN(4) > 0 {
				p = positions[self]
			}
			radius := []float64{0, 1, 2, 7.5, math.Inf(1)}[r.IntN(5)]
			want, guess := ranked(world, positions, p, self, radius), []float64{0, 0.01, 1, 3, 50}[r.IntN(5)]

			if got := search.KNearest(&index, p, self, radius, guess, make([]space.Hit, 7)); !slices.Equal(got, want[:min(7, len(want))]) {
				t.Fatalf("round %d: KNearest with the guess %v = %v, want the first of %v", round, guess, got, want)
			}
			if got, want := len(search.Within(&index, p, radius)), index.Count(p, space.Nobody, radius); got != want {
				t.Fatalf("round %d: Within lists %d, want %d", round, got, want)
			}
			if got := index.Count(p, self, radius); got != len(want) || index.Any(p, self, radius) != (got > 0) {
				t.Fatalf("round %d: Count = %d, want %d", round, got, len(want))
			}
			if got := index.KNearest(p, self, radius, make([]space.Hit, 7)); !slices.Equal(got, want[:min(7, len(want))]) {
				t.Fatalf("round %d: KNearest = %v, want the first of %v", round, got, want)
			}
			var list []int
			for _, hit := range want {
				list = append(list, hit.Index)
			}
			var offered []int
			wanted := 1 + r.IntN(len(list)+1)
			hit, found := search.Nearest(&index, p, self, radius, guess, func(hit space.Hit) bool {
				i := hit.Index
				search.Nearest(&index, positions[i], i, 3, 0, func(space.Hit) bool { return true })
				offered = append(offered, i)
				return len(offered) == wanted
			})
			if !slices.Equal(offered, list[:min(wanted, len(list))]) || found != (wanted <= len(list)) || found && hit != want[wanted-1] {
				t.Fatalf("round %d: Nearest = %v after offering %v, want the first %d of %v", round, hit, offered, wanted, want)
			}
			slices.Sort(list)
			if got := index.Within(p, self, radius, nil); !slices.Equal(got, list) {
				t.Fatalf("round %d: Within = %v, want %v", round, got, list)
			}
		}
	}
}

func around(flock *space.Flock, member int) (found space.Neighbours) {
	flock.Around(member, &found)
	return found
}

func TestFlockAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var flock space.Flock
	for round := range 800 {
		world, positions, velocities := scatter(r, r.IntN(129))
		if world.Edges == space.Wrap {
			positions = positions[:len(positions)/4] // or with their images they could be too many to look at
		}
		radius := min([]float64{0.3, 1.5, 5.5, 40}[r.IntN(4)], world.Horizon()*0.999)
		flock.Build(world, positions, velocities[:len(positions)], radius, radius/2)
		for i, p := range positions {
			self, got := i, around(&flock, i)
			if i%4 == 0 {
				self, p = space.Nobody, p.Add(geom.V(r.NormFloat64(), r.NormFloat64()))
				flock.At(p, i, &got)
			}
			var want space.Neighbours
			shared := false
			for _, hit := range ranked(world, positions, p, self, radius) {
				shared = shared || hit.Dist2 == 0
				want.Add(world.Offset(p, positions[hit.Index]), velocities[hit.Index], radius/2, i)
			}
			near := func(got, want geom.Vec) bool { return got.Dist(want) < 1e-3*(1+want.Len()) }
			if got.Count != want.Count || !near(got.Velocity, want.Velocity) || !near(got.Offset, want.Offset) || !near(got.Away, want.Away) && !shared {
				t.Fatalf("round %d, %v, member %d: got %v, want %v", round, world, i, got, want)
			}
		}
	}
}

func TestSumAllChangesNoResultInAnyCrowd(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	var lazy space.Flock
	eager := space.Flock{Share: func(parts int, do func(int)) {
		var workers sync.WaitGroup
		for part := range parts {
			workers.Go(func() { do(part) })
		}
		workers.Wait()
	}}
	for round := range 150 {
		world, positions, velocities := scatter(r, r.IntN(1+[]int{60, 300, 2500}[round%3]))
		radius := []float64{0, 0.3, 1.5, 3, 50}[r.IntN(5)]
		lazy.Build(world, positions, velocities, radius, radius)
		eager.Build(world, positions, velocities, radius, radius)
		eager.SumAll()
		for i := range positions {
			if got, want := around(&eager, i), around(&lazy, i); got != want {
				t.Fatalf("round %d: %v after SumAll, but %v without", round, got, want)
			}
		}
	}
}

func TestMembersOnOnePointAreSentDifferentWays(t *testing.T) {
	positions := make([]geom.Vec, 1000)
	var flock space.Flock
	flock.Build(space.World{Size: geom.V(10, 10)}, positions, positions, 2, 2)
	ways := map[geom.Vec]bool{}
	for i := range positions {
		got := around(&flock, i)
		if got.Count == 0 || got.Count > 128 || !(got.Away.Len() > 1) || math.IsInf(got.Away.Len(), 0) {
			t.Fatalf("member %d: %v", i, got)
		}
		ways[got.Away] = true
	}
	if len(ways) != len(positions) {
		t.Errorf("%d ways for %d members", len(ways), len(positions))
	}
}

func TestADenseCrowdIsSampledOnEverySide(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	positions := make([]geom.Vec, 5000)
	for i := range positions {
		positions[i] = geom.V(r.Float64()*30, r.Float64()*30)
	}
	var flock space.Flock
	flock.Build(space.World{Size: geom.V(30, 30), Edges: space.Wrap}, positions, positions, 5, 5)
	var bias geom.Vec
	for i := range positions {
		got := around(&flock, i)
		bias = bias.Add(got.Offset.Scale(1 / float64(got.Count*len(positions))))
	}
	if bias.Len() > 0.1 {
		t.Errorf("neighbours lie %v away on average", bias)
	}
}

func TestAPileCostsOneLook(t *testing.T) {
	positions := make([]geom.Vec, 10000)
	var index space.Index
	index.Build(space.World{Size: geom.V(10, 10)}, positions)
	var search space.Search
	looks := 0
	for i, p := range positions {
		search.Nearest(&index, p, i, 1, 0, func(space.Hit) bool { looks++; return true })
	}
	if looks != len(positions) {
		t.Errorf("%d looks for %d questions", looks, len(positions))
	}
}

func TestManyMayAskAtOnce(t *testing.T) {
	world, positions, _ := scatter(rand.New(rand.NewPCG(4, 4)), 2000)
	var index space.Index
	index.Build(world, positions)
	var askers sync.WaitGroup
	for i := range 8 {
		askers.Go(func() {
			if got, want := index.Nearest(positions[i], i), ranked(world, positions, positions[i], i, math.Inf(1))[0]; got != want.Index {
				t.Errorf("Nearest = %d, want %v", got, want)
			}
		})
	}
	askers.Wait()
}

func TestNothingAllocatesOnceWarm(t *testing.T) {
	world, positions, velocities := scatter(rand.New(rand.NewPCG(5, 5)), 500)
	var index space.Index
	var flock space.Flock
	var search space.Search
	list, found := make([]int, 500), space.Neighbours{}
	allocations := alloctest.Count(5, func() {
		var hits [4]space.Hit
		index.Build(world, positions)
		search.Nearest(&index, positions[0], 0, 9, 0, func(hit space.Hit) bool { return hit.Index > len(hits) })
		index.Count(positions[0], 0, 5)
		index.KNearest(positions[0], 0, 5, hits[:])
		index.Within(positions[0], 0, 5, list[:0])
		flock.Build(world, positions, velocities, 5, 5)
		flock.Around(0, &found)
		flock.At(positions[0], 0, &found)
		flock.SumAll()
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestConfine(t *testing.T) {
	for _, c := range []struct {
		edges         space.Edges
		at, want, vel geom.Vec
	}{
		{space.Wall, geom.V(5, 5), geom.V(5, 5), geom.V(-1, 1)},
		{space.Wall, geom.V(-3, 5), geom.V(0.5, 5), geom.V(0, 1)},
		{space.Wall, geom.V(12, 9.9), geom.V(9.5, 9.5), geom.V(-1, 0)},
		{space.Wrap, geom.V(-3, 45), geom.V(7, 5), geom.V(-1, 1)},
		{space.Wrap, geom.V(-1e-20, 10), geom.V(0, 0), geom.V(-1, 1)},
		{space.Open, geom.V(-3, 45), geom.V(-3, 45), geom.V(-1, 1)},
	} {
		pos, vel := space.World{Size: geom.V(10, 10), Edges: c.edges}.Confine(c.at, geom.V(-1, 1), 0.5)
		if pos != c.want || vel != c.vel {
			t.Errorf("%+v: got %v, %v", c, pos, vel)
		}
	}
}
