package systems

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// rowSet picks some of a stretch of rows without branching. Where NPCs that move and NPCs that rest are mixed,
// a branch between them costs more than moving does.
type rowSet struct {
	rows  [256]uint8 // counted from the start of the stretch
	count int
}

// putIf makes a row the next after count others, unless wanted is 0, and returns the new count.
func (s *rowSet) putIf(count, row int, wanted uint64) int {
	s.rows[uint8(count)] = uint8(row)
	return count + int(bit(wanted != 0))
}

func (s *rowSet) list() []uint8 { return s.rows[:s.count] }

// rowsAfter returns what is left of a list of rows after a script error in one of them.
func rowsAfter(rows []uint8, failed int) []uint8 {
	for rows = rows[1:]; len(rows) > 0 && int(rows[0]) <= failed; {
		rows = rows[1:]
	}
	return rows
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// anyOf is 0 only for the zero vector.
func anyOf(v geom.Vec) uint64 { return (math.Float64bits(v.X) | math.Float64bits(v.Y)) << 1 }
