package decide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var rulesKind = Kind{
	Form:  spec.Form{Name: "rules", Doc: "If-then rules. One fires per tick, by priority and then in order.", Items: "Rule"},
	Build: buildRules,
}

var ruleForm = spec.Form{
	Name: "rule", Style: spec.Named,
	Doc: "A rule. For one match it does not fire again until its condition has been false.",
	Keys: []spec.Key{
		{Name: "each", Type: "table<string, string>", Doc: "Names that each stand for a different member of a kind or group."},
		{Name: "when", Type: "string|boolean|fun(self: Self, match: Match): any", Doc: "Its condition; always true, if left out."},
		{Name: "priority", Type: "Number", Doc: "Higher fires first; 0 by default."},
		{Name: "every", Type: "Number", Doc: "It may fire again for the same match after this many seconds."},
		{Name: "run", Type: "fun(self: Self, match: Match)", Doc: "Called when it fires."},
		{Name: "set", Type: "table<string, Value>", Doc: `Values assigned when it fires, also another's, as ["mate.radio"].`},
		{Name: "changes", Type: "table<string, Value>", Doc: "Like set, but numbers are added."},
	},
}

// Rules is the logic of a rule system.
type Rules struct{ Rules []*Rule }

// Rule is one rule. When is nil if it always applies.
type Rule struct {
	Name string
	When *expr.Expr

	each                 []Local
	priority, every, run *expr.Expr
	set, changes         []Change
	// The parts of When: those that read no name of each, and those that read several, the last being the i-th.
	general []*expr.Expr
	joint   [expr.MaxLocals][]*expr.Expr
	// sift lists the members for the i-th name that pass the parts which read only that one.
	sift []func(e *expr.Env, into []expr.Value) []expr.Value
	// fired is its notes: for each match that may not fire again yet, its members and then the tick at which
	// it may. They are sorted by member.
	fired int
	pos   expr.Pos
}

func buildRules(b *Builder, t *spec.Table) Logic {
	b.needItems(t)
	rules := &Rules{}
	for _, item := range t.Items {
		if item.Made(ruleForm.Name) {
			rules.Rules = append(rules.Rules, buildRule(b, item.Table))
		} else {
			b.Errorf(item.Pos, `rules holds only rule "name" { ... }, not %s`, item)
		}
	}
	return rules
}

func buildRule(b *Builder, t *spec.Table) *Rule {
	ruleForm.Check(t, b.Problems())
	rule := &Rule{Name: t.Name, pos: t.Pos, fired: b.Notes()}
	for _, field := range spec.Fields("each", t.Get("each"), b.Problems()) {
		before := len(*b.Problems())
		among := b.Optional(field.Value, expr.Target)
		if len(rule.each) == expr.MaxLocals {
			b.Errorf(field.Pos, "each passes the limit of %d names", expr.MaxLocals)
			break
		}
		if !among.Group.Truthy() && len(*b.Problems()) == before && (among.Type != expr.Any || len(b.compiler.Sources(among).Variables) > 0) {
			b.Errorf(field.Pos, "%s must be a kind or a group, not %s", field.Name(), field.Value)
		}
		rule.each = append(rule.each, Local{field.Name(), among.Group})
	}
	c := Context{Focus: FocusOn(b.Node()), Locals: rule.each, Argument: rule.match()}
	rule.priority, rule.every = b.Optional(t.Get("priority"), expr.Number), b.Optional(t.Get("every"), expr.Number)
	rule.set, rule.changes = b.changes(t, "set", expr.Any, c), b.changes(t, "changes", expr.Any, c)
	rule.run = b.hook(t.Get("run"), c)
	if !t.Get("run").Given() && !t.Get("set").Given() && !t.Get("changes").Given() {
		b.Errorf(t.Pos, "rule %q does nothing; give it run, set or changes", t.Name)
	}
	var alone [expr.MaxLocals][]*expr.Expr
	if when := t.Get("when"); when.Given() {
		rule.When = b.compiler.Expr(when, expr.Bool, c)
		for _, part := range rule.When.Parts() {
			switch last := bits.Len8(part.Locals) - 1; bits.OnesCount8(part.Locals) {
			case 0:
				rule.general = append(rule.general, part)
			case 1:
				alone[last] = append(alone[last], part)
			default:
				rule.joint[last] = append(rule.joint[last], part)
			}
		}
	}
	for i, local := range rule.each {
		rule.sift = append(rule.sift, b.compiler.Sift(local.Among, i, alone[i], t.Pos))
	}
	return rule
}

// match gives a rule's functions the table of who each name stands for.
func (rule *Rule) match() *expr.Expr {
	x := expr.Dynamic(expr.Table, func(e *expr.Env) expr.Value {
		entries := make([]expr.Entry, len(rule.each))
		for i, local := range rule.each {
			entries[i] = expr.Entry{Key: expr.TextOf(local.Name), Value: e.Locals[i]}
		}
		return expr.TableOf(entries)
	})
	x.Locals = uint8(1<<len(rule.each) - 1)
	return x
}

// Enter implements [Logic]. What has fired is remembered from before.
func (*Rules) Enter(*Run, *Node) {}

// Tick implements [Logic]. A rule system never ends.
func (rs *Rules) Tick(r *Run, n *Node) Status {
	var top *Rule
	var topMatch [expr.MaxLocals]expr.Value
	topPriority := math.Inf(-1)
	r.matches.tried = 0
	for _, rule := range rs.Rules {
		rule.forget(r)
		if priority := r.number(rule.priority, 0); priority > topPriority && r.matches.find(r, rule) {
			top, topMatch, topPriority = rule, r.Locals, priority
		}
	}
	if top != nil {
		r.Locals = topMatch
		top.fire(r, n)
	}
	r.Locals = [expr.MaxLocals]expr.Value{}
	return Running
}

func (rule *Rule) fire(r *Run, n *Node) {
	if r.Explaining {
		reason := Reason{Node: n, Rule: rule.Name}
		for i, local := range rule.each {
			reason.Match = append(reason.Match, Binding{local.Name, r.Host.NameOf(r.Locals[i])})
		}
		if rule.When != nil {
			reason.Condition = r.Explain(rule.When)
		}
		r.Actor.Report("rule", n, Reasons{reason})
	} else if r.Reporting {
		r.fired[0] = Reason{Rule: rule.Name}
		r.Actor.Report("rule", n, r.fired[:])
	}
	var room [expr.MaxLocals + 1]float64
	record := room[:0]
	for _, member := range r.Locals[:len(rule.each)] {
		record = append(record, float64(r.Program.refTo(member)))
	}
	again := math.Inf(1)
	if rule.every != nil {
		again = float64(r.After(rule.every.Number(&r.Env)))
	}
	at, _ := rule.findFired(r)
	fired := r.Notes(rule.fired)
	*fired = slices.Insert(*fired, at, append(record, again)...)

	r.change(rule.set, false)
	r.change(rule.changes, true)
	if rule.run != nil {
		rule.run.Value(&r.Env)
	}
}

// forget lets those matches fire again whose condition is false or whose time has come.
func (rule *Rule) forget(r *Run) {
	fired, width := r.Notes(rule.fired), len(rule.each)+1
	kept := (*fired)[:0]
	for at := 0; at+width <= len(*fired); at += width {
		record := (*fired)[at : at+width]
		stands := float64(r.Now) < record[width-1]
		r.Locals = [expr.MaxLocals]expr.Value{}
		for i, number := range record[:width-1] {
			r.Locals[i] = r.Program.target(ref(number))
			stands = stands && r.Actor.IsMember(r.Locals[i], rule.each[i].Among)
		}
		if stands && (rule.When == nil || rule.When.Holds(&r.Env)) {
			kept = append(kept, record...)
		}
	}
	*fired = kept
}

// findFired looks for the match in r.Locals among those that have fired, and returns where it is or belongs.
func (rule *Rule) findFired(r *Run) (at int, found bool) {
	fired, width := *r.Notes(rule.fired), len(rule.each)+1
	low, high := 0, len(fired)/width
	for low < high {
		middle := (low + high) / 2
		order := slices.CompareFunc(fired[middle*width:(middle+1)*width-1], r.Locals[:width-1], func(number float64, member expr.Value) int {
			return int(number - float64(r.Program.refTo(member)))
		})
		switch {
		case order == 0:
			return middle * width, true
		case order < 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return low * width, false
}
