package save

import (
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
)

// groundValues codes the cells of each ground value as runs: how many cells in a row have a number, and that number.
func (c *coder) groundValues() {
	const part = "a ground value"
	for _, i := range c.allOf(c.w.Scene.GroundNames(), "the list of ground values") {
		values := ark.GetResource[state.GroundValues](c.w.Ark).Map(i)
		cells := values.Cells()
		if c.mode == reading {
			cells = values.EditAll()
		}
		for len(cells) > 0 {
			length, value := 1, cells[0]
			for c.mode != reading && length < len(cells) && math.Float64bits(cells[length]) == math.Float64bits(value) {
				length++
			}
			integer(c, &length, len(cells), part)
			c.number(&value)
			c.require(length > 0 && math.Abs(value) <= ecs.Largest, part)
			for cell := 0; c.mode == reading && cell < length; cell++ {
				cells[cell] = value
			}
			if cells = cells[length:]; c.mode == hashing && len(c.bytes) > 1<<16 {
				c.flush()
			}
		}
	}
}
