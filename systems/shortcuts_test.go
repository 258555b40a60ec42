package systems_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
)

// machines writes random nested machines. In them, `@` stands where `+ zero` would hide a number from the
// systems' shortcuts: a var is neither a need nor the same for all.
type machines struct{ *rand.Rand }

func (m machines) of(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m machines) condition(depth int) string {
	switch n := m.IntN(5); {
	case depth == 0 || n < 2:
		return m.of("a", "b") + "@" + m.of(" < ", " <= ", " > ", " >= ", " == ", " ~= ") + m.of("0", "50", "100", "level", "level * 2", "1 / 0", "level * 0 / 0")
	case n < 4:
		return "(" + m.condition(depth-1) + m.of(" and ", " or ") + m.condition(depth-1) + ")"
	}
	return "not (" + m.condition(depth-1) + ")"
}

func (m machines) fields(depth int) string {
	fields := m.of("", `go = "here", `, `go = "there", `, `go = "m", `, `claim = "here", `) + m.of("", "takes = 0.3, changes = { b = 30 }, ") +
		m.of("", `rates = { a = "90@" }, `, `rates = { a = "-60@", b = "level@" }, `) + m.of("", "", `when = "`+m.condition(1)+`", `)
	if depth > 0 && m.IntN(3) == 0 {
		return fields + "brain = " + m.of(m.machine(depth-1), `action "x" { `+m.fields(depth-1)+" }") + ", "
	}
	return fields
}

func (m machines) machine(depth int) string {
	to := func() string { return fmt.Sprintf(`to("s%d", "%s"), `, m.IntN(3), m.condition(2)) }
	text := "machine { " + m.of("", "", to()) + m.of("", "", `when = "`+m.condition(1)+`", `)
	for i := range 3 {
		text += fmt.Sprintf("state 's%d' { %s%s%s},\n", i, m.fields(depth), to(), m.of("", to()))
	}
	return text + "}"
}

func TestShortcutsChangeNothing(t *testing.T) {
	const scene = "size: [9, 9]\nplaces: { here: { at: [2, 2] }, there: { at: [7, 7] } }\nnpcs: [{ script: m.lua, count: 12 }]"
	m, count := machines{rand.New(rand.NewPCG(3, 4))}, 150
	if testing.Short() {
		count = 15
	}
	for range count {
		script := `return npc { params = { level = 20 }, vars = { zero = 0 }, dies = "a@ >= 100 and b@ >= 99",
			needs = { a = "random(0, 100)", b = { value = 50, rate = "-25@" } }, brain = ` + m.machine(2) + "}"
		var hashes [2]string
		for i, hide := range []string{"", " + zero"} {
			files := fstest.MapFS{"s.yaml": {Data: []byte(scene)}, "m.lua": {Data: []byte(strings.ReplaceAll(script, "@", hide))}}
			sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files})
			if err != nil {
				t.Fatal(err, "\n", script)
			}
			for _, level := range []float64{20, 70} {
				if err := sim.SetParam("level", level); err != nil {
					t.Fatal(err)
				}
				if err := sim.Run(2); err != nil {
					t.Fatal(err, "\n", script)
				}
			}
			hashes[i] = sim.Hash()
		}
		if hashes[0] != hashes[1] {
			t.Fatalf("the shortcuts change the run of\n%s", script)
		}
	}
}
