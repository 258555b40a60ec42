// Package translate turns a Lua function that only reads and computes into an expression, which needs no call
// and which the planner of groups can read.
// It takes only what gives exactly the interpreter's result, and leaves all else alone.
package translate

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
)

// Self tells what a function finds in its arguments. Where ok is false, the function is left alone.
type Self interface {
	// Field tells of self.name.
	Field(name string) (f Field, ok bool)
	// Method gives the type that self:name(...) returns.
	Method(name string) (t expr.Type, ok bool)
	// HasCandidate reports whether the second argument is a group's candidate, and CandidateField tells of its fields.
	HasCandidate() bool
	CandidateField(name string) (f Field, ok bool)
	// MemberField tells of self.group.name, where the group has a member.
	MemberField(group, name string) (f Field, ok bool)
}

// Field is a value of an NPC. Its Type is Any for a var, and Target for a group, which gives its chosen member or false.
type Field struct {
	Type    expr.Type
	MayFail bool
}

// Candidate is the name of the second argument in a result.
const Candidate = "it"

// Result is a function as an expression. Fields of self have become names, and its methods calls; the calls of [Library] remain.
type Result struct {
	Syntax         *expr.Syntax
	Own, Candidate Vars
	// Kept names the groups whose member the function keeps in a local. The result asks for it at each use, so it
	// stands for the function only if the answer cannot change and asking leaves no trace.
	Kept []*expr.Syntax
}

// Vars names the vars of an NPC that a result reads. It stands for the function only while none of them holds a table,
// and all of Numbers hold numbers.
type Vars struct{ Read, Numbers []string }

// maxSteps bounds the size of a result, in which every local and every call is written out.
const maxSteps = 400

// Function translates a function of a script that has finished loading. Math is Lua's library of that name.
// With asCondition, the result need only be true or false when the function's is.
func Function(f *lua.LFunction, math *lua.LTable, self Self, asCondition bool) (result Result, ok bool) {
	t := &translator{self: self, math: math}
	defer func() {
		if failure := recover(); failure != nil && failure != errUnfit {
			panic(failure)
		}
	}()
	args := []term{{isSelf: true}, {}}
	if self.HasCandidate() {
		args[1] = name(Candidate, expr.Pos{}, isOther)
		args[1].isCandidate = true
	}
	t.result.Syntax = withZeros(t.inline(f, args, asCondition, nil).Syntax, true)
	return t.result, true
}

type unfit struct{}

var errUnfit = unfit{}

// require gives up on the function unless ok.
func require(ok bool) {
	if !ok {
		panic(errUnfit)
	}
}

type translator struct {
	self   Self
	math   *lua.LTable
	result Result
	steps  int
}

func (t *translator) spend(steps int) {
	t.steps += steps
	require(t.steps <= maxSteps)
}

// frame is one function being written out, with the locals that are in sight.
type frame struct {
	*translator
	function *lua.LFunction
	file     string
	locals   map[string]term
	// asCondition is whether only the truth of its result counts.
	asCondition bool
	// found names the groups that are known to have a member at this point.
	found []string
}

// given returns the frame for what is evaluated only when a test is true, or only when it is false.
func (in frame) given(test term, truth bool) frame {
	switch {
	case test.isMember && truth:
		in.found = append(slices.Clip(in.found), test.Name)
	case test.Op == op.Not:
		return in.given(test.operands[0], !truth)
	case test.Op == op.And && truth, test.Op == op.Or && !truth:
		return in.given(test.operands[0], truth).given(test.operands[1], truth)
	}
	return in
}

// keep checks a value for a local or a parameter, which the interpreter evaluates once, even if it is not used.
func (t *translator) keep(value term) term {
	if value.isMember {
		t.result.Kept, value.mayFail = append(t.result.Kept, value.Syntax), false
	}
	require(!value.mayFail)
	return value
}

// inline writes out a call.
func (t *translator) inline(f *lua.LFunction, args []term, asCondition bool, found []string) term {
	source, at := vm.Source(f)
	require(source != nil && !source.ParList.HasVargs)
	t.spend(1)
	in := frame{t, f, at.File, map[string]term{}, asCondition, found}
	for i, arg := range args {
		args[i] = t.keep(arg)
	}
	for i, name := range source.ParList.Names {
		if in.locals[name] = literal(expr.Value{}, at); i < len(args) {
			in.locals[name] = args[i]
		}
	}
	return in.block(source.Stmts, func([]string) term { return in.returned(literal(expr.Value{}, at)) })
}

// block gives what the statements return, or what rest gives if they run to their end.
func (in frame) block(statements []ast.Stmt, rest func(found []string) term) term {
	if len(statements) == 0 {
		return rest(in.found)
	}
	in.spend(1)
	switch s := statements[0].(type) {
	case *ast.ReturnStmt:
		require(len(s.Exprs) <= 1)
		if len(s.Exprs) == 0 {
			return in.returned(literal(expr.Value{}, in.at(s)))
		}
		if call, ok := s.Exprs[0].(*ast.FuncCallExpr); ok {
			return in.call(call, in.asCondition)
		}
		return in.returned(in.value(s.Exprs[0]))
	case *ast.LocalAssignStmt:
		require(len(s.Names) == len(s.Exprs))
		locals := maps.Clone(in.locals)
		for i, name := range s.Names {
			locals[name] = in.keep(in.term(s.Exprs[i]))
		}
		in.locals = locals
		return in.block(statements[1:], rest)
	case *ast.IfStmt:
		after := func(found []string) term {
			then := in
			then.found = found
			return then.block(statements[1:], rest)
		}
		test := in.value(s.Condition)
		return in.choice(test, in.given(test, true).block(s.Then, after), in.given(test, false).block(s.Else, after))
	}
	panic(errUnfit)
}

// returned makes nil false in a condition.
func (in frame) returned(t term) term {
	if in.asCondition && t.Op == op.Literal {
		return literal(expr.BoolOf(t.Value.Truthy()), t.Pos)
	}
	return t
}

// choice writes `if` with and and or. Where it can, it gives the conditions joined by `and` that one would write in a string.
func (in frame) choice(test, yes, no term) term {
	switch {
	case yes.isLiteral(expr.False):
		return and(in.opposite(test), no)
	case no.isLiteral(expr.False) && yes.isLiteral(expr.BoolOf(true)):
		return in.truth(test)
	case no.isLiteral(expr.False):
		return and(in.truth(test), yes)
	case yes.gives&falsy == 0:
		return or(and(test, yes), no)
	case no.gives&falsy == 0:
		return or(and(not(test), no), yes)
	}
	require(in.asCondition || (yes.gives|no.gives)&^boolean == 0)
	in.spend(test.size)
	return or(and(in.truth(test), yes), and(not(test), no))
}

// truth returns a term that is true or false as t counts.
func (in frame) truth(t term) term {
	if in.asCondition || t.gives&^boolean == 0 {
		return t
	}
	return not(not(t))
}

// opposite is not, moved inward.
func (in frame) opposite(t term) term {
	switch t.Op {
	case op.Not:
		return in.truth(t.operands[0])
	case op.Or:
		return and(in.opposite(t.operands[0]), in.opposite(t.operands[1]))
	}
	return not(t)
}

func (in frame) at(node ast.PositionHolder) expr.Pos {
	return expr.Pos{File: in.file, Line: node.Line()}
}

func note(list *[]string, name string) {
	if !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}
