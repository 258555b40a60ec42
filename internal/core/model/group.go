package model

import "github.com/terrarium/terrarium/systems/expr"

// Group is a set to choose a target from: a kind of NPC, a kind of place, or one of a script's groups.
type Group struct {
	Name   string
	Kinds  []*Kind
	Places []int
	// Where filters the members and By ranks them, if not nil. Both find the member in the first of Env.Locals,
	// and belong to the script that declared the group.
	Where, By *expr.Expr
}
