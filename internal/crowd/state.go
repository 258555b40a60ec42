package crowd

import (
	"cmp"

	"github.com/terrarium/terrarium/ecs/geom"
)

// GoalKind tells what a body goes to.
type GoalKind uint8

// The kinds of goal.
const (
	NoGoal    GoalKind = iota
	AreaGoal           // a body must get inside it
	PointGoal          // a body has also arrived when it joins the crowd round it
	BodyGoal           // it may move
	RouteGoal          // At is a point some way ahead
)

// Goal is where a body goes.
type Goal struct {
	Kind   GoalKind
	Body   int32 // the id of a BodyGoal
	At     geom.Vec
	Within float64 // the distance from At at which a body has arrived
}

func (g *Goal) moves() bool { return g.Kind == BodyGoal || g.Kind == RouteGoal }

func (g *Goal) same(other *Goal) bool {
	return g.Kind == other.Kind && g.Body == other.Body && (g.moves() || g.At == other.At)
}

// Status tells how a body stands with the others.
type Status uint8

// The statuses. In all but Free and Resting, [State.Other] is the body concerned.
const (
	Free        Status = iota // nobody holds it up
	Resting                   // it has arrived, and no longer presses on to the middle of its goal
	Waiting                   // it is held up
	WaitingRoom               // its goal is full, and it stands still
	Passing                   // it has the right of way
	GivingWay                 // it makes room, or holds back until the other has passed
)

// State is what a solid body remembers from tick to tick. The zero value is that of a new body.
type State struct {
	// Goal is the last that it had. An idle body keeps a point at which it has Gathered.
	Goal     Goal
	Gathered bool // it is part of the crowd round a PointGoal, and so has arrived
	// Arrivals counts the times that it has arrived there, up to tiredArrivals, and There is whether it is there now.
	Arrivals int32
	There    bool
	Status   Status
	Other    int32

	// Recent is its progress since it last set out or gave way, and Best that since it set out.
	Recent, Best Progress
	// Mark is where it was at the Recent progress. Toward a goal that moves, any move from there is progress.
	Mark geom.Vec

	Failures int32 // plans in a row that came to nothing
	Retry    int32 // the tick before which it makes no other

	Moves []Move // its part in plans, in order

	// Detour leads round bodies that cannot move, and takes the place of its path. Its first point is where the
	// present leg began. Diverted is whether it has needed one for this goal.
	Detour   []geom.Vec
	Diverted bool
}

// Progress is the least that has been left of a way, and the tick when that was.
type Progress struct {
	Left float64
	Tick int32
}

// PlanID names a plan by when it was made.
type PlanID struct{ Tick, Number int32 }

// Move is one body's step in a plan.
type Move struct {
	Plan PlanID
	Step int32
	// Lane is what is left of the move, from where the body is or will be.
	Lane []geom.Vec
	// Blocked counts the ticks in a row for which a body outside the plan, or a wall, has been in the way.
	Blocked int32
}

// before reports whether a move comes before another in the order of all moves.
func (m *Move) before(other *Move) bool {
	return cmp.Or(cmp.Compare(m.Plan.Tick, other.Plan.Tick), cmp.Compare(m.Plan.Number, other.Plan.Number), cmp.Compare(m.Step, other.Step)) < 0
}

func (s *State) set(status Status, other int32) { s.Status, s.Other = status, other }
