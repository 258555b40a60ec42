package decide

import (
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var decideKind = Kind{
	Form: spec.Form{
		Name: "decide", Items: "Value", Open: "Node",
		Doc: "A decision tree, asked again every tick: a test, then yes and no, or a branch for each of its values.",
		Keys: []spec.Key{
			{Name: "yes", Type: "Node", Doc: "Taken when the test is true."},
			{Name: "no", Type: "Node", Doc: "Taken when the test is false."},
			{Name: "otherwise", Type: "Node", Doc: "Taken when no other branch is."},
		},
	},
	Build: buildDecision,
}

// decision is one fork of a decision tree. A branch that is not there is -1.
type decision struct {
	test               *expr.Expr
	cases              []branch
	yes, no, otherwise int
}

type branch struct {
	value expr.Value
	child int
}

func buildDecision(b *Builder, t *spec.Table) Logic {
	n, d := b.Node(), &decision{yes: -1, no: -1, otherwise: -1, test: expr.Invalid()}
	for _, field := range t.Fields {
		if b.isNodeKey(b.kinds[t.Maker].Form, field.Name(), field.Value) {
			continue
		}
		child := len(n.Children)
		b.Child(field.Value).Label = field.Name()
		switch key := field.Key; {
		case key.Text == "yes", key.Type == spec.Bool && key.Bool:
			d.yes = child
		case key.Text == "no", key.Type == spec.Bool:
			d.no = child
		case key.Text == "otherwise":
			d.otherwise = child
		case key.Type == spec.Number:
			d.cases = append(d.cases, branch{expr.NumberOf(key.Number), child})
		default:
			d.cases = append(d.cases, branch{expr.TextOf(key.Text), child})
			if number, ok := luanum.Parse(key.Text); ok { // the only way to write a branch for 1
				d.cases = append(d.cases, branch{expr.NumberOf(number), child})
			}
		}
	}
	if len(t.Items) == 0 || !t.Items[0].Given() || t.Items[0].Type == spec.Tab || len(t.Items)+len(n.Children) < 2 {
		b.Errorf(t.Pos, `decide needs a test and its branches, as decide { "hungry", yes = ..., no = ... }`)
		return d
	}
	for i, item := range t.Items[1:] { // Lua files [2] = ... after the test, which is [1]
		d.cases = append(d.cases, branch{expr.NumberOf(float64(i + 2)), len(n.Children)})
		b.Child(item).Label = expr.ShowNumber(float64(i + 2))
	}
	want := expr.Any
	if len(d.cases) == 0 {
		want = expr.Bool
	}
	d.test = b.Optional(t.Items[0], want)
	n.Asks, n.Test = d.test.String(), d.test
	d.checkCases(b, n)
	return d
}

// checkCases finds branches that the test can never take, which are mostly a misspelled yes or no.
func (d *decision) checkCases(b *Builder, n *Node) {
	twoWay := d.test.Type == expr.Bool
	for _, c := range d.cases {
		child := n.Children[c.child]
		likely := []string{"otherwise"}
		if (d.yes < 0) != (d.no < 0) {
			likely = append(likely, [...]string{"no", "yes"}[bit(d.yes < 0)])
		}
		if nearest, ok := problem.Nearest(child.Label, likely); ok {
			b.Errorf(child.Spec.Pos, "decide has no branch %q; did you mean %q?", child.Label, nearest)
		} else if twoWay {
			b.Errorf(child.Spec.Pos, "%s is true or false, so the branch %q is never taken; name the branches yes and no", d.test, child.Label)
		}
	}
}

func (d *decision) Enter(*Run, *Node) {}

func (d *decision) Tick(r *Run, n *Node) Status {
	current := r.Current(n)
	next := current
	if current < 0 || !r.keepsTurn(n.Children[current]) {
		next, _ = d.First(r, n)
	}
	if next != current {
		if r.Explaining {
			r.Because(d.reason(r, n, next))
		}
		r.Switch(n, next)
	}
	if next < 0 {
		r.stalled = n
		return Running
	}
	status := r.Tick(n.Children[next])
	if r.stalled == n.Children[next] {
		r.stalled = n
	}
	return status
}

// First implements [Starter]. A branch that may not be entered gives way to otherwise.
func (d *decision) First(r *Run, n *Node) (int, bool) {
	next := d.branch(r)
	if next < 0 || next == r.Current(n) || r.admits(n.Children[next]) {
		return next, next >= 0
	}
	if d.otherwise < 0 || d.otherwise == next {
		return -1, false
	}
	if other := n.Children[d.otherwise]; r.Active(other) && r.CanPick(other) || !r.Active(other) && r.admits(other) {
		return d.otherwise, true
	}
	return -1, false
}

func (d *decision) branch(r *Run) int {
	if len(d.cases) == 0 {
		if child := [...]int{d.no, d.yes}[bit(d.test.Holds(&r.Env))]; child >= 0 {
			return child
		}
		return d.otherwise
	}
	value := d.test.Value(&r.Env)
	name := value.Text()
	if t := value.Type(); t == expr.NPC || t == expr.Place || t == expr.Route {
		name = r.Host.NameOf(value)
	}
	for _, c := range d.cases {
		if c.value.Equal(value) || name != "" && c.value.Text() == name {
			return c.child
		}
	}
	switch {
	case d.yes >= 0 && (name == "yes" || value == expr.BoolOf(true)):
		return d.yes
	case d.no >= 0 && (name == "no" || !value.Truthy()):
		return d.no
	}
	return d.otherwise
}

// Waiting implements [Waiter].
func (d *decision) Waiting(r *Run, n *Node) Reason {
	child := d.branch(r)
	reason := d.reason(r, n, child)
	if child >= 0 {
		reason.Options = r.barredAmong(n.Children[child : child+1])
	}
	return reason
}

func (d *decision) reason(r *Run, n *Node, child int) Reason {
	reason := Reason{Node: n, Text: "no branch", Condition: r.Explain(d.test)}
	switch {
	case child < 0:
	case child == d.yes || child == d.no || child == d.otherwise:
		reason.Text = n.Children[child].Label
	default: // the value shown is the branch's name
		reason.Text = ""
	}
	return reason
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
