package state

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// MaxPathFields is the most fields that a run keeps.
const MaxPathFields = 32

// PathBudget carries the work of path searches from tick to tick.
type PathBudget struct {
	// Debt is the work that was spent beyond the budget.
	Debt   int
	Fields []PathField
}

// PathField records a search that a crowd shares. Key and Work are enough to make its [nav.Field] again.
type PathField struct {
	Key nav.FieldKey
	// Work is what has been spent on it. It grows no further than Limit, which is what the crowd's own searches would have cost.
	Work, Limit int
	// Target is the NPC or thing that the crowd goes to, or 0. To is where the goal was in the tick Opened.
	Target ecs.ID
	To     geom.Vec
	// Used is the tick in which it last grew or gave a path.
	Opened, Used int32
	// Saving is the work of the search that each of its paths replaces, and Saved the sum of that so far.
	Saving, Saved int
}
