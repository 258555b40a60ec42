package compile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// This file makes a problem name the script that it arose in, since a line of a base or a module may be wrong only for some.

// blame notes that the problems found until done is called arise in a script, and so do those of the checks put off until then.
func (c *compiler) blame(d *description) (done func()) {
	problems, later := len(c.problems), len(c.later)
	return func() {
		for _, p := range c.problems[problems:] {
			c.blamed[p] = d
		}
		for i, check := range c.later[later:] {
			c.later[later+i] = func() {
				defer c.blame(d)()
				check()
			}
		}
	}
}

// eachKind calls f for each kind, and blames its script for the problems that f finds.
func (c *compiler) eachKind(f func(k *kindCompiler)) {
	for _, k := range c.kinds {
		done := c.blame(k.description)
		f(k)
		done()
	}
}

// report returns the problems in order, each once, with the other files that it concerns.
func (c *compiler) report() problem.List {
	among := map[problem.Problem][]*description{}
	for _, p := range c.problems {
		if d := c.blamed[p]; d != nil && !slices.Contains(among[*p], d) {
			among[*p] = append(among[*p], d)
		}
	}
	list := c.problems.Sorted()
	for i, p := range list {
		list[i] = &problem.Problem{Pos: p.Pos, Severity: p.Severity, Message: p.Message + whose(p.File, among[*p])}
	}
	return list
}

// maxScriptsNamed is how many scripts one problem lists.
const maxScriptsNamed = 5

// whose ends the message of a problem in a file, which arises among those scripts.
func whose(file string, among []*description) string {
	if len(among) == 0 || !strings.EqualFold(path.Ext(file), ".lua") {
		return ""
	}
	if own := slices.IndexFunc(among, func(d *description) bool { return d.scripts[0] == file }); own >= 0 {
		among = among[own : own+1] // those that extend it have only inherited the problem
	}
	var steps, others []string
	for _, base := range among[0].scripts[1:] {
		steps = append(steps, "extends "+base)
	}
	text := strings.Join(steps, ", which ")
	switch {
	case !slices.Contains(among[0].scripts, file) && text != "":
		text += ", and uses " + file
	case !slices.Contains(among[0].scripts, file):
		text = "uses " + file
	case text == "":
		return ""
	}
	for _, d := range among[1:min(len(among), maxScriptsNamed)] {
		others = append(others, d.scripts[0])
	}
	if len(others) > 0 {
		text += "; also in " + strings.Join(others, ", ")
	}
	if len(among) > maxScriptsNamed {
		text += fmt.Sprintf(" and %d more", len(among)-maxScriptsNamed)
	}
	return " (" + among[0].scripts[0] + " " + text + ")"
}
