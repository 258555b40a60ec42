package compile

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// compileGroup fills in a group that has been declared.
func (k *kindCompiler) compileGroup(name *ownName) {
	g, t := k.model.Groups[name.group.Index()], groupForm.Plain(name.Value, &k.problems)
	if len(t.Items) == 0 && name.Made("") {
		k.problems.Errorf(name.Pos, `the group %s needs kinds to choose among, as %s = { "wolf", where = ... }`, g.Name, g.Name)
	}
	var parts []*model.Group
	for _, item := range t.Items {
		among := k.model.Names[item.Text]
		if own := k.own[item.Text]; own != nil && own != name && own.group.Truthy() {
			among = k.meaningOf(own).Group
		}
		switch {
		case item.Made(aroundForm.Name):
			parts = append(parts, &model.Group{Around: k.compileAround(item.Table)})
		case strings.HasPrefix(item.Text, aroundForm.Name+"("):
			k.problems.Errorf(item.Pos, aroundUsage)
		case among.Type() == expr.Group:
			parts = append(parts, k.model.Groups[among.Index()])
		case among.Type() == expr.Place:
			parts = append(parts, &model.Group{Places: []int{among.Index()}})
		case k.own[item.Text] != nil && k.own[item.Text] != name && k.own[item.Text].group.Truthy(): // a circle, which has been reported
		case !k.Expects(item.Text, item.Pos):
			k.problems.Errorf(item.Pos, "there is no kind, group or place %s%s", item, problem.Suggest(item.Text, k.model.TargetNames()))
		}
	}
	for _, part := range parts {
		g.Kinds, g.Places = append(g.Kinds, part.Kinds...), append(g.Places, part.Places...)
		g.Around, g.PlaceKinds = append(g.Around, part.Around...), append(g.PlaceKinds, part.PlaceKinds...)
	}
	slices.SortFunc(g.Kinds, func(a, b *model.Kind) int { return a.Index - b.Index })
	slices.Sort(g.Places)
	g.Kinds, g.Places = slices.Compact(g.Kinds), slices.Compact(g.Places)

	c := decide.Context{Locals: []decide.Local{{Name: "it", Among: name.group}}, Argument: expr.Local(0, name.group)}
	if where := t.Get("where"); where.Given() {
		g.Where = k.reading.Expr(where, expr.Bool, c)
	}
	if by := t.Get("by"); by.Given() {
		g.By = k.reading.Expr(by, expr.Number, c)
	}
	if slices.ContainsFunc(parts, func(part *model.Group) bool { return part.Where != nil }) {
		own := g.Where
		g.Where = inAnyOf(parts, own).Called(g.Name, name.Pos)
		for _, part := range parts {
			k.madeOf[g.Where] = append(k.madeOf[g.Where], part.Where)
		}
		if k.madeOf[g.Where] = append(k.madeOf[g.Where], own); len(parts) == 1 {
			k.joins[g.Where] = k.madeOf[g.Where]
		}
	}
	g.Query.Pos = name.Pos
	k.planLater(g)
}

const aroundUsage = `around goes in a group's list, with a target and a radius, and not in quotes: groups = { spot = { around("self", 8) } }`

// compileAround returns a list of one, or nothing if the call is wrong.
func (k *kindCompiler) compileAround(t *spec.Table) []*model.Around {
	aroundForm.Check(t, &k.problems)
	center, radius := t.Item(0), t.Item(1)
	if !radius.Given() {
		k.problems.Errorf(t.Pos, `around needs a target and a radius, as around("self", 8)`)
		return nil
	} else if !center.Given() {
		k.problems.Errorf(t.Pos, `the target of around is nil; put its name in quotes, as around("self", 8)`)
		return nil
	}
	if radius.Type == spec.Number && radius.Number < 0 {
		k.problems.Errorf(t.Pos, "the radius of around must be 0 or more, not %s", radius)
	} else if radius.Type == spec.Number {
		k.problems.Add(t.Pos, k.model.AroundError(radius.Number))
	}
	return []*model.Around{{
		Center: k.reading.Expr(center, expr.Target, decide.Context{}), Radius: k.reading.Expr(radius, expr.Number, decide.Context{}), Pos: t.Pos,
	}}
}

// inAnyOf returns the `where` of a group that is made of other groups: `it` belongs to one of them, and passes
// the group's own, which may be nil.
func inAnyOf(parts []*model.Group, where *expr.Expr) *expr.Expr {
	lists := func(e *expr.Env, part *model.Group) bool {
		it := e.Locals[0]
		return it.Type() == expr.Place && agent.Of(e).Scene.Lists(part, it.Index(), agent.Of(e).World.Places[it.Index()]) ||
			it.Type() == expr.Point && agent.Of(e).Ask.ListsPoint(part, it.Point()) ||
			it.Type() == expr.NPC && slices.Contains(part.Kinds, agent.Of(e).KindOf(ecs.IDOf(it)))
	}
	inAny := func(e *expr.Env) bool {
		return slices.ContainsFunc(parts, func(part *model.Group) bool { return lists(e, part) && (part.Where == nil || part.Where.Holds(e)) })
	}
	x := expr.Condition(func(e *expr.Env) bool { return inAny(e) && (where == nil || where.Holds(e)) })
	x.Detail = func(e *expr.Env) string {
		if inAny(e) && where != nil {
			return where.Explain(e)
		}
		var reasons []string
		for _, part := range parts {
			if part.Where != nil && lists(e, part) {
				reasons = append(reasons, part.Name+": "+part.Where.Explain(e))
			}
		}
		return strings.Join(reasons, "; ")
	}
	return x
}
