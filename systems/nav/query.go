package nav

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Algorithm is a way to search. Each finds a cheapest path.
type Algorithm uint8

// The algorithms.
const (
	Auto     Algorithm = iota // the fastest for the map
	AStar                     // textbook A*
	Dijkstra                  // textbook Dijkstra
)

var algorithmNames = [...]string{"auto", "astar", "dijkstra"}

// String returns "auto", "astar" or "dijkstra".
func (a Algorithm) String() string {
	if int(a) >= len(algorithmNames) {
		return fmt.Sprintf("algorithm %d", a)
	}
	return algorithmNames[a]
}

// UnmarshalText reads what [Algorithm.String] writes.
func (a *Algorithm) UnmarshalText(text []byte) error {
	for i, name := range algorithmNames {
		if name == string(text) {
			*a = Algorithm(i)
			return nil
		}
	}
	return fmt.Errorf("there is no algorithm %q; use auto, astar or dijkstra", text)
}

// Query asks for a path. Within, Outline, FromEdge and Inside count only on a grid, and Walls only on a graph.
type Query struct {
	From, To geom.Vec
	// Radius is the body's. It passes any gap along a row or column that is as wide as itself.
	// If it is wider than a cell, a slanted gap may need up to one and a half cells to spare.
	Radius float64
	// Within lets the path end less than this far from To, as near as it can, if the body cannot get to To itself.
	// There the target must be [Grid.Exposed] to it. Of several sides of a wall, it takes the cheapest to get to.
	Within float64
	// Outline is the target's shape about To.
	Outline Outline
	// FromEdge has Within measured from the Outline's rectangle, and not from To.
	FromEdge bool
	// Inside, unless it is the zero value, is where else the path may end if the body cannot get that near.
	Inside geom.Rect
	// OrNear lets a path for which there is no way end as near to To as the body can get.
	OrNear bool
	// Walls, if not nil, shuts the links along which the body does not fit on that grid.
	Walls     *Grid
	Algorithm Algorithm
	Walk      bool // fill Result.Walk
	Record    bool // fill Result.Looked
}

// Result is the answer to a [Query]. Its slices belong to the [Finder], and last until its next search.
type Result struct {
	Found bool
	// Partial tells that there is no way, and that the path ends where [Query].OrNear allows.
	Partial bool
	// Failure tells why not, if no way was found.
	Failure Failure
	// Cost is that of the cheapest path from the cell or node of From to that of To.
	Cost float64
	// Expanded counts the cells or nodes that the search took from its queue.
	Expanded int
	// Work measures the effort, for a budget that is the same on every machine. It is at least 1,
	// and a unit takes in the order of 10 ns.
	Work int
	// SearchWork is the part of Work that a [Field] would save.
	SearchWork int
	// Points holds that path's start, turning points and goal. On a graph it has every node.
	// A path that starts at its goal has one point.
	Points []geom.Vec
	// Walk is the path for the body. It starts at From and ends at To, or where Within, Inside and OrNear allow.
	// On a grid it cuts across at any angle where that costs no more, and clears the walls by Radius all along,
	// except that a body that overlaps a wall first steps off it.
	Walk []geom.Vec
	// Nodes holds the numbers of a graph path's nodes.
	Nodes []int
	// Looked holds what was expanded, in order: a graph's node numbers, or y*Width + x for a grid's cells.
	Looked []int
}

// Failure is a reason that there is no way.
type Failure uint8

// The failures. If several hold, a result has the first.
const (
	NoFailure   Failure = iota
	StartOffMap         // From is outside a grid with walls for edges, or is no finite point
	StartInWall
	TooNarrow // there is a way, but not for a body of that radius
	GoalOffMap
	GoalInWall
	WalledOff // the ends are in regions of the grid that no step joins
	Unlinked  // no chain of a graph's links leads there
)

var failureTexts = [...]string{
	NoFailure:   "there is a way",
	StartOffMap: "the start is off the map",
	StartInWall: "the start is in a wall",
	TooNarrow:   "the body is too wide for every gap on the way",
	GoalOffMap:  "the goal is off the map",
	GoalInWall:  "the goal is in a wall",
	WalledOff:   "walls part the goal from the start",
	Unlinked:    "no links lead there",
}

// String returns a clause, such as "the goal is in a wall".
func (f Failure) String() string {
	if int(f) >= len(failureTexts) {
		return fmt.Sprintf("failure %d", f)
	}
	return failureTexts[f]
}
