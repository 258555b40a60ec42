package decide

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// mostChains bounds the chains of actions that goals looks at for one choice.
const mostChains = 100000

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
		if chains *= len(t.Items); chains > mostChains {
			b.Errorf(t.Get("depth").Pos, "%d actions at depth %d pass the limit of %d chains to weigh; lower depth, or use plan",
				len(t.Items), g.depth, mostChains)
			break
		}
	}
	return g
}

func (g *goals) Tick(r *Run, n *Node) Status {
	retry := r.Fixed(g.retry, 1)
	if g.tickCurrent(r, n) == Running || float64(r.Now) < retry[0] {
		return Running
	}
	top, served := g.weighAll(r, n)
	if top < 0 {
		if wait := r.chains / chainsPerTick; wait > 0 {
			retry[0] = float64(int(r.Now) + wait)
		}
		return Running
	}
	text := "the least discontent afterwards"
	if r.Explaining && g.urgent {
		text = served.need.Name + " (" + expr.ShowNumber(served.insistence(r)) + ") is the most insistent goal " +
			"that can be helped, and this lowers it most"
	}
	r.pick(n, top, text)
	g.tickCurrent(r, n)
	return Running
}

// Waiting implements [Waiter].
func (g *goals) Waiting(r *Run, n *Node) Reason {
	top, _ := g.weighAll(r, n)
	return r.noneWins(n, top)
}

// weighAll returns the best child, or -1 if none helps. With pick = "urgent" it also returns the goal served.
func (g *goals) weighAll(r *Run, n *Node) (int, goal) {
	r.chains = 0
	if !g.urgent {
		return g.weighFor(r, n, g.goals), goal{}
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
		served[most] = true
		if top := g.weighFor(r, n, g.goals[most:most+1]); top >= 0 {
			return top, g.goals[most]
		}
	}
	return -1, goal{}
}

// outlook is the best that a chain of actions can do.
type outlook struct {
	score  float64 // infinite if no chain helps
	length int
}

func (o outlook) beats(other outlook) bool {
	return o.score < other.score || o.score == other.score && o.length < other.length
}

func (g *goals) weighFor(r *Run, n *Node, wanted []goal) int {
	now := r.present()
	top, topOutlook := -1, outlook{score: math.Inf(1)}
	r.options = r.options[:0]
	for i, child := range n.Children {
		if !g.available(r, n, i) {
			g.rejectUnavailable(r, n, i)
			continue
		}
		o := g.follow(r, n, wanted, child.Action, now, now, 0)
		r.become(now)
		r.weigh(child, o.score)
		if r.Explaining && math.IsInf(o.score, 1) {
			r.options[i].Barred = "it does not help"
		}
		if o.beats(topOutlook) {
			top, topOutlook = i, o
		}
	}
	return top
}

// follow imagines an action, and the best chain after it. A chain helps if it ends better than idling for as
// long would, so idle is carried along beside the state.
func (g *goals) follow(r *Run, n *Node, wanted []goal, a *Action, state, idle *imagined, level int) outlook {
	r.chains++
	state = r.branch(state, 2*level)
	seconds := r.imagineDoing(a, g.variables)
	score := g.score(r, wanted)
	idle = r.branch(idle, 2*level+1)
	r.imagineDrift(g.variables, nil, seconds)
	idleScore := g.score(r, wanted)

	top := outlook{score: math.Inf(1)}
	if score < idleScore {
		top = outlook{score, level + 1}
	}
	if score < idleScore && g.urgent { // what counts is the help itself, however long it takes
		top.score = score - idleScore
	}
	if level+1 == g.depth {
		return top
	}
	for i, child := range n.Children {
		if r.become(state); g.available(r, n, i) {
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
