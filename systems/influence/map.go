// Package influence holds influence maps: a number in every cell of a grid, which grows, fades and spreads.
// It knows no Ark and no Lua.
package influence

import (
	"math"
	"slices"
)

// tiny is the size below which a number becomes 0. Without it, fading would end among denormal numbers, which are slow.
const tiny = 1e-30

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
			rule.apply(to, row(m.before, y-1), from, row(m.before, y+1), links.shut[y*m.width:])
			m.changed[y] = !slices.EqualFunc(to, from, func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) })
			m.awake = m.awake || m.changed[y]
		}
		above = here
	}
	if m.awake {
		m.version++
	}
}

// apply works out one row. Behind a shut side it takes the cell's own number, so that nothing flows there.
func (r *Rule) apply(to, above, row, below []float64, shut []sides) {
	width := len(row)
	to, above, below, shut = to[:width], above[:width], below[:width], shut[:width]
	share, keep, gain, low, high := r.Spread/4, r.Keep, r.Gain, max(r.Min, tiny), r.Max
	previous, here := row[width-1], row[0]
	for x := range to {
		next := row[0]
		if x+1 < width {
			next = row[x+1]
		}
		around := (previous + next) + (above[x] + below[x])
		if s := shut[x]; s != 0 {
			all := [...]float64{here, previous, here, next, here, above[x], here, below[x]}
			open := ^s
			around = (all[open&1] + all[2+open>>1&1]) + (all[4+open>>2&1] + all[6+open>>3&1])
		}
		v := float64((here+float64((around-float64(4*here))*share))*keep) + gain
		if v < low || v > high {
			v = r.bound(v)
		}
		to[x], previous, here = v, here, next
	}
}

func (r *Rule) bound(v float64) float64 {
	if math.Abs(v) < tiny {
		v = 0
	}
	if v > r.Max {
		v = r.Max
	}
	if v < r.Min {
		return r.Min
	}
	return v
}
