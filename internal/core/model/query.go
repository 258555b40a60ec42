package model

import "github.com/terrarium/terrarium/systems/expr"

// Query is the plan for searching among a group's members. Following it gives the members that the group's `where` and `by`
// give. It tests fewer candidates, so it may pass over one for which `where` would have been a script error.
type Query struct {
	// Index is the group's place in Scene.Queries.
	Index int
	// Pos is where the group is written or, for a kind or a tag, where a script first names it.
	Pos expr.Pos
	// Reach, if not nil, gives a distance from the asker beyond which there is no member.
	Reach func(*expr.Env) float64
	// Filter and Rest are the conditions that `where` joins with `and`, in the order in which they are tested.
	// Of the asker, those of Filter read only the vars in Keys. So all who agree in those can share what passes them.
	Filter, Rest []*expr.Expr
	Keys         []*expr.Variable
	// FilterBy has, by Kind.Index, the one var that is all that the Filter reads of a candidate, or nil. It may be empty.
	FilterBy []*expr.Variable
	// Inside, if not nil, gives a distance from the asker below which the bounds on distance in Rest hold. Near has the others.
	Inside func(*expr.Env) float64
	Near   []*expr.Expr
	// Sight is whether, after all of those, the asker must see the candidate, as things are now.
	Sight bool
	// SharedRank is whether By, too, reads of the asker only Keys.
	SharedRank bool
	// ByDistance is whether By is the distance from the asker.
	ByDistance bool
	// Stable is whether an NPC's choice lasts from the needs phase to the move phase, as long as its position, its heading
	// and its Inputs do not change.
	Stable bool
	Inputs []*expr.Variable
	// Assumes is for conditions that were translated from functions. Unless it all holds, Where is evaluated as written.
	Assumes []*Assumptions
}

// HasSubsets reports whether askers can share a part of its work.
func (q *Query) HasSubsets() bool { return len(q.Filter) > 0 || q.SharedRank }
