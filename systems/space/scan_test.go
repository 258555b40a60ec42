package space

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
)

func TestVectorCodeGivesTheSameBitsAsPlainGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	const n = 60
	birds := make([]bird, n)
	for i := range birds {
		pos := geom.V(r.Float64()*10, 1e6+r.Float64()*10)
		if i%3 == 0 { // on shared points
			pos = geom.V(float64(r.IntN(2)*5), 1e6+float64(r.IntN(2)*5))
		}
		birds[i].set(pos, geom.V(r.NormFloat64(), r.NormFloat64()))
	}
	for range 5000 {
		s := scan{first: r.Int32N(n - lanes), used: r.Int64N(10)}
		flock := Flock{radius: float64(r.IntN(9))}
		flock.personal = flock.radius * float64(r.IntN(3)) / 2
		s.aim(flock.radius, flock.personal)
		askers := birds[s.first+r.Int32N(2):][:lanes]
		for i := range s.runs {
			from := r.Int32N(n)
			s.runs[i] = run{from, from + r.Int32N(n-from+1)}
		}
		plain := s
		s.sum(askers, birds)
		plain.sumPlain(askers, birds)
		if fmt.Sprint(s.found) != fmt.Sprint(plain.found) { // unlike ==, this tells 0 from -0
			t.Fatalf("got  %+v\nwant %+v", s.found, plain.found)
		}
	}
}
