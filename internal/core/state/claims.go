package state

import "github.com/terrarium/terrarium/systems/expr"

// Claims counts the claims that have been granted. It follows from the brains' slots, and is not saved.
type Claims struct {
	// Granted is by place or NPC.
	Granted map[expr.Value]int
}

// Release takes back one claim.
func (c *Claims) Release(target expr.Value) {
	if c.Granted[target]--; c.Granted[target] <= 0 {
		delete(c.Granted, target)
	}
}
