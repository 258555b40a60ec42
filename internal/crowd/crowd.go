package crowd

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// Body is a solid body as it is in one tick, before any has moved.
type Body struct {
	steer.Body
	ID       int32
	Priority float64
	// Steering is the force that it asks for, and Want the velocity that this is for.
	Steering, Want geom.Vec
	Facing         bool // its heading does not follow its motion
	Player         bool // a person steers it, so no plan may
	Blended        bool // behaviours besides its goal steer it, and may be what holds it back
	OnRoute        bool // it heads for its Path without regard to walls
	Arrived        bool
	Goal           Goal
	// Box, unless it is zero, is where it has arrived, in place of the Goal's disc.
	Box geom.Rect
	// Path has the turning points ahead. It is empty while the body waits for a path.
	Path []geom.Vec
	// Grid is the map as this body knows it, or nil.
	Grid  *nav.Grid
	State *State

	was      Status // when the tick began
	lanes    int32  // 1 + the index in Crowd.nearLanes of the first that it must keep out of, or 0
	directed bool   // it makes a move or holds still for a plan, at exactly the velocity Want
}

// fixed reports whether no plan can move the body.
func (b *Body) fixed() bool { return b.Speed == 0 || b.Force == 0 || b.Player }

// rooted reports whether the body stands still, and no plan can move it.
func (b *Body) rooted() bool { return b.fixed() && b.standing() }

// unit returns the length by which distances are measured for the body: its radius, unless that is next to nothing.
func (b *Body) unit() float64 { return max(b.Radius, 0.05) }

// walking reports whether the body is on its way to a goal.
func (b *Body) walking() bool {
	return b.Goal.Kind != NoGoal && !b.Arrived && !b.State.Gathered && !b.fixed()
}

func (b *Body) standing() bool { return b.Want == geom.Vec{} }

// Crowd is all the solid bodies of a world. In each tick call [Crowd.Begin], fill in and [Crowd.Note] each of Bodies,
// call [Crowd.Update], and then [Crowd.Move] for each body. Only each body's [State] outlasts the tick.
type Crowd struct {
	Space  space.World
	Rate   float64
	Bodies []Body // in order of id

	// News is what the last Update has to tell, and Work the nodes that it searched.
	News []News
	Work int

	now       int32
	summaries []summary  // by body
	positions []geom.Vec // by body
	ids       []int32    // by body
	// places has the index of each body by its id, less the first id. An entry counts only if ids agrees.
	places []int32
	// before is how the bodies stood in the last tick. With drift and epoch, it tells for how long a neighbourList lasts.
	before struct {
		ids, large []int32
		positions  []geom.Vec
	}
	drift float64
	epoch int32
	// active lists the bodies whose status may change in this tick, or that have a part in a plan.
	active []int32
	// planned includes all that have moves.
	planned []int32
	// Large bodies are indexed apart, or the small ones around a body would hide them from it.
	sizes           [2]sizeClass
	fastest, widest float64
	gatherings      map[geom.Vec]float64 // the sum of the squared radii of the bodies round each point
	rooted          []int32
	stalled         []stall
	adopted         int32 // the plans of this tick
	detourWalls     detourWalls
	nearLanes       []nearLane
	dropped         []PlanID // the plans that cannot go on
	found           []int
	search          space.Search
	planner         planner
}

type sizeClass struct {
	members   []int32 // in order
	positions []geom.Vec
	widest    float64
	index     space.Index
	lists     []neighbourList // by body, of any size
}

// NewsKind is a kind of [News].
type NewsKind uint8

// The kinds of news.
const (
	StatusChanged NewsKind = iota // see its State
	Detoured                      // it goes round Others, who cannot move
	ShutIn                        // it gives up, since Others cannot move and shut every way
	NoRoomToPass                  // it gives up, since there is no room to pass Others
	OffPath                       // a plan has taken it off its path, so it needs another
)

// News is something that happened to a body. Body and Others are indices into [Crowd.Bodies].
type News struct {
	Kind   NewsKind
	Body   int32
	Others []int32
	Length float64 // of a detour
}

// Update notes the progress of the bodies, makes plans for those that have stalled, and carries plans out.
// It takes and returns the work that has been done beyond the budget.
func (c *Crowd) Update(debt int) int {
	c.News, c.Work, c.adopted, c.stalled = c.News[:0], 0, 0, c.stalled[:0]
	c.dropUnnoted()
	c.index()
	c.followMoves()
	clear(c.gatherings)
	c.planned = c.planned[:0]
	for _, i := range c.active {
		b := &c.Bodies[i]
		if len(b.State.Moves) > 0 {
			c.planned = append(c.planned, i)
		}
		c.countGathered(b)
		c.followDetour(b)
		b.restIfDue()
	}
	every := c.ticks(checkSeconds)
	for i := range c.summaries {
		if s := &c.summaries[i]; s.traits&hasGoal != 0 && (uint32(c.now)+uint32(s.id))%uint32(every) == 0 {
			c.active = append(c.active, int32(i))
			c.check(int32(i), (int(c.now)+int(s.id))/int(every)%checksPerSurvey == 0)
		}
	}
	debt = c.resolveStalls(debt)
	slices.Sort(c.active)
	c.active = slices.Compact(c.active)
	c.direct()
	for _, i := range c.active {
		b := &c.Bodies[i]
		if c.summaries[i].update(b); b.State.Status != b.was && b.State.Status >= Waiting {
			c.News = append(c.News, News{Kind: StatusChanged, Body: i})
		}
	}
	return debt
}

func (c *Crowd) index() {
	narrowest := math.Inf(1)
	c.fastest, c.widest, c.rooted, c.active = 0, 0, c.rooted[:0], c.active[:0]
	for i := range c.summaries {
		s := &c.summaries[i]
		if s.speed > c.fastest || s.radius > c.widest || s.radius < narrowest { // seldom, which makes it faster than min and max alone
			c.fastest, c.widest, narrowest = max(c.fastest, s.speed), max(c.widest, s.radius), min(narrowest, s.radius)
		}
		if s.traits&isRooted != 0 {
			c.rooted = append(c.rooted, int32(i))
		}
		if s.traits&isBusy != 0 {
			c.active = append(c.active, int32(i))
		}
	}
	for i := range c.sizes {
		class := &c.sizes[i]
		class.members, class.positions, class.widest = class.members[:0], class.positions[:0], 0
	}
	for i := range c.summaries {
		s, class := &c.summaries[i], &c.sizes[0]
		if s.radius > 1.5*narrowest {
			class = &c.sizes[1]
		}
		if class.members, class.positions = append(class.members, int32(i)), append(class.positions, c.positions[i]); s.radius > class.widest {
			class.widest = s.radius
		}
	}
	for i := range c.sizes {
		c.sizes[i].index.Build(c.Space, c.sizes[i].positions)
	}
}

// around returns the bodies that may reach to within a distance of p. The list lasts until the next call.
func (c *Crowd) around(p geom.Vec, distance float64) []int {
	c.found = c.found[:0]
	for s := range c.sizes {
		class, first := &c.sizes[s], len(c.found)
		c.found = class.index.Within(p, space.Nobody, distance+c.widest, c.found)
		for i := first; i < len(c.found); i++ {
			c.found[i] = int(class.members[c.found[i]])
		}
	}
	return c.found
}

// nearest is like around for the bodies round b, but keeps to the nearest few of each size, so that it is quick in a pile.
// b counts as one of those of its own size.
func (c *Crowd) nearest(b *Body, distance float64, few int) []int {
	c.found = c.found[:0]
	self := c.indexOf(b)
	var room [maxNearest]space.Hit
	for s := range c.sizes {
		switch class := &c.sizes[s]; {
		case len(class.members) == 0:
		case few <= listed:
			others := few
			if _, isMember := class.placeOf(self); isMember {
				others--
			}
			bodies, _ := c.nearestOf(class, self, others, distance+c.widest, &c.search)
			for _, i := range bodies {
				c.found = append(c.found, int(i))
			}
		default:
			for _, hit := range class.index.KNearest(b.Pos, space.Nobody, distance+c.widest, room[:few]) {
				if i := class.members[hit.Index]; i != self {
					c.found = append(c.found, int(i))
				}
			}
		}
	}
	return c.found
}

// The numbers of bodies that nearest is asked for.
const (
	fewNearest = 10
	maxNearest = 40
)

// byID returns the body with an id, or nil.
func (c *Crowd) byID(id int32) *Body {
	if i := c.Find(id); i >= 0 {
		return &c.Bodies[i]
	}
	return nil
}

func (c *Crowd) indexOf(b *Body) int32 { return c.Find(b.ID) }

func (c *Crowd) ticks(seconds float64) int32 {
	return int32(min(max(math.Round(seconds*c.Rate), 1), 1<<30))
}

func (c *Crowd) since(tick int32) float64 { return float64(c.now-tick) / c.Rate }

// walls returns what stops a body besides other bodies, or nil.
func (c *Crowd) walls(b *Body) steer.Walls {
	switch {
	case b.Grid != nil:
		return b.Grid
	case c.Space.Edges == space.Wall:
		return (*steer.Room)(&c.Space.Size)
	}
	return nil
}

// sees reports whether no wall parts two bodies.
func (c *Crowd) sees(a, b *Body) bool {
	return a.Grid == nil || a.Grid.Sees(a.Pos, c.Space.Toward(a.Pos, b.Pos))
}

// inGoal reports whether a body would have arrived at p, with a margin for rounding.
func (c *Crowd) inGoal(b *Body, p geom.Vec) bool {
	if p = c.Space.Toward(b.Goal.At, p); b.Box != (geom.Rect{}) {
		return b.Box.Grow(-0.01).Contains(p)
	}
	return p.Dist(b.Goal.At) <= max(0.98*b.Goal.Within, tiny)
}

// gap returns the distance between the rims of two bodies, as a share of the sum of their radii.
func (c *Crowd) gap(a, b *Body) float64 {
	return c.Space.Dist(a.Pos, b.Pos)/max(a.Radius+b.Radius, tiny) - 1
}
