package state

import (
	"sync"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// PathCharges collects the work of the searches that `path_cost` makes in one tick, which then becomes a debt.
// A search counts once, however often and by whomever it is made. So the total depends neither on the workers nor on what they cache.
type PathCharges struct {
	lock     sync.Mutex
	searches map[Search]int
	// spare is whether this tick's budget has served all who waited for a path.
	spare bool
}

// Search tells one search from another.
type Search struct {
	Grid     *nav.Grid
	From, To geom.Vec
	Radius   float64
	// Shared is set if many questions share it. From and To are then both the end that they have in common.
	Shared bool
}

// Charge notes the work that a search has taken so far. Any goroutine may call it.
func (c *PathCharges) Charge(search Search, work int) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.searches[search] = max(c.searches[search], work)
}

// SetSpare tells whether any of this tick's budget was left after all requests for paths.
func (c *PathCharges) SetSpare(spare bool) { c.spare = spare }

// Collect ends a tick, and returns the new debt, of at most the given size. So that questions cannot keep `go` waiting
// for ever, there is none in a tick that had no budget to spare.
func (c *PathCharges) Collect(most int) (debt int) {
	if len(c.searches) == 0 {
		return 0
	}
	for _, work := range c.searches {
		debt += work
	}
	if clear(c.searches); !c.spare {
		return 0
	}
	return min(debt, most)
}
