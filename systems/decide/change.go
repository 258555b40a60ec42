package decide

import (
	"strings"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Change is one entry of `set`, `rates`, `changes` or `spends`.
type Change struct {
	// Own is the NPC's own need or var. If it is nil, the change is to the value Name of the NPC Other.
	Own   *expr.Variable
	Other *expr.Expr
	Name  string
	Value *expr.Expr

	// Carry, if set, makes it the picking up or dropping of the thing Other instead.
	Carry Carrying
	// stored is Own, or the entry of its table that Name leads to.
	stored *expr.Variable
	spent  bool // it is an entry of `spends`, so Value is taken away
}

func (c Change) isOthers() bool { return c.Own == nil }

// evaluate works out what the change adds or assigns.
func (c Change) evaluate(r *Run) expr.Value {
	if c.Carry != NoCarrying {
		return expr.Value{}
	}
	if c.spent {
		return expr.NumberOf(-c.amount(r))
	}
	return c.Value.Value(&r.Env)
}

// changes compiles a table such as { food = 2, ["bag.wood"] = 1, ["target.wood"] = -1 }.
func (b *Builder) changes(t *spec.Table, key string, want expr.Type, c Context) []Change {
	var changes []Change
	for _, field := range spec.Fields(key, t.Get(key), b.Problems()) {
		change := Change{Name: field.Name()}
		wanted, owner := want, ""
		if strings.Contains(change.Name, ".") {
			owner, change.Name = b.compiler.SplitKey(change.Name)
		}
		if whole, _, _ := strings.Cut(change.Name, "."); owner != "" {
			change.Other = b.expr(spec.Value{Type: spec.Text, Text: owner, Pos: field.Pos}, expr.Target, c)
			if change.Other.Name() == "target" && change.Other.Type == expr.Target && !change.Other.Among.Truthy() && targeted(b.node) == nil {
				b.Errorf(field.Pos, "there is no target here to change %s of; give the action a go or a claim, or name the NPC", change.Name)
			}
			b.compiler.CheckOther(change.Other, change.Name, field.Pos)
		} else if holder := b.compiler.SharedHolder(whole); holder != nil {
			change.Other = holder
		} else if change.Own = b.compiler.Variable(whole, field.Pos); change.Own == nil {
			continue
		} else if change.stored = change.Own.Entry(change.Name); change.Own.IsNeed {
			wanted = expr.Number
		}
		if change.Own != nil {
			b.Problems().Add(field.Pos, change.Own.CheckEntry(change.Name))
		}
		change.Value = b.expr(field.Value, wanted, c)
		changes = append(changes, change)
	}
	return changes
}

// change makes a list of changes as if all at once: every value is worked out before any is stored.
// With add, numbers are added and other values assigned; without it, all are assigned.
func (r *Run) change(changes []Change, add bool) { r.apply(changes, add, (*Run).Store) }

// otherChanger makes, or imagines, a change to another NPC.
type otherChanger func(r *Run, c *Change, value expr.Value, add bool)

// apply is change, with a way to change other NPCs. If that is nil they are left alone.
func (r *Run) apply(changes []Change, add bool, changeOther otherChanger) {
	var room [8]expr.Value
	values := room[:0]
	for _, c := range changes {
		var value expr.Value
		if c.Own != nil || changeOther != nil {
			value = c.evaluate(r)
		}
		values = append(values, value)
	}
	for i, c := range changes { // others first, since the NPC's own values may say who they are
		if c.Own == nil && changeOther != nil {
			changeOther(r, &changes[i], values[i], add)
		}
	}
	for i, c := range changes {
		if c.Own != nil {
			r.Store(&changes[i], values[i], add)
		}
	}
}

// Store makes one change, with a value that has been worked out.
func (r *Run) Store(c *Change, value expr.Value, add bool) {
	add = add && value.Type() == expr.Number
	switch {
	case c.Own == nil:
		r.Actor.ChangeOther(c.Other.Target(&r.Env), c.Name, value, add, c.Value.Pos)
	case add:
		c.stored.Add(&r.Env, value.Number(), c.Value.Pos)
	default:
		c.stored.Set(&r.Env, value, c.Value.Pos)
	}
}
