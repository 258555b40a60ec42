package spec

import (
	"slices"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Style is how a constructor is called.
type Style uint8

// The styles.
const (
	Braces    Style = iota // machine { ... }; also seek "home", for a table with that one item
	Named                  // state "idle" { ... }
	Arguments              // to("work", "money < 10")
)

// Form describes a constructor, or a plain table, of the Lua API. The loader checks scripts against it, and
// the annotations for editors are written from it.
type Form struct {
	Name  string
	Doc   string
	Style Style
	// Items is the LuaLS type of its list items, or "" if it takes none.
	Items string
	// Keys are its fields or, in the Arguments style, its arguments in order.
	Keys []Key
	// Open allows fields other than Keys, and is their LuaLS type.
	Open string
}

// Key describes a field. Type is its LuaLS type: Number, Condition, Target, Hook, Node, and the like.
type Key struct{ Name, Type, Doc string }

// Check reports the fields and items of t that the form does not have.
func (f Form) Check(t *Table, problems *Problems) {
	if f.Style == Arguments {
		if len(t.Items) > len(f.Keys) {
			problems.Errorf(t.Pos, "%s takes at most %d arguments, not %d", f.Name, len(f.Keys), len(t.Items))
		}
		return
	}
	var known []string
	for _, key := range f.Keys {
		known = append(known, key.Name)
	}
	for _, field := range t.Fields {
		if f.Open == "" && f.Items != "" && field.Key.Type == Number {
			// Lua ends a list at its first nil, and keeps what follows under numbers.
			problems.Errorf(field.Pos, "in %s, item %d is nil, so the list ends there; is a variable misspelled, or a name not in quotes?",
				f.Name, len(t.Items)+1)
			break
		}
		if f.Open == "" && !slices.Contains(known, field.Name()) {
			problems.Errorf(field.Pos, "%s has no field %q%s", f.Name, field.Name(), problem.Suggest(field.Name(), known))
		}
	}
	if f.Items == "" && len(t.Items) > 0 {
		problems.Errorf(t.Items[0].Pos, "%s takes only named fields, and %s has no name; write name = ...", f.Name, t.Items[0])
	}
}

// Plain returns the plain table that v is, checked against the form. If v is anything else it returns an
// empty table, and reports that unless v was left out.
func (f Form) Plain(v Value, problems *Problems) *Table {
	if v.Made("") {
		f.Check(v.Table, problems)
		return v.Table
	}
	if v.Given() {
		problems.Errorf(v.Pos, "%s must be a table, { ... }, not %s", f.Name, v)
	}
	return &Table{Pos: v.Pos}
}

// Fields returns the fields of v, a plain table whose keys the script chooses, such as `needs`.
func Fields(what string, v Value, problems *Problems) []Field {
	return Form{Name: what, Open: "any"}.Plain(v, problems).Fields
}

// List returns the items of v if it is a plain table, else v alone if it is given.
func List(what string, v Value, problems *Problems) []Value {
	if v.Given() && !v.Made("") {
		return []Value{v}
	}
	return Form{Name: what, Items: "any"}.Plain(v, problems).Items
}
