//go:build !purego

package steer

import (
	"math"
	"slices"

	"golang.org/x/sys/cpu"
)

// The vector code takes four others at a time. It may read past the end of a list, within its capacity.
const lanes = 4

func fitsLanes(others []Solid) bool {
	return cpu.X86.HasAVX2 && len(others) > 0 && cap(others) >= (len(others)+lanes-1)&^(lanes-1)
}

// wide is a number in every lane.
type wide [lanes]float64

func spread(n float64) wide { return wide{n, n, n, n} }

// wideNumbers has the constants of the vector code.
type wideNumbers struct {
	one, half, eighth, sign, tiny                                        wide
	queueGap, catchUp, elbowGap, elbowPush, inLine, sameWay, veerHorizon wide
	slower, overtake, comfort, slowHorizon                               wide
	lane                                                                 [lanes]int64
}

var numbers = wideNumbers{
	spread(1), spread(0.5), spread(0.125), spread(math.Copysign(0, -1)), spread(tiny),
	spread(queueGap), spread(catchUp), spread(elbowGap), spread(elbowPush), spread(inLine), spread(sameWay), spread(veerHorizon),
	spread(slower), spread(overtake), spread(comfort), spread(slowHorizon),
	[lanes]int64{0, 1, 2, 3},
}

func (c *courtesy) weigh(b *Body, others []Solid) {
	if c.speed > 0 && fitsLanes(others) {
		weighAVX2(c, b, others, &numbers)
	} else {
		c.weighPlain(b, others)
	}
}

func (b *Body) shareLimits(limits []limit, others []Solid, horizon float64) []limit {
	if !fitsLanes(others) {
		return b.shareLimitsPlain(limits, others, horizon)
	}
	first := len(limits)
	limits = slices.Grow(limits, len(others)+lanes)[:first+len(others)]
	shareLimitsAVX2(&limits[first], b, others, &numbers, horizon)
	return limits
}

// weighAVX2 is [courtesy.weighPlain] for a body that wants to move.
//
//go:noescape
func weighAVX2(c *courtesy, b *Body, others []Solid, n *wideNumbers)

// shareLimitsAVX2 is [Body.shareLimitsPlain]. It writes the limits from first on, and up to three more.
//
//go:noescape
func shareLimitsAVX2(first *limit, b *Body, others []Solid, n *wideNumbers, horizon float64)
