package agent

import "github.com/terrarium/terrarium/systems/expr"

// Checkpoint is a context's state before a Lua function runs. It can be used again, and then allocates nothing.
type Checkpoint struct {
	needs                              []float64
	vars                               []expr.Value
	locals                             [expr.MaxLocals]expr.Value
	effects, events, stack, groupDepth int
}

// Mark notes the context's state. Without acting, it leaves out the NPC's needs and vars, which must then stay as they are.
func (a *Context) Mark(c *Checkpoint, acting bool) {
	c.needs, c.vars = c.needs[:0], c.vars[:0]
	if acting {
		c.needs, c.vars = append(c.needs, a.Needs...), append(c.vars, a.Vars...)
	}
	c.locals, c.effects, c.events, c.stack, c.groupDepth = a.Locals, len(*a.effects), len(*a.events), len(a.Stack), a.groupDepth
}

// Undo takes back what the NPC has assigned and commanded since [Context.Mark], and clears what a failure has left behind.
func (a *Context) Undo(c *Checkpoint, at expr.Pos) {
	effects, stored := *a.effects, 0
	for i := c.effects; i < len(effects); i++ {
		stored += storedBytes(&effects[i])
	}
	for i, v := range c.vars[:min(len(c.vars), len(a.Kind.Vars))] { // the ledger does not count what is written to components
		stored += a.Vars[i].Size() - v.Size()
	}
	if a.effects != &a.sharedEffects.Pending { // see checkQueued
		a.sharedEffects.Buffered.Add(int64(c.effects/effectsPerCheck-len(effects)/effectsPerCheck) * effectsPerCheck)
	}
	copy(a.Needs, c.needs)
	copy(a.Vars, c.vars)
	*a.effects, *a.events = effects[:c.effects], (*a.events)[:c.events]
	if a.Locals, a.Stack, a.groupDepth = c.locals, a.Stack[:c.stack], c.groupDepth; a.view != nil {
		a.view.reset()
	}
	a.Ledger.Add(-stored, at)
}
