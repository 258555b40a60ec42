package steer

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Avoid steers round the walls that lie ahead. With none in the way the force is zero.
// It grows to several times the body's force, so that it prevails in a blend.
func Avoid(b *Body, walls Walls) geom.Vec {
	course, speed := split(b.Vel)
	if speed == 0 {
		return geom.Vec{}
	}
	reach := b.lookAhead(speed)
	ahead := b.Pos.Add(course.Scale(reach))
	if walls.Sweeps(b.Pos, ahead, b.widestBerth()) {
		return geom.Vec{}
	}
	width := b.berth(walls)
	if width < b.widestBerth() && walls.Sweeps(b.Pos, ahead, width) {
		return geom.Vec{}
	}
	urgency := 1.5
	if !walls.Sweeps(b.Pos, b.Pos.Add(course.Scale(reach/2)), width) {
		urgency = 3
	}
	way := b.opening(walls, course, reach, width)
	side := course.Perp().Scale(math.Copysign(1, course.Cross(way)))
	// The farther it must turn, the more it also brakes.
	return side.Sub(course.Scale(min(1-course.Dot(way), 1) * speed / max(b.Speed, speed))).Scale(urgency * b.Force)
}

// lookAhead returns how far ahead an obstacle matters.
func (b *Body) lookAhead(speed float64) float64 {
	return float64(3*b.Radius) + float64(0.3*speed) + float64(1.2*b.swerve(speed))
}

// widestBerth returns the radius that the body would like to keep free of walls.
func (b *Body) widestBerth() float64 { return 1.5 * b.Radius * 0.99 }

// berth returns as much of the widest berth as is free now.
func (b *Body) berth(walls Walls) float64 {
	if wall, found := walls.NearestWall(b.Pos, 1.5*b.Radius); found {
		return wall.Distance * 0.99
	}
	return b.widestBerth()
}

// opening returns the direction nearest to way in which a disc can go a distance; the right, among equals.
func (b *Body) opening(walls Walls, way geom.Vec, distance, width float64) geom.Vec {
	step := geom.V(0.9659258262890683, 0.25881904510252074) // 15 degrees
	right, left := way, way
	for range 11 {
		right, left = right.Rotate(step), left.Rotate(geom.V(step.X, -step.Y))
		if walls.Sweeps(b.Pos, b.Pos.Add(right.Scale(distance)), width) {
			return right
		}
		if walls.Sweeps(b.Pos, b.Pos.Add(left.Scale(distance)), width) {
			return left
		}
	}
	return right
}

// Lookout returns the distance within which [AvoidOthers] and [Crowd.GiveWay] should be told of others like the body.
func Lookout(b *Body) float64 { return float64(4*b.Radius) + float64(2*foresight*b.Speed) }

// foresight is how many seconds ahead a collision with another body matters.
const foresight = 1.5

// AvoidOthers steers round whichever of the others the body would hit first if all kept their course.
// It pulls out to pass those that go its way more slowly. If none is in its way the force is zero. It grows to several times the body's force, so that it prevails in a blend.
func AvoidOthers(b *Body, others []Other) geom.Vec {
	force, soonest := geom.Vec{}, float64(foresight)
	course, pace := split(b.Vel)
	passing, nearest := 0.0, math.Inf(1)
	for _, other := range others {
		offset, room := other.Pos.Sub(b.Pos), float64(1.4*(b.Radius+other.Radius))
		if ahead := offset.Dot(course); pace > 0 && ahead < nearest {
			if urge := b.pullOut(course, other, room); urge != 0 {
				passing, nearest = urge, ahead
			}
		}
		way, speed := split(b.Vel.Sub(other.Vel))
		ahead, aside := offset.Dot(way), way.Cross(offset)
		if ahead <= 0 || math.Abs(aside) >= room {
			continue
		}
		gap := max(ahead-math.Sqrt(float64(room*room)-float64(aside*aside)), 0)
		if gap >= soonest*speed {
			continue
		}
		soonest = gap / speed
		urgency := 1 - soonest/foresight
		// Dead ahead, both turn to their right.
		force = way.Perp().Scale(math.Copysign(min(2*(1-math.Abs(aside)/room), 1), tiny-aside))
		if gap < b.swerve(speed) {
			force = force.Sub(offset.Unit().Scale(0.7))
		}
		force = force.Scale(3 * urgency * urgency * b.Force)
	}
	if side := course.Perp(); passing != 0 { // both would turn it, perhaps opposite ways
		force = force.Add(side.Scale(float64(passing*b.Force) - force.Dot(side)))
	}
	return force
}

// pullOut returns the share of its force with which the body moves right, or left if negative, to pass one that
// goes its way more slowly than it could. Their present speeds would not show that once it has fallen in behind.
func (b *Body) pullOut(course geom.Vec, other Other, room float64) float64 {
	theirs, speed := split(other.Vel)
	offset := other.Pos.Sub(b.Pos)
	// The line midway between their courses follows the bend that they are in.
	along := course.Add(theirs).Unit()
	ahead, aside, reach := along.Dot(offset), along.Cross(offset), float64(1.5*room)+float64(foresight*(b.Speed-speed)/2)
	if theirs.Dot(course) < 0.5 || speed > 0.97*b.Speed || ahead <= 0 || ahead >= reach {
		return 0
	}
	aside += float64(0.4 * along.Cross(other.Vel.Sub(b.Vel))) // as it will soon be, or the body would swing too far
	if math.Abs(aside) >= room {
		return 0
	}
	return math.Copysign(min(3*(1-math.Abs(aside)/room), 1.5)*min(3*(1-ahead/reach), 1), tiny-aside)
}
