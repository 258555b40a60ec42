package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// This file checks the fields that are read of a value whose type loading cannot tell, as in foe.health.

// fields is what a scene's files tell of the fields that a value can have.
type fields struct {
	// known has the values of every kind and place, and every name that may become a key of a table.
	known map[string]bool
	// open has the names that may hold a table whose keys come from elsewhere, such as a game.
	open map[string]bool
}

func (c *linter) readFields() *fields {
	f := &fields{known: map[string]bool{}, open: map[string]bool{}}
	f.add(slices.Concat(agent.PlaceFields, c.Model.GroundNames(), c.Model.TargetNames(), c.paramNames(), []string{"data"})...)
	for _, k := range c.kinds {
		f.add(slices.Collect(maps.Keys(k.Kind.Fields))...)
		for _, name := range k.OwnNames() {
			if _, v := k.Own(name); v.Type == spec.Tab || v.Type == spec.Function {
				f.open[name] = true
			}
		}
	}
	for _, e := range c.Scene.NPCs {
		f.readSceneValues(e.Values)
	}
	c.eachLuaNode(func(node luaast.Node, _ string) { f.readLua(node) })
	delete(f.open, "") // from assignments to plain variables
	return f
}

func (f *fields) add(names ...string) {
	for _, name := range names {
		f.known[name] = true
	}
}

func (f *fields) readSceneValues(values []scene.Named) {
	for _, v := range values {
		f.add(v.Name)
		f.readText(v.Value.Source)
		f.readSceneValues(v.Value.Fields)
		for _, item := range v.Value.Items {
			f.readSceneValues([]scene.Named{{Value: item}})
		}
	}
}

// readLua notes keys, and any text but the name in a.name, since it may be used as a key.
func (f *fields) readLua(node luaast.Node) {
	var values []ast.Expr
	switch n := node.(type) {
	case *ast.TableExpr:
		for _, field := range n.Fields {
			key, _ := luaast.TextIn(field.Key)
			f.add(strings.Split(key, ".")...)
			values = append(values, field.Value)
		}
	case *ast.AssignStmt:
		for i, left := range n.Lhs {
			name := fieldIn(left)
			f.known[name], f.open[name] = true, f.open[name] || i >= len(n.Rhs) || !isPlainlyTarget(n.Rhs[i])
		}
		values = n.Rhs
	case *ast.FuncDefStmt:
		f.add(fieldIn(n.Name.Func))
	case *ast.FuncCallExpr:
		if name, _ := luaast.TextArg(n, 0); n.Method == "set" && len(n.Args) == 2 && !isPlainlyTarget(n.Args[1]) {
			f.open[name] = true
		}
		values = n.Args
	case *ast.LocalAssignStmt:
		values = n.Exprs
	case *ast.ReturnStmt:
		values = n.Exprs
	case *ast.LogicalOpExpr:
		values = []ast.Expr{n.Lhs, n.Rhs}
	}
	for _, value := range values {
		if text, ok := luaast.TextIn(value); ok {
			f.readText(text)
		}
	}
}

// keyInText finds the keys of a table, and the plain text, within a string expression.
var keyInText = regexp.MustCompile(`(\w+)\s*=[^=]|['"](\w+)['"]`)

func (f *fields) readText(text string) {
	f.add(text)
	for _, match := range keyInText.FindAllStringSubmatch(text, -1) {
		f.add(match[1:]...)
	}
}

// fieldIn returns the name after the last dot of a.b.c, or "".
func fieldIn(e ast.Expr) (name string) {
	if get, ok := e.(*ast.AttrGetExpr); ok {
		name, _ = luaast.TextIn(get.Key)
	}
	return name
}

// isPlainlyTarget reports whether a Lua expression gives a target, or none.
func isPlainlyTarget(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FalseExpr, *ast.NilExpr:
		return true
	case *ast.FuncCallExpr:
		return e.Method == "nearest"
	}
	return fieldIn(e) == "sender" || fieldIn(e) == "target"
}

// checkField warns of a field that nothing has. If its owner is open, it does so only for a slip of the finger.
func (k *scriptLinter) checkField(name string, open bool, at problem.Pos) {
	if k.fields.known[name] || k.Expected() != nil {
		return
	}
	known := slices.Collect(maps.Keys(k.fields.known))
	if meant, slip := slipFor(name, known); !open || slip && meant[0] == name[0] { // wood is no slip for food
		k.problems.Warnf(at, "no NPC, place or table in this scene has a value %q%s", name, didYouMean(name, known))
	}
}

// checkFieldReads checks the string expressions.
func (k *scriptLinter) checkFieldReads() {
	for _, read := range k.UncheckedFields() {
		k.checkField(read.Name, k.isOpen(read.Of, map[string]bool{}), read.Pos)
	}
}

// isOpen reports whether an expression mentions an open name, itself or through the script's values.
func (k *scriptLinter) isOpen(s *expr.Syntax, seen map[string]bool) bool {
	if _, own := k.Own(s.Name); s.Op == op.Name && own.Type == spec.Text && !seen[s.Name] {
		seen[s.Name] = true
		if meaning, err := script.Parse(own.Text, own.Pos); err == nil && k.isOpen(meaning, seen) {
			return true
		}
	}
	switch f := k.Function(s.Name); {
	case s.Op == op.Name && k.fields.open[s.Name], s.Op == op.Literal && k.fields.open[s.Value.Text()], s.Op == op.Construct:
		return true
	case f != nil && !k.isOwn(s.Name) && (f.Result == expr.Any || f.Result == expr.Table):
		return true
	}
	return slices.ContainsFunc(s.Args, func(arg *expr.Syntax) bool { return k.isOpen(arg, seen) })
}

// otherField checks a field that a function reads of anything but self.
func (b *luaBody) otherField(get *ast.AttrGetExpr, name string, at problem.Pos) {
	root, open := get.Object, false
	for inner, ok := root.(*ast.AttrGetExpr); ok; inner, ok = root.(*ast.AttrGetExpr) {
		root, open = inner.Object, open || fieldIn(inner) == "" || b.isOpen(&expr.Syntax{Op: op.Name, Name: fieldIn(inner)}, map[string]bool{})
	}
	if b.fn.Locals[luaast.NameIn(root)] > 0 && !b.isMethod(name) { // else it is a library, or a table made at load
		b.checkField(name, open || !b.isSelf(root) && !isPlainlyTarget(get.Object), at)
	}
}
