package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/output"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Run    runCommand    `cmd:"" help:"Run a scene in a window, or headless."`
	Resume resumeCommand `cmd:"" help:"Go on from a save."`
	Replay replayCommand `cmd:"" help:"Play a recording again."`
	Check  checkCommand  `cmd:"" help:"Find every problem in scenes, scripts and maps."`
	Test   testCommand   `cmd:"" help:"Run scenario tests."`
	Why    whyCommand    `cmd:"" help:"Tell what an NPC is doing at some moment, and why."`
	Graph  graphCommand  `cmd:"" help:"Draw a script's brain, as Mermaid or DOT."`
	Sweep  sweepCommand  `cmd:"" help:"Run a scene for many params and seeds, and tabulate its watches."`
	Tune   tuneCommand   `cmd:"" help:"Search for the params with which something happens."`
	List   listCommand   `cmd:"" help:"List the bundled scenes."`
	New    newCommand    `cmd:"" help:"Start a project, or copy a bundled scene out for editing."`
	Path   pathCommand   `cmd:"" help:"Find one path, or time a scenario file's."`
	Bench  benchCommand  `cmd:"" help:"Show where a scene's time goes."`
	Web    webCommand    `cmd:"" help:"Write a folder that plays scenes in a browser."`
	Pick   pickCommand   `cmd:"" default:"1" hidden:"" help:"Open the scene picker."`
}

const description = `Terrarium runs game characters whose behaviour is written in Lua.

SCENE is a file or the name of a bundled scene. With no command, the scene picker opens. To start:

	terrarium run ant
	terrarium new meadow`

// The exit statuses besides 0.
const (
	failed    = 1
	wrongCall = 2
)

// console is what a command talks to. Results go to Out; notes, progress and errors to Err.
type console struct {
	// Context is done once the user has pressed Ctrl-C.
	Context    context.Context
	Out, Err   io.Writer
	extensions []terrarium.Extension
	// added is the words that the extensions add.
	added compile.Vocabulary
}

// baseOptions is what every command starts from when it loads a scene.
func (c *console) baseOptions() terrarium.Options {
	return terrarium.Options{Extensions: c.extensions, Print: c.print}
}

// compileOptions is baseOptions for a command that reads scripts without running them.
func (c *console) compileOptions() compile.Options {
	return compile.Options{Added: c.added}
}

// JSON writes a result as one line.
func (c *console) JSON(result any) error {
	encoder := json.NewEncoder(c.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// note writes lines that may hold users' text to Err.
func (c *console) note(format string, args ...any) {
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		fmt.Fprintln(c.Err, report.Printable(line))
	}
}

// print writes what a script prints. It keeps the tabs that Lua puts between values.
func (c *console) print(at terrarium.Pos, text string) {
	for line := range strings.SplitSeq(at.String()+": "+text, "\n") {
		values := strings.Split(line, "\t")
		for i := range values {
			values[i] = report.Printable(values[i])
		}
		fmt.Fprintln(c.Err, strings.Join(values, "\t"))
	}
}

// callError is a wrong call, as opposed to a wrong file.
type callError struct{ error }

func usageError(format string, args ...any) error { return callError{fmt.Errorf(format, args...)} }

// errReported is a failure of which the command has already told.
var errReported = errors.New("failed")

// Main runs the command that the program's arguments name, and exits. Call it from the main goroutine.
// Every command, and the window, knows what the extensions add.
func Main(extensions ...terrarium.Extension) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	os.Exit(execute(os.Args[1:], &console{Context: ctx, Out: os.Stdout, Err: os.Stderr, extensions: extensions}))
}

func newParser(c *console) *kong.Kong {
	return kong.Must(&commands{}, kong.Name("terrarium"), kong.Description(description), kong.Writers(c.Out, c.Err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.WithHyphenPrefixedParameters(true), kong.Vars{"version": version()},
		kong.TypeMapper(reflect.TypeFor[int](), decimal), kong.TypeMapper(reflect.TypeFor[uint64](), decimal))
}

func execute(args []string, c *console) int {
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	call, err := newParser(c).Parse(args)
	if unparsed, ok := errors.AsType[*kong.ParseError](err); ok {
		call = unparsed.Context
	}
	if err != nil {
		err = callError{err}
	} else if c.added, err = compile.VocabularyOf(c.extensions); err == nil {
		err = call.Run(c)
	}
	if refusal, ok := errors.AsType[output.Refusal](err); ok {
		err = callError{refusal}
	}
	if wrong, ok := errors.AsType[callError](err); ok {
		c.note("terrarium: %v\nSee %s --help.", wrong, commandOf(call))
		return wrongCall
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		c.note("%v", err)
	}
	return failed
}

// commandOf returns as much of a call as is sound, such as "terrarium run".
func commandOf(call *kong.Context) string {
	if call == nil || call.Selected() == nil || call.Selected().Hidden {
		return "terrarium"
	}
	return "terrarium " + call.Selected().Name
}
