// Package problem describes what is wrong with a user's files, and where.
// It imports nothing else of Terrarium's.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a file. Line counts from 1, and is 0 where the whole file is meant.
type Pos struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf returns an error at p. A format with the words "the limit" marks it as a [Problem.Limit]; a user's text among the args does not.
func (p Pos) Errorf(format string, args ...any) *Problem {
	return &Problem{Pos: p, Severity: Error, Message: fmt.Sprintf(format, args...), Limit: strings.Contains(format, "the limit")}
}

// Severity tells whether a problem stops a scene from running.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Problem is one thing that is wrong. Its message reads "what is wrong; what to do", in a designer's words.
type Problem struct {
	Pos
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Limit marks that a limit of any sort was passed.
	Limit bool `json:"-"`
	// WholeScene marks a limit that all NPCs have passed together, and that so ends a run whatever becomes of script errors.
	WholeScene bool `json:"-"`
}

// PassedLimit returns an error at p that is marked as a limit, whatever its words.
func (p Pos) PassedLimit(message string) *Problem {
	return &Problem{Pos: p, Severity: Error, Message: message, Limit: true}
}

// LimitErrorf is Errorf for a limit of the whole scene.
func (p Pos) LimitErrorf(format string, args ...any) *Problem {
	limit := p.PassedLimit(fmt.Sprintf(format, args...))
	limit.WholeScene = true
	return limit
}

func (p *Problem) Error() string {
	message := p.Message
	if p.Severity == Warning {
		message = "warning: " + message
	}
	if p.File == "" {
		return message
	}
	return fmt.Sprintf("%s: %s", p.Pos, message)
}

// List collects problems, so that a user learns of all of them at once.
type List []*Problem

// Errorf adds an error.
func (l *List) Errorf(at Pos, format string, args ...any) {
	*l = append(*l, at.Errorf(format, args...))
}

// Warnf adds a warning.
func (l *List) Warnf(at Pos, format string, args ...any) {
	*l = append(*l, &Problem{Pos: at, Severity: Warning, Message: fmt.Sprintf(format, args...)})
}

// Add adds the problems in err, if any. One that has no position of its own is placed at at.
func (l *List) Add(at Pos, err error) {
	if list, ok := errors.AsType[List](err); ok {
		*l = append(*l, list...)
	} else if one, ok := errors.AsType[*Problem](err); ok {
		*l = append(*l, one)
	} else if err != nil {
		l.Errorf(at, "%v", err)
	}
}

// Sorted returns the problems by file and line, each once.
func (l List) Sorted() List {
	seen := map[Problem]bool{}
	var sorted List
	for _, p := range l {
		if !seen[*p] {
			seen[*p] = true
			sorted = append(sorted, p)
		}
	}
	slices.SortStableFunc(sorted, func(a, b *Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return sorted
}

// Err returns the errors, sorted and without the warnings, or nil if there are none.
func (l List) Err() error {
	failures := slices.DeleteFunc(l.Sorted(), func(p *Problem) bool { return p.Severity != Error })
	if len(failures) == 0 {
		return nil
	}
	return failures
}

// Error gives a line per problem.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}
