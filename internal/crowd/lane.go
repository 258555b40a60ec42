package crowd

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// tiny is the distance that counts as none.
const tiny = 1e-6

// hits reports whether a disc that goes from a to b runs into one at p. Room is the sum of their radii.
// Discs that overlap at first may part.
func hits(a, b, p geom.Vec, room float64) bool {
	nearest := p.NearestOnSegment(a, b).Sub(p).Len2()
	return nearest < float64(room*room)-tiny && nearest < a.Sub(p).Len2()-tiny
}

// firstHit returns the first leg of a lane on which a disc runs into one at p, or -1.
func firstHit(lane []geom.Vec, p geom.Vec, room float64) int {
	for i := 1; i < len(lane); i++ {
		if hits(lane[i-1], lane[i], p, room) {
			return i
		}
	}
	return -1
}

// project returns how far along a lane its nearest point to p is, and how far that is from p.
func project(lane []geom.Vec, p geom.Vec) (along, distance float64) {
	distance = math.Inf(1)
	before := 0.0
	for i := 1; i < len(lane); i++ {
		nearest := p.NearestOnSegment(lane[i-1], lane[i])
		if d := nearest.Dist(p); d < distance {
			along, distance = before+nearest.Dist(lane[i-1]), d
		}
		before += lane[i].Dist(lane[i-1])
	}
	return along, distance
}

// touches reports whether p is nearer to a lane than room.
func touches(lane []geom.Vec, p geom.Vec, room float64) bool {
	for i := 1; i < len(lane); i++ {
		if p.NearestOnSegment(lane[i-1], lane[i]).Sub(p).Len2() < room*room {
			return true
		}
	}
	return false
}

func length(lane []geom.Vec) (sum float64) {
	for i := 1; i < len(lane); i++ {
		sum += lane[i].Dist(lane[i-1])
	}
	return sum
}

// pointAt returns the point that lies a distance along a lane, or its end, and the index of the next turning point.
func pointAt(lane []geom.Vec, distance float64) (p geom.Vec, next int) {
	for i := 1; i < len(lane); i++ {
		leg := lane[i].Dist(lane[i-1])
		if distance < leg {
			return lane[i-1].Lerp(lane[i], distance/leg), i
		}
		distance -= leg
	}
	return last(lane), len(lane)
}

// head returns a copy of a lane as far as a distance along it.
func head(lane []geom.Vec, distance float64) []geom.Vec {
	end, next := pointAt(lane, distance)
	part := append(make([]geom.Vec, 0, next+1), lane[:next]...)
	if next < len(lane) {
		part = append(part, end)
	}
	return part
}

func last(lane []geom.Vec) geom.Vec { return lane[len(lane)-1] }
