package agent

import (
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Start gives a new NPC its needs and vars: from given, a table by name that may be nil, else from its origin,
// else from its script. Constants come first, then added components, and then the rest in the origin's order, so that they may read
// each other. With constantsOnly it stops after the constants.
func Start(a *Context, given expr.Value, at expr.Pos, constantsOnly bool) {
	origin := a.Roster.Origin(a.ID())
	wasReadOnly := a.ReadOnly
	a.ReadOnly = true
	for _, constants := range [...]bool{true, false} {
		for _, v := range origin.Order {
			startVariable(a, v, origin, given, at, constants)
		}
		if constantsOnly || !constants {
			break
		}
		for _, attached := range origin.Attached {
			attached.Start(&a.Context)
		}
		for _, v := range a.Kind.Components {
			if fields := given.Field(v.Name); fields.Type() != expr.Nil {
				v.Set(&a.Env, fields, at)
			}
		}
	}
	a.ReadOnly = wasReadOnly
}

func startVariable(a *Context, v *expr.Variable, origin *model.Origin, given expr.Value, at expr.Pos, constants bool) {
	x := v.Start
	if own, ok := origin.Start[v]; ok {
		x = own
	}
	value, known := x.Constant()
	for _, entry := range given.Entries() {
		if entry.Key.Text() == v.Name {
			value, known = entry.Value, true
		}
	}
	switch {
	case !constants && !known:
		v.Set(&a.Env, x.Value(&a.Env), x.Pos)
	case !constants:
		v.Set(&a.Env, value, at) // only now can its bounds be worked out
	case v.IsNeed:
		a.Needs[v.Index] = value.Number()
	default:
		v.Set(&a.Env, value, at)
	}
}
