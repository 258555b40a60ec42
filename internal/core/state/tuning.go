package state

// Tuning lets tests choose how the engine does its work. No setting changes a result.
type Tuning struct {
	// FinestGrain shares rows among all workers one at a time, and builds the subsets of groups, however few there are.
	FinestGrain bool
	// NoShortcuts takes the general path wherever there is a faster one.
	NoShortcuts bool
}
