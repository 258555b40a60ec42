// Package influence holds influence maps: a number in every cell of a grid, which grows, fades and spreads.
// It knows no Ark and no Lua.
package influence

import (
	"math"
	"slices"
)

// tinyBits is the bits of 2^-100, the size below which a number becomes 0. Without that, fading would end among denormal numbers, which are slow.
const tinyBits = (1023 - 100) << 52

// Rule is what one step does to a cell, in this order.
type Rule struct {
	// Spread is the share that it passes on, from 0 to 1: a quarter to each side, unless that side is shut.
	Spread float64
	// Keep is the share that does not fade, and Gain is added.
	Keep, Gain float64
	Min, Max   float64
}

// Map is a number for each cell, row by row. A step works only on the rows in and beside which something has changed.
type Map struct {
	width int
	// cells is the present state. In a row that is not marked in changed, before equals it.
	cells, before []float64
	changed       []bool // by row: by the last step, or since
	awake         bool   // whether any row is marked
	version       uint64

	// rule and links are what the last step went by.
	rule  Rule
	links uint64
}

// New returns a map that has 0 in every cell.
func New(width, height int) *Map {
	return &Map{width: width, cells: make([]float64, width*height), before: make([]float64, width*height), changed: make([]bool, height)}
}

// Cells returns the numbers. The caller must not change them. They last until the next step.
func (m *Map) Cells() []float64 { return m.cells }

// Edit returns a slice of one cell, for the caller to change before the next step.
func (m *Map) Edit(cell int) []float64 {
	m.changed[cell/m.width], m.awake = true, true
	m.version++
	return m.cells[cell : cell+1]
}

// EditAll is [Map.Edit] for every cell.
func (m *Map) EditAll() []float64 {
	m.wake()
	m.version++
	return m.cells
}

// Version changes whenever a number may have.
func (m *Map) Version() uint64 { return m.version }

func (m *Map) wake() {
	for y := range m.changed {
		m.changed[y] = true
	}
	m.awake = true
}

// Step applies a rule to every cell at once.
func (m *Map) Step(rule Rule, links *Links) {
	if rule != m.rule || rule.Spread > 0 && links.version != m.links {
		m.rule, m.links = rule, links.version
		m.wake()
	}
	if rule.Spread > 0.5 { // in one pass, a cell could end with less than a neighbour that it gave to
		rule.Spread /= 2
		m.pass(Rule{rule.Spread, 1, 0, rule.Min, rule.Max}, links)
		m.wake() // what one pass leaves alone, the other may not
		defer m.wake()
	}
	m.pass(rule, links)
}

func (m *Map) pass(rule Rule, links *Links) {
	if !m.awake {
		return
	}
	m.cells, m.before, m.awake = m.before, m.cells, false
	var k kernel
	k.prepare(rule)
	height := len(m.changed)
	row := func(of []float64, y int) []float64 { return of[(y+height)%height*m.width:][:m.width] }
	first, above := m.changed[0], m.changed[height-1]
	for y, here := range m.changed {
		below := first
		if y+1 < height {
			below = m.changed[y+1]
		}
		if above || here || below {
			to, from := row(m.cells, y), row(m.before, y)
			k.apply(to, row(m.before, y-1), from, row(m.before, y+1), links.shut[y*m.width:])
			m.changed[y] = !slices.EqualFunc(to, from, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) })
			m.awake = m.awake || m.changed[y]
		}
		above = here
	}
	if m.awake {
		m.version++
	}
}

// kernel is a rule made ready for rows of cells. It has no branch that depends on walls, which a CPU could not predict.
type kernel struct {
	Rule
	// shares has, for each set of shut sides, the share of a difference that flows over each side.
	shares [allSides + 1]struct{ west, east, north, south float64 }
}

func (k *kernel) prepare(rule Rule) {
	k.Rule = rule
	for shut := range allSides + 1 {
		over := func(side sides) float64 {
			if shut&side != 0 {
				return 0
			}
			return rule.Spread / 4
		}
		s := &k.shares[shut]
		s.west, s.east, s.north, s.south = over(west), over(east), over(north), over(south)
	}
}

// apply works out one row.
func (k *kernel) apply(to, above, row, below []float64, shut []sides) {
	last := len(row) - 1
	toWest := float64(k.shares[shut[0]].west * (row[0] - row[last]))
	toWest = k.run(to[:last], above, row[1:], below, shut, row[0], toWest)
	k.run(to[last:], above[last:], row[:1], below[last:], shut[last:], row[last], toWest)
}

// run works out the cells of to. Ahead has the number east of each. The first holds here, and loses toWest to the west.
// It returns what the cell after the last one loses so.
func (k *kernel) run(to, above, ahead, below []float64, shut []sides, here, toWest float64) float64 {
	above, ahead, below, shut = above[:len(to)], ahead[:len(to)], below[:len(to)], shut[:len(to)]
	keep, gain, low, high := k.Keep, k.Gain, k.Min, k.Max
	for x, next := range ahead {
		s := &k.shares[shut[x]&allSides]
		fromEast := float64(s.east * (next - here))
		flow := (fromEast - toWest) + (float64(s.north*(above[x]-here)) + float64(s.south*(below[x]-here)))
		v := float64((here+flow)*keep) + gain
		if math.Float64bits(v)<<1 < tinyBits<<1 {
			v = 0
		}
		if to[x] = v; v > high || v < low {
			to[x] = low
			if v > low && high > low {
				to[x] = high
			}
		}
		here, toWest = next, fromEast
	}
	return toWest
}
