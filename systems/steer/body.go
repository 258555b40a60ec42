package steer

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// tiny is the distance or speed that counts as none.
const tiny = 1e-9

// Body is a disc that moves. No number in it may be negative, and Tick must be above 0.
type Body struct {
	Pos, Vel geom.Vec
	Heading  geom.Vec // a unit vector
	Speed    float64  // top speed, units/s
	Force    float64  // most acceleration, units/s²
	Radius   float64
	Turn     float64 // most degrees/s; 0 is no limit
	Tick     float64 // seconds for which a force acts
}

// Other is what a body knows of another.
type Other struct {
	Pos, Vel geom.Vec
	Radius   float64
}

// Move applies a force for one tick, within the body's limits. The heading follows the motion,
// and holds at rest. A body with a turn limit cannot move sideways, but can turn on the spot.
func (b *Body) Move(force geom.Vec) {
	vel := b.Vel.Add(force.Limit(b.Force).Scale(b.Tick))
	squared := vel.Len2()
	if squared < tiny*tiny {
		b.Vel = geom.Vec{}
		return
	}
	speed := math.Sqrt(squared)
	way := vel.Scale(1 / speed)
	if speed > b.Speed {
		vel = way.Scale(b.Speed)
	}
	if b.Turn > 0 {
		course := b.turnToward(b.course(), way)
		vel, way = course.Scale(max(vel.Dot(course), 0)), b.turnToward(b.Heading, way)
	}
	b.Vel, b.Heading, b.Pos = vel, way, b.Pos.Add(vel.Scale(b.Tick))
}

// Face turns the heading toward a point for one tick, within the turn limit. Move with [Body.Strafe] then.
func (b *Body) Face(point geom.Vec) {
	if way, distance := split(point.Sub(b.Pos)); distance > 0 && b.Turn > 0 {
		b.Heading = b.turnToward(b.Heading, way)
	} else if distance > 0 {
		b.Heading = way
	}
}

// Strafe is like [Body.Move], but the heading stays as it is, and the body may move any way.
func (b *Body) Strafe(force geom.Vec) {
	heading, turn := b.Heading, b.Turn
	b.Turn = 0
	b.Move(force)
	b.Heading, b.Turn = heading, turn
}

// Brake returns the force that stops the body soonest, and then holds it exactly still.
func Brake(b *Body) geom.Vec { return b.Vel.Scale(-1 / b.Tick) }

// Reach returns the force that would give the body a velocity in one tick. It may be more than the body has.
func Reach(b *Body, vel geom.Vec) geom.Vec { return vel.Sub(b.Vel).Scale(1 / b.Tick) }

// Ease returns a force toward a velocity that leaves room for other behaviours:
// it is the body's whole force only when the difference is the body's whole speed.
func Ease(b *Body, vel geom.Vec) geom.Vec { return vel.Sub(b.Vel).Scale(b.gain()).Limit(b.Force) }

// gain is the force per unit of velocity to be made up. Its cap keeps a sum of behaviours from overshooting.
func (b *Body) gain() float64 {
	if quickest := float64(4 * b.Tick); b.Force*quickest >= b.Speed {
		return 1 / quickest
	}
	return b.Force / b.Speed
}

// course returns the direction of travel, or the heading when at rest.
func (b *Body) course() geom.Vec {
	if way, speed := split(b.Vel); speed > 0 {
		return way
	}
	return b.Heading
}

// turnRate returns the turn limit in radians/s.
func (b *Body) turnRate() float64 { return float64(b.Turn * (math.Pi / 180)) }

// swerve returns the radius of the tightest circle that the body can hold at a speed.
func (b *Body) swerve(speed float64) float64 {
	radius := speed * speed / max(b.Force, tiny)
	if b.Turn > 0 {
		return max(radius, speed/b.turnRate())
	}
	return radius
}

// circling returns the top speed at which the body holds a circle with something to spare.
func (b *Body) circling(radius float64) float64 {
	speed := math.Sqrt(braking * b.Force * radius)
	if b.Turn > 0 {
		return min(speed, braking*b.turnRate()*radius)
	}
	return speed
}

// turnToward turns the unit vector from toward to, by no more than the body turns in a tick.
func (b *Body) turnToward(from, to geom.Vec) geom.Vec {
	if angle := float64(b.turnRate() * b.Tick); from.Dot(to) > 1-float64(0.45*angle*angle) && angle < 1 { // which is above the cosine
		return to
	}
	step := geom.Direction(min(float64(b.Turn*b.Tick), 180))
	if from.Dot(to) >= step.X {
		return to
	}
	if from.Cross(to) < 0 {
		step.Y = -step.Y
	}
	return from.Rotate(step).Unit()
}

// split returns the direction and length of v, both zero if it is tiny.
func split(v geom.Vec) (geom.Vec, float64) {
	length := v.Len()
	if length < tiny {
		return geom.Vec{}, 0
	}
	return v.Scale(1 / length), length
}

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }
