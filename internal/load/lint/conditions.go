package lint

import (
	"math"
	"slices"
	"strconv"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// reasoner tells whether conditions can hold, by trying values for what they read. Whatever it does not see
// through may have any value, whatever the others have, so "impossible" is always right. It serves one question.
type reasoner struct {
	*scriptLinter
	// state is the one that done, failed and arrived are about, or nil if it may be any.
	state    *decide.Node
	unknowns []*unknown
	named    map[string]*unknown
	work     int
}

// maxReasoning bounds the work on one question. Past it the answer is "possible".
const maxReasoning = 5000

// unknown is a part of a condition, such as food or sees(wolf), and the values that are worth trying for it.
type unknown struct {
	tries     []float64
	low, high float64
	value     float64
	isSet     bool
}

// A formula gives 0 for false and 1 for true, or maybe while that hangs on an unknown that is not set.
type formula func() float64

const maybe = 0.5

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (k *scriptLinter) newReasoner(state *decide.Node) *reasoner {
	return &reasoner{scriptLinter: k, state: state, named: map[string]*unknown{}}
}

// possible reports whether wanted can hold while none of unwanted does. A nil condition always holds.
func (r *reasoner) possible(wanted *expr.Expr, unwanted ...*expr.Expr) bool {
	whole := r.condition(wanted)
	for _, x := range unwanted {
		rest, other := whole, r.condition(x)
		whole = func() float64 { return min(rest(), 1-other()) }
	}
	return r.search(whole, r.unknowns)
}

func (r *reasoner) search(f formula, open []*unknown) bool {
	if r.work++; r.work > maxReasoning {
		return true
	}
	if result := f(); result != maybe {
		return result == 1
	}
	u := open[0]
	defer func() { u.isSet = false }()
	return slices.ContainsFunc(u.tries, func(value float64) bool {
		u.value, u.isSet = value, true
		return !(value < u.low) && !(value > u.high) && r.search(f, open[1:])
	})
}

func (r *reasoner) condition(x *expr.Expr) formula {
	if x == nil {
		return fixed(true)
	}
	if v, constant := x.Constant(); constant {
		return fixed(v.Truthy())
	}
	if x.Syntax() == nil {
		return r.opaque("")
	}
	return r.formula(x.Syntax(), "")
}

func fixed(holds bool) formula { return func() float64 { return truth(holds) } }

// formula reads a condition. within names the computed value that it stands in, if any.
func (r *reasoner) formula(s *expr.Syntax, within string) formula {
	if r.work++; r.work > maxReasoning { // computed values may refer to each other without end
		return r.opaque("")
	}
	switch s.Op {
	case op.Literal:
		return fixed(s.Value.Truthy())
	case op.Not:
		operand := r.formula(s.Args[0], within)
		return func() float64 { return 1 - operand() }
	case op.And:
		a, b := r.formula(s.Args[0], within), r.formula(s.Args[1], within)
		return func() float64 { return min(a(), b()) }
	case op.Or:
		a, b := r.formula(s.Args[0], within), r.formula(s.Args[1], within)
		return func() float64 { return max(a(), b()) }
	case op.Less, op.LessOrEqual, op.Greater, op.GreaterOrEqual, op.Equal, op.Unequal:
		for side, operand := range s.Args {
			if bound, ok := literalNumber(operand); ok {
				return r.comparison(s.Op, s.Args[1-side], bound, side == 0, within)
			}
		}
	case op.Name:
		if section, own := r.Own(s.Name); section == "computed" && own.Type == spec.Text {
			if meaning, err := script.Parse(own.Text, own.Pos); err == nil {
				return r.formula(meaning, s.Name)
			}
		}
		if within == "" && r.ruledOut(s.Name) {
			return fixed(false)
		}
	}
	return r.opaque(r.key(s, within))
}

// ruledOut reports whether a name is one of done, failed and arrived, and the state can never be that.
func (r *reasoner) ruledOut(name string) bool {
	if r.state == nil || !r.isBuiltin(name) {
		return false
	}
	return name == "done" && !r.state.CanFinish() || name == "failed" && !r.state.CanFail() || name == "arrived" && r.state.Action.Go == nil
}

func (r *reasoner) isBuiltin(name string) bool {
	return r.Kind.Builtin[name] == r.Function(name) && r.Function(name) != nil && r.Model.Param(name) < 0 && !r.IsSceneName(name)
}

func literalNumber(s *expr.Syntax) (float64, bool) {
	if s.Op == op.Negate {
		n, ok := literalNumber(s.Args[0])
		return -n, ok
	}
	return s.Value.Number(), s.Op == op.Literal && s.Value.Type() == expr.Number
}

// steady lists the functions that give the same answer wherever they are called in one tick.
var steady = []string{"distance", "at", "reachable", "clear", "path_cost", "bearing", "sees", "last_seen", "nearest", "count", "free", "in_state",
	"progress", "heard", "min", "max", "abs", "clamp", "sqrt", "floor", "point", "mean", "sum", "count_in"}

// key returns what two parts of conditions share if they are sure to have one value, or "" for one like no other.
func (r *reasoner) key(s *expr.Syntax, within string) string {
	if s.Op == op.Construct || s.Op == op.Call && !slices.Contains(steady, s.Name) || s.Op == op.Name && s.Name == "sender" ||
		slices.ContainsFunc(s.Args, func(arg *expr.Syntax) bool { return r.key(arg, within) == "" }) {
		return ""
	}
	if within != "" && (s.Op != op.Name || !r.isOwn(s.Name)) { // there timer and the like may be an inner state's
		return "computed " + s.String()
	}
	return s.String()
}

func (r *reasoner) unknown(key string, tries ...float64) *unknown {
	if key == "" {
		key = strconv.Itoa(len(r.unknowns))
	}
	if r.named[key] == nil {
		r.named[key] = &unknown{tries: tries, low: math.Inf(-1), high: math.Inf(1)}
		r.unknowns = append(r.unknowns, r.named[key])
	}
	return r.named[key]
}

func (r *reasoner) opaque(key string) formula {
	u := r.unknown(key, 1, 0)
	return func() float64 {
		if !u.isSet {
			return maybe
		}
		return u.value
	}
}

// comparison compares something with a number, which stands on the left if flipped.
func (r *reasoner) comparison(o op.Op, subject *expr.Syntax, bound float64, flipped bool, within string) formula {
	key := r.key(subject, within)
	if key != "" {
		key = "the number " + key
	}
	u := r.unknown(key)
	if len(u.tries) == 0 {
		r.bound(u, subject)
	}
	u.tries = append(u.tries, bound, math.Nextafter(bound, math.Inf(1)), math.Nextafter(bound, math.Inf(-1)))
	return func() float64 {
		if !u.isSet {
			return maybe
		}
		a, b := u.value, bound
		if flipped {
			a, b = b, a
		}
		return truth([...]bool{a < b, a <= b, a > b, a >= b, a == b, a != b}[o-op.Less])
	}
}

// ranges has the bounds of the built-ins that have any.
var ranges = map[string][2]float64{"hour": {0, math.Nextafter(24, 0)}, "time": {0, math.Inf(1)}, "timer": {0, math.Inf(1)}}

// bound gives an unknown number its range. What is not sure to be a number may be nil, which compares as NaN does.
func (r *reasoner) bound(u *unknown, subject *expr.Syntax) {
	limits, limited := ranges[subject.Name]
	switch v := r.Kind.Variable(subject.Name); {
	case subject.Op == op.Name && v != nil && v.IsNeed:
		if low, ok := v.Min.Constant(); ok && low.Type() == expr.Number {
			u.low = low.Number()
		}
		if high, ok := v.Max.Constant(); ok && high.Type() == expr.Number {
			u.high = max(high.Number(), u.low)
		}
	case subject.Op == op.Name && limited && r.isBuiltin(subject.Name):
		u.low, u.high = limits[0], limits[1]
	case subject.Op == op.Call && (subject.Name == "count" || subject.Name == "count_in" || subject.Name == "distance"):
		u.low = 0
	default:
		u.tries = append(u.tries, math.NaN())
	}
	u.tries = append(u.tries, u.low, u.high)
}
