package crowd

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// A query asks for the cheapest lane for a body to any point that will do.
type query struct {
	body *Body
	from geom.Vec
	// accepts reports whether a point will do, when the lane to it has the given length.
	accepts func(p geom.Vec, length float64) bool
	// If directed, the search heads for toward, and also tries that very point.
	directed bool
	toward   geom.Vec
	// inGoal keeps the lane inside the body's goal.
	inGoal bool
	// hugs, if not nil, makes the lane stay close to this line, a wall or a body. That finds a way if there is any,
	// as a hand on the wall does in a maze, without searching open ground.
	hugs []geom.Vec
	// onlyFixed makes the search pass through all bodies that can move. It then counts the cost of the terrain.
	onlyFixed bool
	most      int // nodes
}

// A lattice searches among points that are about a body's radius apart. A point that is too near to a wall, or to a body
// that cannot move, is shifted off it, so that the search finds any gap that is a little wider than the body.
type lattice struct {
	nodes []node
	byKey map[[2]int32]int32
	open  []entry // a binary heap
	near  []disc

	// The search under way.
	*query
	planner *planner
	walls   steer.Walls
	spacing float64
}

type node struct {
	at           geom.Vec
	key          [2]int32
	cost, length float64
	parent       int32
	done         bool // it has been expanded, or the body does not fit there
}

type entry struct {
	estimate float64
	node     int32
}

// A disc is another body as a search sees it.
type disc struct {
	at    geom.Vec
	room  float64 // the sum of its radius and the searching body's
	toll  float64 // for passing through it; infinite if it must not move
	index int32
}

// longestStep is the most that an edge spans, in spacings.
const longestStep = 2.3

// find returns the lane that a query asks for, or nil. If the search is cut short, planner.cutShort is set.
func (l *lattice) find(p *planner, q query) []geom.Vec {
	l.begin(p, &q)
	l.add(node{at: q.from, key: l.keyOf(q.from), parent: -1})
	return l.run()
}

func (l *lattice) begin(p *planner, q *query) {
	l.query, l.planner, l.walls = q, p, p.walls(q.body)
	// Halves of a cell include the middle line of every gap between walls.
	l.spacing = 0.5
	if q.body.Grid != nil {
		l.spacing = q.body.Grid.CellSize() / 2
	}
	radius := q.body.unit() / p.fineness
	for l.spacing > 1.3*radius {
		l.spacing /= 2
	}
	for l.spacing <= 0.65*radius {
		l.spacing *= 2
	}
	if l.byKey == nil || len(l.nodes) > 4096 { // clearing a map takes as long as it has ever been large
		l.byKey = map[[2]int32]int32{}
	}
	clear(l.byKey)
	l.nodes, l.open = l.nodes[:0], l.open[:0]
}

func (l *lattice) keyOf(p geom.Vec) [2]int32 {
	const far = 1 << 30
	return [2]int32{int32(min(max(math.Round(p.X/l.spacing), -far), far)), int32(min(max(math.Round(p.Y/l.spacing), -far), far))}
}

func (l *lattice) pointOf(key [2]int32) geom.Vec {
	return geom.V(float64(key[0]), float64(key[1])).Scale(l.spacing)
}

// add queues a node that has no place on the lattice.
func (l *lattice) add(n node) {
	l.nodes = append(l.nodes, n)
	l.push(int32(len(l.nodes) - 1))
}

func (l *lattice) run() []geom.Vec {
	p := l.planner
	for expanded := 0; len(l.open) > 0; {
		i := l.pop()
		n := &l.nodes[i]
		if n.done {
			continue
		}
		if n.done = true; n.parent >= 0 && l.accepts(n.at, n.length) {
			return l.straighten(l.trace(i))
		}
		if expanded++; expanded > l.most || p.Work >= p.workLimit {
			p.cutShort = true
			return nil
		}
		p.Work++
		l.expand(i)
	}
	return nil
}

func (l *lattice) expand(i int32) {
	from := l.nodes[i]
	reach := float64(longestStep * l.spacing)
	if l.hugs != nil {
		reach += reach
	}
	l.near = l.planner.discs(l.near[:0], l.query, from.at, reach)
	span := int32(1)
	if from.parent < 0 { // a body that is hemmed in needs more ways out
		span = 2
	}
	for dy := -span; dy <= span; dy++ {
		for dx := -span; dx <= span; dx++ {
			key := [2]int32{from.key[0] + dx, from.key[1] + dy}
			j, known := l.byKey[key]
			if !known {
				at, fits := l.place(l.pointOf(key))
				j = int32(len(l.nodes))
				l.nodes, l.byKey[key] = append(l.nodes, node{at: at, key: key, cost: math.Inf(1), done: !fits}), j
			}
			if to := &l.nodes[j]; !to.done {
				if cost, ok := l.step(&from, to.at, to.cost); ok {
					to.cost, to.length, to.parent = cost, from.length+from.at.Dist(to.at), i
					l.push(j)
				}
			}
		}
	}
	if l.directed && from.at != l.toward {
		if cost, ok := l.step(&from, l.toward, math.Inf(1)); ok {
			l.add(node{at: l.toward, key: l.keyOf(l.toward), cost: cost, length: from.length + from.at.Dist(l.toward), parent: i})
		}
	}
}

// place returns where the body fits at or near a point of the lattice.
func (l *lattice) place(p geom.Vec) (at geom.Vec, fits bool) {
	at = p
	for range 4 {
		before := at
		for _, d := range l.near {
			if room := float64(1.02 * d.room); l.planner.Bodies[d.index].fixed() && at.Dist(d.at) < room-tiny {
				at = d.at.Add(at.Sub(d.at).Unit().Scale(room))
			}
		}
		if l.walls != nil {
			shift := l.shift(at)
			if wall, found := l.walls.NearestWall(at.Add(shift), l.body.Radius-tiny); found && wall.Distance == 0 {
				return at, false
			} else if found {
				at = wall.Point.Add(wall.Normal.Scale(l.body.Radius)).Sub(shift)
			}
		}
		if at == before {
			break
		}
	}
	world := l.planner.Space
	return at, at.Dist(p) < l.spacing && (l.hugs == nil || l.hugging(at)) && (!l.inGoal || l.planner.inGoal(l.body, at)) &&
		(world.Edges != space.Wall || world.Inside(at, l.body.Radius-1e-4))
}

func (l *lattice) hugging(p geom.Vec) bool {
	band := float64(1.5 * l.spacing)
	if l.walls != nil {
		if _, found := l.walls.NearestWall(p.Add(l.shift(p)), l.body.Radius+band); found {
			return true
		}
	}
	return slices.ContainsFunc(l.near, func(d disc) bool { return p.Dist(d.at) < d.room+band }) || touches(l.hugs, p, band)
}

// shift returns what takes a point that lies beyond the seam of a world that wraps to its place on the map.
func (l *lattice) shift(p geom.Vec) geom.Vec {
	if world := l.planner.Space; world.Edges == space.Wrap {
		folded, _ := world.Confine(p, geom.Vec{}, 0)
		return folded.Sub(p)
	}
	return geom.Vec{}
}

// sweeps reports whether the walls let the body go straight from a to b.
func (l *lattice) sweeps(a, b geom.Vec) bool {
	if l.walls == nil {
		return true
	}
	radius, first, second := float64(0.999*l.body.Radius), l.shift(a), l.shift(b)
	return l.walls.Sweeps(a.Add(first), b.Add(first), radius) && (first == second || l.walls.Sweeps(a.Add(second), b.Add(second), radius))
}

// step returns the cost of getting to a point by way of a node, if that can be done for less than best.
func (l *lattice) step(from *node, to geom.Vec, best float64) (cost float64, ok bool) {
	distance := from.at.Dist(to)
	cost = from.cost + float64(distance*l.terrain(to))
	if cost >= best || distance > longestStep*l.spacing || distance < tiny {
		return 0, false
	}
	for _, d := range l.near {
		if !hits(from.at, to, d.at, d.room) {
			continue
		}
		if math.IsInf(d.toll, 1) {
			l.planner.noteObstacle(d.index)
			return 0, false
		}
		if from.parent < 0 || from.at.Dist(d.at) >= d.room { // the toll is paid on the way in
			cost += d.toll
		}
	}
	return cost, cost < best && l.sweeps(from.at, to)
}

// terrain returns what a unit of lane costs at a point.
func (l *lattice) terrain(p geom.Vec) float64 {
	if grid := l.body.Grid; l.onlyFixed && grid != nil {
		x, y, _ := grid.CellAt(p)
		if t := &grid.Palette()[grid.TerrainAt(x, y)]; !t.Blocked {
			return t.Cost
		}
	}
	return 1
}

func (l *lattice) trace(i int32) (lane []geom.Vec) {
	for ; i >= 0; i = l.nodes[i].parent {
		lane = append(lane, l.nodes[i].at)
	}
	slices.Reverse(lane)
	return lane
}

// straighten drops the points of a lane that can be cut across without meeting a wall, another body or other terrain.
func (l *lattice) straighten(lane []geom.Vec) []geom.Vec {
	const longestCut = 16 // points
	straight := append(make([]geom.Vec, 0, 4), lane[0])
	for from := 0; from < len(lane)-1; {
		to := from + 1
		for to+1 < min(len(lane), from+longestCut) && l.cuts(lane[from:to+2]) {
			to++
		}
		straight, from = append(straight, lane[to]), to
	}
	return straight
}

// cuts reports whether going straight from the start to the end of a stretch of lane is no worse than the stretch.
func (l *lattice) cuts(stretch []geom.Vec) bool {
	a, b := stretch[0], last(stretch)
	middle := a.Lerp(b, 0.5)
	if l.terrain(middle) > l.terrain(stretch[len(stretch)/2]) || !l.sweeps(a, b) {
		return false
	}
	l.near = l.planner.discs(l.near[:0], l.query, middle, a.Dist(b)/2)
	return !slices.ContainsFunc(l.near, func(d disc) bool { return hits(a, b, d.at, d.room) && firstHit(stretch, d.at, d.room) < 0 })
}

func (l *lattice) push(i int32) {
	e := entry{l.nodes[i].cost, i}
	if l.directed {
		e.estimate += float64(1.2 * l.nodes[i].at.Dist(l.toward)) // a little greed saves most of the nodes
	}
	l.open = append(l.open, e)
	at := len(l.open) - 1
	for ; at > 0 && e.estimate < l.open[(at-1)/2].estimate; at = (at - 1) / 2 {
		l.open[at] = l.open[(at-1)/2]
	}
	l.open[at] = e
}

func (l *lattice) pop() int32 {
	end := len(l.open) - 1
	first, e, at := l.open[0], l.open[end], 0
	for child := 1; child < end; child = 2*at + 1 {
		if child+1 < end && l.open[child+1].estimate < l.open[child].estimate {
			child++
		}
		if l.open[child].estimate >= e.estimate {
			break
		}
		l.open[at], at = l.open[child], child
	}
	l.open[at] = e
	l.open = l.open[:end]
	return first.node
}
