package vm_test

import (
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

// load runs source as a.lua.
func load(s *vm.State, source string) (lua.LValue, error) {
	chunk, err := vm.Compile("a.lua", source)
	if err != nil {
		return nil, err
	}
	return s.Run(chunk)
}

func mustLoad(t testing.TB, s *vm.State, source string) lua.LValue {
	t.Helper()
	value, err := load(s, source)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// outcome loads source and returns its result or error as text. If the result is a function, that is
// called after Freeze, and gives the outcome.
func outcome(options vm.Options, source string) string {
	s := vm.New(options)
	value, err := load(s, source)
	if err == nil && value.Type() == lua.LTFunction {
		s.Freeze()
		value, err = s.Call(value)
	}
	if err != nil {
		return err.Error()
	}
	return s.Text(value)
}

// printed returns what source prints, and then its error, if any.
func printed(source string) string { return printedWith(source, nil) }

func printedWith(source string, require func(script, file string) (*vm.Chunk, error)) string {
	var out strings.Builder
	s := vm.New(vm.Options{
		Instructions: 1e9,
		Memory:       1e10,
		Require:      require,
		Print:        func(_ problem.Pos, text string) { fmt.Fprintln(&out, text) },
	})
	if _, err := load(s, source); err != nil {
		fmt.Fprintln(&out, err)
	}
	return out.String()
}

// example is a script and how its outcome must begin.
type example struct{ source, want string }

func checkExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := outcome(vm.Options{}, e.source); !strings.HasPrefix(got, e.want) {
			t.Errorf("%.200s\n got %.300s\nwant %s", e.source, got, e.want)
		}
	}
}
