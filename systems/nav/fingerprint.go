package nav

import "math"

// Fingerprint returns a hash of the costs of all cells as they are now. An edit that is undone brings the old one back.
func (g *Grid) Fingerprint() uint64 { return g.fingerprint }

// FloorFingerprint returns the fingerprint of the grid's floor: the grid as it was made, with each switchable obstacle on or off
// as is cheaper. A cheapest way on the floor is also one on the grid, unless an edit lies on it.
// It returns 0 if the grid keeps no floor, or while some cell is cheaper than that.
func (g *Grid) FloorFingerprint() uint64 {
	if m := g.usableLandmarks(); m != nil {
		return m.grid.fingerprint
	}
	return 0
}

func hashOfCost(cell int, cost float64) uint64 {
	return mix(mix(uint64(cell)+1) ^ math.Float64bits(cost))
}

// mix is the finalizer of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
