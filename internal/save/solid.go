package save

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/crowd"
)

const solidPart = "how a solid NPC gets past others"

// solid codes the state of an NPC whose kind may be solid.
func (c *coder) solid(s *crowd.State) {
	integer(c, &s.Goal.Kind, crowd.RouteGoal, solidPart)
	c.id((*ecs.ID)(&s.Goal.Body))
	c.vec(&s.Goal.At)
	c.finite(&s.Goal.Within)
	c.bool(&s.Gathered)
	integer(c, &s.Arrivals, math.MaxInt16, solidPart)
	c.bool(&s.There)
	integer(c, &s.Status, crowd.GivingWay, solidPart)
	c.id((*ecs.ID)(&s.Other))
	for _, progress := range [...]*crowd.Progress{&s.Recent, &s.Best} {
		c.finite(&progress.Left)
		c.tick(&progress.Tick)
	}
	c.vec(&s.Mark)
	integer(c, &s.Failures, math.MaxInt16, solidPart)
	c.tick(&s.Retry)
	for i := range list(c, &s.Moves, 36) {
		move := &s.Moves[i]
		c.tick(&move.Plan.Tick)
		integer(c, &move.Plan.Number, math.MaxInt32, solidPart)
		integer(c, &move.Step, math.MaxInt32, solidPart)
		c.points(&move.Lane)
		c.require(len(move.Lane) >= 2, solidPart)
		c.tick(&move.Blocked)
	}
	c.points(&s.Detour)
	c.require(len(s.Detour) != 1, solidPart)
	c.bool(&s.Diverted)
}

func (c *coder) points(points *[]geom.Vec) {
	for i := range list(c, points, 16) {
		c.vec(&(*points)[i])
	}
}
