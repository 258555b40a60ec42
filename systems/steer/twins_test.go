package steer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
)

// On a CPU with no vector code, this compares the plain code with itself.
func TestTheVectorCodeGivesTheBitsOfThePlainCode(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	vector := func(size float64) geom.Vec {
		switch r.IntN(6) {
		case 0:
			return geom.Vec{}
		case 1: // in line with others, and as far away
			return geom.V(float64(r.IntN(5)-2), float64(r.IntN(3)-1))
		}
		return geom.V(size*r.NormFloat64(), size*r.NormFloat64())
	}
	room := make([]Solid, 24)
	for round := range 20_000 {
		b := &Body{Pos: vector(1), Vel: vector(2), Speed: float64(r.IntN(5)), Radius: float64(r.IntN(4)) / 4}
		for i := range room {
			room[i] = Solid{Other{vector(1.5), vector(2), float64(r.IntN(4)) / 4}, vector(2), r.IntN(3) - 1}
		}
		others, horizon := room[:r.IntN(20)], []float64{longHorizon, 0.05}[r.IntN(2)]
		var got courtesy
		got.way, got.speed = split(vector(2))
		want := got
		got.weigh(b, others)
		if want.weighPlain(b, others); fmt.Sprint(got) != fmt.Sprint(want) { // as text, to tell 0 from -0
			t.Fatalf("round %d: the courtesy is %v, want %v", round, got, want)
		}
		if got, want := b.shareLimits(nil, others, horizon), b.shareLimitsPlain(nil, others, horizon); !slices.Equal(got, want) {
			t.Fatalf("round %d: the limits are\n%v, want\n%v", round, got, want)
		}
	}
}
