package space

import (
	"math"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs/geom"
)

const (
	// maxScanned is the most members that a question looks at in the buckets. With more, it asks the tree.
	maxScanned = 192
	// maxRuns is the most runs of buckets that a question looks at.
	maxRuns = 12
	// A row of buckets is split so finely because a run of them is scanned in one go, however many they are.
	bucketAspect = 4
)

// buckets sorts an index's members into a uniform grid, with about one in each cell. That takes a tenth of the time of growing
// the tree, and answers a question about a small neighbourhood sooner.
type buckets struct {
	filled atomic.Bool
	// usable is false once a member has been updated, and if some position is not finite.
	usable bool
	x, y   axis
	// height is that of a row.
	height  float64
	starts  []int32 // by cell, row by row: where in members it begins
	members []member
	cells   []int32 // by index
}

// axis divides one side of the members' bounding box.
type axis struct {
	origin, perUnit float64
	last            int
}

func (a *axis) cell(at float64) int {
	cell := (at - a.origin) * a.perUnit
	if cell >= float64(a.last) {
		return a.last
	}
	if cell > 0 {
		return int(cell)
	}
	return 0
}

// cover returns, as runs, the cells within a radius of a coordinate. The second run is empty unless that reaches across a seam.
func (a *axis) cover(at, radius, period float64) (first, second run) {
	low, high := at-radius, at+radius
	first = run{int32(a.cell(low)), int32(a.cell(high)) + 1}
	switch {
	case math.IsInf(period, 1):
	case low < 0 && high >= period:
		first = run{0, int32(a.last) + 1}
	case low < 0:
		second = run{max(int32(a.cell(low+period)), first.to), int32(a.last) + 1}
	case high >= period:
		second = run{0, min(int32(a.cell(high-period))+1, first.from)}
	}
	return first, second
}

// neighbourhood is some runs of members, which include all those within a radius.
type neighbourhood struct {
	runs    [maxRuns]run
	count   int
	members int
}

// scan fills in the neighbourhood of a folded point. It returns false if that would be too large.
func (x *Index) scan(p geom.Vec, radius float64, near *neighbourhood) bool {
	b := x.filled()
	if !b.usable {
		return false
	}
	radius += float64(1e-9 * (radius + math.Abs(p.X) + math.Abs(p.Y) + x.world.Size.X + x.world.Size.Y)) // for rounding
	var rows, columns [2]run
	rows[0], rows[1] = b.y.cover(p.Y, radius, x.period.Y)
	columns[0], columns[1] = b.x.cover(p.X, radius, x.period.X)
	near.count, near.members = 0, 0
	for _, ys := range rows {
		for y := ys.from; y < ys.to; y++ {
			starts := b.starts[int(y)*(b.x.last+1):]
			for _, xs := range columns {
				if xs.from == xs.to {
					break
				}
				members := run{starts[xs.from], starts[xs.to]}
				if near.members += int(members.to - members.from); near.count == maxRuns || near.members > maxScanned {
					return false
				}
				near.runs[near.count] = members
				near.count++
			}
		}
	}
	return true
}

// filled returns the buckets, which it fills if need be.
func (x *Index) filled() *buckets {
	if !x.buckets.filled.Load() {
		x.fill()
	}
	return &x.buckets
}

func (x *Index) fill() {
	x.growing.Lock()
	defer x.growing.Unlock()
	b := &x.buckets
	if b.filled.Load() {
		return
	}
	defer b.filled.Store(true)
	if b.usable = b.divide(x.world, x.positions); !b.usable {
		return
	}
	columns := b.x.last + 1
	b.starts, b.cells, b.members = resize(b.starts, columns*(b.y.last+1)+2), resize(b.cells, len(x.positions)), resize(b.members, len(x.positions))
	clear(b.starts)
	for i, p := range x.positions {
		p = x.world.fold(p)
		b.cells[i] = int32(b.y.cell(p.Y)*columns + b.x.cell(p.X))
		b.starts[b.cells[i]+2]++
	}
	sum := int32(0)
	for i, count := range b.starts {
		sum += count
		b.starts[i] = sum
	}
	for i, p := range x.positions { // which leaves each start where it belongs, one place earlier
		next := &b.starts[b.cells[i]+1]
		b.members[*next] = member{x.world.fold(p), i}
		*next++
	}
}

// divide lays the grid over the positions, and reports whether they are all finite.
func (b *buckets) divide(world World, positions []geom.Vec) bool {
	box := geom.Rect{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))}
	for _, p := range positions {
		box = extend(box, world.fold(p))
	}
	size, count := box.Size(), float64(len(positions))
	b.x, b.y, b.height = axis{origin: box.Min.X}, axis{origin: box.Min.Y}, math.Inf(1)
	if len(positions) <= leafSize {
		return true
	}
	// The second term is for members that stand in a line.
	b.height = max(math.Sqrt(bucketAspect*size.X*size.Y/count), bucketAspect*max(size.X, size.Y)/count)
	if !(b.height > 1e-9 && b.height < math.Inf(1)) {
		return false
	}
	b.x.perUnit, b.y.perUnit = bucketAspect/b.height, 1/b.height
	b.x.last, b.y.last = int(size.X*b.x.perUnit), int(size.Y*b.y.perUnit)
	return true
}

// extend returns a box that also holds p. Its branches are seldom taken, which makes them faster than min and max.
func extend(box geom.Rect, p geom.Vec) geom.Rect {
	if p.X < box.Min.X {
		box.Min.X = p.X
	}
	if p.X > box.Max.X {
		box.Max.X = p.X
	}
	if p.Y < box.Min.Y {
		box.Min.Y = p.Y
	}
	if p.Y > box.Max.Y {
		box.Max.Y = p.Y
	}
	return box
}
