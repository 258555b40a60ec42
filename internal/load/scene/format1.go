package scene

import (
	"slices"

	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/internal/load/source"
)

// format1Mark is the path of the empty file that [MarkFormat1] adds.
const format1Mark = "<save format 1>"

// MarkFormat1 marks the files of a save of format 1, so that a Tiled map among them is read as it was when that save was
// written. Only then has it the cells, terrains and obstacles that the save refers to. The mark is itself a file,
// and so is kept by every later save of that run.
func MarkFormat1(files map[string][]byte) {
	for name := range files {
		if maps.MayBeTiled(name) {
			files[format1Mark] = nil
			return
		}
	}
}

// isFormat1 reports whether files has the mark, and if so loads it, which puts it in the next save.
func isFormat1(files *source.Set) bool {
	return slices.Contains(files.Paths(), format1Mark) && files.Decode(format1Mark, func([]byte) error { return nil }) == nil
}
