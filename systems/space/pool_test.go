package space_test

import (
	"math/rand/v2"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
)

// TestAPoolFindsWhatAScanDoes uses up members on a grid, where many are equally near.
func TestAPoolFindsWhatAScanDoes(t *testing.T) {
	var pool space.Pool
	for seed := range uint64(20) {
		dice := rand.New(rand.NewPCG(seed, 0))
		world := space.World{Size: geom.V(30, 20), Edges: space.Edges(seed % 3)}
		point := func() geom.Vec { return geom.V(float64(dice.IntN(30)), float64(dice.IntN(20))) }
		positions, gone := make([]geom.Vec, seed*15), map[int]bool{}
		for i := range positions {
			positions[i] = point()
		}
		pool.Build(world, positions)
		for round := range 2*len(positions) + 1 {
			at, want := point(), space.Nobody
			judge := func(i int) space.Verdict {
				if gone[i] {
					return space.Gone
				}
				return [...]space.Verdict{space.Skip, space.Accept, space.Accept}[(i+round)%3]
			}
			for i, p := range positions {
				if judge(i) == space.Accept && (want < 0 || world.Offset(at, p).Len2() < world.Offset(at, positions[want]).Len2()) {
					want = i
				}
			}
			if got := pool.Nearest(at, judge); got != want {
				t.Fatalf("seed %d, round %d: got %d, want %d", seed, round, got, want)
			}
			gone[want] = true
		}
	}
}

func TestAPoolIsToldOnceThatAMemberIsGone(t *testing.T) {
	positions, taken, asked := make([]geom.Vec, 1000), map[int]bool{}, 0
	for i := range positions {
		positions[i] = geom.V(float64(i%40), float64(i/40))
	}
	var pool space.Pool
	pool.Build(space.World{Size: geom.V(50, 50)}, positions)
	for range positions {
		taken[pool.Nearest(geom.Vec{}, func(i int) space.Verdict {
			if taken[i] {
				asked++
				return space.Gone
			}
			return space.Accept
		})] = true
	}
	if len(taken) != len(positions) || asked > len(positions) {
		t.Errorf("%d were taken, with %d questions about those that were gone", len(taken), asked)
	}
}
