package why

import (
	"path"
	"slices"
	"strings"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Wait is something that would change what the NPC does.
type Wait struct {
	For string `json:"for"`
	// Now is how that stands, with the present values.
	Now string `json:"now,omitempty"`
}

// waiter collects what the active nodes of one NPC wait for.
type waiter struct {
	*agent.Context
	waits []Wait
}

func waits(agent *agent.Context) []Wait {
	w := &waiter{agent, []Wait{}}
	if k := agent.Kind; k.Thing != nil {
		w.thing(k)
		return w.waits
	}
	if held := ark.GetResource[state.Solids](agent.World.Ark).Describe(agent.ID()); held != "" {
		w.add("for a clear way", "it "+held)
	}
	if next := agent.Program.NextTurn(agent.Memory); next > agent.Now+1 {
		w.add("for its next turn, since it has think = "+agent.Program.Think.String(), "that is in "+expr.ShowNumber(float64(next-agent.Now)/agent.Rate)+" s")
	}
	switch root := agent.Program.Root; {
	case root == nil:
		w.add("nothing: its script has no brain", "")
	case agent.Active(root):
		w.node(root)
	case root.When != nil && !w.holds(root.When):
		w.condition("to start", root.When)
	case len(agent.Idle()) > 0:
		w.add("to be able to start", "") // why it cannot is among the reasons for idling
	default:
		w.add("its brain starts in the next tick", "")
	}
	return w.waits
}

// thing adds what would change whether a thing blocks, and what would end it.
func (w *waiter) thing(k *model.Kind) {
	if k.CanBlock() {
		blocks := k.Thing.Blocker.When
		switch _, constant := blocks.Constant(); {
		case constant:
		case w.holds(blocks):
			w.add("to stop blocking, once this fails: "+blocks.String(), w.verdict(blocks))
		default:
			w.condition("to block", blocks)
		}
	}
	if k.Dies != nil {
		w.condition("to die", k.Dies)
	}
}

func (w *waiter) add(what, now string) { w.waits = append(w.waits, Wait{what, now}) }

func (w *waiter) holds(x *expr.Expr) (holds bool) {
	w.Quietly(func() { holds = x.Holds(&w.Env) })
	return holds
}

// condition adds "to idle, when ...", with why that is true or false now.
func (w *waiter) condition(what string, x *expr.Expr) {
	if x == nil {
		w.add(what+", in the next tick", "")
		return
	}
	w.add(what+", when "+x.String(), w.verdict(x))
}

func (w *waiter) verdict(x *expr.Expr) string {
	verdict := "false"
	if w.holds(x) {
		verdict = "true"
	}
	if detail := w.Explain(x); detail != x.String() && detail != x.String()+" (false)" {
		verdict += ": " + detail
	}
	return verdict + w.blindness(x.Syntax(), verdict)
}

// blindness says why the NPC does not see those targets that a verdict says it does not.
func (w *waiter) blindness(s *expr.Syntax, verdict string) (text string) {
	if s == nil {
		return ""
	}
	if s.Op != op.Call || s.Name != "sees" || s.Args[0].Op != op.Name {
		for _, arg := range s.Args {
			text += w.blindness(arg, verdict)
		}
		return text
	}
	if verdict == "false" || strings.Contains(verdict, s.String()+" (false)") {
		w.Quietly(func() { text = w.whyUnseen(s.Args[0].Name) })
	}
	return text
}

func (w *waiter) whyUnseen(name string) string {
	target, known := w.Ask.Lookup(name)
	if target = w.Ask.Choose(target, false, expr.Pos{}); !target.Truthy() && known {
		return "; there is no " + name
	} else if !known {
		return ""
	}
	return w.whyHidden(target)
}

// whyHidden says why the NPC does not see a chosen target, if it does not.
func (w *waiter) whyHidden(target expr.Value) string {
	if w.Ask.SeesTarget(target) {
		return ""
	}
	at, who := w.Ask.Locate(target), "; "+w.NameOf(target)
	distance, reach := w.World.Space.Dist(w.Position(), at), w.Kind.Senses.Range.Number(&w.Env)
	var kind *model.Kind
	if id := ecs.IDOf(target); id != 0 {
		kind = w.KindOf(id)
	}
	switch grid := w.World.Grid; {
	case distance > reach:
		return who + " is " + expr.ShowNumber(distance) + " away, and senses.range is " + expr.ShowNumber(reach)
	case grid != nil && !w.Ask.HasSightLine(kind, at):
		return who + " is behind a wall"
	}
	return who + " is outside senses.angle"
}

// node goes through an active node, and those that are active in it, outermost first.
func (w *waiter) node(n *decide.Node) {
	if n.When != nil {
		w.add("to leave "+n.Title()+", once this fails: "+n.When.String(), w.verdict(n.When))
	}
	if left := n.Deadline(w.Memory) - float64(w.Now); left > 0 && w.Slots[n.Slot].Status == decide.Running {
		w.add("to give "+n.Title()+" up, at its timeout", expr.ShowNumber(left/w.Rate)+" s to go")
	}
	switch logic := n.Logic.(type) {
	case *decide.Action:
		w.action(n)
	case *decide.Machine:
		w.machine(n, logic)
	case *decide.Rules:
		w.rules(logic)
	default:
		w.rivals(n)
	}
	for _, child := range n.Children {
		if w.Active(child) {
			w.node(child)
		}
	}
}

// goesNear reports whether an action's path ends short of its goal, by its `or_near`.
func (w *waiter) goesNear(n *decide.Node) bool {
	request := &w.Table.Path[w.Row]
	return request.Node == n.ID && request.Way != nil && request.Way.Partial
}

// isHidden reports whether only a wall keeps an action from having arrived at a goal that is so far away.
func (w *waiter) isHidden(n *decide.Node, goal expr.Value, distance float64) bool {
	within := w.Ask.Nearness(w.ID().Value(), goal)
	if n.Action.Within != nil {
		within = w.Measure(n.Action.Within)
	}
	return distance <= within && !w.Ask.Exposed(w.Position(), goal)
}

func (w *waiter) action(n *decide.Node) {
	s := &w.Slots[n.Slot]
	switch {
	case s.Stage == decide.Paid && !n.Spec.Get("spends").Given():
		w.add("to finish "+n.Name+", in the next tick", "")
		return
	case s.Stage == decide.Paid:
		w.add("to finish "+n.Name+", in the next tick: it has paid", "")
		return
	case s.Status == decide.Failed || s.Stage != decide.Underway: // it is among the reasons for idling
		return
	case s.Going() && !s.Arrived && w.goesNear(n):
		w.add("to get as near to "+w.NameOf(s.Goal.Value())+" as it can", "there is no way to it")
	case s.Going() && s.Goal.Type == expr.Route:
		w.add("to reach the end of "+w.NameOf(s.Goal.Value()), "")
	case s.Going() && !s.Arrived && w.Env.Current(s.Goal.Value()).Truthy():
		distance := w.World.Space.Dist(w.Position(), w.Ask.Locate(s.Goal.Value()))
		detail := expr.ShowNumber(distance) + " away"
		if w.isHidden(n, s.Goal.Value(), distance) {
			detail += ", behind a wall"
		}
		w.add("to arrive at "+w.NameOf(s.Goal.Value()), detail)
	case s.Status == decide.Running && n.Action.Perform != nil && s.Due != 0:
		w.perform(n, s)
	case s.Status == decide.Running && s.Due > w.Now:
		w.add("to finish "+n.Name, expr.ShowNumber(float64(s.Due-w.Now)/w.Rate)+" s to go")
	case s.Status == decide.Running && n.Spec.Get("tick").Given() && n.Parent != nil && n.Parent.Kind != "machine":
		w.add(`for the tick function of `+n.Name+` to return "done"`, "")
	}
	if n.Action.Till != nil && s.Status == decide.Running {
		w.condition("to finish "+n.Name, n.Action.Till)
	}
}

// perform is for an action that has made its request.
func (w *waiter) perform(n *decide.Node, s *decide.Slot) {
	name, r := n.Action.Perform.Name, ark.GetResource[state.Requests](w.World.Ark).Of(w.ID(), n.ID)
	switch {
	case r == nil:
		w.add("to finish "+n.Name, expr.ShowNumber(float64(s.Due-w.Now)/w.Rate)+" s to go, since no game performs "+name)
	case r.Answer == decide.Running:
		w.add("for the game to perform "+name, "it asked "+expr.ShowNumber(float64(w.Now-r.Tick)/w.Rate)+" s ago")
	default:
		w.add("to end "+n.Name+", in the next tick", "the game has answered: "+r.Answer.String())
	}
}

func (w *waiter) machine(n *decide.Node, m *decide.Machine) {
	current := w.Current(n)
	if current < 0 {
		return
	}
	if len(m.From[current]) == 0 {
		w.add("for nothing in "+n.Children[current].Name+": no transition leads out of it", "")
	}
	for _, to := range m.From[current] {
		next := n.Children[to.To]
		if w.condition("to "+next.Name, to.Condition); next.When != nil && !w.holds(next.When) {
			w.add("and for "+next.Name+" to apply: "+next.When.String(), w.verdict(next.When))
		} else if obstacle := w.WhyBarred(next); obstacle != "" {
			w.add("and for "+next.Name+" to be able to start", obstacle)
		}
	}
}

func (w *waiter) rules(rules *decide.Rules) {
	for _, rule := range rules.Rules {
		switch {
		case rule.When == nil:
		case rule.When.Locals != 0: // its values depend on who is matched
			w.add("to fire "+rule.Name+", for a match with "+rule.When.String(), "")
		default:
			w.condition("to fire "+rule.Name, rule.When)
		}
	}
}

// rivals adds what would make a node turn from its running child to another.
func (w *waiter) rivals(n *decide.Node) {
	if job := w.Current(n); job >= 0 && n.Children[job].Commit && slices.Contains([]string{"selector", "best", "decide"}, n.Kind) {
		w.add("for "+n.Children[job].Title()+" to end: it has commit, so no sibling takes over", "")
		return
	}
	switch n.Kind {
	case "decide":
		w.add("for another answer to "+n.Asks, w.Explain(n.Test))
	case "plan":
		w.add("to reach the goal "+n.Asks, w.verdict(n.Test))
	case "selector":
		w.earlier(n)
	case "best":
		w.scores(n)
	}
}

// earlier adds the children of a selector that would take over from the running one.
func (w *waiter) earlier(n *decide.Node) {
	for i, rival := range w.Rivals(n) {
		child := n.Children[i]
		if child.Name == "" {
			rival.Name = "the " + child.Kind + " at " + path.Base(child.Spec.Pos.String())
		}
		switch {
		case child.When != nil && !w.holds(child.When):
			w.condition("to "+rival.Name, child.When)
		case rival.Barred == "":
			w.add("to "+rival.Name+", in the next tick", "")
		default:
			w.add("to "+rival.Name+", once it can start", rival.Barred)
		}
	}
}

// scores adds the scores in a best, and what keeps those actions out whose `when` holds.
func (w *waiter) scores(n *decide.Node) {
	var scores []string
	for i, rival := range w.Rivals(n) {
		if child := n.Children[i]; rival.Barred == "" {
			scores = append(scores, rival.String())
		} else if child.When == nil || w.holds(child.When) {
			w.add("for "+rival.Name+" to be able to start", rival.Barred)
		} else {
			w.condition("for "+rival.Name+" to apply", child.When)
		}
	}
	if len(scores) > 1 {
		w.add("for another action to score higher", strings.Join(scores, ", "))
	}
}
