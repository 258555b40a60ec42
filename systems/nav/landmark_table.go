package nav

import (
	"slices"
	"sync"
)

// landmarkTable is the costs from the landmarks to every cell. They follow from the floor alone, so a grid shares
// them with its clones.
type landmarkTable struct {
	count int
	floor []uint16

	measured sync.Once
	costs    []lanes // count entries for each cell, in units and rounded down; nil until measured, or if unusable
	unit     float64
	grid     *Grid // made of the floor
}

// measure fills the table. Each landmark is the cell that is farthest from those before it. Every region
// has its own landmarks, in the same columns of the table, since no path compares two regions.
func (c *landmarkTable) measure(g *Grid) {
	floor := &Grid{
		frame: g.frame, palette: g.palette, costs: g.costs,
		cells: c.floor, counts: make([]int, len(g.palette)),
	}
	floor.survey()
	if !floor.moderateCosts() {
		return
	}
	c.grid = floor
	var f Finder
	nearest := make([]uint16, len(floor.cells)) // the cost from the nearest landmark so far
	f.flood(&floor.walls, floor.farthest(nearest))
	farthest := floor.cheapest
	for _, v := range f.visits {
		farthest = max(farthest, v.cost)
	}
	c.unit = 2 * farthest / laneMax // no way is more than twice as long as that
	inUnits := func(v visit) uint16 { return uint16(within(v.cost/c.unit, laneMax)) }
	for i, v := range f.visits {
		nearest[i] = inUnits(v)
	}
	c.costs = make([]lanes, c.count/4*len(floor.cells))
	for landmark := range c.count {
		f.flood(&floor.walls, floor.farthest(nearest))
		for i, v := range f.visits {
			cost := inUnits(v)
			c.costs[(i*c.count+landmark)/4] |= lanes(cost) << (landmark % 4 * 16)
			if landmark == 0 || cost < nearest[i] {
				nearest[i] = cost
			}
		}
	}
}

// farthest returns, for each region, its first cell with the highest cost.
func (g *Grid) farthest(costs []uint16) []int32 {
	regions := g.walls.joined()
	cells := slices.Repeat([]int32{-1}, regions.count)
	for y := range g.height {
		for _, s := range regions.row(0, y) {
			best := &cells[s.region]
			for i := int32(y*g.width) + s.x0; i < int32(y*g.width)+s.x1; i++ {
				if *best < 0 || costs[i] > costs[*best] {
					*best = i
				}
			}
		}
	}
	return cells
}
