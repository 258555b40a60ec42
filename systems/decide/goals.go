package decide

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// maxChains bounds the chains of actions that goals looks at for one choice.
const maxChains = 100000

// When nothing helps, goals waits a tick for each so many chains that it looked at before it asks again.
const chainsPerTick = 1000

var goalsKind = Kind{
	Form: spec.Form{
		Name: "goals", Doc: "A goal table: picks the action that does most for the NPC's needs.", Items: "Node",
		Keys: []spec.Key{
			{Name: "lower", Type: "string|string[]", Doc: "Needs to keep low. Their insistence is their value."},
			{Name: "raise", Type: "string|string[]", Doc: "Needs to keep high. Their insistence is their distance from max."},
			{Name: "pick", Type: `"overall"|"urgent"`, Doc: "The least sum of squared insistence (default), or the most help for the most insistent goal."},
			{Name: "depth", Type: "integer", Doc: "How many actions to look ahead; 1 by default."},
		},
	},
	Build: buildGoals,
}

type goals struct {
	chooser
	goals     []goal
	variables []*expr.Variable
	urgent    bool
	depth     int
	retry     int // notes: the tick at which to ask again
}

type goal struct {
	need  *expr.Variable
	raise bool
}

func (g goal) insistence(r *Run) float64 {
	value := r.Needs[g.need.Index]
	if g.raise {
		return g.need.Max.Number(&r.Env) - value
	}
	return value
}

func (g goal) isMet(r *Run) bool {
	return g.raise && g.insistence(r) <= 0 || !g.raise && g.insistence(r) <= g.need.Min.Number(&r.Env)
}

func buildGoals(b *Builder, t *spec.Table) Logic {
	b.Children(t)
	g := &goals{chooser: newChooser(b), variables: b.compiler.Variables(), depth: b.Count(t, "depth", 1, 12), retry: b.Notes()}
	warnOfEndlessRates(b)
	for _, key := range []string{"lower", "raise"} {
		for _, name := range spec.List(key, t.Get(key), b.Problems()) {
			if name.Type != spec.Text {
				b.Errorf(name.Pos, "%s lists the names of needs, in quotes, not %s", key, name)
			} else if need := b.compiler.Variable(name.Text, name.Pos); need != nil && !need.IsNeed {
				b.Errorf(name.Pos, "%s is a var, and a goal must be a need; move it to needs", need.Name)
			} else if slices.ContainsFunc(g.goals, func(earlier goal) bool { return earlier.need == need }) {
				b.Errorf(name.Pos, "%s is a goal twice; list it once, in lower or in raise", need.Name)
			} else if need != nil && key == "raise" && need.Max.Shared() && math.IsInf(need.Max.Number(nil), 1) {
				b.Errorf(name.Pos, "%s cannot be raised toward a max that is infinite; give it a finite max", need.Name)
			} else if need != nil {
				g.goals = append(g.goals, goal{need, key == "raise"})
				b.compiled = append(b.compiled, need.Read())
				b.Node().Asks += [...]string{"", ", "}[bit(len(g.goals) > 1)] + key + " " + need.Name
			}
		}
	}
	if !t.Get("lower").Given() && !t.Get("raise").Given() {
		b.Errorf(t.Pos, `goals needs lower = { "need", ... } or raise = { "need", ... }`)
	}
	switch pick := t.Get("pick"); {
	case pick.Text == "urgent":
		g.urgent = true
	case pick.Given() && pick.Text != "overall":
		b.Errorf(pick.Pos, "pick cannot be %s%s", pick, problem.Suggest(pick.Text, []string{"overall", "urgent"}))
	}
	for chains, level := 1, 0; level < g.depth; level++ {
		if chains *= len(t.Items); chains > maxChains {
			b.Errorf(t.Get("depth").Pos, "%d actions at depth %d pass the limit of %d chains to weigh; lower depth, or use plan",
				len(t.Items), g.depth, maxChains)
			break
		}
	}
	return g
}

func (g *goals) Tick(r *Run, n *Node) Status {
	if g.tickCurrent(r, n) == Running {
		return Running
	}
	top, wanted := g.choose(r, n)
	if top < 0 {
		r.stalled = n
		return Running
	}
	if r.Explaining {
		text := "the least discontent afterwards"
		if g.urgent {
			text = wanted[0].need.Name + " (" + expr.ShowNumber(wanted[0].insistence(r)) + ") is the most insistent goal " +
				"that can be helped, and this lowers it most"
		}
		r.Because(Reason{Node: n, Text: text, Options: g.options(r, n, top, wanted)})
	}
	r.Switch(n, top)
	g.tickCurrent(r, n)
	return Running
}

// First implements [Starter].
func (g *goals) First(r *Run, n *Node) (int, bool) {
	top, _ := g.choose(r, n)
	return top, top >= 0
}

// choose is weighAll, unless the last time that nothing helped is not paid off yet.
func (g *goals) choose(r *Run, n *Node) (top int, wanted []goal) {
	retry := r.Fixed(g.retry, 1)
	if float64(r.Now) < retry[0] {
		return -1, nil
	}
	before := r.chains
	top, wanted = g.weighAll(r, n)
	if wait := (r.chains - before) / chainsPerTick; top < 0 && wait > 0 {
		retry[0] = float64(int(r.Now) + wait)
	}
	return top, wanted
}

// Waiting implements [Waiter].
func (g *goals) Waiting(r *Run, n *Node) Reason {
	top, wanted := g.weighAll(r, n)
	reason := noneWins(n, top, g.options(r, n, -1, wanted))
	reason.Content = !slices.ContainsFunc(g.goals, func(goal goal) bool { return !goal.isMet(r) })
	return reason
}

// weighAll returns the best child, or -1 if none helps, and the goals that it was last weighed for.
func (g *goals) weighAll(r *Run, n *Node) (top int, wanted []goal) {
	weigh := func(i int) rank { return g.weigh(r, n, i, wanted) }
	if !g.urgent {
		wanted = g.goals
		return g.top(r, n, weigh), wanted
	}
	var room [16]bool
	served := room[:0]
	for range g.goals {
		served = append(served, false)
	}
	for range g.goals { // if nothing helps the most insistent goal, the next one gets its turn
		most := -1
		for i, goal := range g.goals {
			if !served[i] && (most < 0 || goal.insistence(r) > g.goals[most].insistence(r)) {
				most = i
			}
		}
		served[most], wanted = true, g.goals[most:most+1]
		if top = g.top(r, n, weigh); top >= 0 {
			return top, wanted
		}
	}
	return -1, wanted
}

// weigh returns the best that a chain of actions can do that starts with a child, or unranked if none helps.
func (g *goals) weigh(r *Run, n *Node, child int, wanted []goal) rank {
	now := r.present()
	defer r.become(now)
	return g.follow(r, n, wanted, n.Children[child].Action, now, now, 0)
}

func (g *goals) options(r *Run, n *Node, picked int, wanted []goal) []Option {
	return g.optionsBy(r, n, picked, func(i int, option *Option) {
		if option.Score = g.weigh(r, n, i, wanted).score; math.IsInf(option.Score, 1) {
			option.Barred = "it does not help"
		}
	})
}

// follow imagines an action, and the best chain after it. A chain helps if it ends better than idling for as
// long would, so idle is carried along beside the state.
func (g *goals) follow(r *Run, n *Node, wanted []goal, a *Action, state, idle *imagined, level int) rank {
	r.chains++
	state = r.branch(state, 2*level)
	seconds := r.imagineDoing(a, g.variables)
	score := g.score(r, wanted)
	idle = r.branch(idle, 2*level+1)
	r.imagineDrift(g.variables, nil, seconds)
	idleScore := g.score(r, wanted)

	top := unranked
	if score < idleScore {
		top = rank{score, level + 1}
	}
	if score < idleScore && g.urgent { // what counts is the help itself, however long it takes
		top.score = score - idleScore
	}
	if level+1 == g.depth {
		return top
	}
	for i, child := range n.Children {
		if r.become(state); g.isCandidate(r, n, i) {
			if o := g.follow(r, n, wanted, child.Action, state, idle, level+1); o.beats(top) {
				top = o
			}
		}
	}
	return top
}

func (g *goals) score(r *Run, wanted []goal) float64 {
	if g.urgent {
		return wanted[0].insistence(r)
	}
	discontent := 0.0
	for _, goal := range wanted {
		insistence := goal.insistence(r)
		discontent += float64(insistence * insistence)
	}
	return discontent
}
