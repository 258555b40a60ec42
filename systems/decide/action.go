package decide

import (
	"math"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var actionKeys = []spec.Key{
	{Name: "go", Type: "Target", Doc: "Find a path to this target, follow it, and stop there."},
	{Name: "within", Type: "Number", Doc: "How near counts as arrived. By default: inside a place; else both radii plus 0.5."},
	{Name: "or_near", Type: "boolean", Doc: "With no way to the target, go as near as there is one, and count as arrived there."},
	{Name: "claim", Type: "Target|table<string, Target>", Doc: "Reserve room in this place, NPC or cell until the action is left; or in several, each with a name."},
	{Name: "face", Type: "Target", Doc: "A target to turn toward."},
	{Name: "steer", Type: "Behaviour|Behaviour[]", Doc: "Steering behaviours; with go they blend with it."},
	{Name: "speed", Type: "Number", Doc: "Top speed while it runs."},
	{Name: "set", Type: "table<string, Value>", Doc: "Values assigned on entry."},
	{Name: "rates", Type: "table<string, Number>", Doc: "Change per second while it runs; with go, only once arrived."},
	{Name: "takes", Type: "Number", Doc: "It is done after this many seconds; with go, counted only while arrived."},
	{Name: "till", Type: "Condition", Doc: "It is done as soon as this holds, and not by arriving."},
	{Name: "stay", Type: "boolean", Doc: "It is not done by arriving, and stays at its target until it is left."},
	{Name: "changes", Type: "table<string, Value>", Doc: "Applied when it is done: numbers are added, other values assigned."},
	{Name: "spends", Type: "table<string, Number>", Doc: "Taken away when it is done, together with its changes. It fails if there is not enough."},
	{Name: "picks_up", Type: "Target", Doc: "A thing to pick up when it is done. It fails if another has picked it up first."},
	{Name: "drops", Type: "Target", Doc: "A thing to put down when it is done, as \"carrying\". It fails if the NPC does not carry that."},
	{Name: "perform", Type: "string|{ [1]: string, [string]: Value }", Doc: "What the game is to do, with any values. Its answer ends the action; without a game, takes does."},
	{Name: "say", Type: "string|string[]", Doc: "Plain text, or a list to choose from, said on entry."},
	{Name: "enter", Type: "Hook", Doc: "Called on entry."},
	{Name: "tick", Type: `fun(self: Self, dt: number): "done"|"failed"|false|nil`, Doc: "Called every tick; may end the action."},
	{Name: "exit", Type: "Hook", Doc: "Called once when it is left, for whatever reason."},
	{Name: "brain", Type: "Node", Doc: "A nested node, whose end is this one's end."},
	{Name: "score", Type: "Number", Doc: "Its worth, in best."},
	{Name: "cost", Type: "Number", Doc: "Its cost, in plan. By default, travel time plus takes."},
}

var actionKind = Kind{
	Form:  spec.Form{Name: "action", Doc: "Something that an NPC does.", Style: spec.Named, Keys: actionKeys, Items: "Transition"},
	Build: buildAction,
}

var stateKind = Kind{
	Form:  spec.Form{Name: "state", Doc: "An action with transitions, in a machine.", Style: spec.Named, Keys: actionKeys, Items: "Transition"},
	Build: buildAction,
}

// Action is the logic of a state or an action. Fields that the script left out are nil.
// Its face, steer and speed are no business of the brain's: the engine reads them from Node.Spec.
type Action struct {
	Go, Within  *expr.Expr
	Takes, Till *expr.Expr
	Claims      []Claim
	Set, Rates  []Change
	OrNear      bool
	Perform     *Perform

	spends, changes   []Change
	score, cost       *expr.Expr
	enter, tick, exit *expr.Expr
	brain             *Node
	say               []expr.Value
	// outcome is spends and then changes.
	outcome    []Change
	claimNotes int
	// goesTo is the index of the claim that go means, or -1: claim = "bed", go = "bed" is one bed.
	goesTo   int
	foresees foresight
	// timed is whether it is done by arriving, by its takes or at once; ends, whether by that or by its till.
	timed, ends bool
	// needsWay is whether it, or an action within it, has a go that fails without a way.
	needsWay bool
	// works is whether it has anything to do while its brain has not.
	works bool
	// spendsOnOthers is whether spends reads or changes the values of others.
	spendsOnOthers bool
}

func buildAction(b *Builder, t *spec.Table) Logic {
	n, a := b.Node(), &Action{goesTo: -1}
	n.Action = a
	if len(t.Items) > 0 && (n.Parent == nil || n.Parent.Kind != "machine") {
		b.Errorf(t.Items[0].Pos, "%s %q is not directly in a machine, so it cannot hold transitions, and takes only named fields", t.Maker, t.Name)
	}
	if strings.Contains(t.Name, "/") {
		b.Errorf(t.Pos, "the name %q has a / in it, which stands between the names of nested states; choose another", t.Name)
	}
	c := Context{Focus: FocusOn(n)}
	a.buildTarget(b, t)
	a.Within, a.Takes = b.Optional(t.Get("within"), expr.Number), b.nonNegative("takes", t.Get("takes"))
	a.score, a.cost = b.Optional(t.Get("score"), expr.Number), b.Optional(t.Get("cost"), expr.Number)
	a.Set, a.changes = b.changes(t, "set", expr.Any, c), b.changes(t, "changes", expr.Any, c)
	a.Rates = b.changes(t, "rates", expr.Number, c)
	a.enter, a.exit = b.hook(t.Get("enter"), c), b.hook(t.Get("exit"), c)
	a.Till, c.Argument = b.Optional(t.Get("till"), expr.Bool), b.compiler.TickLength()
	a.tick = b.hook(t.Get("tick"), c)
	a.buildSpends(b, t, Context{Focus: c.Focus})
	a.Perform = b.buildPerform(t.Get("perform"), Context{Focus: c.Focus})
	a.buildSay(b, t.Get("say"))
	beforeBrain := len(b.compiled)
	if brain := t.Get("brain"); brain.Given() {
		a.brain = b.Child(brain)
	}
	a.foresee(b, b.compiled[beforeBrain:])
	if a.Within != nil && a.Go == nil {
		b.Problems().Warnf(a.Within.Pos, "within does nothing without go")
	}
	if a.OrNear = b.Flag(t, "or_near"); a.OrNear && a.Go == nil {
		b.Problems().Warnf(t.Get("or_near").Pos, "or_near does nothing without go")
	}
	a.needsWay = slices.ContainsFunc(b.program.Nodes[n.ID:], func(n *Node) bool { return n.Action != nil && n.Action.Go != nil && !n.Action.OrNear })
	stays := b.Flag(t, "stay")
	if stays && a.Takes != nil {
		b.Errorf(t.Get("stay").Pos, "%s %q is done after its takes, so it cannot also stay; leave out one of the two", t.Maker, t.Name)
	} else if stays && a.Perform != nil {
		b.Errorf(t.Get("stay").Pos, "%s %q is done when the game has performed it, so it cannot also stay; leave out one of the two", t.Maker, t.Name)
	}
	a.timed = a.Takes != nil || a.Perform != nil || !stays && a.Till == nil && (a.Go != nil || len(a.outcome) > 0 && a.brain == nil)
	a.ends = a.timed || a.Till != nil
	a.works = !a.foresees.brain || a.ends || a.Go != nil || a.tick != nil || len(a.Rates) > 0 || t.Get("steer").Given() || t.Get("face").Given()
	return a
}

func (a *Action) buildSay(b *Builder, say spec.Value) {
	lines := spec.List("say", say, b.Problems())
	if say.Given() && len(lines) == 0 {
		b.Errorf(say.Pos, "say is an empty list; give it a text, or leave it out")
	}
	for _, line := range lines {
		if line.Type != spec.Text {
			b.Errorf(line.Pos, "say takes plain text, or a list of texts, not %s; to work a text out, call self:say in enter", line)
		}
		a.say = append(a.say, expr.TextOf(line.Text))
	}
}

// Enter implements [Logic]. The target is chosen after `set` and `enter`, which may prepare it.
func (a *Action) Enter(r *Run, n *Node) {
	r.Changed = true
	r.reportEntry(n)
	if len(a.Claims) > 0 {
		a.takeUpBid(r, n)
	}
	if len(a.say) > 0 {
		r.Actor.Say(a.say[uint64(r.dice(n).With(0))%uint64(len(a.say))], n.Spec.Pos)
	}
	r.change(a.Set, false)
	if a.enter != nil {
		a.enter.Value(&r.Env)
	}
	if r.Slots[n.Slot].Stage == Entering {
		a.choose(r, n)
	}
}

// choose asks for the claims or, without any, sets out.
func (a *Action) choose(r *Run, n *Node) {
	if len(a.Claims) == 0 {
		a.setOut(r, n)
	} else if !a.ask(r, n) {
		r.fail(&r.Slots[n.Slot])
	}
}

func (a *Action) setOut(r *Run, n *Node) {
	s := &r.Slots[n.Slot]
	s.Stage, r.Changed = Underway, true
	if a.Go == nil {
		return
	}
	goal := a.wouldGoTo(r, n)
	if !goal.Truthy() {
		r.fail(s)
		return
	}
	s.Goal, s.Arrived = goal.Flat(), r.Actor.IsAt(goal, a.Within)
}

// wouldGoTo returns what the action's go stands for now, or false.
func (a *Action) wouldGoTo(r *Run, n *Node) expr.Value {
	if a.goesTo < 0 {
		return a.chooseGoal(r, n)
	}
	claim := r.claimed(n, a.goesTo)
	if x := a.Claims[a.goesTo].Target; claim.Type() == expr.Point && !x.Group.Truthy() {
		// The claim keeps only the cell, and the way leads to the very point.
		if asked := r.Actor.Choose(x.Target(&r.Env), false, x.Pos); r.Program.refTo(asked) == r.Program.refTo(claim) {
			return asked
		}
	}
	return claim
}

// targetDied reports whether an NPC that the action depends on has died, a thing has been taken by another, or a place removed.
// An action with named claims and a brain
// does not depend on them, since one step may use up what it has claimed before the next step runs.
func (a *Action) targetDied(r *Run, n *Node, s *Slot) bool {
	if s.Goal.Type == expr.Place && !r.Host.HasPlace(s.Goal.Value().Index()) {
		return true
	}
	if s.Goal.Type == expr.NPC && (!r.Host.Alive(s.Goal.Value().Index()) || r.Actor.IsTaken(s.Goal.Value())) {
		return true
	}
	if len(a.Claims) == 0 || !s.Stage.holds() || a.namesClaims() && a.brain != nil {
		return false
	}
	_, claims := a.claimState(r.Slots, r.Memory, n)
	return a.firstDead(r, claims) >= 0
}

// LosePlaces fails the actions that go to, or have claimed, a place that has been removed. Call it between ticks.
func (r *Run) LosePlaces() {
	for i := range r.Slots {
		s := &r.Slots[i]
		if n := r.Program.Nodes[s.Node]; n != nil && n.Action != nil && !s.aimsAtNPC() && s.Stage <= Underway && n.Action.targetDied(r, n, s) {
			r.fail(s)
		}
	}
}

// Tick implements [Logic].
func (a *Action) Tick(r *Run, n *Node) Status {
	s := &r.Slots[n.Slot]
	a.advance(r, n, s)
	if s.Status == Running || s.Since == r.Now {
		a.act(r, n, s)
	}
	if s.Status == Failed && r.failed == nil {
		if r.failed = n; !s.aimsAtNPC() && a.targetDied(r, n, s) { // see Run.LosePlaces
			r.lostTarget = n
		}
	}
	return s.Status
}

// advance takes in what has happened to a running action since the last tick: the answer to its claims or its
// spending, the game's answer, arrival, time.
func (a *Action) advance(r *Run, n *Node, s *Slot) {
	if s.Status != Running {
		return
	}
	setsOut := s.Since == r.Now
	switch s.Stage {
	case Asking, Spending:
		return
	case Granted:
		a.setOut(r, n)
		setsOut = true
	case Refused:
		a.retry(r, n, s)
		return
	case Paid, Unpaid:
		if r.takePayment(s); s.Status == Failed && a.foresees.spends {
			r.outbid = n
		}
		return
	}
	if a.Perform != nil {
		if answer, _ := r.answer(n); answer != Running { // which counts although the target has died since, as of the very shot
			a.end(r, n, answer)
			return
		}
	}
	if (s.aimsAtNPC() || len(a.Claims) > 1) && a.targetDied(r, n, s) {
		r.fail(s)
		r.lostTarget = n
	}
	if s.Status != Running || !a.ends {
		return
	}
	s.pauseIfAway()
	if s.Due == 0 && a.Perform != nil && s.Working() && a.Perform.ask(r, n) {
		s.Due = AwaitsAnswer
	}
	if s.Due == 0 && a.timed && s.Working() {
		s.Due = r.After(a.seconds(r))
		if a.Go != nil && !setsOut { // it arrived in the last tick's move
			s.Due = max(s.Due-1, r.Now)
		}
	}
	if s.Due != 0 && r.Now >= s.Due || a.Till != nil && a.Till.Holds(&r.Env) {
		a.end(r, n, Done)
	}
}

// retry asks again for claims that were refused, if there is room by now, and else fails the action.
func (a *Action) retry(r *Run, n *Node, s *Slot) {
	_, lacking := a.chooseClaims(r, n)
	if lacking < 0 {
		a.choose(r, n)
		return
	}
	if a.Claims[lacking].Target.Group.Truthy() || a.namesClaims() {
		a.setClaims(r, n, Refused, claimSet{})
	}
	r.fail(s)
}

// takePayment ends an action whose spending has been answered.
func (r *Run) takePayment(s *Slot) {
	switch s.Stage {
	case Paid:
		s.Stage, s.Status, r.Changed = Underway, Done, true
	case Unpaid:
		r.fail(s)
	}
}

// seconds works out takes.
func (a *Action) seconds(r *Run) float64 {
	seconds := r.number(a.Takes, 0)
	if math.IsNaN(seconds) {
		expr.Fail(a.Takes.Pos, "takes is %s, which is NaN (not a number), as after 0 / 0; check its arithmetic", a.Takes)
	}
	return max(seconds, 0)
}

// act runs the tick function and the nested brain.
func (a *Action) act(r *Run, n *Node, s *Slot) {
	if s.Stage != Underway {
		return
	}
	if a.tick != nil {
		switch result := a.tick.Value(&r.Env); {
		case result.Text() == "done":
			a.end(r, n, Done)
		case result.Text() == "failed":
			a.end(r, n, Failed)
		case result.Type() == expr.Text && result.Text() != "running":
			expr.Fail(a.tick.Pos, `tick returned %s; return "done", "failed" or nothing`, expr.Show(&r.Env, result))
		}
	}
	if a.brain == nil {
		return
	}
	if s.Child != 0 && r.Slots[a.brain.Slot].Status == Done { // it has lingered
		r.Ended(a.brain, Done)
		r.Switch(n, -1)
	}
	if s.Child == 0 {
		if !r.admits(a.brain) {
			a.stall(r, n)
			return
		}
		r.Switch(n, 0)
	}
	switch status := r.Tick(a.brain); {
	case status != Running:
		r.Ended(a.brain, status)
		if !r.lingers(a.brain, status) {
			r.Switch(n, -1)
		}
		a.end(r, n, status)
	case r.stalled == a.brain:
		a.stall(r, n)
	}
}

// stall is for a tick in which the action's brain has nothing to do.
func (a *Action) stall(r *Run, n *Node) {
	if !a.works {
		r.stalled = n
	}
}

func (a *Action) end(r *Run, n *Node, status Status) {
	s := &r.Slots[n.Slot]
	switch {
	case s.Status != Running || s.Stage == Spending:
	case status == Done && len(a.spends) > 0:
		a.spend(r, n, s)
	default:
		if s.Status, r.Changed = status, true; status == Done {
			r.change(a.changes, true)
		}
	}
}

func (r *Run) fail(s *Slot) { s.Status, r.Changed = Failed, true }

func (a *Action) leave(r *Run, n *Node) {
	s := &r.Slots[n.Slot]
	r.Changed = true
	r.takePayment(s)
	r.reportExit(n)
	if a.exit != nil {
		a.exit.Value(&r.Env)
	}
	if len(a.Claims) > 0 {
		a.release(r, n)
	}
}
