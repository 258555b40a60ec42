package model

import "github.com/terrarium/terrarium/systems/expr"

// Assumptions are what an expression that was translated from a Lua function takes for granted. Where they do not
// hold, the function has to be called: it compares tables by identity, and words its own errors.
type Assumptions struct {
	// Own is about the NPC's vars.
	Own VarTypes
	// Candidates, for a group's function that uses the candidate, is about its vars, by Kind.Index. It must also be alive.
	Candidates []VarTypes
}

// VarTypes has the indices of vars that hold no table, and of those that hold a number.
type VarTypes struct{ NoTables, Numbers []int }

// Hold reports whether an NPC's vars are so.
func (t *VarTypes) Hold(vars []expr.Value) bool {
	for _, i := range t.NoTables {
		if vars[i].Type() == expr.Table {
			return false
		}
	}
	for _, i := range t.Numbers {
		if vars[i].Type() != expr.Number {
			return false
		}
	}
	return true
}
