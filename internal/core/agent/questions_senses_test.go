package agent

import (
	"math/rand/v2"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
)

func TestACoverHasAllThatItsConeHolds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		facing, half := 360*r.Float64(), []float64{0, 45, 90, 180 * r.Float64(), 90 * r.Float64()}[r.IntN(5)]
		cone, reach := Cone{geom.Direction(facing), geom.Direction(half).X}, []float64{0, 1e-7, 10, 1e9}[r.IntN(4)]
		// The rim and the sides are where it would fall short.
		aside, distance := half*[]float64{-1, 1, 1.0001, r.Float64()}[r.IntN(4)], reach*[]float64{0, 1, r.Float64()}[r.IntN(3)]
		if r.IntN(9) == 0 { // so near that it counts in any direction
			aside, distance = 360*r.Float64(), min(reach, 1e-10)
		}
		offset, cover := geom.Direction(facing+aside).Scale(distance), cone.Cover(reach)
		if cone.Holds(offset, offset.Len()) && offset.Len() <= reach && offset.Dist(cover.Center) > cover.Radius {
			t.Fatalf("%v does not have %v, which %+v holds within %v", cover, offset, cone, reach)
		}
	}
}
