package agent

import (
	"unsafe"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/prefetch"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file tests many rows of the bound table at once, so that a system can pass over those that need nothing.

// Frames returns the rows from one up to another, which are at most [expr.BatchSize], as a batch. It lasts until the next call.
func (a *Context) Frames(from, to int) *decide.Frames {
	f, t := &a.frames, a.Table
	if a.firstRow = from; f.Bind == nil {
		f.Env, f.Bind = &a.Env, func(row int) { a.Bind(a.firstRow + row) }
	}
	f.Needs, f.Slots = unwrapped[[]float64](t.Needs[from:to]), unwrapped[[]decide.Slot](t.Brain[from:to])
	if t.Memory != nil {
		f.Memory = unwrapped[[][]float64](t.Memory[from:to])
	}
	return f
}

// selectRows calls test with some rows as a batch, and returns the set that it does. After a script error it returns them all,
// so that the system meets the error in that NPC's own turn, if at all.
func (a *Context) selectRows(from, to int, test func(f *decide.Frames, rows expr.Rows) expr.Rows) expr.Rows {
	rows := expr.FirstRows(to - from)
	if a.Explaining = false; !a.tuning.NoShortcuts {
		a.attempt(func() { rows = test(a.Frames(from, to), rows) })
	}
	return rows
}

// unwrapped returns a column of components that each have one field, as a slice of that field.
func unwrapped[Field any, C ecs.Needs | ecs.Brain | ecs.Memory](column []C) []Field {
	return unsafe.Slice((*Field)(unsafe.Pointer(unsafe.SliceData(column))), len(column))
}

// MayHold returns a set that has, of up to [expr.BatchSize] rows, all for which a condition holds. Evaluating it must leave no trace.
func (a *Context) MayHold(x *expr.Expr, from, to int) expr.Rows {
	return a.selectRows(from, to, func(f *decide.Frames, rows expr.Rows) expr.Rows { return x.Select(&f.Batch, rows) })
}

// NeedTurns returns a set that has, of up to [expr.BatchSize] rows, all that have mail or whose brain needs its turn.
func (a *Context) NeedTurns(from, to int) expr.Rows {
	return a.selectRows(from, to, func(f *decide.Frames, rows expr.Rows) (due expr.Rows) {
		if senses := a.Table.Senses; senses != nil {
			for i := range senses[from:to] {
				due |= expr.RowIf(len(senses[from+i].Inbox) > 0, i)
				prefetch.All(senses[from+i].Seen)
			}
		}
		if a.Program.Root == nil {
			return due
		}
		return due | a.Awake(f, rows&^due)
	})
}
