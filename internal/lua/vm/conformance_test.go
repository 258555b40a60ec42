package vm_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/lua/vm"
)

// The table's columns are a name, Lua 5.1's answer, plain gopher-lua's answer and a function body.
func TestConformanceTable(t *testing.T) {
	table, err := os.ReadFile("testdata/conformance.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		columns := strings.Split(strings.TrimSpace(row), "\t")
		name, want, body := columns[0], columns[1], columns[3]
		for _, source := range []string{body, "return function() " + body + " end"} {
			if got := outcome(vm.Options{}, source); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
}

// Each script in testdata has beside it what `lua5.1 NAME.lua > NAME.out` wrote.
func TestScriptsPrintWhatLua51Prints(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/*.lua")
	if len(scripts) == 0 {
		t.Fatal("no scripts")
	}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			source, err := os.ReadFile(script)
			if err != nil {
				t.Fatal(err)
			}
			want, err := os.ReadFile(strings.TrimSuffix(script, ".lua") + ".out")
			if err != nil {
				t.Fatal(err)
			}
			compareLines(t, printed(string(source)), string(want))
		})
	}
}

func compareLines(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	faults := 0
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] && faults < 10 {
			t.Errorf("line %d of the output:\n got %q\nwant %q", i+1, gotLines[i], wantLines[i])
			faults++
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Errorf("got %d lines, want %d", len(gotLines), len(wantLines))
	}
}

// reference returns what Lua 5.1 prints for source, as a.lua, with every NaN spelled alike.
func reference(t *testing.T, source string) string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed")
	}
	command := exec.Command("lua5.1", "-")
	command.Stdin = strings.NewReader(source)
	command.Stderr = t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("lua5.1: %v", err)
	}
	return strings.NewReplacer("-nan", "nan", "stdin:", "a.lua:").Replace(string(out))
}
