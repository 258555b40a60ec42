package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
)

// maxQuestions is how many groups are listed.
const maxQuestions = 10

// QuestionCost is what the searches among one kind, group or name of a rule's `each` take.
type QuestionCost struct {
	terrarium.Pos
	Name            string  `json:"name"`
	SearchesPerTick float64 `json:"searches_per_tick"`
	TestedPerSearch float64 `json:"candidates_per_search"`
	// Unbounded is set for a `where` or `by` that may have to be worked out for every candidate, however far away.
	Unbounded bool `json:"unbounded"`
}

// costliestQuestions lists the groups whose searches have tested the most candidates in so many ticks.
func costliestQuestions(w *core.World, ticks int) []QuestionCost {
	costs := []QuestionCost{}
	for _, g := range w.Scene.Queries {
		if work, q := w.Work(g), &g.Query; work.Tested > 0 {
			unbounded := q.Reach == nil && (len(g.Kinds) > 0 || g.HasPlaces()) && (len(q.Rest) > 0 || g.By != nil && !q.ByDistance && !q.SharedRank)
			costs = append(costs, QuestionCost{q.Pos, g.Name, per(work.Asked, ticks), per(work.Tested, int(work.Asked)), unbounded})
		}
	}
	slices.SortStableFunc(costs, func(a, b QuestionCost) int {
		return cmp.Compare(b.SearchesPerTick*b.TestedPerSearch, a.SearchesPerTick*a.TestedPerSearch)
	})
	return costs[:min(len(costs), maxQuestions)]
}

func writeQuestions(t Table, costs []QuestionCost) {
	if len(costs) > 0 {
		t.Row()
		t.Row("QUESTION", "SEARCHES PER TICK", "CANDIDATES PER SEARCH")
	}
	for _, c := range costs {
		name, candidates := c.Name, fmt.Sprintf("%.1f", c.TestedPerSearch)
		if c.File != "" {
			name += " at " + c.String()
		}
		if c.Unbounded {
			candidates += ", with no bound on distance"
		}
		t.Row(name, fmt.Sprintf("%.2f", c.SearchesPerTick), candidates)
	}
}
