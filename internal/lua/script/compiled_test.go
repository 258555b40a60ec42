package script_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"sort"
	"strings"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/lua/script"
)

var programs = flag.Int("programs", 300, "how many random functions to compare with the interpreter")

// outcome is all that can be seen of a short run.
type outcome struct{ hash, printed, failure string }

// outcome also returns why a function needed the interpreter, or "".
func (f files) outcome(t *testing.T, ticks int, interpret bool) (o outcome, why string) {
	t.Helper()
	sim, err := f.run(0, terrarium.Options{Workers: 1})
	if err != nil {
		return outcome{failure: "at load: " + err.Error()}, ""
	}
	ark.GetResource[state.Tuning](sim.World().Ark).NoShortcuts = interpret
	functions := ark.GetResource[script.Run](sim.World().Ark)
	functions.Profiling, functions.Print = true, func(_ terrarium.Pos, text string) { o.printed += text }
	for i := 0; i < ticks && err == nil; i++ {
		err = sim.Step()
	}
	if o.hash = sim.Hash(); err != nil { // a run can go on from what a failed call has left
		o.failure = err.Error()
	}
	for _, cost := range functions.Profile() {
		why += cost.Why
	}
	if strings.Contains(why, "a fault in Go code") {
		t.Error(why)
	}
	return o, why
}

// compare holds the compiled form to the interpreter.
func (f files) compare(t *testing.T, body string, ticks int) (o outcome, why string) {
	t.Helper()
	o, why = f.outcome(t, ticks, false)
	if want, _ := f.outcome(t, ticks, true); o != want {
		t.Errorf("%s\ngives %v\nand the interpreter %v", body, o, want)
	}
	return o, why
}

func TestRandomFunctionsGiveTheInterpretersResults(t *testing.T) {
	compiled, stopped, failed := 0, 0, 0
	for seed := 0; seed < *programs && !t.Failed(); seed++ {
		scene, body := randomScene(seed, 2)
		switch o, why := scene.compare(t, body, 4); {
		case strings.HasPrefix(o.failure, "at load"):
			t.Fatal(body, o.failure)
		case o.failure != "":
			failed++
		case why != "":
			stopped++
		default:
			compiled++
		}
	}
	t.Logf("%d ran compiled, %d needed the interpreter, %d failed", compiled, stopped, failed)
	if compiled < *programs/3 || stopped < *programs/50 || failed < *programs/50 {
		t.Error("that shows too little")
	}
}

// The machine charges more than the interpreter, by design. If it ever charged less, it would get through where that just fails.
func TestCallsRunOutOfBudgetAsInTheInterpreter(t *testing.T) {
	tested := 0
	for seed := 0; tested < *programs/25 && !t.Failed(); seed++ {
		scene, body := randomScene(seed, 40)
		if o, why := scene.outcome(t, 2, false); o.failure != "" || why != "" {
			continue
		}
		limited := func(amount int) files {
			f := maps.Clone(scene)
			f["s.yaml"] += fmt.Sprintf("limits: { %s: %d }", []string{"instructions", "memory"}[seed%2], amount)
			return f
		}
		amount := func(step int) int { return (16 + step%16) << (step / 16) } // rises by a few percent at a time
		enough := sort.Search(20*16, func(step int) bool {
			o, _ := limited(amount(step)).outcome(t, 2, true)
			return o.failure == ""
		})
		if o, _ := limited(amount(enough-1)).compare(t, body, 2); !strings.Contains(o.failure, "passes the limit") {
			t.Errorf("%s\nfails with %q, and not at a limit", body, o.failure)
		} else if !strings.HasPrefix(o.failure, "at load") {
			tested++
		}
		limited(amount(enough)).compare(t, body, 2)
	}
}

func TestWhatIsCompiled(t *testing.T) {
	for body, want := range map[string]string{
		`for _, p in ipairs(self:all("near")) do a = a + (p.x - self.x) % 7 * p.n end self.n = a`:  "",
		`local seen = {} for _, p in pairs(self:all("a")) do seen[p.id * 9] = p end note(seen[9])`: "",
		`self.bag.deep.n = 4 note(self.twice, self.looped, ("%d"):format(3) .. self.word)`:         "",
		`local v = vec(1, 2) + vec(a, b) note(v:sum(), v(2))`:                                      "",
		`self.n = self.n + 1 o:add("n", 1) print(self.n)`:                                          "a.lua:40: it calls print",
		`t[9] = 1 note(#t)`:                  "a.lua:40: it uses a table with gaps as a list",
		`note(pcall(none))`:                  "a.lua:40: it calls pcall",
		`self.n = 2 a = self.caught`:         "it reads a value or a group whose function needs the interpreter",
		`for _ = 1, 5e5 do a = floor(a) end`: "it comes near the limit",
	} {
		if o, why := staged("", body, 1).compare(t, body, 2); o.failure != "" || !strings.Contains(why, want) || want == "" && why != "" {
			t.Errorf("%s\nfails with %q, and is interpreted because of %q; want %q", body, o.failure, why, want)
		}
	}
}

func TestCallsAllocateNothing(t *testing.T) {
	for body, interpret := range map[string]bool{
		`local sum = { x = 0, y = 0 }
		local function add(p) sum = { x = sum.x + p.x, y = sum.y + p.n } end
		for _, p in pairs(self:all("a")) do add(p) end
		local list = { sum.x, sum.y, self.bag.deep.n }
		table.sort(list, function(p, q) return p > q end)
		self.n, self.word = list[1] % 5, self.word == "hi" and "h" .. "o" or "hi"`: false,
		`self.bag = { deep = { n = self.id % 2 } }`:        false,
		`for _ = 1, 20 do local _, _ = self.n, self.x end`: true,
	} {
		sim, err := files{"s.yaml": "npcs: [{ script: a.lua, count: 5 }]", "a.lua": `return npc {
			vars = { n = 0.5, word = "'hi'", bag = { deep = { n = 1 } } }, brain = action "work" { tick = function(self) ` + body + ` end } }`,
		}.run(10, terrarium.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		ark.GetResource[state.Tuning](sim.World().Ark).NoShortcuts = interpret
		for range 10 { // the pools grow
			err = errors.Join(err, sim.Step())
		}
		if count := alloctest.Count(5, func() { err = sim.Step() }); count > 0 || err != nil {
			t.Errorf("%s\nallocates %d times, %v", body, count, err)
		}
	}
}
