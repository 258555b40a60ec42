package crowd

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
)

// nearestByHand is [Crowd.nearest] by brute force.
func nearestByHand(c *Crowd, self int32, distance float64, few int) (found []int) {
	away := func(i int32) float64 { return c.Space.Offset(c.positions[self], c.positions[i]).Len2() }
	for s := range c.sizes {
		members := slices.Clone(c.sizes[s].members)
		slices.SortStableFunc(members, func(a, b int32) int { return cmp.Compare(away(a), away(b)) })
		for _, i := range members[:min(few, len(members))] {
			if reach := distance + c.widest; i != self && away(i) <= reach*reach {
				found = append(found, int(i))
			}
		}
	}
	return found
}

func TestListsOfNeighboursAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 1))
		side, ids := 5+40*r.Float64(), make([]int32, 20+r.IntN(100))
		c := Crowd{Space: space.World{Size: geom.V(side, side), Edges: []space.Edges{space.Wall, space.Wrap}[seed%2]}, Rate: 60}
		bodies := make([]Body, len(ids))
		for i := range ids {
			b := &bodies[i]
			ids[i], b.ID, b.State = int32(i+1), int32(i+1), &State{}
			b.Pos, b.Radius, b.Speed, b.Tick = geom.V(r.Float64(), r.Float64()).Scale(side), []float64{0.4, 0.4, 0.9}[r.IntN(3)], 3, 1/c.Rate
			b.Want = geom.Direction(360 * r.Float64()).Scale(float64(3 * r.IntN(2)))
		}
		var near nearby
		for tick := range int32(30) {
			c.Begin(tick, ids)
			for i := range bodies {
				b := &bodies[i]
				b.Pos, _ = c.Space.Confine(b.Pos.Add(b.Want.Scale(b.Tick)), geom.Vec{}, 0)
				c.Bodies[i] = *b
				c.Note(int32(i))
			}
			c.Update(0)
			for i := range int32(len(bodies)) {
				distance, few := 6*r.Float64(), []int{fewNearest, fewNearest, maxNearest}[r.IntN(3)]
				if got, want := c.nearest(&c.Bodies[i], distance, few), nearestByHand(&c, i, distance, few); !slices.Equal(got, want) {
					t.Fatalf("seed %d, tick %d: the %d nearest to %d within %v are %v, want %v", seed, tick, few, i, distance, got, want)
				}
				c.findNearby(i, &c.search, &near) // which shares the lists
			}
		}
	}
}
