package steer

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Path is a walk along turning points. Begin with From at the body's position and Next at 0,
// and keep the two from tick to tick.
type Path struct {
	Points []geom.Vec // never changed; the first may be where the body stands
	From   geom.Vec   // where the present leg began
	Next   int        // the point where it ends
	Within float64    // how far before the last point to stop
	Drift  geom.Vec   // the velocity of the last point, when it is a target that moves
	// Loose makes the body head for the next point from wherever it is, and not hold the line.
	// Set it when other behaviours or bodies have a say in where it goes.
	Loose bool
	// Jostled lets a loose body swing wide at corners. In a crowd, one who slows for each corner holds up all behind.
	Jostled bool
}

// hairsbreadth is how near the end a body with a turn limit must get. It would have to turn about to get nearer.
const hairsbreadth = 0.005

// Walk returns the force that keeps the body on the path, and notes its progress. The body slows for
// corners so that it strays by no more than an eighth of its radius, and stops dead at the end.
//
// A body that is pushed off the line, or comes in too fast, finds its way back with the help of walls,
// which may be nil. If walls are in the way, ok is false and the force brakes: find a new path.
func (p *Path) Walk(b *Body, walls Walls) (force geom.Vec, ok bool) {
	if len(p.Points) == 0 {
		return Brake(b), true
	}
	way, left := p.advance(b)
	last := p.Next == len(p.Points)-1
	if b.Turn > 0 && last && left <= tiny && b.Pos.Dist(p.Points[p.Next]) < hairsbreadth {
		return Brake(b), true
	}
	aside, drift := way.Cross(b.Pos.Sub(p.From)), way.Cross(b.Vel)
	swing := drift * math.Abs(drift) / max(2*b.Force, tiny) // how far it drifts on before it can stop
	limit := 2 * b.leeway()
	if p.Loose || left <= tiny || way.Dot(p.From.Sub(b.Pos)) > 2*limit || math.Abs(aside) > limit || math.Abs(aside+swing) > limit {
		if force, ok, rejoined := p.rejoin(b, walls); !rejoined {
			return force, ok
		}
		way, left = split(p.Points[p.Next].Sub(b.Pos))
		if aside = 0; left == 0 {
			return Brake(b), true
		}
	}
	if !p.Loose && way.Dot(b.Vel) < 0 && b.Vel.Len2() > b.Force*b.leeway() {
		return Brake(b), true
	}

	speed := p.pace(b, way, left)
	if b.Turn > 0 && !p.Loose {
		speed = min(speed, b.cornering(b.course(), way, math.Inf(1)))
	}
	if b.Turn > 0 && (p.Loose || last && math.Abs(aside) > hairsbreadth/2) {
		speed = min(speed, b.homing(p.Points[p.Next].Sub(b.Pos)))
	}
	if p.Loose {
		return Reach(b, way.Scale(speed)), true
	}
	back := 0.0 // the speed at which to get back on the line
	if b.Turn > 0 {
		back = float64(-aside / max(left, b.leeway()) * speed)
	} else if math.Abs(aside) > tiny {
		back = math.Copysign(min(b.stopping(math.Abs(aside)), speed/4), -aside)
	}
	// Holding the line comes before gaining speed, and shares the force evenly with braking.
	ahead, across := (speed-way.Dot(b.Vel))/b.Tick, (back-way.Cross(b.Vel))/b.Tick
	across = within(across, b.Force, min(max(-ahead, b.Force/20), braking*b.Force))
	return way.Scale(within(ahead, b.Force, across)).Add(way.Perp().Scale(across)), true
}

// within limits one part of a force to what is left of most, once used is spent at right angles to it.
func within(part, most, used float64) float64 {
	if left := float64(most*most) - float64(used*used); part*part > left {
		return math.Copysign(math.Sqrt(max(left, 0)), part)
	}
	return part
}

// leeway is how far the body may stray from a path.
func (b *Body) leeway() float64 { return max(float64(b.Radius/8), 0.005) }

// advance passes the points that have been reached. It returns the leg's direction and how much of it is left.
func (p *Path) advance(b *Body) (way geom.Vec, left float64) {
	last := len(p.Points) - 1
	for p.Next = min(p.Next, last); ; p.Next++ {
		end := p.Points[p.Next]
		way, _ = split(end.Sub(p.From))
		offset := end.Sub(b.Pos)
		left = way.Dot(offset)
		reach := float64(2*b.leeway()) + float64(way.Dot(b.Vel)*b.Tick)
		if p.Next == last || left > tiny || offset.Len2() > reach*reach {
			return way, left
		}
		p.From = end
	}
}

// rejoin deals with a body that is off its leg. If it can, it starts a new leg where the body is.
// Otherwise it returns what [Path.Walk] should.
func (p *Path) rejoin(b *Body, walls Walls) (force geom.Vec, ok, rejoined bool) {
	// In a crowd not everybody can step on the point itself.
	for p.Next+1 < len(p.Points) {
		offset, near := p.Points[p.Next].Sub(b.Pos), 8*b.Radius
		passed := offset.Dot(p.Points[p.Next].Sub(p.From)) <= 0
		if !passed && offset.Len2() > near*near || !b.fits(walls, b.Pos, p.Points[p.Next+1]) {
			break
		}
		p.From = p.Points[p.Next]
		p.Next++
	}
	end := p.Points[p.Next]
	if !b.fits(walls, b.Pos, end) {
		back := b.Pos.NearestOnSegment(p.From, end)
		if !b.fits(walls, b.Pos, back) || !b.fits(walls, back, end) {
			return Brake(b), false, false
		}
		if p.Loose {
			back = back.Add(end.Sub(back).Limit(b.Radius / 2))
		}
		return Walk(b, back, 0), true, false
	}
	// Swinging round takes more room than braking in a straight line does.
	way, _ := split(end.Sub(b.Pos))
	if drift := math.Abs(way.Cross(b.Vel)); drift*drift > 2*b.Force*b.leeway() {
		widest := b.Pos.Add(b.Vel.Scale(drift / max(b.Force, tiny)))
		if !b.fits(walls, b.Pos, widest) || !b.fits(walls, widest, end) {
			return Brake(b), true, false
		}
	}
	p.From = b.Pos
	return geom.Vec{}, true, true
}

// pace returns the top speed from which the body can take every corner ahead and stop at the end.
func (p *Path) pace(b *Body, way geom.Vec, left float64) float64 {
	short := float64(p.Within * inside)
	horizon := b.Speed*b.Speed/max(2*braking*b.Force, tiny) + float64(2*b.Speed*b.Tick) + short
	speed, distance := b.Speed, max(left, 0)
	for i := p.Next; distance < horizon; i++ {
		if i == len(p.Points)-1 {
			return min(speed, b.closing(distance-short, p.Drift.Dot(way)))
		}
		next, length := split(p.Points[i+1].Sub(p.Points[i]))
		if length > 0 {
			corner := b.cornering(way, next, length)
			if p.Jostled && b.Turn == 0 {
				corner = float64(3 * corner)
			}
			speed = min(speed, b.slowingTo(corner, distance))
			way, distance = next, distance+length
		}
	}
	return speed
}

// cornering returns the top speed at which the body can turn from one direction to another, keep within
// its leeway, and be back on the line after the given length.
func (b *Body) cornering(from, to geom.Vec, length float64) float64 {
	cos, sin := from.Dot(to), math.Abs(from.Cross(to))
	if cos < 0 {
		sin = 1
	} else if sin < tiny {
		return b.Speed
	}
	slowing := float64(braking * b.Force)
	step := float64(slowing * b.Tick)
	speed := (math.Sqrt(float64(2*slowing*b.leeway())+float64(step*step)) - step) / sin
	if slowing*length < 2*sin*speed*speed {
		speed = math.Sqrt(slowing * length / (2 * sin))
	}
	if b.Turn > 0 {
		// Going at this speed for each angle on the way round adds up to a drift of about the leeway.
		angle := from.Dist(to)
		speed = min(speed, b.turnRate()*min(b.leeway()/(2.5*angle*math.Sqrt(angle)), length/(2*sin)))
	}
	return min(speed, b.Speed)
}
