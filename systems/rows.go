package systems

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/prefetch"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file helps systems that go through a set of rows. Where NPCs that move and NPCs that rest are mixed, a branch between
// them costs more than moving does, so a system first picks its rows without one.

// tryRows has do go through some rows in order, which are counted from first. After a script error it goes on with the next.
func tryRows(a *agent.Context, first int, rows expr.Rows, do func(rows expr.Rows)) {
	for rows != 0 && !a.Try(func() { do(rows) }) {
		for rows = rows.Rest(); rows != 0 && first+rows.First() <= a.Row; {
			rows = rows.Rest()
		}
	}
}

// sortByGoal returns those of a batch of rows who go to an NPC, and those who go to anything else.
func sortByGoal(requests []ecs.PathRequest) (chasing, going expr.Rows) {
	for i := range requests {
		goal := requests[i].Goal.Type
		chasing, going = chasing*2+expr.RowIf(goal == expr.NPC, 0), going*2+expr.RowIf(goal != expr.Nil, 0)
	}
	return chasing.Reversed(len(requests)), (going &^ chasing).Reversed(len(requests))
}

// prefetchGoals starts to load the paths of some rows, and the NPCs that they go to. Those lie anywhere in memory.
func prefetchGoals(a *agent.Context, first int, rows expr.Rows) {
	for ; rows != 0; rows = rows.Rest() {
		request := &a.Table.Path[first+rows.First()]
		if request.Goal.Type == expr.NPC {
			a.Previous.Prefetch(ecs.IDOf(request.Goal.Value()))
		}
		if request.Goal.Type != expr.Nil && request.Way != nil {
			prefetch.Of(request.Way)
		}
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// anyOf is 0 only for the zero vector.
func anyOf(v geom.Vec) uint64 { return (math.Float64bits(v.X) | math.Float64bits(v.Y)) << 1 }
