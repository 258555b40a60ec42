package report_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
)

func TestBenchNamesQuestionsByFileAndLine(t *testing.T) {
	files := fstest.MapFS{
		"scene.yaml": {Data: []byte("npcs: [{ script: cat.lua, count: 20 }]")},
		"cat.lua": {Data: []byte(`return npc {
			vars = { n = 0 },
			groups = { rival = { "cat", by = "it.x - x" } },
			brain = action "watch" { rates = { n = "rival and 1 or 0" },
				steer = seek "cat" },
		}`)},
	}
	b, err := report.Measure(t.Context(), func() (*terrarium.Sim, error) { return terrarium.Load("scene.yaml", terrarium.Options{FS: files}) }, 5)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, q := range b.Questions {
		got = append(got, fmt.Sprint(q.Name, " at ", q.Pos, ", unbounded ", q.Unbounded))
	}
	if want := []string{"rival at cat.lua:3, unbounded true", "cat at cat.lua:5, unbounded false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
