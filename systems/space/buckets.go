package space

import (
	"math"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
)

const (
	// maxScanned is the most members that a question looks at in the buckets. With more, it asks the tree.
	maxScanned = 192
	// maxRuns is the most runs of buckets that a question looks at.
	maxRuns = 16
	// A row of buckets is split so finely because a run of them is scanned in one go, however many they are.
	bucketAspect = 4
	// Where members stand in clumps, the sides of the cells are cut to as little as 1/maxFineness. That is done while the average member
	// shares its cell with more than maxCrowding, itself included, and undone below minCrowding. Members spread at random come to 2.
	maxFineness              = 4
	minCrowding, maxCrowding = 1.8, 3.5
)

// buckets sorts an index's members into a uniform grid, with about one in each cell. That takes a tenth of the time of growing
// the tree, and answers a question about a small neighbourhood sooner.
type buckets struct {
	filled atomic.Bool
	// usable is false once a member has been updated, and if some position is not finite.
	usable bool
	x, y   axis
	// height is that of a row.
	height float64
	// fineness outlasts a fill, since the next members are likely to stand as these do.
	fineness float64
	starts   []int32 // by cell, row by row: where in members it begins
	members  []member
	cells    []int32 // by index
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

// span returns the cells from one coordinate to another.
func (a *axis) span(low, high float64) run { return run{int32(a.cell(low)), int32(a.cell(high)) + 1} }

// cover returns the cells within a radius of a coordinate, in a world that wraps. The second run is empty unless that reaches across the seam.
func (a *axis) cover(at, radius, period float64) (first, second run) {
	low, high := at-radius, at+radius
	switch first = a.span(low, high); {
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
	// seam is whether distances within it may lead across a seam.
	seam bool
}

// scan fills in the neighbourhood of a folded point. It returns false if that would be too large.
func (x *Index) scan(p geom.Vec, radius float64, near *neighbourhood) bool {
	b := x.filled()
	if !b.usable {
		return false
	}
	radius += float64(1e-9 * (radius + math.Abs(p.X) + math.Abs(p.Y) + x.world.Size.X + x.world.Size.Y)) // for rounding
	near.count, near.members = 0, 0
	if near.seam = x.world.Edges == Wrap && !x.world.Inside(p, radius); !near.seam {
		return b.addRuns(near, b.y.span(p.Y-radius, p.Y+radius), b.x.span(p.X-radius, p.X+radius))
	}
	rows, moreRows := b.y.cover(p.Y, radius, x.period.Y)
	columns, moreColumns := b.x.cover(p.X, radius, x.period.X)
	return b.addRuns(near, rows, columns) && b.addRuns(near, moreRows, columns) &&
		(moreColumns.from == moreColumns.to || b.addRuns(near, rows, moreColumns) && b.addRuns(near, moreRows, moreColumns))
}

// addRuns adds a rectangle of cells to a neighbourhood, and reports whether that is still small enough.
func (b *buckets) addRuns(near *neighbourhood, rows, columns run) bool {
	count, members, stride := near.count, near.members, b.x.last+1
	if count+int(rows.to-rows.from) > maxRuns {
		return false
	}
	for y := int(rows.from); y < int(rows.to); y++ {
		from, to := b.starts[y*stride+int(columns.from)], b.starts[y*stride+int(columns.to)]
		near.runs[count%maxRuns] = run{from, to}
		count, members = count+1, members+int(to-from)
	}
	near.count, near.members = count, members
	return members <= maxScanned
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
	box := geom.Rect{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))}
	for _, p := range x.positions {
		box = extend(box, x.world.fold(p))
	}
	for b.fineness = max(b.fineness, 1); ; b.fineness = min(math.Sqrt2*b.fineness, maxFineness) {
		if b.usable = b.divide(box, len(x.positions)); !b.usable {
			return
		}
		crowding := b.count(x.world, x.positions)
		if crowding < minCrowding {
			b.fineness /= math.Sqrt2
		}
		if crowding <= maxCrowding || b.fineness == maxFineness {
			break
		}
	}
	starts, sum := b.starts, int32(0)
	for i, count := range starts {
		sum += count
		starts[i] = sum
	}
	b.members = slab.Resized(b.members, len(x.positions))
	for i, p := range x.positions { // which leaves each start where it belongs, one place earlier
		next := &starts[b.cells[i]+1]
		b.members[*next] = member{x.world.fold(p), i}
		*next++
	}
}

// divide lays the grid over the members' bounding box, and reports whether that is finite.
func (b *buckets) divide(box geom.Rect, members int) bool {
	size, count := box.Size(), float64(members)
	b.x, b.y, b.height = axis{origin: box.Min.X}, axis{origin: box.Min.Y}, math.Inf(1)
	if members <= leafSize {
		return true
	}
	// The second term is for members that stand in a line.
	b.height = max(math.Sqrt(bucketAspect*size.X*size.Y/count), bucketAspect*max(size.X, size.Y)/count) / b.fineness
	if !(b.height > 1e-9 && b.height < math.Inf(1)) {
		return false
	}
	b.x.perUnit, b.y.perUnit = bucketAspect/b.height, 1/b.height
	b.x.last, b.y.last = int(size.X*b.x.perUnit), int(size.Y*b.y.perUnit)
	return true
}

// count finds each member's cell, and counts it two places up in starts. It returns how many the average member's cell has.
func (b *buckets) count(world World, positions []geom.Vec) (crowding float64) {
	columns := b.x.last + 1
	b.starts, b.cells = slab.Resized(b.starts, columns*(b.y.last+1)+2), slab.Resized(b.cells, len(positions))
	starts, cells, pairs := b.starts, b.cells, 0
	clear(starts)
	for i, p := range positions {
		p = world.fold(p)
		cell := b.y.cell(p.Y)*columns + b.x.cell(p.X)
		cells[i], pairs = int32(cell), pairs+int(starts[cell+2])
		starts[cell+2]++
	}
	return 1 + float64(2*pairs)/float64(max(len(positions), 1))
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
