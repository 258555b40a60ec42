package diagram

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/spec"
)

// Of draws a kind's brain, and the fuzzy values in its script. A brief diagram has only names and conditions.
// A node of a kind that it does not know is drawn from its fields and its children.
func Of(k *model.Kind, script *spec.Table, brief bool) *Diagram {
	d := drawing{&Diagram{title: report.Printable(k.Name)}, brief, ""}
	if len(k.Bases) > 0 {
		d.base = k.Bases[len(k.Bases)-1]
	}
	top := d.frame("")
	if k.Brain.Root != nil {
		d.node(top, k.Brain.Root)
	} else {
		d.box(top, pill, "no brain")
	}
	for _, field := range spec.Fields("computed", script.Get("computed"), new(problem.List)) {
		if field.Made(decide.FuzzyForm.Name) {
			d.fuzzy(field.Name(), field.Table)
		}
	}
	return d.Diagram
}

type drawing struct {
	*Diagram
	brief bool
	base  string // the file of a variant's first base, or ""
}

// origin names the file of a part of a variant's brain, unless that is the first base. It is "" for any other script.
func (d drawing) origin(t *spec.Table) string {
	if d.base == "" || t.Pos.File == d.base {
		return ""
	}
	return "(from " + path.Base(t.Pos.File) + ")"
}

// node draws a node and all within it, and returns the box that an arrow to it should point at.
func (d drawing) node(in *group, n *decide.Node) string {
	switch n.Logic.(type) {
	case *decide.Machine:
		return d.machine(n)
	case *decide.Rules:
		return d.rules(in, n)
	case *decide.Action:
		id := d.box(in, rounded, d.text(n.Name, n.Spec, n.Children)...)
		for _, brain := range n.Children {
			d.arrow(id, d.node(d.groups[0], brain), "", true)
		}
		return id
	}
	var id string
	if n.Kind == "decide" {
		id = d.box(in, fork, d.text(show(n.Spec.Item(0))+" ?", n.Spec, n.Children)...)
	} else {
		id = d.box(in, square, d.text(strings.TrimSpace(n.Kind+" "+n.Name), n.Spec, n.Children)...)
	}
	for i, child := range n.Children {
		label := child.Label
		if n.Kind == "best" {
			label = show(child.Spec.Get("score"))
		} else if n.Kind == "pick" {
			label = cmp.Or(show(child.Spec.Get("weight")), "1")
		} else if slices.Contains([]string{"sequence", "loop", "selector"}, n.Kind) {
			label = strconv.Itoa(i + 1)
		}
		d.arrow(id, d.node(in, child), label, false)
	}
	return id
}

func (d drawing) machine(n *decide.Node) string {
	g := d.frame(cmp.Or(n.Path, "machine"))
	start := d.box(g, pill, d.text("start", n.Spec, nil)...)
	states := make([]string, len(n.Children))
	for i, state := range n.Children {
		states[i] = d.node(g, state)
	}
	for i, state := range n.Children {
		if d.arrow(start, states[i], "", false); state.Unconditional() {
			break
		}
	}
	transitions := func(from string, owner *spec.Table, items []spec.Value) {
		for i, item := range items {
			label := show(item.Table.Item(1))
			if len(items) > 1 { // the first true one wins
				label = "(" + strconv.Itoa(i+1) + ") " + cmp.Or(label, "otherwise")
			}
			if item.Table.Pos.File != owner.Pos.File {
				label += " " + d.origin(item.Table)
			}
			to := slices.IndexFunc(n.Children, func(state *decide.Node) bool { return state.Name == item.Table.Item(0).Text })
			d.arrow(from, states[to], label, false)
		}
	}
	if fromAny := slices.DeleteFunc(slices.Clone(n.Spec.Items), func(item spec.Value) bool { return !item.Made("to") }); len(fromAny) > 0 {
		transitions(d.box(g, pill, "any other state"), n.Spec, fromAny)
	}
	for i, state := range n.Children {
		transitions(states[i], state.Spec, state.Spec.Items)
	}
	return start
}

func (d drawing) rules(in *group, n *decide.Node) string {
	id := d.box(in, square, d.text("rules", n.Spec, nil)...)
	for _, rule := range n.Spec.Items {
		d.arrow(id, d.box(in, slanted, d.text(rule.Table.Name, rule.Table, nil)...), "", false)
	}
	return id
}

func (d drawing) fuzzy(name string, t *spec.Table) {
	g, ignored := d.frame("fuzzy "+name), new(problem.List)
	var lines []string
	for _, rule := range spec.List("rules", t.Get("rules"), ignored) {
		lines = append(lines, rule.Text)
	}
	rules := d.box(g, slanted, lines...)
	sets := func(name string, v spec.Value) []string {
		var names []string
		for _, set := range spec.Fields(name, v, ignored) {
			names = append(names, set.Name())
		}
		return []string{name, strings.Join(names, ", ")}
	}
	for _, input := range spec.Fields("inputs", t.Get("inputs"), ignored) {
		d.arrow(d.box(g, rounded, sets(input.Name(), input.Value)...), rules, "", false)
	}
	d.arrow(rules, d.box(g, rounded, sets(name, t.Get("output"))...), "", false)
}

// text returns a title, and a line for each of a table's fields that is not drawn as a child or on an arrow.
func (d drawing) text(title string, t *spec.Table, children []*decide.Node) []string {
	texts := []string{title}
	for _, field := range t.Fields {
		isChild := slices.ContainsFunc(children, func(child *decide.Node) bool { return child.Spec == field.Table })
		switch name := field.Name(); {
		case isChild || name == "score" || name == "weight":
		case name == "when":
			texts = slices.Insert(texts, 1, "when "+show(field.Value))
		case !d.brief || name == "goal" || name == "start":
			texts = append(texts, name+" = "+show(field.Value))
		}
	}
	return append(texts, d.origin(t))
}

// show writes a value much as the script has it, but an expression without its quotes.
func show(v spec.Value) string {
	switch v.Type {
	case spec.Nil:
		return ""
	case spec.Text:
		return strings.Join(strings.Fields(v.Text), " ")
	case spec.Function:
		return "function at " + path.Base(v.Pos.String())
	case spec.Bool, spec.Number:
		return v.String()
	}
	var parts []string
	for _, item := range v.Table.Items {
		parts = append(parts, show(item))
	}
	for _, field := range v.Table.Fields {
		parts = append(parts, field.Name()+" = "+show(field.Value))
	}
	name := strings.TrimSpace(v.Table.Maker + " " + v.Table.Name)
	if len(parts) == 0 {
		return cmp.Or(name, "{}")
	}
	return strings.TrimSpace(name + " { " + strings.Join(parts, ", ") + " }")
}
