package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var nodeKeys = []spec.Key{
	{Name: "when", Type: "Condition", Doc: "It can be picked only while this holds, and is left when this fails."},
	{Name: "start", Type: "Condition", Doc: "It can be picked only if this holds, which is not asked again."},
	{Name: "commit", Type: "boolean", Doc: "Once it runs, no sibling takes over."},
	{Name: "cooldown", Type: "Number", Doc: "Seconds after it is left during which it cannot be picked."},
	{Name: "timeout", Type: "Number", Doc: "It fails after this many seconds."},
	{Name: "weight", Type: "Number", Doc: "Its share of the chances, in pick; 1 by default."},
}

// NodeKeys returns the fields that a node has besides those of its form. A form keeps for itself any of these
// names that it lists, and all but `when` if it takes values other than nodes under any name.
func NodeKeys(form spec.Form) []spec.Key {
	return slices.DeleteFunc(slices.Clone(nodeKeys), func(key spec.Key) bool {
		own := slices.ContainsFunc(form.Keys, func(own spec.Key) bool { return own.Name == key.Name })
		return key.Name != "when" && (own || form.Open != "" && form.Open != "Node")
	})
}

// isNodeKey reports whether a field of a node with that form is one of [NodeKeys]. Where the form takes nodes
// under any name, a field whose value is a node is not.
func (b *Builder) isNodeKey(form spec.Form, name string, v spec.Value) bool {
	if form.Open == "Node" && v.Type == spec.Tab && b.kinds[v.Table.Maker].Build != nil {
		return false
	}
	return slices.ContainsFunc(NodeKeys(form), func(key spec.Key) bool { return key.Name == name })
}

// buildNodeKeys compiles the fields that all nodes have, for the node being built.
func (b *Builder) buildNodeKeys(form spec.Form, t *spec.Table) {
	get := func(name string) spec.Value {
		if v := t.Get(name); v.Given() && b.isNodeKey(form, name, v) {
			return v
		}
		return spec.Value{}
	}
	n := b.node
	n.When, n.Start = b.Optional(get("when"), expr.Bool), b.Optional(get("start"), expr.Bool)
	n.Commit = b.flag("commit", get("commit"))
	n.cooldown, n.timeout = b.timer("cooldown", get("cooldown")), b.timer("timeout", get("timeout"))
	if n.weight = b.nonNegative("weight", get("weight")); n.weight != nil && (n.Parent == nil || n.Parent.Kind != "pick") {
		b.Problems().Warnf(n.weight.Pos, "weight does nothing here; it is for a node directly in a pick")
	}
	n.gated = n.When != nil || n.Start != nil || n.cooldown != nil || n.Action != nil && len(n.Action.spends) > 0
}
