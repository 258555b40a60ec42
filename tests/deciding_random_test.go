package tests

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
)

// brainstorm writes random brains, of all nodes and fields.
type brainstorm struct {
	*rand.Rand
	actions int
}

func (b *brainstorm) oneOf(choices ...string) string { return choices[b.IntN(len(choices))] }

func (b *brainstorm) when() string {
	return b.oneOf("", "", `when = "often(8)",`, `when = "itch < 60",`, `when = "time % 2 < 1",`)
}

func (b *brainstorm) action(depth int, more string) string {
	b.actions++
	text := fmt.Sprintf(`action "a%d" { score = "random(0, 9)", enter = enter, exit = exit, %s`, b.actions, more) + b.when() +
		b.oneOf("", "", `go = "seat",`, `go = "hero",`, `claim = "seat", go = "seat",`, `claim = "hero",`, `claim = "bench",`) +
		b.oneOf("", "takes = 0,", "takes = 0.3,", `till = "often(3)",`, "stay = true,", "tick = chance,") +
		b.oneOf("", "changes = { itch = -20 },", "rates = { itch = -9 },", `changes = { ["hero.itch"] = -9 },`)
	if depth > 0 && b.IntN(2) == 0 {
		text += "brain = " + b.node(depth-1)
	}
	return text + " }"
}

func (b *brainstorm) node(depth int) string {
	if depth == 0 {
		return b.action(0, "")
	}
	actions := func() string { return b.action(depth, "") + ", " + b.action(depth, "") + " }" }
	switch b.IntN(7) {
	case 0:
		first := b.action(depth, fmt.Sprintf(`to("a%d", "often(1)"), to("last", "done or failed"),`, b.actions+1))
		return "machine { " + b.when() + b.oneOf("", "history = true,") + first + `, state "last" { takes = 0.2, to("last", "done") } }`
	case 1:
		return "decide { " + b.when() + `"often(7)", yes = ` + b.node(depth-1) + ", no = " + b.node(depth-1) + " }"
	case 2:
		return b.oneOf("best { stickiness = 5,", `goals { lower = "itch", depth = 2,`,
			`plan { goal = "itch < 10 or hero.itch < 30", depth = 4,`) + b.when() + actions()
	case 3:
		return b.action(depth, "")
	}
	return b.oneOf("sequence {", "selector {", "parallel {", "parallel { any = true,", "loop {", "loop { times = 2,") +
		b.when() + b.node(depth-1) + ", " + b.node(depth-1) + " }"
}

const brainstormScript = `
local function enter(self) self.open = self.open + 1 end
local function exit(self) self.open = self.open - 1 end
local function chance(self) return self:often(2) and "done" or self:often(1) and "failed" end
return npc { needs = { itch = { value = 50, rate = 12 } }, vars = { open = 0 }, dies = "time > 4 + id", brain = %s }`

// TestRandomBrainsKeepTheirPromises runs random brains until their NPCs die. Every enter must have one exit,
// innermost first, and a reason; no place may be claimed beyond its capacity, or stay claimed.
func TestRandomBrainsKeepTheirPromises(t *testing.T) {
	t.Parallel()
	for seed := range map[bool]uint64{false: 100, true: 15}[testing.Short()] {
		script := fmt.Sprintf(brainstormScript, (&brainstorm{Rand: rand.New(rand.NewPCG(seed, 0))}).node(4))
		files := tale{hero: script, cast: "[{ script: hero.lua, count: 3, at: home }]"}.fileSystem()
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 1})
		if err == nil {
			err = keepsPromises(sim)
		}
		if err == nil {
			err = retellUnobserved(t, sim)
		}
		if err != nil || t.Failed() {
			t.Fatalf("seed %d: %v\n%s", seed, err, script)
		}
	}
}

func keepsPromises(sim *terrarium.Sim) (broken error) {
	w, open := core.Of(sim.World()), map[ecs.ID][]*decide.Node{}
	sim.Listen(func(e ecs.Event) {
		isOpen := slices.Contains(open[e.NPC], e.Node)
		inner := func(n *decide.Node) bool { return strings.HasPrefix(n.Path, e.State+"/") }
		switch {
		case e.Type == "enter" && !isOpen && e.Why.String() != "":
			open[e.NPC] = append(open[e.NPC], e.Node)
		case e.Type == "exit" && isOpen && e.Why.String() != "" && !slices.ContainsFunc(open[e.NPC], inner):
			open[e.NPC] = slices.DeleteFunc(open[e.NPC], func(n *decide.Node) bool { return n == e.Node })
		case e.Type == "enter" || e.Type == "exit" || e.Type == "die" && len(open[e.NPC]) > 0:
			broken = fmt.Errorf("out of turn, or with no reason: %s %s in tick %d", e.Type, e.State, e.Tick)
		}
	})
	for w.Living() > 0 && broken == nil {
		if err := cmp.Or(sim.Step(), broken); err != nil {
			return err
		}
		for npc := range sim.NPCs() {
			hooked := len(slices.DeleteFunc(slices.Clone(open[npc.ID]), func(n *decide.Node) bool { return n.Name == "last" }))
			if got := int(npc.Values["open"].Number()); got != hooked {
				return fmt.Errorf("in tick %d, %s has called enter %d times more than exit, in %d actions", w.Tick, npc.Name, got, hooked)
			}
			if err := w.With(npc.ID, func(a *agent.Context) { a.Idle() }); err != nil {
				return err
			}
		}
		for target, claims := range ark.GetResource[state.Claims](w.Ark).Granted {
			if claims > 1 || w.Living() == 0 {
				return fmt.Errorf("in tick %d, %s has %d claims", w.Tick, w.NameOf(target), claims)
			}
		}
	}
	return broken
}

func TestDecidingAllocatesNothing(t *testing.T) {
	for name, hero := range map[string]string{
		"machine": `brain = machine { state "a" { to("b", "often(5)") }, state "b" { takes = 0.2, to("a", "done") } }`,
		"decide":  `vars = { v = "'a'" }, brain = decide { "often(5)", yes = decide { "v", a = action "a" {} }, no = action "b" {} }`,
		"tree":    `brain = selector { sequence { when = "often(9)", action "a" { takes = 0.1 } }, parallel { loop { action "b" { takes = 0 } } } }`,
		"best":    `brain = best { action "a" { score = "random(0, 1)", claim = "seat" }, action "b" { score = 0.5 } }`,
		"goals":   `needs = { n = { rate = 9 } }, brain = goals { lower = "n", depth = 2, action "a" { takes = 0.1, changes = { n = -1 } } }`,
		"rules":   `vars = { n = 0 }, brain = rules { rule "r" { each = { s = "seat" }, when = "distance(s) > 1", every = 0.1, changes = { n = 1 } } }`,
		"a plan":  `vars = { n = 0 }, brain = plan { goal = "n > 0", action "a" { takes = 999, changes = { n = 1 } } }`,
		"a group": `groups = { g = { "seat", "hero", where = "distance(it) > 5" } }, brain = action "a" { when = "g and count(g) > 0 and mean(hero, 'x') > 0" }`,
		"centroid": `computed = { f = fuzzy { inputs = { x = { a = ramp(0, 20) } }, range = { 0, 9 }, output = { p = triangle(0, 3, 6), q = gaussian(5, 1) },
			rules = { "if x is a then p", "if x is not a then q" } } }, dies = "f > 9"`,
	} {
		var err error
		allocations := alloctest.CountFrom(3, func() func() {
			var sim *terrarium.Sim
			if sim, err = terrarium.Load("scene.yaml", terrarium.Options{FS: tale{hero: hero}.fileSystem(), Workers: 1}); err != nil {
				t.Fatal(err)
			}
			return func() { err = sim.Run(10) }
		})
		if allocations > 0 || err != nil {
			t.Errorf("%s: %v allocations in 100 ticks (%v)", name, allocations, err)
		}
	}
}
