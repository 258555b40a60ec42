package compile

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/spec"
)

// SplitKey takes a var for a table if it starts as one, and for a target otherwise.
func (s *scope) SplitKey(key string) (owner, name string) {
	parts := strings.Split(key, ".")
	last := len(parts) - 1
	holder := s.of
	if s.SharedHolder(parts[0]) != nil {
		holder = s.kinds[s.model.Shared.Index]
	}
	if holder.startsAsTable(parts[:last]) {
		return "", key
	}
	for i := 1; i < last; i++ {
		if slices.ContainsFunc(s.kinds, func(k *kindCompiler) bool { return k.startsAsTable(parts[i:last]) }) {
			last = i
		}
	}
	return strings.Join(parts[:last], "."), strings.Join(parts[last:], ".")
}

// startsAsTable reports whether a var, or what further keys lead to in it, is a table in the script.
func (k *kindCompiler) startsAsTable(path []string) bool {
	own := k.own[path[0]]
	if own == nil || own.what != "vars" {
		return own == nil && len(path) == 1 && k.kind.Variable(path[0]) != nil // a component
	}
	v := own.Value
	if v.Type == spec.Text && len(path) == 1 {
		syntax, err := script.Parse(v.Text, v.Pos)
		return err == nil && syntax.Op == op.Construct
	}
	for _, key := range path[1:] {
		if !v.Made("") {
			return false
		}
		v = v.Table.Get(key)
	}
	return v.Made("")
}
