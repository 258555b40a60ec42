package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/spec"
)

// editKeys are the fields with which a variant changes its base's brain.
var editKeys = []string{"replaces", "adds"}

// editBrain returns a variant's brain: its own, or the base's with the variant's edits.
func (c *compiler) editBrain(brain spec.Value, variant *spec.Table) spec.Value {
	own := variant.Get("brain")
	for _, key := range editKeys {
		switch edit := variant.Get(key); {
		case !edit.Given():
		case own.Given():
			c.problems.Errorf(edit.Pos, "%s changes the base's brain, which this script's own brain takes the place of; keep one of the two", key)
		case !brain.Given():
			c.problems.Errorf(edit.Pos, "%s changes the base's brain, and the base has none; write brain = ...", key)
		case brain.Type != spec.Tab: // it is reported as no node
		case key == "replaces":
			brain = c.replaceNodes(brain, spec.List(key, edit, &c.problems))
		default:
			brain = c.addNodes(brain, spec.List(key, edit, &c.problems))
		}
	}
	if own.Given() {
		return own
	}
	return brain
}

// replaceNodes returns a brain in which each of nodes stands in place of the one with its name.
func (c *compiler) replaceNodes(brain spec.Value, nodes []spec.Value) spec.Value {
	named := namedNodes(brain)
	r := replacer{with: map[string]spec.Value{}, copies: map[*spec.Table]*spec.Table{}}
	for _, node := range nodes {
		if node.Type != spec.Tab || node.Table.Name == "" {
			c.problems.Errorf(node.Pos, `replaces holds named nodes, such as state "attack" { ... }, not %s; to put something new in, use adds`, node)
			continue
		}
		switch name := node.Table.Name; {
		case len(named[name]) == 0:
			c.problems.Errorf(node.Pos, "the base has no node %q to replace%s", name, problem.Suggest(name, slices.Collect(maps.Keys(named))))
		case len(named[name]) > 1:
			c.problems.Errorf(node.Pos, "the base has %q twice, at %s and at %s; rename one, or replace a node around it", name, named[name][0], named[name][1])
		case r.with[name].Given():
			c.problems.Errorf(node.Pos, "%q is replaced twice, here and at %s; keep one", name, r.with[name].Pos)
		default:
			r.with[name] = node
		}
	}
	brain = r.copy(brain)
	for name, node := range r.with {
		c.problems.Errorf(node.Pos, "%q is inside a node that is replaced too; write it in the new one", name)
	}
	return brain
}

// namedNodes returns where a brain has nodes of each name. A node that is used in several places counts twice.
func namedNodes(brain spec.Value) map[string][]problem.Pos {
	named, visits := map[string][]problem.Pos{}, map[*spec.Table]int{}
	var walk func(v spec.Value)
	walk = func(v spec.Value) {
		if v.Type != spec.Tab || visits[v.Table] == 2 {
			return
		}
		if visits[v.Table]++; v.Table.Name != "" {
			named[v.Table.Name] = append(named[v.Table.Name], v.Pos)
		}
		for _, item := range v.Table.Items {
			walk(item)
		}
		for _, field := range v.Table.Fields {
			walk(field.Value)
		}
	}
	walk(brain)
	return named
}

// replacer copies a brain, since its tables are the base's too.
type replacer struct {
	// with has the nodes that are still to be put in, by name.
	with   map[string]spec.Value
	copies map[*spec.Table]*spec.Table
}

func (r replacer) copy(v spec.Value) spec.Value {
	if v.Type != spec.Tab {
		return v
	}
	if node, replaced := r.with[v.Table.Name]; replaced {
		delete(r.with, v.Table.Name)
		return node
	}
	if r.copies[v.Table] == nil {
		t := *v.Table
		t.Items, t.Fields = slices.Clone(t.Items), slices.Clone(t.Fields)
		for i := range t.Items {
			t.Items[i] = r.copy(t.Items[i])
		}
		for i := range t.Fields {
			t.Fields[i].Value = r.copy(t.Fields[i].Value)
		}
		r.copies[v.Table] = &t
	}
	v.Table = r.copies[v.Table]
	return v
}

// addNodes returns a brain with more nodes and transitions, first in its outermost node.
func (c *compiler) addNodes(brain spec.Value, added []spec.Value) spec.Value {
	if len(added) == 0 {
		return brain
	}
	if !slices.ContainsFunc(c.Nodes, func(n decide.Kind) bool {
		return brain.Made(n.Form.Name) && (strings.Contains(n.Form.Items, "Node") || n.Form.Items == "Rule")
	}) {
		c.problems.Errorf(added[0].Pos, "the base's outermost node is %s, which holds no list to add to; use replaces, or write brain = ...", brain)
		return brain
	}
	var first, last []spec.Value
	for _, item := range added {
		if brain.Made("machine") && !item.Made("to") { // the order of states only decides where a machine starts
			last = append(last, item)
		} else {
			first = append(first, item)
		}
	}
	t := *brain.Table
	t.Items, brain.Table = slices.Concat(first, t.Items, last), &t
	return brain
}
