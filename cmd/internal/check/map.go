package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/load/maps"
)

// describeMap returns the lines that tell what a map holds, and what was taken for its walls.
func describeMap(m *maps.Figures) []string {
	unit := "cells"
	if m.Detail > 1 {
		unit = "tiles"
	}
	lines := []string{fmt.Sprintf("The map is %d by %d %s, with %s and %s.", m.Width, m.Height, unit, report.Counted(m.Tiles, "tile"), report.Counted(m.Objects, "object"))}
	if len(m.Levels) > 1 {
		const maxLevels = 12
		others := slices.DeleteFunc(slices.Clone(m.Levels), func(level string) bool { return level == m.Level })
		if len(others) > maxLevels {
			others = append(others[:maxLevels], "...")
		}
		lines = append(lines, fmt.Sprintf("It is the level %s; map.level chooses another: %s.", m.Level, strings.Join(others, ", ")))
	}
	if len(m.Walls) == 0 || m.TileWidth == 0 { // in a map of characters nothing is guessed
		return lines
	}
	lines = append(lines, fmt.Sprintf("Walls block %.8g of its %d %s (%.0f%%). They are %s.",
		math.Round(m.Blocked*100)/100, m.Width*m.Height, unit, 100*m.Blocked/float64(m.Width*m.Height), maps.Describe(m.Walls)))
	if len(m.Suggested) > 0 {
		lines = append(lines, "Not taken for walls, unless map.walls lists them: "+maps.Describe(m.Suggested)+".")
	}
	if m.Detail > 1 {
		lines = append(lines, fmt.Sprintf("Paths see each tile as %d by %[1]d cells; map.detail changes that.", m.Detail))
	}
	return lines
}
