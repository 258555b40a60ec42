package nav

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs/geom"
)

// regions tells which open nodes of a layer are joined. It works on whole stretches of a row,
// which makes it small, and quick enough to be made afresh after an edit.
type regions struct {
	ready     atomic.Bool
	building  sync.Mutex
	stretches []stretch
	rowStart  []int32 // each row's first stretch, and then the number of stretches
	count     int
}

// A stretch is the open nodes of one row from x0 up to x1.
type stretch struct{ x0, x1, region int32 }

const anyRegion = -1

func (r *regions) forget() { r.ready.Store(false) }

// joined returns the layer's regions, up to date.
func (l *layer) joined() *regions {
	r := &l.regions
	if !r.ready.Load() {
		r.building.Lock()
		defer r.building.Unlock()
		if !r.ready.Load() {
			r.build(&l.rows)
			r.ready.Store(true)
		}
	}
	return r
}

// build joins the stretches that share a side. A diagonal step needs its side cells, so it joins nothing more.
// Until the last loop, a stretch's region is the number of an earlier stretch that it is joined to, or its own.
func (r *regions) build(shut *bitmap) {
	r.stretches, r.rowStart, r.count = r.stretches[:0], append(r.rowStart[:0], 0), 0
	for y := range shut.height {
		above, aboveEnd := r.rowStart[max(y-1, 0)], r.rowStart[y]
		for x0, x1 := range shut.runs(openCells, 0, shut.width, y) {
			this := int32(len(r.stretches))
			r.stretches = append(r.stretches, stretch{int32(x0), int32(x1), this})
			for above < aboveEnd && int(r.stretches[above].x1) <= x0 {
				above++
			}
			for other := above; other < aboveEnd && int(r.stretches[other].x0) < x1; other++ {
				a, b := r.root(this), r.root(other)
				r.stretches[max(a, b)].region = min(a, b)
			}
		}
		r.rowStart = append(r.rowStart, int32(len(r.stretches)))
	}
	for i := range r.stretches {
		if s := &r.stretches[i]; int(s.region) == i {
			s.region = int32(r.count)
			r.count++
		} else {
			s.region = r.stretches[s.region].region
		}
	}
}

func (r *regions) root(i int32) int32 {
	for r.stretches[i].region != i {
		s := &r.stretches[i]
		s.region = r.stretches[s.region].region
		i = s.region
	}
	return i
}

// row returns the stretches of row y that end after x.
func (r *regions) row(x, y int) []stretch {
	row := r.stretches[r.rowStart[y]:r.rowStart[y+1]]
	low, high := 0, len(row)
	for low < high {
		if middle := (low + high) / 2; int(row[middle].x1) <= x {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return row[low:]
}

// region returns the region of an open node.
func (l *layer) region(n node) int32 { return l.joined().row(n.x, n.y)[0].region }

// nodeNear returns the node of an area that is nearest to p, open or not.
func (l *layer) nodeNear(p geom.Vec, in area) node {
	return node{max(within(p.X-l.offset+0.5, in.x1-1), in.x0), max(within(p.Y-l.offset+0.5, in.y1-1), in.y0)}
}

// nearestNode returns the open node that is nearest to p and within reach of it, among those of an area
// that are in a region, or in anyRegion, and that accept agrees to unless it is nil.
func (l *layer) nearestNode(p geom.Vec, reach float64, region int32, in area, accept func(node) bool) (nearest node, found bool) {
	if in.empty() {
		return nearest, false
	}
	r, home := l.joined(), l.nodeNear(p, in)
	// scan tries the nodes of a row from n to the column last, for as long as one might be the nearest.
	scan := func(n node, last, step int) {
		for ; (last-n.x)*step >= 0; n.x += step {
			distance := l.point(n).Dist(p)
			if distance > reach || distance == reach && found {
				return
			}
			if accept == nil || accept(n) {
				nearest, found, reach = n, true, distance
				return
			}
		}
	}
	tryRow := func(y int) bool {
		if y < in.y0 || y >= in.y1 || math.Abs(float64(y)+l.offset-p.Y) > reach {
			return false
		}
		for _, s := range r.row(max(within(p.X-reach-1, in.x1), in.x0), y) {
			if float64(s.x0) > p.X+reach || int(s.x0) >= in.x1 {
				break
			}
			if first, last := max(int(s.x0), in.x0), min(int(s.x1), in.x1)-1; region == anyRegion || s.region == region {
				x := min(max(home.x, first), last)
				scan(node{x, y}, last, 1)
				scan(node{x - 1, y}, first, -1)
			}
		}
		return true
	}
	tryRow(home.y)
	for dy := 1; ; dy++ {
		if up, down := tryRow(home.y-dy), tryRow(home.y+dy); !up && !down {
			return nearest, found
		}
	}
}
