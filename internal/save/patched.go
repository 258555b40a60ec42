package save

import (
	"math"

	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/decide"
)

// OutlineOf returns the names that a state begins with. It needs no scene.
func OutlineOf(encoded []byte) (outline *compile.Outline, err error) {
	defer catchRefusal(&err)
	c := &coder{mode: reading, bytes: encoded}
	texts := func() (names []string) {
		for i := range list(c, &names, 1) {
			c.text(&names[i])
		}
		return names
	}
	_, _ = texts(), texts() // params and groups
	outline = &compile.Outline{Terrains: texts(), Kinds: map[string]compile.KindOutline{}}
	for _, kind := range texts() {
		outline.Kinds[kind] = compile.KindOutline{Needs: texts(), Vars: texts()}
		_, _ = texts(), texts() // nodes and notes
	}
	return outline, nil
}

// skipNode reads the number of a node of a brain that is lost, and reports whether there is one.
func (c *coder) skipNode() bool {
	var number int
	integer(c, &number, math.MaxInt32, aBrain)
	return number != 0
}

// skipBrain reads a brain that is lost.
func (c *coder) skipBrain(of *kindNumberings) {
	for c.skipNode() {
		c.skipNode()
		c.slotFields(new(decide.Slot))
	}
	for range of.notes {
		c.numbers(new([]float64))
	}
}
