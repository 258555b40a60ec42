package cli

import (
	"fmt"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/scenario"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// Results fit in testColumns. A test's name and its failure are indented by testIndent.
const testColumns, testIndent = 80, 8

type testCommand struct {
	Paths []string `arg:"" optional:"" name:"path" default:"." help:"Test files, or folders to look for *_test.lua in; by default this one."`
	Only  string   `placeholder:"TEXT" help:"Run only the tests that have this in their name."`
	JSON  bool     `help:"Print the results as JSON."`
}

func (*testCommand) Help() string {
	return "Examples:\n\n\tterrarium test\n\tterrarium test ant_test.lua --only starves"
}

type testResults struct {
	Passed int               `json:"passed"`
	Failed int               `json:"failed"`
	Tests  []scenario.Result `json:"tests"`
	// Problems are what kept whole files from running.
	Problems problem.List `json:"problems"`
}

func (t *testCommand) Run(c *console) error {
	files, err := scenario.Find(t.Paths)
	if err != nil {
		return err
	}
	results := testResults{Tests: []scenario.Result{}, Problems: problem.List{}}
	wrongFiles := 0
	for _, file := range files {
		err := t.runFile(c, file, &results)
		if c.Context.Err() != nil {
			return fmt.Errorf("interrupted, after %d tests passed and %d failed", results.Passed, results.Failed)
		}
		if err != nil {
			wrongFiles++
			results.Problems.Add(problem.Pos{File: file}, err)
			c.note("%v", err)
		}
	}
	if len(results.Tests)+wrongFiles == 0 {
		return fmt.Errorf("no test has %q in its name; leave out --only to see them all", t.Only)
	}
	if t.JSON {
		err = c.JSON(results)
	} else {
		_, err = fmt.Fprintln(c.Out, results.summary(wrongFiles))
	}
	if err == nil && results.Failed+wrongFiles > 0 {
		return errReported
	}
	return err
}

func (t *testCommand) runFile(c *console, file string, results *testResults) error {
	options := scenario.Options{
		Only:  func(name string) bool { return strings.Contains(name, t.Only) },
		Print: c.print, Stop: c.Context.Err, Extensions: c.extensions,
	}
	lines := []string{report.Printable(file)}
	return scenario.Run(file, options, func(r scenario.Result) {
		if r.Failure == nil {
			results.Passed++
			lines = append(lines, report.Wrap("  ok    "+r.Name, testColumns, testIndent)...)
		} else {
			results.Failed++
			lines = append(lines, report.Wrap("  FAIL  "+r.Name, testColumns, testIndent)...)
			for _, line := range r.Failure.Report(testColumns - testIndent) {
				lines = append(lines, strings.Repeat(" ", testIndent)+line)
			}
		}
		results.Tests = append(results.Tests, r)
		if !t.JSON {
			fmt.Fprintln(c.Out, strings.Join(lines, "\n"))
		}
		lines = nil
	})
}

func (r *testResults) summary(wrongFiles int) string {
	text := fmt.Sprintf("%d passed, %d failed", r.Passed, r.Failed)
	switch wrongFiles {
	case 0:
		return text
	case 1:
		return text + "; 1 file could not be run"
	}
	return fmt.Sprintf("%s; %d files could not be run", text, wrongFiles)
}
