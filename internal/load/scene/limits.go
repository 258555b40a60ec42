package scene

import "github.com/terrarium/terrarium/systems/nav"

// Limits caps what a scene may use. Each is at least 1. A scene may lower any, and raise it up to a fixed ceiling.
type Limits struct {
	// NPCs caps the NPCs alive at once.
	NPCs int
	// Things caps the things at once.
	Things int
	// Births caps the NPCs of a whole run, the dead included, since each keeps its name.
	Births int
	// Cells caps the cells of the grid.
	Cells int
	// GroundValues caps the ground values, and GroundCells the cells of all of them together.
	GroundValues, GroundCells int
	// Messages caps the messages on their way at once.
	Messages int
	// Spawns caps the NPCs spawned in one tick.
	Spawns int
	// Turnover caps the recent deaths after which scripts may still spawn. Its default is above that of NPCs,
	// so that a whole population may die at once.
	Turnover int
	// Instructions caps the Lua instructions of one call, or of loading one script.
	Instructions int
	// Memory caps the bytes that one Lua call may allocate.
	Memory int
	// Stored caps the bytes of the tables and long texts in all vars and messages.
	Stored int
	// PathWork is the budget for path searches in one tick, in the units of nav.Result.Work.
	PathWork int
	// Join caps the matches that one rule may try in one tick.
	Join int
	// Plan caps the states that one plan or look-ahead may try.
	Plan int
	// Around caps the cells that one `around` may cover.
	Around int
}

// limitTable gives each limit its key, its default and its ceiling.
var limitTable = []struct {
	key            string
	usual, ceiling int
	field          func(*Limits) *int
}{
	{"npcs", 1 << 20, 8_000_000, func(l *Limits) *int { return &l.NPCs }},
	{"things", 1 << 20, 8_000_000, func(l *Limits) *int { return &l.Things }},
	{"births", 5_000_000, 2_000_000_000, func(l *Limits) *int { return &l.Births }},
	{"cells", nav.MaxCells, nav.MaxCells, func(l *Limits) *int { return &l.Cells }},
	{"ground_values", 32, 256, func(l *Limits) *int { return &l.GroundValues }},
	{"ground_cells", nav.MaxCells, 4 * nav.MaxCells, func(l *Limits) *int { return &l.GroundCells }},
	{"messages", 400_000, 8_000_000, func(l *Limits) *int { return &l.Messages }},
	{"spawns", 100_000, 2_000_000, func(l *Limits) *int { return &l.Spawns }},
	{"turnover", 1_050_000, 2_000_000_000, func(l *Limits) *int { return &l.Turnover }},
	{"instructions", 10_000_000, 100_000_000, func(l *Limits) *int { return &l.Instructions }},
	{"memory", 64 << 20, 256 << 20, func(l *Limits) *int { return &l.Memory }},
	{"stored", 256 << 20, 2_000_000_000, func(l *Limits) *int { return &l.Stored }},
	{"path_work", 60_000, 100_000_000, func(l *Limits) *int { return &l.PathWork }},
	{"join", 1_000_000, 100_000_000, func(l *Limits) *int { return &l.Join }},
	{"plan", 20_000, 2_000_000, func(l *Limits) *int { return &l.Plan }},
	{"around", 100_000, 4_000_000, func(l *Limits) *int { return &l.Around }},
}

// DefaultLimits returns the limits of a scene that sets none.
func DefaultLimits() Limits {
	var limits Limits
	for _, row := range limitTable {
		*row.field(&limits) = row.usual
	}
	return limits
}
