package save

import (
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core/state"
)

// faults codes who is frozen, and then the log of script errors, which names files and so is not hashed.
func (c *coder) faults() {
	const part = "a script error"
	faults := ark.GetResource[state.Faults](c.w.Ark)
	byNPC(c, faults.Frozen, func(halt *state.Halt) {
		integer(c, halt, state.Inert, part)
		c.require(*halt == state.Frozen || *halt == state.Inert, part)
	})
	if c.mode == hashing {
		return
	}
	for i := range list(c, &faults.Log, 5) {
		f := &faults.Log[i]
		c.id(&f.NPC)
		c.tick(&f.Tick)
		c.text(&f.Pos.File)
		integer(c, &f.Pos.Line, math.MaxInt32, part)
		c.text(&f.Message)
	}
	if integer(c, &faults.Omitted, math.MaxInt32, part); c.mode == reading {
		faults.Rewound()
	}
}
