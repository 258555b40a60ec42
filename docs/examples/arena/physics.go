package main

import (
	"errors"
	"image"

	"github.com/terrarium/terrarium"
)

const (
	tickLength = 1.0 / 60
	heroSpeed  = 6.5
	// grip is the share of the difference to the wanted velocity that a walker makes up in a tick.
	grip = 0.35
)

// move advances every body, and tells the Sim where each is now. It goes in the Sim's order, which does not depend on history.
func (g *game) move(in input) (err error) {
	g.bodies = g.sim.AppendBodies(g.bodies[:0])
	for _, known := range g.bodies {
		b, motion := g.world.body(known.ID), terrarium.Motion{}
		if b == nil {
			continue
		}
		switch {
		case get(g.world, g.world.shots, b.ID) != nil:
			err = errors.Join(err, g.fly(b))
		case get(g.world, g.world.dashes, b.ID) != nil:
			err = errors.Join(err, g.dash(b))
		case b.ID == g.hero:
			g.walk(b, in.Move.Limit(1).Scale(heroSpeed))
			motion.Heading = in.Aim.Sub(b.Position)
		default:
			g.walk(b, known.Wanted)
		}
		if b = g.world.body(known.ID); b != nil {
			motion.Velocity = b.Velocity
			err = errors.Join(err, g.sim.SetBody(b.ID, b.Position, motion))
		}
	}
	return err
}

// walk is the character controller.
func (g *game) walk(b *Body, wanted terrarium.Vec) {
	b.Velocity = b.Velocity.Lerp(wanted, grip)
	b.Position = b.Position.Add(b.Velocity.Scale(tickLength))
	for _, known := range g.bodies {
		if other := g.world.body(known.ID); radii[known.Kind] > 0 && other != nil && other != b {
			apart := b.Position.Sub(other.Position)
			b.Position = b.Position.Add(apart.Unit().Scale(max(b.Radius+other.Radius-apart.Len(), 0) / 4))
		}
	}
	g.leaveWalls(b)
}

// leaveWalls pushes a body out of the walls and the water, and reports whether it was in any.
func (g *game) leaveWalls(b *Body) (met bool) {
	for i := range 9 {
		cell := cellAt(b.Position).Add(image.Pt(i%3-1, i/3-1))
		away := b.Position.Sub(boundsOf(cell).Clamp(b.Position))
		if depth := b.Radius - away.Len(); depth > 0 && g.terrainAt(cell) != '.' {
			normal := away.Unit()
			b.Position, b.Velocity, met = b.Position.Add(normal.Scale(depth)), b.Velocity.Sub(normal.Scale(min(b.Velocity.Dot(normal), 0))), true
		}
	}
	return met
}

// victim returns a walker of the other side that a body touches, or 0. Nothing hurts the dog.
func (g *game) victim(b *Body) terrarium.ID {
	for _, known := range g.bodies {
		other := g.world.body(known.ID)
		if radii[known.Kind] > 0 && other != nil && other.Friendly != b.Friendly && other.ID != g.dog && other.Position.Dist(b.Position) < other.Radius+b.Radius+0.05 {
			return other.ID
		}
	}
	return 0
}

func (g *game) hurt(by, victim terrarium.ID, damage float64) error {
	if g.world.body(by) == nil { // the shooter has died since
		by = 0
	}
	return g.sim.SendFrom(by, victim, "hit", terrarium.ValueOf(damage))
}

// fly moves a bolt, which may end it.
func (g *game) fly(b *Body) (err error) {
	b.Position = b.Position.Add(b.Velocity.Scale(tickLength))
	id, victim := b.ID, g.victim(b)
	if victim != 0 {
		err = g.hurt(get(g.world, g.world.shots, id).Shooter, victim, 1)
	} else if g.terrainAt(cellAt(b.Position)) != '#' {
		return nil
	}
	g.world.remove(id)
	return errors.Join(err, g.sim.Remove(id))
}
