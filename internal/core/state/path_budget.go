package state

// PathBudget carries the work of path searches from tick to tick.
type PathBudget struct {
	// Debt is the work that was spent beyond the budget.
	Debt int
}
