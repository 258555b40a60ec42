package state

import "github.com/terrarium/terrarium/systems/expr"

// Claims counts the claims that have been granted. It follows from the brains' slots and notes, and is not saved.
type Claims struct {
	// Granted is by place, NPC or centre of a cell.
	Granted  map[expr.Value]int
	releases int
}

// Releases returns a number that changes whenever a claim is released.
func (c *Claims) Releases() int { return c.releases }

// Release takes back one claim.
func (c *Claims) Release(target expr.Value) {
	c.releases++
	if c.Granted[target]--; c.Granted[target] <= 0 {
		delete(c.Granted, target)
	}
}

// Rewound implements [Rewinder].
func (c *Claims) Rewound() { c.releases++ }
