package save

import (
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core/state"
)

// requests codes what the game performs, and what has been asked of it.
func (c *coder) requests() {
	const part = "a request to the game"
	q := ark.GetResource[state.Requests](c.w.Ark)
	for i := range list(c, &q.Performed, 1) {
		c.text(&q.Performed[i])
	}
	integer(c, &q.Last, math.MaxInt, part)
	for i := range list(c, &q.All, 9) {
		r := &q.All[i]
		integer(c, &r.Number, q.Last, part)
		c.id(&r.NPC)
		if c.require(r.NPC != 0 && (i == 0 || q.All[i-1].Number < r.Number), part); r.NPC != 0 {
			k := c.w.Origin(r.NPC).Kind
			if of := &c.of.kinds[k.Index]; of.lost {
				c.skipNode()
			} else {
				index(c, &r.Node, of.nodes, part)
			}
			n := k.Brain.Nodes[r.Node]
			c.require(n == nil || n.Action != nil && n.Action.Perform != nil, part)
		}
		c.tick(&r.Since)
		c.text(&r.Name)
		c.value(&r.Values)
		c.tick(&r.Tick)
		choice(c, &r.Answer, statuses, part)
		c.value(&r.Result)
		c.bool(&r.GivenUp)
	}
	if c.mode == reading {
		q.Reindex()
	}
}

// gameBodies codes the NPCs that the game moves.
func (c *coder) gameBodies() {
	wanted := ark.GetResource[state.Bodies](c.w.Ark).Wanted
	byNPC(c, wanted, c.vec)
	for id := range wanted {
		c.require(!id.IsThing(), "a body that the game moves")
	}
}
