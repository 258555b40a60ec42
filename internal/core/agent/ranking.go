package agent

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Ranking explains an NPC's choice within a group.
type Ranking struct {
	Group *model.Group
	// Members are in the order in which [Questions.Pick] prefers them.
	Members []Candidate
	// ShutOut has those that are listed in the group and fail its `where`, nearest first.
	ShutOut []Candidate
	// Reason is the part of `where` that the first of ShutOut fails, with its values.
	Reason string
}

// Candidate is a place, an NPC or a point in a [Ranking]. Rank is its `by`, or its distance if the group has none.
type Candidate struct {
	Target         expr.Value
	Rank, Distance float64
}

// Rank tries every candidate of a group, and changes nothing. One for which the script fails is shut out.
func (q Questions) Rank(g *model.Group) Ranking {
	r := Ranking{Group: g}
	var targets []expr.Value
	s := search{q: q, g: g, reach: math.Inf(1)} // which follows no plan
	for i := range s.sources() {
		c := s.source(i)
		s.eachWithin(c, func(row int) {
			if id := ecs.IDOf(c.member(row)); id != q.ID() && q.Carrier(id) == 0 {
				targets = append(targets, c.member(row))
			}
		})
	}
	q.Quietly(func() { q.eachPoint(g, func(p geom.Vec) { targets = append(targets, expr.PointOf(p)) }) })
	for _, target := range targets {
		distance := q.World.Space.Dist(q.Position(), q.Locate(target))
		c, list := Candidate{target, distance, distance}, &r.ShutOut
		q.Quietly(func() {
			if !q.belongs(target, g) {
				return
			}
			if g.By != nil {
				c.Rank = q.about(g, target, g.By).Number()
			}
			list = &r.Members
		})
		*list = append(*list, c)
	}
	for _, list := range [][]Candidate{r.Members, r.ShutOut} {
		slices.SortStableFunc(list, func(a, b Candidate) int {
			return cmp.Or(cmp.Compare(a.Rank, b.Rank), q.compareTied(a.Target, b.Target, q.Position()))
		})
	}
	if len(r.ShutOut) > 0 {
		r.Reason = "with a script error, in where or by"
		q.Quietly(func() {
			if nearest := r.ShutOut[0].Target; !q.belongs(nearest, g) {
				q.Locals[0] = nearest
				r.Reason = g.Where.Explain(&q.Env)
			}
		})
	}
	return r
}

// By returns what the members are ranked by, as the script has it.
func (r Ranking) By() string {
	if r.Group.By == nil {
		return "distance"
	}
	return r.Group.By.String()
}
