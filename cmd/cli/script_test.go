package cli_test

import (
	"errors"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/terrarium/terrarium/cmd/cli"
	"github.com/terrarium/terrarium/internal/save"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"terrarium": func() { cli.Main() }})
}

// TestScripts runs the files in testdata/script, each in a folder of its own and without a display.
// $ROOT is the repository.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "packed": packed},
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", filepath.ToSlash(root))
			env.Setenv("HOME", env.WorkDir) // tune writes to the user's cache
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
	})
}

// exits is `exits STATUS PROGRAM ARG...`: exec, for a program that must end with that status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if ended, ok := errors.AsType[*exec.ExitError](err); ok {
		status = ended.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// packed is `packed SAVE FILE...`: the save must hold just those files.
func packed(ts *testscript.TestScript, _ bool, args []string) {
	file, err := save.Read(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	if files := slices.Sorted(maps.Keys(file.Sources)); !slices.Equal(files, args[1:]) {
		ts.Fatalf("the save holds %q", files)
	}
}
