package crowd

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/systems/nav"
)

// A plan gets one body, its leader, past those in its way.
type plan struct {
	leader int32
	steps  []step
	// cost is the time for which bodies go out of their way, weighted by how long each has waited.
	cost float64
}

type step struct {
	body int32
	lane []geom.Vec
}

// planner makes one plan at a time. It sees each body where the moves so far would leave it.
type planner struct {
	*Crowd
	lattice lattice

	leader int32
	steps  []step
	// displaced has the bodies that have moves in earlier plans, and then those of steps.
	displaced []displacement
	movedBy   []int32 // for each body, 1 + the index of its latest displacement, or 0
	// pinned has the bodies that cannot be moved for now: those whose lanes are being cleared, and those found to have nowhere to go.
	pinned []int32
	// reserved has the lanes that are being cleared.
	reserved []step

	effort    int     // multiplies the limits
	fineness  float64 // divides the lattice's spacing
	workLimit int
	cutShort  bool    // a limit was reached, so a failure proves nothing
	obstacles []int32 // the bodies that a search has run into and could not move
	goalFull  bool    // a body that has arrived at the leader's goal had no room to move over
}

type displacement struct {
	body, before int32
	to           geom.Vec
}

// The limits of one plan. They double with each failure, up to maxDoublings times.
const (
	maxDoublings = 4
	planNodes    = 2000
	searchNodes  = 400
	planSteps    = 16
)

// bodiesPerNode is how many bodies can be looked at in the time that a node takes.
const bodiesPerNode = 32

// Lengths, in radii of the leader.
const (
	passLength  = 6   // the least that a plan takes it along its way
	clearLength = 200 // of its way that others move off, so that they need not move twice
	retreatMost = 200
)

// reset forgets the last plan.
func (p *planner) reset(c *Crowd, leader int32, failures int32) {
	p.Crowd, p.leader = c, leader
	p.effort, p.fineness = 1<<min(failures, maxDoublings), 1
	if failures >= 2 && failures%2 == 0 {
		p.fineness = 2
	}
	p.workLimit, p.cutShort, p.goalFull = c.Work+planNodes*p.effort, false, false
	p.steps, p.pinned, p.reserved, p.obstacles, p.displaced = nil, p.pinned[:0], p.reserved[:0], p.obstacles[:0], p.displaced[:0]
	p.movedBy = slab.Resized(p.movedBy, len(c.Bodies))
	clear(p.movedBy)
	c.Work += 1 + len(c.Bodies)/bodiesPerNode
	slices.Sort(c.planned)
	c.planned = slices.Compact(c.planned)
	for _, i := range c.planned {
		if moves := c.Bodies[i].State.Moves; len(moves) > 0 {
			p.displace(i, last(moves[len(moves)-1].Lane))
		}
	}
}

func (p *planner) displace(i int32, to geom.Vec) {
	p.displaced = append(p.displaced, displacement{i, p.movedBy[i], to})
	p.movedBy[i] = int32(len(p.displaced))
}

func (p *planner) addStep(i int32, lane []geom.Vec) {
	p.steps = append(p.steps, step{i, lane})
	p.displace(i, last(lane))
}

// undo takes back all but the first so many steps.
func (p *planner) undo(steps int) {
	for len(p.steps) > steps {
		d := p.displaced[len(p.displaced)-1]
		p.movedBy[d.body], p.displaced, p.steps = d.before, p.displaced[:len(p.displaced)-1], p.steps[:len(p.steps)-1]
	}
}

// position returns where a body will be, as seen from the leader.
func (p *planner) position(i int32) geom.Vec {
	at := p.Bodies[i].Pos
	if d := p.movedBy[i]; d > 0 {
		at = p.displaced[d-1].to
	}
	return p.Space.Toward(p.Bodies[p.leader].Pos, at)
}

// discs appends the bodies that the body of a query could meet within a distance of a point.
func (p *planner) discs(list []disc, q *query, at geom.Vec, distance float64) []disc {
	add := func(i int32, pos geom.Vec) {
		o := &p.Bodies[i]
		pos, room := p.Space.Toward(at, pos), o.Radius+q.body.Radius
		if reach := distance + float64(1.02*room); o != q.body && pos.Sub(at).Len2() < reach*reach && (!q.onlyFixed || p.blocksForGood(o)) {
			list = append(list, disc{pos, room, p.toll(i, room), i})
		}
	}
	near := p.around(at, distance+float64(1.05*q.body.Radius))
	p.Work += (len(near) + len(p.displaced)/4) / bodiesPerNode
	for _, i := range near {
		if p.movedBy[i] == 0 {
			add(int32(i), p.Bodies[i].Pos)
		}
	}
	for n, d := range p.displaced {
		if p.movedBy[d.body] == int32(n+1) {
			add(d.body, d.to)
		}
	}
	return list
}

// blocksForGood reports whether a body cannot move, and is not the one that the leader goes to.
func (p *planner) blocksForGood(o *Body) bool { return o.rooted() && !p.isGoal(o) }

func (p *planner) isGoal(o *Body) bool {
	goal := &p.Bodies[p.leader].Goal
	return goal.Kind == BodyGoal && goal.Body == o.ID
}

// toll returns the length of lane that a search takes to be as bad as having a body move.
func (p *planner) toll(i int32, room float64) float64 {
	o := &p.Bodies[i]
	switch {
	case o.fixed() || p.isGoal(o) || len(o.State.Moves) > 0 || slices.Contains(p.pinned, i):
		return math.Inf(1)
	case o.Priority > p.Bodies[p.leader].Priority:
		return 40 * room
	}
	return 3 * room
}

func (p *planner) noteObstacle(i int32) {
	if !slices.Contains(p.obstacles, i) {
		p.obstacles = append(p.obstacles, i)
	}
}

// firstIn returns the first body that a body would run into along a lane, or -1.
func (p *planner) firstIn(mover int32, lane []geom.Vec) int32 {
	q := query{body: &p.Bodies[mover]}
	for leg := 1; leg < len(lane); leg++ {
		from, to := lane[leg-1], lane[leg]
		first, least := int32(-1), math.Inf(1)
		p.lattice.near = p.discs(p.lattice.near[:0], &q, from.Lerp(to, 0.5), from.Dist(to)/2)
		for _, d := range p.lattice.near {
			if distance := d.at.Dist(from); distance < least && hits(from, to, d.at, d.room) {
				first, least = d.index, distance
			}
		}
		if first >= 0 {
			return first
		}
	}
	return -1
}

// moveAlong adds the steps that take a body along the lane that search finds, after moving those in it out of the way.
// When one of those has nowhere to go, it is pinned and the search is made again.
func (p *planner) moveAlong(i int32, search func() (lane []geom.Vec, reach float64)) bool {
	p.pinned = append(p.pinned, i)
	const tries = 3
	for range tries + p.effort/2 {
		lane, reach := search()
		if lane == nil {
			break
		}
		steps := len(p.steps)
		if lane = p.clearLane(i, lane, reach); lane != nil {
			p.addStep(i, lane)
			at := slices.Index(p.pinned, i)
			p.pinned = slices.Delete(p.pinned, at, at+1)
			return true
		}
		p.undo(steps)
	}
	return false
}

// clearLane moves the bodies on the first stretch of a lane off the whole of it. It returns that stretch, made long
// enough to pass those who had to back along the lane, or nil.
func (p *planner) clearLane(i int32, lane []geom.Vec, reach float64) []geom.Vec {
	p.reserved = append(p.reserved, step{i, lane})
	defer func() { p.reserved = p.reserved[:len(p.reserved)-1] }()
	for least := reach; ; {
		stretch := head(lane, reach)
		other := p.firstIn(i, stretch)
		if other < 0 {
			return stretch
		}
		room := p.Bodies[i].Radius + p.Bodies[other].Radius
		before, _ := project(lane, p.position(other))
		if !p.moveAside(other) {
			if reach = before - room; reach < least {
				return nil
			}
			if stretch = head(lane, reach); p.firstIn(i, stretch) == other {
				return nil
			}
		} else if after, _ := project(lane, p.position(other)); after > before+room {
			reach = max(reach, after+room)
		}
	}
}

// moveAside adds the steps that take a body to the nearest point that is off all reserved lanes.
func (p *planner) moveAside(i int32) bool {
	if len(p.steps)+len(p.reserved) > planSteps*p.effort {
		p.cutShort = true
		return false
	}
	if math.IsInf(p.toll(i, 1), 1) {
		return false
	}
	b, leader := &p.Bodies[i], &p.Bodies[p.leader]
	q := query{body: b, from: p.position(i), most: searchNodes * p.effort, accepts: func(at geom.Vec, _ float64) bool {
		return !slices.ContainsFunc(p.reserved, func(r step) bool { return touches(r.lane, at, 1.05*(b.Radius+p.Bodies[r.body].Radius)) }) &&
			p.findsWayBack(b, at)
	}}
	q.inGoal = leader.yieldsRoom(b)
	moved := p.moveAlong(i, func() ([]geom.Vec, float64) { return p.lattice.find(p, q), math.Inf(1) })
	p.goalFull = p.goalFull || !moved && q.inGoal
	return moved
}

// findsWayBack reports whether a body would not lose its paths at a point. A plan can take a body that is wider than
// a cell through a slanted gap that paths do not use.
func (p *planner) findsWayBack(b *Body, at geom.Vec) bool {
	if b.Grid == nil || 2*b.Radius <= b.Grid.CellSize() {
		return true
	}
	return b.Grid.HasWay(nav.Query{From: at, To: b.Pos, Radius: b.Radius}) || !b.Grid.HasWay(nav.Query{From: b.Pos, To: b.Pos, Radius: b.Radius})
}

// wayOf returns the way of a body from where it is, up to a length.
func (p *planner) wayOf(b *Body, most float64) []geom.Vec {
	way := append([]geom.Vec{b.Pos}, b.ahead()...)
	return head(way, most)
}

// arrives reports whether the leader has arrived at a point.
func (p *planner) arrives(at geom.Vec) bool {
	b := &p.Bodies[p.leader]
	return b.Goal.Kind != RouteGoal && p.inGoal(b, at) &&
		(b.Grid == nil || b.Box != geom.Rect{} || b.Grid.Exposed(at, p.Space.Toward(at, b.Goal.At), nav.Outline{}))
}

// advance adds the steps that take the leader some way toward its goal, from where the steps so far leave it.
func (p *planner) advance() bool {
	b := &p.Bodies[p.leader]
	way := p.wayOf(b, clearLength*b.unit())
	return p.moveAlong(p.leader, func() ([]geom.Vec, float64) {
		target, next := p.pointToPass(way)
		from := p.position(p.leader)
		lane := p.lattice.find(p, query{
			body: b, from: from, directed: true, toward: target, most: searchNodes * p.effort,
			accepts: func(at geom.Vec, _ float64) bool { return at == target || p.arrives(at) },
		})
		if lane == nil || p.arrives(last(lane)) {
			return lane, math.Inf(1)
		}
		reach := length(lane)
		return p.untilArrival(append(lane, way[next:]...), reach), reach
	})
}

// pointToPass returns the first point of the leader's way that is far enough on and clear of pinned bodies,
// and the index of the next turning point.
func (p *planner) pointToPass(way []geom.Vec) (at geom.Vec, next int) {
	b := &p.Bodies[p.leader]
	stride := b.unit()
	for along := float64(passLength*stride) + float64(2*min(p.widest-b.Radius, 4*stride)); ; along += stride {
		at, next = pointAt(way, along)
		p.lattice.near = p.discs(p.lattice.near[:0], &query{body: b}, at, 0)
		if next == len(way) || !slices.ContainsFunc(p.lattice.near, func(d disc) bool { return math.IsInf(d.toll, 1) }) {
			return at, next
		}
	}
}

// untilArrival cuts a lane where the leader arrives, if it does so beyond a distance along it.
func (p *planner) untilArrival(lane []geom.Vec, along float64) []geom.Vec {
	for stride := float64(p.Bodies[p.leader].unit() / 2); ; along += stride {
		if at, next := pointAt(lane, along); next == len(lane) || p.arrives(at) {
			return head(lane, along)
		}
	}
}

// retreatAndAdvance backs the leader out, farther each time, until those in front have room to get out of its way.
// Stuck has the bodies that had no room.
func (p *planner) retreatAndAdvance(stuck []int32, dice geom.Dice) bool {
	b := &p.Bodies[p.leader]
	way := p.wayOf(b, clearLength*b.unit())
	// Later attempts try other directions.
	slant := geom.Direction(dice.Between(0, 360))
	radius := b.unit()
	for distance := 2.5 * radius; distance < retreatMost*radius && p.Work < p.workLimit; distance *= 1.5 {
		p.undo(0)
		p.pinned = append(p.pinned[:0], stuck...)
		backed := p.moveAlong(p.leader, func() ([]geom.Vec, float64) {
			return p.lattice.find(p, query{
				body: b, from: b.Pos, most: 2 * searchNodes * p.effort,
				accepts: func(at geom.Vec, length float64) bool {
					if p.effort > 2 && at.Sub(b.Pos).Dot(slant) < 0 {
						length /= 2
					}
					return length >= distance && !touches(way, at, radius) && p.findsWayBack(b, at)
				},
			}), math.Inf(1)
		})
		if !backed {
			return false
		}
		if p.pinned = p.pinned[:0]; p.advance() {
			return true
		}
	}
	p.cutShort = p.cutShort || p.Work >= p.workLimit
	return false
}

// result returns the plan that the steps make.
func (p *planner) result() *plan {
	made := &plan{leader: p.leader, steps: p.steps}
	for _, s := range p.steps[:len(p.steps)-1] {
		b, weight := &p.Bodies[s.body], 1.0
		if b.walking() {
			weight += p.since(b.State.Best.Tick) / 5
		}
		made.cost += float64(weight * length(s.lane) / b.Speed)
	}
	return made
}
