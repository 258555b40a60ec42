package decide

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// The tests of this package run one NPC in a fake world, at ten ticks a second. An expression is a constant or a
// name: a var, "not" and a var, a place, or "seat", which is the group of all the places.

var (
	placeNames = []string{"stool", "bench", "sofa"}
	varNames   = []string{"a", "b", "gold"}
	seats      = expr.RefOf(expr.Group, 0)
)

// A part is a child or a field of a node.
type part func(t *spec.Table)

func node(kind string, parts ...part) part { return named(kind, "", parts...) }

func action(name string, parts ...part) part { return named("action", name, parts...) }

func named(kind, name string, parts ...part) part {
	t := &spec.Table{Maker: kind, Name: name}
	for _, p := range parts {
		p(t)
	}
	return func(parent *spec.Table) { parent.Items = append(parent.Items, spec.Value{Type: spec.Tab, Table: t}) }
}

func (p part) value() spec.Value {
	var holder spec.Table
	p(&holder)
	return holder.Items[0]
}

func field(key string, v spec.Value) part {
	return func(t *spec.Table) {
		t.Fields = append(t.Fields, spec.Field{Key: spec.Value{Type: spec.Text, Text: key}, Value: v})
	}
}

func text(key, name string) part        { return field(key, spec.Value{Type: spec.Text, Text: name}) }
func number(key string, n float64) part { return field(key, spec.Value{Type: spec.Number, Number: n}) }
func flag(key string) part              { return field(key, spec.Value{Type: spec.Bool, Bool: true}) }
func table(key string, of ...part) part { return field(key, node("", of...).value()) }

// fake is a Compiler, an Actor and an expr.Host. Methods that no test needs are left to the nil interfaces.
type fake struct {
	Compiler
	Actor
	expr.Host
	run      Run
	problems spec.Problems
	vars     []*expr.Variable
	claims   map[expr.Value]int // each place has room for one
	walled   expr.Value         // the place to which there is no way
	// releases, asks and spends wait for settle.
	releases []expr.Value
	asks     []int32
	spends   []func()
	log      []string
}

func newFake(t *testing.T, brain part, added ...Kind) *fake {
	f := &fake{claims: map[expr.Value]int{}}
	for i, name := range varNames {
		f.vars = append(f.vars, &expr.Variable{Name: name, Index: i})
	}
	program := Build(brain.value(), append(Kinds(), added...), f)
	if len(f.problems) > 0 {
		t.Fatal(f.problems)
	}
	f.run = Run{
		Program: program, Slots: make([]Slot, program.Slots), Memory: make([][]float64, program.Notes),
		Actor: f, Rate: 10, PlanLimit: 1000, Explaining: true,
	}
	f.run.Host, f.run.Vars = f, []expr.Value{expr.False, expr.False, expr.NumberOf(0)}
	return f
}

func place(name string) expr.Value { return expr.RefOf(expr.Place, slices.Index(placeNames, name)) }

func (f *fake) set(name string, v expr.Value) { f.run.Vars[slices.Index(varNames, name)] = v }

// think is the first half of a tick, and settle the second.
func (f *fake) think() {
	f.run.Now++
	f.run.Think()
}

func (f *fake) settle() {
	for _, spend := range f.spends {
		spend()
	}
	for _, claim := range f.releases {
		f.claims[claim]--
	}
	for _, node := range slices.DeleteFunc(f.asks, f.run.Grant) {
		f.run.GrantOthers(node)
	}
	f.spends, f.releases, f.asks = nil, nil, nil
}

// expect runs some ticks, and compares what has been entered (+) and left (-) since the last call.
func (f *fake) expect(t *testing.T, ticks int, want string) {
	t.Helper()
	for range ticks {
		f.think()
		f.settle()
	}
	if got := strings.Join(f.log, " "); got != want {
		t.Errorf("by tick %d it did %q, want %q", f.run.Now, got, want)
	}
	f.log = nil
}

func (f *fake) Expr(v spec.Value, _ expr.Type, _ Context) *expr.Expr {
	name, negated := strings.CutPrefix(v.Text, "not ")
	var x *expr.Expr
	switch variable := f.Variable(name, v.Pos); {
	case v.Type == spec.Number:
		return expr.Const(expr.NumberOf(v.Number))
	case v.Type == spec.Bool:
		return expr.Const(expr.BoolOf(v.Bool))
	case negated:
		x = expr.Condition(func(e *expr.Env) bool { return !variable.Get(e).Truthy() })
	case variable != nil:
		x = variable.Read()
	case name == "seat":
		x = expr.Dynamic(expr.Target, func(*expr.Env) expr.Value { return f.Choose(seats, false, v.Pos) })
		x.Group = seats
	default:
		x = expr.Dynamic(expr.Place, func(*expr.Env) expr.Value { return place(name) })
	}
	return x.Called(v.Text, v.Pos)
}

func (f *fake) Variable(name string, _ expr.Pos) *expr.Variable {
	if i := slices.Index(varNames, name); i >= 0 {
		return f.vars[i]
	}
	return nil
}

func (f *fake) Sources(x *expr.Expr) (s Sources) {
	if x == nil {
		return s
	}
	if v := f.Variable(strings.TrimPrefix(x.String(), "not "), x.Pos); v != nil {
		s.Variables = append(s.Variables, v)
	}
	return s
}

func (f *fake) Variables() []*expr.Variable { return f.vars }
func (f *fake) TickLength() *expr.Expr      { return expr.Const(expr.NumberOf(0.1)) }
func (f *fake) Problems() *spec.Problems    { return &f.problems }

func (f *fake) Choose(target expr.Value, free bool, _ expr.Pos) expr.Value {
	if target != seats {
		return target
	}
	for _, name := range placeNames {
		if !free || f.HasRoom(place(name)) {
			return place(name)
		}
	}
	return expr.False
}

func (f *fake) HasRoom(target expr.Value) bool { return f.run.HasRoomIn(target, f.claims[target] == 0) }

func (f *fake) CanReach(goal expr.Value, _ *expr.Expr) bool { return goal != f.walled }
func (f *fake) IsAt(expr.Value, *expr.Expr) bool            { return false }
func (f *fake) IsTaken(expr.Value) bool                     { return false }
func (f *fake) SharedHolder(string) *expr.Expr              { return nil }
func (f *fake) AskClaim(node int32)                         { f.asks = append(f.asks, node) }
func (f *fake) Take(claim expr.Value)                       { f.claims[claim]++ }
func (f *fake) Release(claim expr.Value)                    { f.releases = append(f.releases, claim) }
func (f *fake) Crowd() (id, size int)                       { return 1, 1 }
func (f *fake) Dice(site geom.Dice) geom.Dice               { return site.With(uint64(f.run.Now)) }
func (f *fake) Quietly(do func())                           { do() }
func (f *fake) NameOf(target expr.Value) string             { return placeNames[target.Index()] }

func (f *fake) AskSpend(node int32, transfers []Transfer) {
	gold, amount := f.Variable("gold", expr.Pos{}), -transfers[0].Value.Number()
	f.spends = append(f.spends, func() {
		if f.run.AwaitsPayment(node) {
			covered := Covers(gold, &f.run.Env, amount)
			if f.run.AnswerPayment(node, covered); covered {
				gold.Add(&f.run.Env, -amount, expr.Pos{})
			}
		}
	})
}

func (f *fake) Report(event string, n *Node, _ Reasons) {
	f.log = append(f.log, fmt.Sprint(f.run.Now, map[string]string{"enter": "+", "exit": "-"}[event], n.Name))
}

func (f *fake) ChooseReachable(target expr.Value, free bool, _ *Node, at expr.Pos) (reachable, usual expr.Value) {
	usual = f.Choose(target, free, at)
	return usual, usual
}

func (f *fake) HasPlace(int) bool { return true }
