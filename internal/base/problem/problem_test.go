package problem_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/base/problem"
)

func TestNearest(t *testing.T) {
	for _, c := range []struct{ name, known, want string }{
		{"warp", "wall wrap open", "wrap"},
		{"og", "go to", "go"},
		{"fodo", "food fuel", "food"},
		{"Food", "good food", "food"},
		{"mökik", "mökki", "mökki"},
		{"cat", "hat bat", "bat"},
		{"x", "y", ""},
		{"fud", "food", "food"},
		{"soon", "shop", ""},
		{"wolf", "self", ""},
		{"on", "no yes", "no"},
		{"banana", "food", ""},
		{strings.Repeat("a", 1<<20), strings.Repeat("b", 1<<20), ""},
	} {
		if got, _ := problem.Nearest(c.name, strings.Fields(c.known)); got != c.want {
			t.Errorf("%.20s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestListKeepsEachProblemOnceInOrder(t *testing.T) {
	var list problem.List
	list.Errorf(problem.Pos{File: "b.lua", Line: 2}, "late")
	list.Warnf(problem.Pos{File: "a.lua", Line: 1}, "odd")
	list.Add(problem.Pos{File: "a.lua", Line: 9}, errors.New("placed"))
	list.Add(problem.Pos{}, problem.Pos{File: "b.lua", Line: 2}.Errorf("late"))
	if got, want := list.Sorted().Error(), "a.lua:1: warning: odd\na.lua:9: placed\nb.lua:2: late"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got, want := list.Err().Error(), "a.lua:9: placed\nb.lua:2: late"; got != want {
		t.Errorf("errors: got\n%s\nwant\n%s", got, want)
	}
}
