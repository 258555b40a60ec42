package builtin

import (
	"maps"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

var chance = []ecs.Function{
	{
		Name: "often", Doc: "True so many times a second, on average.", Args: []ecs.Arg{number("times")}, Result: expr.Bool,
		Call: func(c ecs.Call) expr.Value {
			return expr.BoolOf(c.Roll().Float() < float64(c.Args[0].Number()*float64(1+c.Skipped))/c.Rate)
		},
	},
	{
		Name: "random", Doc: "A number from low up to high, any as likely as another.",
		Args: []ecs.Arg{number("low"), number("high")}, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value {
			return expr.NumberOf(c.Roll().Between(c.Args[0].Number(), c.Args[1].Number()))
		},
	},
	{
		Name: "somewhere", Doc: "A random open point, in a place or anywhere; false if there is none.",
		Args: []ecs.Arg{optional(target("place"))}, Result: expr.Target, Call: somewhere,
	},
}

func somewhere(c ecs.Call) expr.Value {
	var area geom.Shape
	if len(c.Args) > 0 {
		switch place := chosen(c, 0); {
		case !place.Truthy():
			return expr.False
		case place.Type() != expr.Place:
			c.Fail("somewhere needs a place, not %s", expr.Describe(&c.Env, place))
		default:
			area = c.World.Places[place.Index()].Area()
		}
	}
	if p, ok := c.Ground().RandomPoint(c.Roll(), area, c.RadiusOf(c.ID().Value())); ok {
		return expr.PointOf(p)
	}
	return expr.False
}

func ofNumber(name, doc string, f func(float64) float64) ecs.Function {
	return ecs.Function{
		Name: name, Doc: doc, Args: []ecs.Arg{number("n")}, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value { return expr.NumberOf(f(c.Args[0].Number())) },
	}
}

// extreme keeps the first number unless a later one beats it, which is also what Lua does with NaN.
func extreme(name, doc string, beats func(a, b float64) bool) ecs.Function {
	return ecs.Function{
		Name: name, Doc: doc, Args: []ecs.Arg{{Name: "n", Type: expr.Number, Many: true}}, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value {
			result := c.Args[0]
			for _, n := range c.Args[1:] {
				if beats(n.Number(), result.Number()) {
					result = n
				}
			}
			return result
		},
	}
}

var arithmetic = []ecs.Function{
	extreme("min", "The least of some numbers.", func(a, b float64) bool { return a < b }),
	extreme("max", "The greatest of some numbers.", func(a, b float64) bool { return a > b }),
	ofNumber("abs", "A number without its sign.", math.Abs),
	ofNumber("sqrt", "The square root.", math.Sqrt),
	ofNumber("floor", "A number rounded down.", math.Floor),
	ofNumber("ceil", "A number rounded up.", math.Ceil),
	{
		Name: "clamp", Doc: "A number kept from low to high.", Args: []ecs.Arg{number("n"), number("low"), number("high")}, Result: expr.Number,
		Call: func(c ecs.Call) expr.Value {
			return expr.NumberOf(expr.Clamp(c.Args[0].Number(), c.Args[1].Number(), c.Args[2].Number()))
		},
	},
	{
		Name: "point", Doc: "A point, as a target.", Args: []ecs.Arg{number("x"), number("y")}, Result: expr.Point,
		Call: func(c ecs.Call) expr.Value {
			p := geom.V(c.Args[0].Number(), c.Args[1].Number())
			if !(math.Abs(p.X) <= ecs.Largest && math.Abs(p.Y) <= ecs.Largest) {
				c.Fail("%s is no point; x and y must be numbers of at most %g", expr.Show(nil, expr.PointOf(p)), ecs.Largest)
			}
			return expr.PointOf(p)
		},
	},
}

var valueName = ecs.Arg{Name: "value", Type: expr.Text, Names: ecs.NamesValue}

var statistics = []ecs.Function{
	{
		Name: "sum", Doc: "The sum of a value over a kind. True counts as 1.", Args: []ecs.Arg{kind, valueName},
		Result: expr.Number, Call: func(c ecs.Call) expr.Value { return expr.NumberOf(sum(c)) },
	},
	{
		Name: "mean", Doc: "The mean of a value over a kind; 0 if it has no members.", Args: []ecs.Arg{kind, valueName},
		Result: expr.Number,
		Call: func(c ecs.Call) expr.Value {
			return expr.NumberOf(sum(c) / float64(max(ask(c.Agent).Count(groupOf(c)), 1)))
		},
	},
	{
		Name: "count_in", Doc: "How many of a kind are in a state or action.", Result: expr.Number,
		Args: []ecs.Arg{kind, {Name: "state", Type: expr.Text, Names: ecs.NamesState}},
		Call: func(c ecs.Call) expr.Value {
			state := c.Args[1].Text()
			return expr.NumberOf(ask(c.Agent).Sum(groupOf(c), "count_in", state, c.Site.Pos, func(member *agent.Context) float64 {
				return expr.BoolOf(member.Program.InState(member.Slots, state)).Number()
			}))
		},
	},
}

// sumOfPoints adds up a field, such as a ground value, over those of a group's members that are points.
func sumOfPoints(c ecs.Call, name string) (total float64) {
	ask(c.Agent).EachMemberPoint(groupOf(c), func(point expr.Value) {
		v := ask(c.Agent).Field(point, name)
		if v.Type() > expr.Number {
			c.Fail("%s of a point is %s, which cannot be added up", name, expr.Describe(&c.Env, v))
		}
		total += v.Number()
	})
	return total
}

func sum(c ecs.Call) float64 {
	name := c.Args[1].Text()
	return sumOfPoints(c, name) + ask(c.Agent).Sum(groupOf(c), "sum", name, c.Site.Pos, func(member *agent.Context) float64 {
		x := member.Kind.Fields[name]
		if member.Kind.IsHolder() && member.Kind.Variable(name) == nil { // a place that has other values
			return 0
		}
		if x == nil {
			c.Fail("%s has no value %q%s", member.Kind.Name, name, problem.Suggest(name, slices.Collect(maps.Keys(member.Kind.Fields))))
		}
		if component := member.Kind.Variable(name); component != nil && component.Record != nil {
			return expr.BoolOf(x.Holds(&member.Env)).Number()
		}
		v := x.Value(&member.Env)
		if v.Type() > expr.Number {
			c.Fail("%s of %s is %s, which cannot be added up", name, c.World.Name(member.ID()), expr.Describe(&c.Env, v))
		}
		return v.Number()
	})
}
