// Package guard holds the commonest sort of condition as a truth table: needs compared with shared numbers, and
// joined by and, or and not. It imports nothing.
package guard

import "slices"

// Guard makes every comparison and looks the answer up, which leaves the CPU no branch to guess. The zero Guard is false.
type Guard struct {
	tests []test
	// truth has a bit for each combination of the tests' results, of which the first test's is the highest digit.
	truth uint64
}

type test struct {
	need, bound uint32 // indices into the needs and the shared numbers
	sign        float64
}

// maxTests is as many as truth has room for.
const maxTests = 6

// AtLeast returns whether a need, times 1 or -1, is at least the shared number with the index bound. Every comparison can be written so.
func AtLeast(need int, sign float64, bound int) Guard {
	return Guard{[]test{{uint32(need), uint32(bound), sign}}, 0b10}
}

// Empty reports whether g compares nothing.
func (g Guard) Empty() bool { return len(g.tests) == 0 }

// Holds evaluates the guard for an NPC's needs and the run's shared numbers.
func (g *Guard) Holds(needs, shared []float64) bool {
	var results uint
	for _, t := range g.tests {
		var result uint
		if needs[t.need]*t.sign >= shared[t.bound] {
			result = 1
		}
		results = results*2 + result
	}
	return g.truth>>(results&63)&1 != 0
}

// Not returns "not g".
func (g Guard) Not() Guard { return Guard{g.tests, ^g.truth} }

// And returns "g and h", unless that is too long for a guard.
func (g Guard) And(h Guard) (Guard, bool) {
	neither, ok := g.Not().Or(h.Not())
	return neither.Not(), ok
}

// Or returns "g or h", unless that is too long for a guard.
func (g Guard) Or(h Guard) (Guard, bool) {
	if len(g.tests)+len(h.tests) > maxTests {
		return Guard{}, false
	}
	joined := Guard{tests: slices.Concat(g.tests, h.tests)}
	for results := range 1 << len(joined.tests) {
		first, second := g.truth>>(results>>len(h.tests)), h.truth>>(results%(1<<len(h.tests)))
		joined.truth |= (first | second) & 1 << results
	}
	return joined, true
}

// Level makes guards equally long, without changing their answers. Where NPCs side by side have different guards,
// a few more comparisons cost less than a loop whose end the CPU cannot guess.
func Level(guards []*Guard) {
	var longest []test
	for _, g := range guards {
		if len(g.tests) > len(longest) {
			longest = g.tests
		}
	}
	for _, g := range guards {
		*g, _ = g.Or(Guard{tests: longest[len(g.tests):]})
	}
}
