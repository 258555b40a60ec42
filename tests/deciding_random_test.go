package tests

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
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
	"github.com/terrarium/terrarium/systems/expr"
)

// brainstorm writes random brains, of all nodes and fields.
type brainstorm struct {
	*rand.Rand
	actions int
}

func (b *brainstorm) oneOf(choices ...string) string { return choices[b.IntN(len(choices))] }

// when writes the fields that any node may have.
func (b *brainstorm) when() string {
	return b.oneOf("", "", "", `when = "often(8)",`, `when = "itch < 60",`, `when = "time % 2 < 1",`) +
		b.oneOf("", "", "", "", `start = "often(4)",`, `start = "time % 1 < 0.5",`) +
		b.oneOf("", "", "", "", "commit = true,", "cooldown = 0.4,", "timeout = 0.6,", `weight = "random(0, 3)",`)
}

// Each action counts itself in `open` and is named h..., or has no hooks and is named a...
func (b *brainstorm) name() (name, hooks string) {
	if b.actions++; b.IntN(2) == 0 {
		return fmt.Sprint("h", b.actions), "enter = enter, exit = exit,"
	}
	return fmt.Sprint("a", b.actions), ""
}

func (b *brainstorm) action(depth int, more string) string {
	name, hooks := b.name()
	text := fmt.Sprintf(`action %q { score = "random(0, 9)", %s %s`, name, hooks, strings.ReplaceAll(more, "ITSELF", name)) + b.when() +
		b.oneOf("", "", "", `go = "seat",`, `go = "hero",`, `go = "shop",`, `claim = "seat", go = "seat",`, `claim = "hero",`, `claim = "bench",`,
			`claim = { one = "seat", other = "hero" }, go = "one",`, `claim = { one = "stool", other = "seat" },`) +
		b.oneOf("", "takes = 0,", "takes = 0.3,", `till = "often(3)",`, "stay = true,", "tick = chance,") +
		b.oneOf("", "", "changes = { itch = -20 },", "rates = { itch = -9 },", `changes = { ["hero.itch"] = -9 },`,
			`spends = { gold = 2 }, changes = { ["hero.gold"] = 2 },`, `spends = { ["hero.gold"] = 1 }, changes = { gold = 1 },`) +
		b.oneOf("", "", "", `say = { "Hm.", "Oh." },`)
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
		first := b.action(depth, `to("ITSELF", "often(1)"), to("last", "done or failed"),`)
		return "machine { " + b.when() + b.oneOf("", "history = true,") + first + `, state "last" { takes = 0.2, to("last", "done") } }`
	case 1:
		return "decide { " + b.when() + `"often(7)", yes = ` + b.node(depth-1) + ", no = " + b.node(depth-1) + " }"
	case 2:
		return b.oneOf("best { stickiness = 5,", `goals { lower = "itch", depth = 2,`,
			`plan { goal = "itch < 10 or hero.itch < 30", depth = 4,`) + b.when() + actions()
	case 3:
		return b.action(depth, "")
	}
	return b.oneOf("sequence {", "sequence { history = true,", "selector {", "selector {", "selector {", "pick {", "loop { history = true, times = 2,",
		"parallel {", "parallel { any = true,", "loop {", "loop { times = 2,") +
		b.when() + b.node(depth-1) + ", " + b.node(depth-1) + " }"
}

const brainstormScript = `
local function enter(self) self.open = self.open + 1 end
local function exit(self) self.open = self.open - 1 end
local function chance(self) return self:often(2) and "done" or self:often(1) and "failed" end
return npc { needs = { itch = { value = 50, rate = 12 } }, vars = { open = 0, gold = 3 }, dies = "time > 4 + id", brain = %s }`

// TestRandomBrainsKeepTheirPromises runs random brains until their NPCs die, and holds them to the rules of [referee].
func TestRandomBrainsKeepTheirPromises(t *testing.T) {
	t.Parallel()
	takeovers := 0
	for seed := range map[bool]uint64{false: 100, true: 15}[testing.Short()] {
		storm := &brainstorm{Rand: rand.New(rand.NewPCG(seed, 0))}
		brain := storm.node(4)
		if seed%2 == 1 {
			brain = "selector { " + storm.node(2) + ", " + storm.node(1) + ", " + storm.action(0, "") + `, action "last" {} }`
		}
		script := fmt.Sprintf(brainstormScript, brain)
		files := tale{hero: script, cast: "[{ script: hero.lua, count: 3, at: home }]", scene: taleWall}.fileSystem()
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 1})
		if err == nil {
			r := &referee{sim: sim, npcs: map[ecs.ID]*record{}}
			err = r.watch()
			takeovers += r.takeovers
		}
		if err == nil {
			err = retellUnobserved(t, sim)
		}
		if err == nil {
			err = retellReloaded(sim)
		}
		if err != nil || t.Failed() {
			t.Fatalf("seed %d: %v\n%s", seed, err, script)
		}
	}
	if takeovers < 20 {
		t.Errorf("only %d jobs were left for another, which tests that too little", takeovers)
	}
}

// retellReloaded checks that a reload of unchanged files halfway does not change the end.
func retellReloaded(told *terrarium.Sim) error {
	sim, err := told.Restart()
	for err == nil && sim.Tick() < told.Tick() {
		if err = sim.Step(); err == nil && sim.Tick() == told.Tick()/3 {
			before := sim.Hash()
			if sim, err = sim.Reload(); err == nil && sim.Hash() != before {
				return fmt.Errorf("a reload in tick %d changes the state", sim.Tick())
			}
		}
	}
	return err
}

// A referee holds a run to these rules:
//
//   - Every enter has one exit, innermost first, and a reason.
//   - A job is left only for one that can start, and one with commit not at all.
//   - No action is entered during its cooldown, or runs past its timeout.
//   - No place has two holders, or stays claimed. No gold is made or lost, and nobody has less than none.
type referee struct {
	sim  *terrarium.Sim
	npcs map[ecs.ID]*record
	// running has the nodes of each NPC that were running when this tick began.
	running   map[ecs.ID]map[*decide.Node]bool
	takeovers int
	broken    error
}

// record is what a referee knows of one NPC.
type record struct {
	open            []*decide.Node
	entered, exited map[*decide.Node]int32
	// rival is the node that has taken over in this tick, until an action in it ends. starters has the actions that
	// it has started with, which must not lack their claims or their way.
	rival    *decide.Node
	starters map[*decide.Node]bool
}

func (r *referee) foul(e ecs.Event, text string) {
	r.broken = cmp.Or(r.broken, fmt.Errorf("%s: %s %s of NPC %d in tick %d, because %s", text, e.Type, e.State, e.NPC, e.Tick, e.Why))
}

func (r *referee) hear(e ecs.Event) {
	if r.npcs[e.NPC] == nil {
		r.npcs[e.NPC] = &record{entered: map[*decide.Node]int32{}, exited: map[*decide.Node]int32{}, starters: map[*decide.Node]bool{}}
	}
	npc := r.npcs[e.NPC]
	isOpen := slices.Contains(npc.open, e.Node)
	inner := func(n *decide.Node) bool { return strings.HasPrefix(n.Path, e.State+"/") }
	switch {
	case e.Type == "enter" && !isOpen && e.Why.String() != "":
		npc.open = append(npc.open, e.Node)
		r.hearEnter(npc, e)
	case e.Type == "exit" && isOpen && e.Why.String() != "" && !slices.ContainsFunc(npc.open, inner):
		npc.open = slices.DeleteFunc(npc.open, func(n *decide.Node) bool { return n == e.Node })
		r.hearExit(npc, e)
	case e.Type == "enter" || e.Type == "exit" || e.Type == "die" && len(npc.open) > 0:
		r.foul(e, "out of turn, or with no reason")
	}
}

func (r *referee) hearEnter(npc *record, e ecs.Event) {
	if left, was := npc.exited[e.Node]; was && e.Node.Spec.Get("cooldown").Given() && e.Tick < left+4 {
		r.foul(e, "entered during its cooldown")
	}
	npc.entered[e.Node] = e.Tick
	if npc.rival == nil {
		return
	}
	// The states of a machine deal with their own failures, and what follows enter or a first step cannot be foreseen.
	foreseen := e.Node.Parent.Kind != "machine"
	for n := e.Node.Parent; n != nil && n != npc.rival; n = n.Parent {
		laterStep := (n.Kind == "sequence" || n.Kind == "loop") && branchOf(n, e.Node) != n.Children[0]
		foreseen = foreseen && n.Kind != "machine" && !n.Spec.Get("enter").Given() && !laterStep
	}
	npc.starters[e.Node] = foreseen && branchOf(npc.rival, e.Node) != nil
}

// branchOf returns the child of parent that n is or is in, or nil.
func branchOf(parent, n *decide.Node) *decide.Node {
	for n != nil && n.Parent != parent {
		n = n.Parent
	}
	return n
}

var lacksTarget = regexp.MustCompile(`failed: (its claim|there is nothing free|there is no way|there is no \w+ to go to)`)

func (r *referee) hearExit(npc *record, e ecs.Event) {
	npc.exited[e.Node] = e.Tick
	for _, reason := range e.Why {
		if npc.starters[e.Node] && reason.Node == e.Node && lacksTarget.MatchString(reason.Text) {
			r.foul(e, "a job was left for one that could not start")
		}
	}
	if npc.entered[e.Node] == e.Tick {
		npc.rival = nil
	}
	delete(npc.starters, e.Node)
	// Any other cause of an exit is told by the node that ends, which is no selector or best, or says so.
	by := e.Why[0]
	takesOver := by.Node.Kind == "best" && by.Text == "the highest score" ||
		by.Node.Kind == "selector" && (by.Text == "" || by.Text == "it is the first that can run")
	if job := branchOf(by.Node, e.Node); takesOver && len(e.Why) == 1 && job != nil && r.running[e.NPC][job] {
		if npc.rival != by.Node {
			r.takeovers++
		}
		if npc.rival = by.Node; job.Commit {
			r.foul(e, "a sibling took over in spite of commit")
		}
	}
}

func (r *referee) watch() error {
	w := core.Of(r.sim.World())
	r.sim.Listen(r.hear)
	for w.Living() > 0 {
		if err := cmp.Or(r.sim.Step(), r.broken, r.inspect()); err != nil {
			return fmt.Errorf("in tick %d: %w", w.Tick, err)
		}
	}
	if len(r.granted()) > 0 {
		return fmt.Errorf("claims outlast their holders: %v", r.granted())
	}
	return nil
}

func (r *referee) granted() map[expr.Value]int {
	return ark.GetResource[state.Claims](r.sim.World().Ark).Granted
}

// inspect looks at every NPC between two ticks.
func (r *referee) inspect() (err error) {
	w, gold, holders, counts := core.Of(r.sim.World()), 0.0, map[expr.Value]ecs.ID{}, map[expr.Value]int{}
	r.running = map[ecs.ID]map[*decide.Node]bool{}
	for npc := range r.sim.NPCs() {
		known := cmp.Or(r.npcs[npc.ID], &record{})
		known.rival, r.running[npc.ID] = nil, map[*decide.Node]bool{}
		hooked := len(slices.DeleteFunc(slices.Clone(known.open), func(n *decide.Node) bool { return n.Name[0] != 'h' }))
		if got := int(npc.Values["open"].Number()); got != hooked {
			return fmt.Errorf("%s has called enter %d times more than exit, in %d actions", npc.Name, got, hooked)
		}
		if gold += npc.Values["gold"].Number(); npc.Values["gold"].Number() < 0 {
			return fmt.Errorf("%s has spent more than it had", npc.Name)
		}
		failure := w.With(npc.ID, func(a *agent.Context) {
			a.Idle()
			for _, claim := range a.Program.Claims(a.Slots, a.Memory) {
				if counts[claim]++; cmp.Or(holders[claim], npc.ID) != npc.ID {
					err = fmt.Errorf("%s has two holders", w.NameOf(claim))
				}
				holders[claim] = npc.ID
			}
			for _, s := range a.Slots {
				if n := a.Program.Nodes[s.Node]; n != nil && s.Status == decide.Running {
					if r.running[npc.ID][n] = true; n.Spec.Get("timeout").Given() && w.Tick-s.Since > 7 {
						err = fmt.Errorf("%s runs past its timeout", n.Title())
					}
				}
			}
		})
		if err = cmp.Or(failure, err); err != nil {
			return err
		}
	}
	if !maps.Equal(counts, r.granted()) {
		return fmt.Errorf("the brains hold %v, and the world counts %v", counts, r.granted())
	}
	if w.Living() == 3 && gold != 9 {
		return fmt.Errorf("the gold adds up to %v", gold)
	}
	return nil
}

func TestDecidingAllocatesNothing(t *testing.T) {
	for name, hero := range map[string]string{
		"machine": `brain = machine { state "a" { to("b", "often(5)") }, state "b" { takes = 0.2, to("a", "done") } }`,
		"decide":  `vars = { v = "'a'" }, brain = decide { "often(5)", yes = decide { "v", a = action "a" {} }, no = action "b" {} }`,
		"tree":    `brain = selector { sequence { when = "often(9)", action "a" { takes = 0.1 } }, parallel { loop { action "b" { takes = 0 } } } }`,
		"best":    `brain = best { action "a" { score = "random(0, 1)", claim = "seat" }, action "b" { score = 0.5 } }`,
		"a bid":   `brain = selector { action "a" { start = "often(5)", claim = { x = "seat", y = "seat" }, takes = 0.1 }, action "b" {} }`,
		"pick":    `brain = pick { action "a" { say = { "a", "b" }, takes = 0.1, cooldown = 0.2 }, action "b" { timeout = 0.1, weight = 2 } }`,
		"spends":  `vars = { n = 999 }, brain = sequence { history = true, action "a" { spends = { n = 1 } } }`,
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
