package expr_test

import (
	"fmt"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/expr"
)

var here = expr.Pos{File: "a.lua", Line: 3}

// world is a Scope and a Host with a name of each sort. luaNames says the same in Lua.
type world struct {
	expr.Env
	problem.List
	names map[string]*expr.Expr
}

const luaNames = `food, rest, salary, n, word, digits, no, t = 39.99, 0, 5, -2.5, "ant", " 0x10 ", false, { 10, 20, k = "v", sub = { x = 3 } }
hungry = food < 40
`

func newWorld() *world {
	text, number := expr.TextOf, expr.NumberOf
	w := &world{names: map[string]*expr.Expr{}}
	w.Host, w.Needs = w, []float64{39.99, 0}
	sub := expr.TableOf([]expr.Entry{{Key: text("x"), Value: number(3)}})
	t := expr.TableOf(append(expr.ListOf(number(10), number(20)).Entries(), expr.Entry{Key: text("k"), Value: text("v")}, expr.Entry{Key: text("sub"), Value: sub}))
	w.Vars = []expr.Value{number(-2.5), text("ant"), text(" 0x10 "), expr.False, t, expr.RefOf(expr.NPC, 1), expr.RefOf(expr.NPC, 2)}
	for i, name := range []string{"food", "rest"} {
		w.names[name] = (&expr.Variable{Name: name, Index: i, IsNeed: true}).Read()
	}
	for i, name := range []string{"n", "word", "digits", "no", "t", "boss", "ghost"} {
		w.names[name] = (&expr.Variable{Name: name, Index: i}).Read()
	}
	w.names["salary"] = w.param(5)
	w.define("hungry", "food < 40")
	return w
}

func (w *world) define(name, source string) { w.names[name] = expr.Computed(w.compile(source)) }

func (w *world) compile(source string) *expr.Expr {
	syntax, err := script.Parse(source, here)
	if w.Add(here, err); err != nil {
		return expr.Invalid()
	}
	return expr.Compile(syntax, w)
}

// try runs f, unless something did not compile, and returns the script error if there is one.
func (w *world) try(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(*problem.Problem)
		}
	}()
	if err = w.Err(); err == nil {
		f()
	}
	return err
}

// outcome returns the value of an expression as it is shown, or its error.
func (w *world) outcome(source string) (shown string) {
	x := w.compile(source)
	if err := w.try(func() { shown = expr.Show(&w.Env, x.Value(&w.Env)) }); err != nil {
		return err.Error()
	}
	return shown
}

func (w *world) Name(name string, at expr.Pos) *expr.Expr {
	if w.names[name] == nil {
		w.Errorf(at, "unknown name %s", name)
		return expr.Invalid()
	}
	return w.names[name]
}

func (w *world) Call(name string, _ []*expr.Expr, at expr.Pos) *expr.Expr {
	w.Errorf(at, "unknown function %s", name)
	return expr.Invalid()
}

func (w *world) FieldReader(string) func(*expr.Env, expr.Value) (expr.Value, bool) { return nil }

func (w *world) CheckField(*expr.Expr, string, expr.Pos) {}
func (w *world) HasPlace(int) bool                       { return true }
func (w *world) Alive(id int) bool                       { return id == 1 }
func (w *world) NameOf(v expr.Value) string              { return fmt.Sprint("npc-", v.Index()) }

func (w *world) Share(compute func(*expr.Env) float64) (int, bool) {
	w.Shared = append(w.Shared, compute(&w.Env))
	return len(w.Shared) - 1, true
}

func (w *world) param(value float64) *expr.Expr {
	w.Shared = append(w.Shared, value)
	return expr.SharedNumber(len(w.Shared) - 1)
}

func (w *world) Field(_ expr.Value, name string) expr.Value {
	if w.names[name] == nil {
		return expr.Value{}
	}
	return w.names[name].Value(&w.Env)
}
