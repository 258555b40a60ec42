package compile

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file works out each group's [model.Query], once all scripts have been compiled.

// planner plans the query of one group.
type planner struct {
	*kindCompiler
	group *model.Group
}

// planLater has a group planned when all that its conditions may read is known.
func (k *kindCompiler) planLater(g *model.Group) {
	k.whenCompiled(planner{k, g}.plan)
}

// conditions returns what a `where` joins with `and`.
func (c *compiler) conditions(where *expr.Expr) (list []*expr.Expr) {
	if parts, joined := c.joins[where]; joined {
		for _, part := range parts {
			list = append(list, c.conditions(part)...)
		}
		return list
	}
	if where == nil {
		return nil
	}
	return where.Parts()
}

// plan moves a condition ahead of others only if it cannot fail, and none past one that has effects.
func (p planner) plan() {
	q, by := &p.group.Query, p.group.By
	q.Filter, q.Assumes = nil, p.assumedBy(p.group.Where, by)
	if t := p.translations[by]; t != nil {
		by = t.Expr
	}
	var early, late []*expr.Expr
	conditions := p.conditions(p.group.Where)
	p.planReach(conditions)
	for len(conditions) > 0 && p.dependenceOf(conditions[0]).isPure() {
		x := conditions[0]
		d, safe := p.dependenceOf(x), p.certaintyOf(x) > mayFail
		conditions = conditions[1:]
		switch {
		case d.isShared() && (safe || len(early)+len(late) == 0):
			q.Filter = append(q.Filter, x)
		case safe && !p.isCall(x, "sees"):
			early = append(early, x)
		default:
			late = append(late, x)
		}
	}
	q.Rest, q.Keys = slices.Concat(early, late, conditions), p.dependenceOf(q.Filter...).inputs
	if rank := p.dependenceOf(append(slices.Clip(q.Filter), by)...); by != nil && len(q.Rest) == 0 && rank.isShared() {
		q.SharedRank, q.Keys = true, rank.inputs
	}
	if last := len(q.Rest) - 1; last >= 0 && p.isCall(q.Rest[last], "sees") && !p.kind.Lags() {
		q.Rest, q.Sight = q.Rest[:last], true
	}
	p.planInside()
	p.planFilterBy()
	q.ByDistance = by != nil && p.isCall(by, "distance")
	whole := p.dependenceOf(p.group.Where, by)
	q.Stable, q.Inputs = !whole.volatile && whole.isPure() && len(p.group.Around) == 0, whole.inputs
}

// planReach bounds the search by the conditions before the first that leaves a trace. For an NPC with no message, `heard` leaves none.
func (p planner) planReach(conditions []*expr.Expr) {
	var always, unheard reach
	hears := false
	for _, x := range conditions {
		d := p.dependenceOf(x)
		if d.effects {
			break
		}
		if hears = hears || d.hears; hears {
			unheard = unheard.and(p.reachOf(x))
		} else {
			always = always.and(p.reachOf(x))
		}
	}
	q := &p.group.Query
	q.Reach = always.radius()
	if radius := unheard.radius(); radius != nil {
		q.Reach = lower(q.Reach, func(e *expr.Env) float64 {
			if agent.Of(e).Ask.Arrived("") != nil {
				return math.Inf(1)
			}
			return radius(e)
		})
	}
}

// planInside takes the plain bounds on distance out of Rest, for candidates that the index has found to be well within them.
func (p planner) planInside() {
	q := &p.group.Query
	q.Inside, q.Near = nil, nil
	for _, x := range q.Rest {
		distance, limit := orderIn(x)
		if distance == nil || !p.isCall(distance, "distance") || limit.Locals != 0 || p.certaintyOf(limit) == mayFail {
			q.Near = append(q.Near, x)
			continue
		}
		q.Inside = lower(q.Inside, func(e *expr.Env) float64 {
			if v := limit.Value(e); v.Type() == expr.Number {
				return v.Number()
			}
			return -1
		})
	}
}

// planFilterBy finds the var of the candidate that alone decides the Filter, if there is one.
func (p planner) planFilterBy() {
	q := &p.group.Query
	q.FilterBy = make([]*expr.Variable, len(p.kinds))
	if d := p.dependenceOf(q.Filter...); !d.candidate && len(d.fields) == 1 {
		for i, k := range p.kinds {
			if own := k.own[d.fields[0]]; own != nil && own.variable != nil && !own.variable.IsNeed {
				q.FilterBy[i] = own.variable
			}
		}
	}
}

// certainty is what is known at load of an expression's value. Each implies those before it, but for the first.
type certainty int

const (
	mayFail certainty = iota
	neverFails
	numberOrNil
	alwaysNumber
)

func (p planner) certaintyOf(x *expr.Expr) certainty {
	s, v := x.Syntax(), p.variableIn(x)
	_, constant := x.Constant()
	switch {
	case x.Shared(), v != nil && v.IsNeed, p.isCall(x, "distance"):
		return alwaysNumber
	case constant, v != nil, isLocal(x), p.isCall(x, "sees"), p.isCall(x, "at"):
		return neverFails
	case s == nil:
		if parts, known := p.madeOf[x]; known && len(parts) == 0 {
			return neverFails
		}
		return mayFail
	case s.Op == op.Name:
		if own := p.own[s.Name]; own != nil && own.what == "computed" {
			return p.certaintyOf(own.meaning)
		}
		return mayFail
	case s.Op == op.Index:
		if name, constant := x.Operands()[1].Constant(); constant && isLocal(x.Operands()[0]) {
			return p.certaintyOfField(name.Text())
		}
		return mayFail
	}
	least := alwaysNumber
	for _, operand := range x.Operands() {
		least = min(least, p.certaintyOf(operand))
	}
	switch s.Op {
	case op.And, op.Or, op.Not, op.Equal, op.Unequal:
		return min(least, neverFails)
	case op.Less, op.LessOrEqual, op.Greater, op.GreaterOrEqual:
		if least >= numberOrNil {
			return neverFails
		}
	case op.Call:
		if least == alwaysNumber && x.Type == expr.Number && slices.Contains(worldFunctions, s.Name) && !p.isAdded(s.Name) {
			return alwaysNumber
		}
	case op.Concat, op.Length, op.Construct:
	default: // arithmetic
		if least == alwaysNumber {
			return alwaysNumber
		}
	}
	return mayFail
}

// certaintyOfField is certaintyOf for a field of the candidate.
func (p planner) certaintyOfField(name string) certainty {
	least := alwaysNumber
	if p.group.HasPlaces() || len(p.group.Around) > 0 {
		least = neverFails
	}
	for _, k := range p.group.Kinds {
		switch v := k.Variable(name); {
		case v != nil && v.IsNeed, (name == "x" || name == "y" || name == "id") && p.kinds[k.Index].hasBuiltin(name):
		case v != nil:
			least = min(least, neverFails)
		case k.Fields[name] == nil:
			least = min(least, numberOrNil)
		default:
			return mayFail
		}
	}
	return least
}

// Sift implements [decide.Compiler]. The members that pass are a group of their own, and are searched for as any group's are.
func (s *scope) Sift(among expr.Value, local int, conditions []*expr.Expr, at expr.Pos) func(*expr.Env, []expr.Value) []expr.Value {
	if among.Type() != expr.Group { // which has been reported
		return nil
	}
	whole := s.model.Groups[among.Index()]
	g := &model.Group{Name: whole.Name, Kinds: whole.Kinds, Places: whole.Places, PlaceKinds: whole.PlaceKinds, Around: whole.Around, Local: local}
	g.Where = s.joined(slices.DeleteFunc(append([]*expr.Expr{whole.Where}, conditions...), func(x *expr.Expr) bool { return x == nil }))
	s.addQuery(g).Pos = cmp.Or(at, whole.Query.Pos)
	s.of.planLater(g)
	return func(e *expr.Env, into []expr.Value) []expr.Value { return agent.Of(e).Ask.MembersOf(into, g) }
}

// joined returns a condition that all of some hold, or nil if there are none.
func (c *compiler) joined(conditions []*expr.Expr) *expr.Expr {
	if len(conditions) == 0 {
		return nil
	}
	x := expr.Condition(func(e *expr.Env) bool { return expr.AllHold(e, conditions) }).Called("", conditions[len(conditions)-1].Pos)
	c.madeOf[x], c.joins[x] = conditions, conditions
	return x
}

func (c *compiler) addQuery(g *model.Group) *model.Query {
	g.Query = model.Query{Index: len(c.model.Queries), Stable: true, Filter: c.conditions(g.Where)} // which is right for a kind or a tag
	c.model.Queries = append(c.model.Queries, g)
	return &g.Query
}
