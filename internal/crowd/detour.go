package crowd

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/steer"
)

// The limits of the searches for a detour, in nodes.
const (
	nearDetourNodes = 1500
	shortcutNodes   = 30_000
	farDetourNodes  = 250_000
)

// shutSeconds is how long a body waits for those who shut its way to become able to move, or to go.
const shutSeconds = 2

// followDetour steers a body along its detour, if it has one that still serves.
func (c *Crowd) followDetour(b *Body) {
	s := b.State
	if len(s.Detour) == 0 || s.Status == Passing || s.Status == GivingWay {
		return
	}
	end := last(s.Detour)
	shift := c.Space.Toward(s.Detour[0], b.Pos).Sub(b.Pos)
	body := b.Body
	body.Pos = body.Pos.Add(shift)
	if !b.walking() || body.Pos.Dist(end) < 1e-3 || b.Goal.moves() && c.Space.Dist(end, b.Goal.At) > b.Goal.Within+float64(c.Space.Dist(b.Pos, end)/4) {
		s.Detour, s.Diverted = nil, false
		return
	}
	path := steer.Path{Points: s.Detour[1:], From: s.Detour[0], Loose: true}
	c.detourWalls = detourWalls{c.walls(b), c, b}
	force, ok := path.Walk(&body, &c.detourWalls)
	if !ok {
		s.Detour = nil
		return
	}
	s.Detour = s.Detour[path.Next:]
	s.Detour[0] = path.From
	b.Steering, b.Want = force, b.WantNow(force)
}

// detourWalls is the walls of a body together with the bodies that cannot move. It serves only for Sweeps.
type detourWalls struct {
	steer.Walls // may be nil
	crowd       *Crowd
	body        *Body
}

func (w *detourWalls) Sweeps(a, b geom.Vec, radius float64) bool {
	c := w.crowd
	return (w.Walls == nil || w.Walls.Sweeps(a, b, radius)) && !slices.ContainsFunc(c.rooted, func(i int32) bool {
		o := &c.Bodies[i]
		return (w.body.Goal.Kind != BodyGoal || w.body.Goal.Body != o.ID) && hits(a, b, c.Space.Toward(a, o.Pos), 0.95*(radius+o.Radius))
	})
}

// divert finds a way round for a stalled body whose way runs into bodies that cannot move. It reports whether that
// was the trouble.
func (c *Crowd) divert(i int32) bool {
	b, p := &c.Bodies[i], &c.planner
	s := b.State
	if len(b.ahead()) == 0 || len(c.rooted) == 0 {
		s.Diverted = false
		return len(b.ahead()) == 0
	}
	p.reset(c, i, 0)
	way := p.wayOf(b, math.Inf(1))
	fixed, along := p.firstFixed(way)
	if fixed < 0 {
		s.Diverted = len(s.Detour) > 0
		return false
	}
	p.workLimit = math.MaxInt
	detour := p.nearDetour(way, along)
	if detour == nil {
		detour = p.farDetour(way)
	}
	switch {
	case detour != nil:
		if !s.Diverted {
			c.News = append(c.News, News{Kind: Detoured, Body: i, Others: []int32{fixed}, Length: length(detour)})
		}
		s.Detour, s.Diverted, s.Failures, s.Retry = detour, true, 0, c.now+c.ticks(stallSeconds)
		s.set(Free, 0)
		c.restart(b)
	case c.since(s.Recent.Tick) >= shutSeconds:
		c.giveUp(i, ShutIn, p.barrier(fixed))
	default:
		s.Diverted, s.Retry = false, s.Recent.Tick+c.ticks(shutSeconds)
	}
	return true
}

// firstFixed returns the first body that cannot move on the leader's way, or -1, and how far along the way it is.
func (p *planner) firstFixed(way []geom.Vec) (first int32, along float64) {
	b := &p.Bodies[p.leader]
	first, along = -1, math.Inf(1)
	for _, i := range p.rooted {
		o := &p.Bodies[i]
		if p.isGoal(o) {
			continue
		}
		at, room := p.position(i), b.Radius+o.Radius
		if firstHit(way, at, 0.9*room) >= 0 {
			if where, _ := project(way, at); where < along {
				first, along = i, where
			}
		}
	}
	if first >= 0 && !p.arrives(p.beforeMeeting(way, first, along)) {
		return first, along
	}
	return -1, 0
}

// beforeMeeting returns the point of the leader's way where it meets a body that stands a distance along it.
func (p *planner) beforeMeeting(way []geom.Vec, i int32, along float64) geom.Vec {
	at, _ := pointAt(way, max(along-p.Bodies[p.leader].Radius-p.Bodies[i].Radius, 0))
	return at
}

// nearDetour returns the leader's way with a short detour round the bodies that stand a distance along it, or nil.
func (p *planner) nearDetour(way []geom.Vec, along float64) []geom.Vec {
	b := &p.Bodies[p.leader]
	q := query{body: b, from: b.Pos, directed: true, onlyFixed: true, most: nearDetourNodes}
	var next int
	for clear, stride := 0, b.unit(); clear < 3 && next < len(way); along += stride {
		q.toward, next = pointAt(way, along)
		if clear++; len(p.discs(p.lattice.near[:0], &q, q.toward, 0)) > 0 {
			clear = 0
		}
	}
	q.accepts = func(at geom.Vec, _ float64) bool { return at == q.toward || p.arrives(at) }
	detour := p.lattice.find(p, q)
	if detour == nil || p.arrives(last(detour)) {
		return detour
	}
	return append(detour, way[next:]...)
}

// farDetour returns a way for the leader to its goal that keeps clear of all bodies that cannot move, or nil.
func (p *planner) farDetour(way []geom.Vec) []geom.Vec {
	b, end := &p.Bodies[p.leader], last(way)
	p.obstacles = p.obstacles[:0]
	q := query{
		body: b, from: b.Pos, directed: true, toward: end, onlyFixed: true, hugs: way, most: farDetourNodes,
		accepts: func(at geom.Vec, _ float64) bool { return at == end || p.arrives(at) },
	}
	roundabout := p.lattice.find(p, q)
	if roundabout == nil {
		return nil
	}
	q.hugs, q.most = nil, shortcutNodes
	if direct := p.lattice.find(p, q); direct != nil {
		return direct
	}
	return roundabout
}

// barrier returns a body that cannot move, and those that the last search ran into which stand in one row with it:
// too near to each other for the leader to pass between.
func (p *planner) barrier(first int32) []int32 {
	row, width := []int32{first}, 2*p.Bodies[p.leader].Radius
	for n := 0; n < len(row); n++ {
		a := &p.Bodies[row[n]]
		for _, i := range p.obstacles {
			if o := &p.Bodies[i]; p.Space.Dist(a.Pos, o.Pos) < a.Radius+o.Radius+float64(1.1*width) && !slices.Contains(row, i) {
				row = append(row, i)
			}
		}
	}
	return row
}
