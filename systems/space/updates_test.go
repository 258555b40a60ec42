package space_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
)

func TestAnUpdatedIndexAnswersAsBruteForceDoes(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 5))
		world := space.World{Size: geom.V(20, 20), Edges: []space.Edges{space.Wall, space.Wrap}[seed%2]}
		point := func() geom.Vec { return geom.V(float64(r.IntN(20)), float64(r.IntN(20))) } // so that there are piles and ties
		positions, removed := make([]geom.Vec, r.IntN(400)), map[int]bool{}
		for i := range positions {
			positions[i] = point()
		}
		var index space.Index
		index.Build(world, positions)
		for range 300 {
			switch i := r.IntN(len(positions) + 1); {
			case i == len(positions) || removed[i] || r.IntN(4) == 0:
				positions = append(positions, point())
				index.Update(positions, len(positions)-1)
			case r.IntN(3) == 0:
				removed[i] = true
				index.Remove(i)
			default:
				positions[i] = point()
				index.Update(positions, i)
			}
			if r.IntN(3) == 0 {
				continue
			}
			p, radius, nearest := point(), float64(r.IntN(15)), space.Nobody
			var within []int
			for i, at := range positions {
				if d := world.Offset(p, at).Len2(); !removed[i] && d <= radius*radius {
					if within = append(within, i); nearest == space.Nobody || d < world.Offset(p, positions[nearest]).Len2() {
						nearest = i
					}
				}
			}
			hit, _ := new(space.Search).Nearest(&index, p, space.Nobody, radius, 0, func(space.Hit) bool { return true })
			if !slices.Equal(index.Within(p, space.Nobody, radius, nil), within) || index.Count(p, space.Nobody, radius) != len(within) ||
				nearest != space.Nobody && (index.Nearest(p, space.Nobody) != nearest || hit.Index != nearest) {
				t.Fatalf("seed %d: within %v of %v the index differs from %v, nearest %d", seed, radius, p, within, nearest)
			}
		}
	}
}
