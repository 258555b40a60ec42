package steer

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Hideout is what a hiding body remembers. It begins as the zero value.
type Hideout struct {
	Spot  geom.Vec
	Found bool    // whether Spot is in use
	Wait  float64 // seconds until it looks again, after finding nothing
}

// Hide goes to the nearest spot within a distance where the walls of sight screen the body from a threat, and stops there.
// While there is none it evades. Walls are those that the body bumps into. Both may be nil.
func (h *Hideout) Hide(b *Body, walls, sight Walls, threat Other, within float64) geom.Vec {
	if walls == nil {
		return Evade(b, threat)
	}
	// A spot is chosen with more cover than it needs to be kept, so the body does not fidget.
	if h.Found && !screened(sight, threat.Pos, h.Spot, b.Radius) {
		h.Found = false
	}
	if h.Wait = max(h.Wait-b.Tick, 0); !h.Found && h.Wait == 0 {
		if h.Spot, h.Found = b.cover(walls, sight, threat.Pos, within); !h.Found {
			h.Wait = 0.25
		}
	}
	if !h.Found {
		return Evade(b, threat).Add(Avoid(b, walls))
	}
	if b.fits(walls, b.Pos, h.Spot) {
		return Arrive(b, h.Spot, 0, 0)
	}
	way, distance := split(h.Spot.Sub(b.Pos))
	// Leaning toward the present course keeps it going round the same side.
	way = way.Add(b.Vel.Scale(0.3 / max(b.Speed, tiny))).Unit()
	way = b.opening(walls, way, distance, b.berth(walls))
	return Reach(b, way.Scale(b.stopping(distance))).Limit(b.Force)
}

// cover searches ever wider rings around the body for a spot to hide in. It prefers one close behind a wall,
// where a threat that moves takes longest to come into view, and then one in plain reach.
func (b *Body) cover(walls, sight Walls, threat geom.Vec, within float64) (spot geom.Vec, found bool) {
	const spokes = 24
	step := geom.Direction(360 / spokes)
	room, least := float64(1.5*b.Radius), math.Inf(1)
	if screened(sight, threat, b.Pos, room) {
		return b.Pos, true
	}
	for ring := max(b.Radius, within/32, tiny); ring <= within && ring < least; ring += max(b.Radius, float64(ring/4)) {
		way := b.Heading
		for range spokes {
			way = way.Rotate(step)
			p := b.Pos.Add(way.Scale(ring))
			if _, cramped := walls.NearestWall(p, room); cramped || !screened(sight, threat, p, room) {
				continue
			}
			cost := ring + float64((threat.Dist(b.Pos)+ring-threat.Dist(p))/8)
			if !b.fits(walls, b.Pos, p) {
				cost += float64(ring / 2)
			}
			if sight.Sees(p, p.Add(threat.Sub(p).Limit(4*room))) {
				cost += float64(ring/2) + float64(4*room)
			}
			if cost < least {
				spot, found, least = p, true, cost
			}
		}
	}
	return spot, found
}

// screened reports whether all of a disc at p is out of sight from eye.
func screened(walls Walls, eye, p geom.Vec, radius float64) bool {
	side := p.Sub(eye).Unit().Perp().Scale(radius)
	return !walls.Sees(eye, p) && !walls.Sees(eye, p.Add(side)) && !walls.Sees(eye, p.Sub(side))
}
