package expr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/systems/expr"
)

func TestWhereExpressionsDifferFromLua(t *testing.T) {
	for source, want := range map[string]string{
		"no.food":            "nil",
		"ghost":              "false",
		"ghost.food < 1":     "false",
		"1 >= no.food":       "false",
		"boss.salary":        "5",
		"boss":               "npc-1",
		"t.sub == { x = 3 }": "true",
	} {
		if got := newWorld().outcome(source); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"food <":         "'food <' is not an expression",
		"food < 'a'":     "food < 'a' compares a number with text",
		"word + 1":       "word is text ('ant'), where a number is needed",
		"n < word":       "n < word compares a number (-2.5) with text ('ant')",
		"food.x":         "food is a number, which has no fields",
		"n.x":            "n is a number (-2.5), which has no fields",
		"word .. no":     "no is false; only text and numbers can be joined",
		"#n":             "only text and tables have a length",
		"{ 0 / rest }":   "cannot hold NaN",
		"{ [t] = 1 }":    "cannot have a table as a key",
		"function() end": "cannot hold a function",
		"os.exit()":      "calls only built-ins",
	} {
		if got := newWorld().outcome(source); !strings.HasPrefix(got, "a.lua:3: ") || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want an error with %s", source, got, want)
		}
	}
}

func TestExplain(t *testing.T) {
	for source, want := range map[string]string{
		"food < 40 and salary > 0": "food (39.99) < 40 and salary (5) > 0",
		"food > 50 and salary > 0": "food (40) > 50",
		"rest > 1 or hungry":       "hungry: food (39.99) < 40",
		"nearly < 40":              "nearly (39.999) < 40",
		"40 > nearly":              "40 > nearly (39.999)",
		"not no":                   "not no",
		"(n + 1) * 2 < #t":         "(n (-2.5) + 1) * 2 < #t (2)",
	} {
		w := newWorld()
		w.names["nearly"] = w.param(40 - 3e-12)
		if got := w.compile(source).Explain(&w.Env); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestWhatWouldNeverEndMeetsALimit(t *testing.T) {
	feedBack := func(source string) func(w *world) {
		return func(w *world) {
			x := w.compile(source)
			for range 100 {
				w.Vars[1] = x.Value(&w.Env)
			}
		}
	}
	for want, run := range map[string]func(w *world){
		"text would pass the limit": feedBack("word .. word"),
		"nested 32 deep":            feedBack("{ word }"),
		"67108864 bytes":            feedBack("{ word, word }"),
		"depend on itself": func(w *world) {
			w.define("loop", "boss.loop")
			w.names["loop"].Value(&w.Env)
		},
		"100000 operations": func(w *world) {
			w.define("c0", "food")
			for i := range 60 {
				w.define(fmt.Sprint("c", i+1), fmt.Sprintf("c%d + c%d", i, i))
			}
			panic(w.List[0])
		},
	} {
		w := newWorld()
		if err := w.try(func() { run(w) }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTheLedgerCountsWhatIsKeptNotWhatIsReplaced(t *testing.T) {
	w, long := newWorld(), expr.TextOf(strings.Repeat("x", 600))
	w.Ledger = &expr.Ledger{}
	w.Ledger.Reset(1000, 0)
	set := func(index int) error { return w.try(func() { (&expr.Variable{Index: index}).Set(&w.Env, long, here) }) }
	for range 10 {
		if long = expr.TextOf(long.Text()); set(0) != nil {
			t.Fatal("replacing a value passed the limit")
		}
	}
	if err := set(1); err == nil || !strings.Contains(err.Error(), "limits: stored") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestConditionsAndArithmeticAllocateNothing(t *testing.T) {
	w := newWorld()
	x := w.compile("hungry and not (rest > salary * 2) and n ^ 2 + t.sub.x > 0 and word == 'ant' and boss.food > 1")
	if allocs := alloctest.Count(10, func() { x.Holds(&w.Env) }); allocs != 0 || !x.Holds(&w.Env) {
		t.Errorf("got %v allocations, and %v", allocs, x.Holds(&w.Env))
	}
}
