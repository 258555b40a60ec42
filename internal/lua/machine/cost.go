package machine

import "github.com/terrarium/terrarium/internal/lua/vm"

// Each of these is at least what package vm charges, in instructions or in bytes. Instructions are charged ahead: a
// function's on entry, and a loop's at the start of each round, whichever branches are then taken.
const (
	// readCost is for indexing, with a target as the result or a gap in the table.
	readCost = 8
	// callCost is for calling a Go function, which may sum a series or call back.
	callCost = 32

	// A table's include its hash part, its layout, and a proxy for its metatable.
	tableCost, tableBytes = 16, 1024
	proxyCost, proxyBytes = 128, 2048
	// A key's are for adding or removing it, with its share of the gaps that the interpreter fills, and of a traversal.
	keyCost, keyBytes       = 24, 640
	itemCost, itemBytes     = 8, 160
	visitCost, visitBytes   = 48, 32
	targetBytes             = 160
	closureCost             = 8
	closureBytes, cellBytes = 512, 200
	exportBytes             = 64
)

func (m *Machine) charge(instructions, bytes int) { m.state.Charge(instructions, bytes) }

// textCost returns what it costs to read v, if it is text.
func (m *Machine) textCost(v Value) int {
	if !v.is(tagText) {
		return 0
	}
	return len(m.texts[v.index()].content) / vm.BytesPerStep
}

// chargeSampled charges for the extra work of an instruction as if the interpreter's checkpoint always fell on it.
func (m *Machine) chargeSampled(extra int) {
	if extra > 0 {
		m.charge(extra*vm.MeanGap, 0)
	}
}

// lookupCost is for looking up a key in a table and those that it inherits from, any of which may have a proxy.
func (m *Machine) lookupCost(t *table, key Value) int {
	tables := 1
	if t.metatable != nil {
		tables += t.metatable.ancestors
	}
	sampled := tables*m.textCost(key) + max(tables-2, 0)*vm.CallCost
	return sampled*vm.MeanGap + tables*(readCost+m.textCost(key))
}

// spreadWork is the extra work of a call or a return that passes on however many values there are.
func spreadWork(values int) int { return (values + 1) / 4 }
