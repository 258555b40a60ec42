package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file finds where a state, a kind or a terrain is compared with text that it can never be.

// Observe is [compile.Compiled.Observe] for what a person has typed about one scene. Such a comparison is an error there.
func Observe(compiled *compile.Compiled, kind *model.Kind, source string, want expr.Type, at problem.Pos) (*expr.Expr, error) {
	x, err := compiled.Observe(kind, source, want, at)
	if err != nil {
		return nil, err
	}
	texts := textChecker{compiled.Model, kind}
	for s := range x.Syntax().All() {
		if wrong := texts.comparison(s); wrong.message != "" {
			return nil, at.Errorf("%s", wrong.message)
		}
	}
	return x, nil
}

// checkWatchTexts checks the comparisons in the scene's watches.
func (c *linter) checkWatchTexts() {
	for _, watch := range c.Model.Watches {
		for s := range watch.Syntax().All() {
			if wrong := (textChecker{c.Model, nil}).comparison(s); wrong.message != "" {
				c.problems.Warnf(s.Pos, "%s", wrong.message)
			}
		}
	}
}

// checkTexts checks the comparisons in a script's string expressions.
func (k *scriptLinter) checkTexts() {
	k.eachSyntax(func(s *expr.Syntax, _ bool) { k.warnOfText(s, s.Pos) })
}

// comparison checks one in a function.
func (b *luaBody) comparison(test *ast.RelationalOpExpr, at problem.Pos) {
	if test.Operator == "==" || test.Operator == "~=" {
		b.warnOfText(&expr.Syntax{Op: op.Equal, Args: []*expr.Syntax{b.operand(test.Lhs), b.operand(test.Rhs)}}, at)
	}
}

// operand returns as much of a Lua expression as a [textChecker] asks about: text, self, and the fields of anything.
func (b *luaBody) operand(e ast.Expr) *expr.Syntax {
	if text, literal := luaast.TextIn(e); literal {
		return &expr.Syntax{Op: op.Literal, Value: expr.TextOf(text)}
	}
	switch get, isField := e.(*ast.AttrGetExpr); {
	case isField && b.isSelf(get.Object):
		return &expr.Syntax{Op: op.Name, Name: fieldIn(e)}
	case isField:
		return &expr.Syntax{Op: op.Index, Args: []*expr.Syntax{b.operand(get.Object), b.operand(get.Key)}}
	}
	return &expr.Syntax{Op: op.Name}
}

// warnOfText warns only of what looks like a slip, since a script may serve many scenes and variants.
func (k *scriptLinter) warnOfText(s *expr.Syntax, at problem.Pos) {
	if wrong := (textChecker{k.Model, k.Kind}).comparison(s); wrong.isSlip && (k.Expected() == nil || wrong.isOwn) {
		k.problems.Warnf(at, "%s", wrong.message)
	}
}

// textChecker checks expressions that are for an NPC of a kind or, if that is nil, for the scene.
type textChecker struct {
	scene *model.Scene
	own   *model.Kind
}

// wrongText is zero for a comparison that can hold.
type wrongText struct {
	message string
	// isSlip is whether it is plain what was meant, and isOwn whether it is about the NPC's own state.
	isSlip, isOwn bool
}

func (c textChecker) comparison(s *expr.Syntax) wrongText {
	if s.Op == op.Equal || s.Op == op.Unequal {
		for i, arg := range s.Args {
			if arg.Op == op.Literal && arg.Value.Type() == expr.Text {
				return c.check(s.Args[1-i], arg.Value.Text())
			}
		}
	}
	return wrongText{}
}

func (c textChecker) check(subject *expr.Syntax, text string) wrongText {
	field, owner := subject.Name, &expr.Syntax{Op: op.Name, Name: "self"}
	if subject.Op == op.Index {
		field, owner = subject.Args[1].Value.Text(), subject.Args[0]
	} else if subject.Op != op.Name {
		return wrongText{}
	}
	kinds := c.kindsOf(owner)
	switch {
	case slices.ContainsFunc(kinds, func(k *model.Kind) bool { return k.HasOwn(field) }): // which may hold any text
	case field == "terrain" && subject.Op == op.Index && c.scene.Grid != nil:
		return unknownText("this scene has no terrain", text, c.scene.TerrainNames())
	case field == "state" && kinds != nil:
		wrong := checkState(kinds, owner.String(), text)
		wrong.isOwn = owner.Name == "self"
		return wrong
	case field == "kind" && kinds != nil && !c.scene.IsPlaceKind(text):
		var known []string
		for _, k := range c.scene.Kinds {
			known = append(known, k.Name)
		}
		for _, place := range c.scene.Places {
			known = append(known, place.Kind)
		}
		return unknownText("this scene has no kind", text, slices.DeleteFunc(known, func(name string) bool { return name == "" }))
	}
	return wrongText{}
}

// kindsOf returns the kinds that an expression may give one of, or nil if it may give something else, such as a table.
func (c textChecker) kindsOf(s *expr.Syntax) []*model.Kind {
	name := s.Name
	switch _, named := c.scene.Names[name]; {
	case s.Op == op.Call && name == "nearest":
		return c.scene.Kinds
	case s.Op != op.Name:
		return nil
	case c.own != nil && c.own.HasOwn(name):
		if slices.ContainsFunc(c.own.Groups, func(g expr.Value) bool { return c.scene.Groups[g.Index()].Name == name }) {
			return c.scene.Kinds
		}
		return nil
	case name == "self" && c.own != nil:
		return []*model.Kind{c.own}
	case c.scene.Kind(name) != nil:
		return slices.DeleteFunc(slices.Clone(c.scene.Kinds), func(k *model.Kind) bool { return !k.Is(name) })
	case named, name == "it", name == "sender", name == "target":
		return c.scene.Kinds
	}
	for _, origin := range c.scene.Origins {
		if origin.Single && origin.Name == name {
			return []*model.Kind{origin.Kind}
		}
	}
	return nil
}

func unknownText(complaint, text string, known []string) wrongText {
	if text == "" || slices.Contains(known, text) {
		return wrongText{}
	}
	_, isSlip := problem.Nearest(text, known)
	return wrongText{message: fmt.Sprintf("%s %q%s", complaint, text, problem.Suggest(text, known)), isSlip: isSlip}
}

// checkState goes by what `state` is: the names of all the active states and actions, joined by "/".
func checkState(kinds []*model.Kind, owner, text string) (wrong wrongText) {
	var names, whole []string
	for _, k := range kinds {
		for _, n := range k.Brain.Nodes {
			if n == nil || !n.IsState() {
				continue
			}
			if names = append(names, n.Name); !slices.ContainsFunc(n.Children, alwaysHasState) {
				whole = append(whole, n.Path)
			}
		}
	}
	if slices.Contains(whole, text) {
		return wrong
	}
	if slices.Contains(names, text) {
		return wrongText{message: fmt.Sprintf("state has all the active names, joined by /, and is never just %q; write in_state(%s, '%[1]s')", text, owner), isSlip: true}
	}
	for name := range strings.SplitSeq(text, "/") { // a parallel joins names that are not one path
		wrong = cmp.Or(wrong, unknownText("there is no state or action", name, names))
	}
	return wrong
}

// alwaysHasState reports whether a node is a machine that starts in a state, whatever holds.
func alwaysHasState(n *decide.Node) bool {
	return n.Kind == "machine" && n.When == nil && n.Start == nil && !slices.ContainsFunc(n.Children, func(s *decide.Node) bool { return s.When != nil || s.Start != nil })
}
