package report

import (
	"math"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/jsonvalue"
	"github.com/terrarium/terrarium/systems/expr"
)

// Cell keeps a spreadsheet from taking users' text for a formula.
func Cell(text string) string {
	if trimmed := strings.TrimLeft(text, " "); trimmed != "" && strings.ContainsRune("=+-@\t\r\n", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}

// WatchNames returns the CSV headings of a scene's watches.
func WatchNames(sim *terrarium.Sim) []string {
	var names []string
	for _, watch := range core.Of(sim.World()).Scene.Watches {
		names = append(names, Cell(watch.Name))
	}
	return names
}

// WatchCells returns the CSV cells of a scene's watches.
func WatchCells(sim *terrarium.Sim) ([]string, error) {
	watches, err := sim.Watches()
	cells := make([]string, len(watches))
	for i, watch := range watches {
		cells[i] = ValueCell(core.Of(sim.World()), watch.Value)
	}
	return cells, err
}

// ValueCell returns the CSV cell of a value. What is nil, or not finite, is an empty cell.
func ValueCell(w *core.World, v expr.Value) string {
	switch {
	case v.Type() == expr.Number && math.Abs(v.Number()) <= math.MaxFloat64:
		return Number(v.Number())
	case v.Type() != expr.Number && v.Type() != expr.Nil:
		return Cell(jsonvalue.Value{Value: v, World: w}.String())
	}
	return ""
}

// Number writes a number with as many digits as it takes to read it back exactly.
func Number(n float64) string {
	if n != 0 && (math.Abs(n) < 1e-6 || math.Abs(n) >= 1e21) {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n+0, 'f', -1, 64)
}
