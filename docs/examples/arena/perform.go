package main

import (
	"errors"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
)

// perform does what the brains ask. A request is shown for its windup first, so that the player can get away.
func (g *game) perform() (err error) {
	for _, r := range g.requests {
		b, target := g.world.body(r.NPC), g.world.body(terrarium.IDOf(r.Values.Field("target")))
		dash := get(g.world, g.world.dashes, r.NPC)
		switch {
		case r.GivenUp && dash != nil && dash.Request == r.Number:
			g.world.dashes.Remove(g.world.entities[r.NPC])
		case r.GivenUp, dash != nil, r.Age < g.windup(r):
		case target == nil:
			err = errors.Join(err, g.sim.Answer(r.Number, false, terrarium.ValueOf("the target is gone")))
		case r.Name == "fire":
			err = errors.Join(err, g.fire(*b, target.Position, 10), g.sim.Answer(r.Number, true, terrarium.Value{}))
		case r.Name == "dash":
			b.Velocity = target.Position.Sub(b.Position).Unit().Scale(13)
			g.world.dashes.Add(g.world.entities[r.NPC], &Dash{Request: r.Number, Ticks: 22, Damage: r.Values.Field("damage").Number()})
		}
	}
	return err
}

func (g *game) windup(r terrarium.Request) int { return g.sim.Ticks(r.Values.Field("windup").Number()) }

// fire shoots a body's gun at a point.
func (g *game) fire(from Body, at terrarium.Vec, speed float64) error {
	gun, _ := terrarium.ComponentOf[Gun](g.sim, from.ID)
	aim, spread := at.Sub(from.Position).Degrees(), max(float64(gun.Spread), 7*float64(gun.Barrels))
	for barrel := range gun.Barrels {
		velocity := geom.Direction(aim + float64(spread*((float64(barrel)+0.5)/float64(gun.Barrels)-0.5))).Scale(speed)
		id, err := g.sim.Spawn("bolt", from.Position, terrarium.Values{"friendly": terrarium.ValueOf(from.Friendly)})
		if err != nil {
			return err
		}
		bolt := Body{ID: id, Position: from.Position, Velocity: velocity, Radius: 0.12, Friendly: from.Friendly}
		g.world.add(actor{Body: bolt, Shot: &Shot{Shooter: from.ID}})
	}
	return nil
}

// dash moves a body that dashes, and answers its request when that ends.
func (g *game) dash(b *Body) (err error) {
	dash := get(g.world, g.world.dashes, b.ID)
	b.Position = b.Position.Add(b.Velocity.Scale(tickLength))
	stopped, victim := g.leaveWalls(b), g.victim(b)
	if dash.Ticks--; victim != 0 {
		err = g.hurt(b.ID, victim, dash.Damage)
	} else if dash.Ticks > 0 && !stopped {
		return nil
	}
	request, result := dash.Request, terrarium.Values{"hit": terrarium.ValueOf(victim)}
	b.Velocity = b.Velocity.Scale(0.2)
	g.world.dashes.Remove(g.world.entities[b.ID])
	return errors.Join(err, g.sim.Answer(request, true, terrarium.ValueOf(result)))
}
