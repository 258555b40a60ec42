package expr

import "sync/atomic"

// What values count as. The figures are those of a 64-bit CPU, and the same on all.
const (
	boxBytes   = 48
	entryBytes = 64
	// freeText is the longest text that counts as nothing, since it costs little more than the var that holds it.
	freeText = 32
)

// Size returns about how many bytes a table or a long text takes, with all that is in it. Other values count as 0.
func (v Value) Size() int {
	if v.box == nil {
		return 0
	}
	return int(v.box.size)
}

// Ledger adds up the [Value.Size] of all that is kept in vars and messages, so that many calls together cannot
// take the memory that no single one may. Any number of goroutines may add to it.
type Ledger struct {
	limit, counted int64
	total          atomic.Int64
}

// Reset gives the ledger a limit, and a total that has just been counted. With a limit of 0 it refuses nothing.
func (l *Ledger) Reset(limit, total int) {
	l.limit, l.counted = int64(limit), int64(total)
	l.total.Store(int64(total))
}

// Stale reports whether it is time to count again: the ledger does not hear of what is let go at a death or a delivery.
func (l *Ledger) Stale() bool {
	change := l.total.Load() - l.counted
	return max(change, -change) > l.limit/16
}

// Add notes that so many more bytes are kept, or fewer, and fails if that passes the limit. A nil ledger does nothing.
func (l *Ledger) Add(bytes int, at Pos) {
	if l != nil && bytes != 0 && l.total.Add(int64(bytes)) > l.limit && bytes > 0 && l.limit > 0 {
		panic(at.LimitErrorf("the tables and text in all vars and messages pass the limit of %d bytes (limits: stored); "+
			"look for one that keeps growing", l.limit))
	}
}
