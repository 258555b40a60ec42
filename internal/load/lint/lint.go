// Package lint looks for what loading lets pass: mistakes that show only when a line runs, or never.
// It reports only what is certain, so that a user can trust every line.
package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/internal/lua/vm/syntax"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Checked is what a check has found.
type Checked struct {
	// Compiled is nil if the scene, or one of its scripts, could not be read.
	Compiled *compile.Compiled
	Problems problem.List
	// Expected has the names that a script needs from a scene, in order, if it was checked without one.
	Expected []string
}

type linter struct {
	*compile.Compiled
	problems *problem.List
	kinds    []*scriptLinter
	fields   *fields
}

// scriptLinter checks one kind's script.
type scriptLinter struct {
	*linter
	compile.Script
}

func newLinter(compiled *compile.Compiled) *linter {
	c := &linter{Compiled: compiled, problems: compiled.Problems()}
	for _, k := range compiled.Model.Kinds {
		c.kinds = append(c.kinds, &scriptLinter{c, compiled.Script(k)})
	}
	return c
}

// Scene loads a scene or a bare map, and finds all that is wrong or odd in it and its scripts.
func Scene(files *source.Set, file string, options compile.Options) (checked Checked) {
	defer checked.survive(file)
	compiled, problems := compile.Load(files, file, options)
	if compiled == nil {
		return Checked{Problems: problems}
	}
	if !compiled.Complete() { // one broken script must not hide what is wrong in the others
		scripts := map[string]bool{}
		for _, e := range slices.Concat(compiled.Scene.NPCs, compiled.Scene.Things) {
			if _, err := files.Bytes(e.Script); err != nil || scripts[e.Script] {
				continue
			}
			scripts[e.Script] = true
			if alone := checkAlone(files, e.Script, file, options); alone.Compiled != nil { // else the scene has said why not
				problems = append(problems, alone.Problems...)
			}
		}
		return Checked{Problems: problems.Sorted()}
	}
	c := newLinter(compiled)
	if c.checkMessages(c.checkKinds()); problems.Err() == nil {
		c.problems.Add(problem.Pos{File: file}, c.checkPlaces())
	}
	return Checked{Compiled: compiled, Problems: c.Report()}
}

// Script is [Scene] for a script without a scene.
func Script(files *source.Set, file string, options compile.Options) Checked {
	return checkAlone(files, file, "", options)
}

func checkAlone(files *source.Set, file, scene string, options compile.Options) (checked Checked) {
	defer checked.survive(file)
	compiled, problems := compile.LoadScript(files, file, scene, options)
	if !compiled.Complete() {
		return Checked{Problems: problems}
	}
	c := newLinter(compiled)
	c.checkKinds()
	c.kinds[0].checkExpected()
	return Checked{Compiled: compiled, Problems: c.Report(), Expected: slices.Sorted(maps.Keys(c.Expected()))}
}

// survive turns a panic, most likely in an extension's Build, into a problem.
func (c *Checked) survive(file string) {
	if failure := recover(); failure != nil {
		c.Problems.Errorf(problem.Pos{File: file}, "a fault in Go code, not in a script: %v", failure)
	}
}

func (c *linter) paramNames() (names []string) {
	for _, p := range c.Model.Params {
		names = append(names, p.Name)
	}
	if c.Model.Shared != nil { // which rank with them
		names = append(names, c.Model.Shared.VariableNames()...)
	}
	return names
}

func (k *scriptLinter) isOwn(name string) bool {
	section, _ := k.Own(name)
	return section != ""
}

// checkKinds checks each script, and returns the messages that they send and listen for.
func (c *linter) checkKinds() *messages {
	p := c.readMessages()
	c.fields = c.readFields()
	for _, k := range c.kinds {
		done := k.Blame()
		k.checkBrain()
		k.checkFunctions(p)
		k.checkFieldReads()
		k.checkTexts()
		k.checkResults()
		done()
	}
	c.checkEntries()
	c.checkWatchTexts()
	return p
}

// checkExpected finds the names, among those left to the scene, that are more likely the script's own, misspelled.
// It passes over targets, since a place may well be called wood where a need is called food.
func (k *scriptLinter) checkExpected() {
	defer k.Blame()()
	known := slices.Concat(slices.Collect(maps.Keys(k.Kind.Fields)), k.paramNames())
	k.eachSyntax(func(s *expr.Syntax, measured bool) {
		if _, expected := k.Expected()[s.Name]; expected && measured && s.Op == op.Name {
			k.suspect(s.Name, known, s.Pos)
		}
	})
}

func (k *scriptLinter) suspect(name string, known []string, at problem.Pos) {
	if meant, ok := slipFor(name, known); ok && meant != "here" { // hero and herd are no slips
		k.problems.Warnf(at, "the script has no %q, so its scene must have; did you mean %q?", name, meant)
	}
}

// slipFor is a stricter [problem.Nearest], for a name that may well be right: it allows one slip of the finger.
func slipFor(name string, known []string) (string, bool) {
	nearest, ok := problem.Nearest(name, known)
	a, b := []rune(strings.ToLower(name)), []rune(strings.ToLower(nearest))
	distance := levenshtein.ComputeDistance(string(a), string(b))
	slices.Sort(a)
	slices.Sort(b)
	swapped := distance == 2 && slices.Equal(a, b)
	return nearest, ok && utf8.RuneCountInString(nearest) > 2 && (distance <= 1 || swapped)
}

// eachLuaNode visits all of the scene's Lua files.
func (c *linter) eachLuaNode(visit func(node luaast.Node, file string)) {
	for _, file := range slices.Sorted(maps.Keys(c.Files.Files())) {
		if !strings.HasSuffix(file, ".lua") {
			continue
		}
		text, _ := c.Files.Text(file) // it has been loaded
		chunk, _ := syntax.Chunk(file, text)
		luaast.Walk(&ast.DoBlockStmt{Stmts: chunk}, func(node luaast.Node) { visit(node, file) })
	}
}

// eachValue visits all that a script has written, with the type that its constructor declares for it.
// What is inside a plain table has the type of that table.
func (k *scriptLinter) eachValue(visit func(v spec.Value, declared string)) {
	forms, seen := map[string]spec.Form{}, map[*spec.Table]bool{}
	for _, form := range k.Forms() {
		form.Keys = slices.Concat(form.Keys, compile.SteerKeys)
		forms[form.Name] = form
	}
	var walk func(v spec.Value, declared string)
	walk = func(v spec.Value, declared string) {
		if visit(v, declared); v.Type != spec.Tab || seen[v.Table] {
			return
		}
		seen[v.Table] = true
		form := forms[v.Table.Maker]
		if v.Table.Maker != "" {
			declared = ""
		}
		for i, item := range v.Table.Items {
			if form.Style == spec.Arguments && i < len(form.Keys) {
				walk(item, form.Keys[i].Type)
			} else {
				walk(item, cmp.Or(form.Items, declared))
			}
		}
		for _, field := range v.Table.Fields {
			if i := slices.IndexFunc(form.Keys, func(key spec.Key) bool { return key.Name == field.Name() }); i >= 0 {
				walk(field.Value, form.Keys[i].Type)
			} else {
				walk(field.Value, declared)
			}
		}
	}
	walk(spec.Value{Type: spec.Tab, Table: k.Table}, "")
}

// eachSyntax visits every part of every text in a script that is an expression. A part is measured if it is
// used as a number or a condition.
func (k *scriptLinter) eachSyntax(visit func(s *expr.Syntax, measured bool)) {
	var walk func(s *expr.Syntax, measured bool)
	walk = func(s *expr.Syntax, measured bool) {
		visit(s, measured)
		for _, arg := range s.Args {
			chooses := s.Op == op.And || s.Op == op.Or
			walk(arg, chooses && measured || s.Op > op.And && s.Op != op.Equal && s.Op != op.Unequal)
		}
	}
	k.eachValue(func(v spec.Value, declared string) {
		if v.Type != spec.Text {
			return
		}
		if s, err := script.Parse(v.Text, v.Pos); err == nil {
			walk(s, strings.Contains(declared, "Number") || strings.Contains(declared, "Condition"))
		}
	})
}
