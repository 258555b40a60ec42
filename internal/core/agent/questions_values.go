package agent

import (
	"fmt"
	"maps"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Get implements [ecs.Questions].
func (q Questions) Get(npc ecs.ID, name string) (v expr.Value, err error) {
	if err := q.Roster.CheckAlive(npc); err != nil {
		return v, err
	}
	k := q.KindOf(npc)
	x := k.Fields[name]
	if x == nil {
		return v, fmt.Errorf("%s has no value %q%s", k.Name, name, problem.Suggest(name, slices.Collect(maps.Keys(k.Fields))))
	}
	if q.Row < 0 {
		return v, errUnbound
	}
	if npc != q.ID() {
		q.Previous.Locate(npc, model.AllParts) // which fails unless that has been declared
	}
	return q.Export(x.Value(&q.View(npc, x.Pos).Env)), nil
}

// VariableOf returns a kind's need or var of that name, and fails if it has none.
func VariableOf(k *model.Kind, name string, at expr.Pos) *expr.Variable {
	v, err := findVariable(k, name)
	if err != nil {
		expr.Fail(at, "%v", err)
	}
	return v
}

func findVariable(k *model.Kind, name string) (*expr.Variable, error) {
	if v := k.Variable(name); v != nil {
		return v, nil
	}
	return nil, fmt.Errorf("%s has no need or var %q%s", k.Name, name, problem.Suggest(name, k.VariableNames()))
}
