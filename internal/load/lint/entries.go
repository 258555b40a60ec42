package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/luaast"
)

// checkEntries warns of a misspelling in the last part of a key such as "bag.wood". Changing an entry makes it, so a name
// is suspect only if the scene has it nowhere else, and it is a slip of the finger away from one that the scene has.
func (c *linter) checkEntries() {
	if c.Expected() != nil {
		return
	}
	named, changed := map[string]bool{}, map[string][]problem.Pos{}
	others := &fields{known: named}
	for _, e := range slices.Concat(c.Scene.NPCs, c.Scene.Things) {
		others.readSceneValues(e.Values)
	}
	for _, k := range c.kinds {
		for _, read := range k.UncheckedFields() {
			named[read.Name] = true
		}
	}
	c.eachLuaNode(func(node luaast.Node, file string) {
		literal, ok := node.(*ast.StringExpr)
		if !ok {
			return
		}
		if entry := c.entryIn(literal.Value); entry != "" {
			changed[entry] = append(changed[entry], problem.Pos{File: file, Line: literal.Line()})
		} else {
			others.readText(literal.Value)
		}
	})
	for entry, uses := range changed {
		if len(uses) > 1 {
			named[entry] = true
		}
	}
	known := slices.Sorted(maps.Keys(named))
	for _, entry := range slices.Sorted(maps.Keys(changed)) {
		if meant, slip := slipFor(entry, known); !named[entry] && slip && meant[0] == entry[0] {
			c.problems.Warnf(changed[entry][0], "nothing else in this scene has an entry %q; did you mean %q?", entry, meant)
		}
	}
}

// entryIn returns the last part of a key that reaches into a table var, or "" for any other text.
func (c *linter) entryIn(text string) string {
	if !dottedName.MatchString(text) {
		return ""
	}
	for _, k := range c.kinds {
		if _, name := k.SplitKey(text); strings.Contains(name, ".") {
			return name[strings.LastIndex(name, ".")+1:]
		}
	}
	return ""
}

var dottedName = regexp.MustCompile(`^\w+(\.\w+)+$`)
