package maps

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
)

// outline is a polygon, a line or a single point, in tiles.
type outline struct {
	points []geom.Vec
	closed bool
}

// run is the cells of row y from x0 up to x1.
type run struct{ y, x0, x1 int }

// fineDetail is the detail that follows a shape closely enough to judge coarser ones by.
const fineDetail = 4

// maxWork caps the work of turning shapes into cells. A painted cell counts 1, and a line's crossing of a row crossingWork.
const (
	maxWork      = 1 << 30
	crossingWork = 64
)

// nudge moves every shape up and to the left by so many cells. A wall on the very line between two cells then takes
// the first in spite of rounding, and a tile's top left corner, which is the point that names the tile, stays open.
const nudge = 1e-6

// afford counts work, and reports whether it is within the limit.
func (r *reader) afford(work int) bool {
	if r.work <= maxWork {
		if r.work += min(work, maxWork); r.work > maxWork {
			r.errorf(r.pos, "the map's shapes cover too many cells; use fewer or smaller ones, or a lower map.detail")
		}
	}
	return r.work <= maxWork
}

// footprint is the shapes of a tile or an obstacle, and the cells that they take.
type footprint struct {
	shapes   []outline
	clip     image.Rectangle // in tiles
	generous bool
	// byDetail has the cells at each detail that has been asked for.
	byDetail [][]run
}

// cover returns the cells that a footprint takes. If it is generous, then below fineDetail those are the cells
// that hold any fine one, so that it takes all that it reaches into by more than a sliver.
func (r *reader) cover(f *footprint, detail int) []run {
	for len(f.byDetail) <= detail {
		f.byDetail = append(f.byDetail, nil)
	}
	if f.byDetail[detail] != nil {
		return f.byDetail[detail]
	}
	runs := make([]run, 0, 16)
	if factor := fineDetail / detail; factor > 1 && f.generous {
		for _, fine := range r.cover(f, fineDetail) {
			runs = append(runs, run{floorDiv(fine.y, factor), floorDiv(fine.x0, factor), floorDiv(fine.x1-1, factor) + 1})
		}
	} else {
		runs = r.rasterize(runs, f.shapes, detail, f.clip)
	}
	f.byDetail[detail] = merge(runs)
	return f.byDetail[detail]
}

// isPartial reports whether a footprint takes only a part of some tile.
func (r *reader) isPartial(f *footprint) bool {
	return area(r.cover(f, fineDetail)) != area(r.cover(f, 1))*fineDetail*fineDetail
}

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// rasterize appends the cells whose middles are inside the shapes. Where a shape passes between the middles of two
// neighbours, it takes the nearer too. So no step from one open cell to the next crosses a shape, however thin,
// and a thick shape's edge moves by at most half a cell.
func (r *reader) rasterize(runs []run, shapes []outline, detail int, clip image.Rectangle) []run {
	clip = image.Rectangle{clip.Min.Mul(detail), clip.Max.Mul(detail)}
	take := func(y, x0, x1 int) {
		if x0, x1 = max(x0, clip.Min.X), min(x1, clip.Max.X); x0 < x1 && y >= clip.Min.Y && y < clip.Max.Y {
			runs = append(runs, run{y, x0, x1})
		}
	}
	for _, shape := range shapes {
		points, turned := make(geom.Polygon, len(shape.points)), make([]geom.Vec, len(shape.points))
		for i, p := range shape.points {
			points[i] = p.Scale(float64(detail)).Sub(geom.V(nudge, nudge))
			turned[i] = geom.V(points[i].Y, points[i].X)
		}
		bounds := points.Bounds()
		if shape.closed && slices.Equal(points, corners(bounds)) && min(bounds.Size().X, bounds.Size().Y) >= 1 { // most shapes, and nowhere thin
			top, bottom := max(firstMiddle(bounds.Min.Y), clip.Min.Y), min(firstMiddle(bounds.Max.Y), clip.Max.Y)
			for y := top; y < bottom && r.afford(crossingWork); y++ {
				take(y, firstMiddle(bounds.Min.X), firstMiddle(bounds.Max.X))
			}
			continue
		}
		before := len(runs)
		r.scan(points, shape.closed, clip.Min.Y, clip.Max.Y, func(y, x0, x1 int, _ bool) { take(y, x0, x1) })
		r.scan(turned, shape.closed, clip.Min.X, clip.Max.X, func(x, y, _ int, thin bool) {
			if thin {
				take(y, x, x+1)
			}
		})
		// One that fits between the middles takes the cell that it is in, counting a point on a line as a grid does.
		if len(runs) == before && max(bounds.Size().X, bounds.Size().Y) < 1 {
			at := bounds.Center().Add(geom.V(2*nudge, 2*nudge))
			take(floor(at.Y), floor(at.X), floor(at.X)+1)
		}
	}
	return runs
}

func floor(v float64) int { return int(min(max(math.Floor(v), -MaxNumber), MaxNumber)) }

// firstMiddle returns the first cell whose middle is beyond v.
func firstMiddle(v float64) int { return floor(v + 0.5) }

// scan follows the middle line of each row from top up to bottom, and reports each stretch of it that is inside the shape:
// as the cells whose middles it holds or, if it is too thin to hold any, as the cell that it is in.
func (r *reader) scan(points []geom.Vec, closed bool, top, bottom int, found func(y, x0, x1 int, thin bool)) {
	type crossing struct {
		y int
		x float64
	}
	crossings := make([]crossing, 0, 64)
	edges, step := len(points)-1, 1
	if closed {
		edges, step = len(points), 2
	}
	for i := range edges {
		a, b := points[i], points[(i+1)%len(points)]
		if a.Y > b.Y {
			a, b = b, a
		}
		first, end := max(firstMiddle(a.Y), top), min(firstMiddle(b.Y), bottom)
		if !r.afford(1 + crossingWork*max(end-first, 0)) {
			return
		}
		for y := first; y < end; y++ {
			crossings = append(crossings, crossing{y, a.Lerp(b, (float64(y)+0.5-a.Y)/(b.Y-a.Y)).X})
		}
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	for i := 0; i < len(crossings); i += step {
		enters, leaves := crossings[i], crossings[i+step-1]
		if x0, x1 := firstMiddle(enters.x), firstMiddle(leaves.x); x0 < x1 {
			found(enters.y, x0, x1, false)
		} else {
			x := floor((enters.x + leaves.x) / 2)
			found(enters.y, x, x+1, true)
		}
	}
}

// merge sorts runs by row and column, and joins those that touch.
func merge(runs []run) []run {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x0, b.x0)) })
	merged := runs[:0]
	for _, next := range runs {
		if last := len(merged) - 1; last >= 0 && merged[last].y == next.y && merged[last].x1 >= next.x0 {
			merged[last].x1 = max(merged[last].x1, next.x1)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func area(runs []run) (cells int) {
	for _, each := range runs {
		cells += each.x1 - each.x0
	}
	return cells
}

// patch is a set of cells as a shape.
type patch struct {
	runs   []run
	side   float64 // of a cell
	bounds geom.Rect
}

// shapeOf returns cells of the given side as a shape: a rectangle, if they make one.
func shapeOf(runs []run, side float64) geom.Shape {
	var box image.Rectangle
	for _, each := range runs {
		box = box.Union(image.Rect(each.x0, each.y, each.x1, each.y+1))
	}
	bounds := geom.Rect{Min: vec(box.Min).Scale(side), Max: vec(box.Max).Scale(side)}
	if area(runs) == box.Dx()*box.Dy() {
		return bounds
	}
	return &patch{runs, side, bounds}
}

// Bounds implements [geom.Shape].
func (p *patch) Bounds() geom.Rect { return p.bounds }

// Contains implements [geom.Shape].
func (p *patch) Contains(point geom.Vec) bool {
	x, y := floor(point.X/p.side), floor(point.Y/p.side)
	i, found := slices.BinarySearchFunc(p.runs, x, func(each run, x int) int { return cmp.Or(cmp.Compare(each.y, y), cmp.Compare(each.x0, x)) })
	return found || i > 0 && p.runs[i-1].y == y && p.runs[i-1].x1 > x
}
