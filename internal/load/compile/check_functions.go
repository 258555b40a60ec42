package compile

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// checkFunctions checks the spelling in a script's Lua functions, and in those that they hand self to.
// It adds the messages that they send to p.
func (k *kindCompiler) checkFunctions(p *post) {
	r := &proofreader{scope: k.newScope(k, ""), post: p, read: map[luaUse]bool{}}
	r.observing = true
	k.eachValue(func(v spec.Value, _ string) {
		if v.Type == spec.Function {
			r.function(luaUse{k.host.Function(v.Function), 0})
		}
	})
}

type proofreader struct {
	*scope
	post *post
	read map[luaUse]bool
}

// luaUse is a function that gets the NPC as its argument of that index.
type luaUse struct {
	fn   *lua.LFunction
	self int
}

// luaBody is a function that is being read.
type luaBody struct {
	*proofreader
	fn   *lua.LFunction
	file string
	// self is its name for the NPC, or "" if that name may come to mean something else.
	self   string
	locals map[string]int
	// written has what stands to the left of a "=".
	written map[ast.Expr]bool
}

func (r *proofreader) function(use luaUse) {
	tree, at := vm.Source(use.fn)
	if tree == nil || r.read[use] {
		return
	}
	r.read[use] = true
	b := &luaBody{proofreader: r, fn: use.fn, file: at.File, locals: map[string]int{}, written: map[ast.Expr]bool{}}
	assigned := map[string]bool{}
	walkLua(tree, func(node luaNode) {
		for _, name := range declaredBy(node) {
			b.locals[name]++
		}
		if assignment, ok := node.(*ast.AssignStmt); ok {
			for _, e := range assignment.Lhs {
				b.written[e], assigned[nameIn(e)] = true, true
			}
		}
	})
	if params := tree.ParList.Names; use.self < len(params) && b.locals[params[use.self]] == 1 && !assigned[params[use.self]] {
		b.self = params[use.self]
	}
	walkLua(tree, b.visit)
}

func (b *luaBody) isSelf(e ast.Expr) bool { return b.self != "" && nameIn(e) == b.self }

func (b *luaBody) visit(node luaNode) {
	at := problem.Pos{File: b.file, Line: node.Line()}
	switch n := node.(type) {
	case *ast.IdentExpr:
		b.global(n, at)
	case *ast.AttrGetExpr:
		name, literal := textIn(n.Key)
		switch other := b.other(n.Object, at); {
		case !literal:
		case b.isSelf(n.Object) && b.written[n]:
			b.variable(name, at)
		case b.isSelf(n.Object):
			b.field(name, at)
		case other != nil && !b.isSomeKinds(name) && !b.isMethod(name) && b.world.Param(name) == nil:
			b.CheckField(other, name, at)
		}
	case *ast.FuncCallExpr:
		name, literal := textArg(n, 0)
		switch other := b.other(n.Receiver, at); {
		case b.isSelf(n.Receiver):
			b.method(n, at)
		case other != nil && literal && (n.Method == "set" || n.Method == "add"):
			b.CheckOther(other, name, at)
		case n.Receiver == nil:
			b.call(n, at)
		}
	}
}

// other returns what self:nearest("wolf") stands for, or nil for any other expression.
func (b *luaBody) other(e ast.Expr, at problem.Pos) *expr.Expr {
	call, ok := e.(*ast.FuncCallExpr)
	if !ok || !b.isSelf(call.Receiver) || call.Method != "nearest" {
		return nil
	}
	if name, _ := textArg(call, 0); b.of.own[name] == nil && b.world.Names[name].Type() == expr.Group {
		return b.memberOf(b.world.Names[name], at)
	}
	return nil
}

func (b *luaBody) global(n *ast.IdentExpr, at problem.Pos) {
	name := n.Value
	switch _, outer := vm.Upvalue(b.fn, name); {
	case outer || b.locals[name] > 0:
	case b.written[n] && b.of.kind.Variable(name) != nil:
		b.Errorf(at, "%s cannot be set here; write self.%s", name, name)
	case b.written[n]:
		b.Errorf(at, `the global %q cannot be set once the script has loaded; write "local" before it, or keep it in vars`, name)
	case vm.Global(b.fn, name) != lua.LNil:
	case name == "self":
		b.problems.Warnf(at, "self is nil here; write function(self)")
	case b.of.kind.Fields[name] != nil || b.world.Param(name) != nil:
		b.problems.Warnf(at, "%s is nil in a function; write self.%s", name, name)
	case b.isMethod(name):
		b.problems.Warnf(at, "%s is nil in a function; write self:%s(...)", name, name)
	case b.isSceneName(name):
		b.problems.Warnf(at, "%s is nil in a function; name a target in quotes, as %q", name, name)
	default:
		b.problems.Warnf(at, "%s is never set, so it is nil%s", name, didYouMean(name, slices.Collect(maps.Keys(b.locals))))
	}
}

func didYouMean(name string, known []string) string {
	if _, near := problem.Nearest(name, known); !near {
		return ""
	}
	return problem.Suggest(name, known)
}

// isSomeKinds reports whether any kind has a value of that name.
func (b *luaBody) isSomeKinds(name string) bool {
	return slices.ContainsFunc(b.kinds, func(k *kindCompiler) bool { return k.kind.Fields[name] != nil })
}

// isShared reports whether a name may be there for another kind that uses the same module.
func (b *luaBody) isShared(name string) bool {
	return b.file != b.of.kind.File && (b.expected != nil || b.isSomeKinds(name))
}

func (b *luaBody) variable(name string, at problem.Pos) {
	if !b.isShared(name) {
		b.Variable(name, at)
	}
}

func (b *luaBody) field(name string, at problem.Pos) {
	if b.of.kind.Fields[name] != nil || b.world.Param(name) != nil || b.isMethod(name) || b.mayBeTarget(name) || b.isShared(name) {
		return
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(b.of.kind.Fields)), maps.Keys(b.paramsAt))
	if b.expects(name, at) {
		b.of.suspect(name, known, at)
		return
	}
	b.Errorf(at, "%s has no value %q%s", b.of.kind.Name, name, problem.Suggest(name, append(known, b.world.TargetNames()...)))
}

// mayBeTarget reports whether a name is the scene's, or may be that of a spawned NPC.
func (b *luaBody) mayBeTarget(name string) bool {
	return b.isSceneName(name) || numbered.MatchString(name)
}

func (b *luaBody) methods() []string {
	var names []string
	for _, m := range script.Methods {
		names = append(names, m.Name)
	}
	for _, f := range b.Functions {
		if !f.Bare {
			names = append(names, f.Name)
		}
	}
	return names
}

func (b *luaBody) isMethod(name string) bool { return slices.Contains(b.methods(), name) }

// method checks self:name(...).
func (b *luaBody) method(call *ast.FuncCallExpr, at problem.Pos) {
	name := call.Method
	first, literal := textArg(call, 0)
	if i, sends := messageArg[name]; sends {
		if message, ok := textArg(call, i); ok {
			b.post.sent = append(b.post.sent, mention{message, at})
		}
	}
	switch f := b.functions[name]; {
	case !b.isMethod(name) && b.of.kind.Fields[name] != nil:
		b.Errorf(at, "%s is not a method; write %s.%s, without brackets", name, b.self, name)
	case !b.isMethod(name):
		b.Errorf(at, "there is no method %q%s", name, problem.Suggest(name, b.methods()))
	case f != nil && !f.Bare:
		b.builtin(f, call, at)
	case literal && (name == "set" || name == "add"):
		b.variable(first, at)
	case literal && (name == "send" || name == "all" || name == "spawn"):
		b.target(first, at)
	}
}

func (b *luaBody) builtin(f *ecs.Function, call *ast.FuncCallExpr, at problem.Pos) {
	if !f.Takes(len(call.Args)) && !mayGiveSeveral(call.Args) {
		b.Errorf(at, "%s is called as self:%s", f.Name, f.Usage())
		return
	}
	first, _ := textArg(call, 0)
	for i := range call.Args {
		arg, _ := f.Arg(i)
		text, literal := textArg(call, i)
		group := b.world.Names[first]
		switch {
		case literal && arg.Type.IsTarget():
			b.target(text, at)
		case !literal || b.expected != nil || b.of.own[first] != nil || group.Type() != expr.Group:
		case arg.Names == ecs.NamesValue:
			b.CheckField(b.memberOf(group, at), text, at)
		case arg.Names == ecs.NamesState:
			b.checkState(b.memberOf(group, at), text, at)
		}
	}
}

func mayGiveSeveral(args []ast.Expr) bool {
	if len(args) == 0 {
		return false
	}
	_, isCall := args[len(args)-1].(*ast.FuncCallExpr)
	_, isDots := args[len(args)-1].(*ast.Comma3Expr)
	return isCall || isDots
}

func (b *luaBody) target(name string, at problem.Pos) {
	if b.of.kind.Fields[name] == nil && !b.mayBeTarget(name) && !b.isShared(name) && !b.expects(name, at) {
		known := slices.Concat(b.world.TargetNames(), slices.Collect(maps.Keys(b.npcs)), slices.Collect(maps.Keys(b.of.own)))
		b.Errorf(at, "there is no place, route, NPC, kind or group %q%s", name, problem.Suggest(name, known))
	}
}

// call checks a call without a colon, and follows self into the function that it is handed to.
func (b *luaBody) call(call *ast.FuncCallExpr, at problem.Pos) {
	self := slices.IndexFunc(call.Args, b.isSelf)
	if get, ok := call.Func.(*ast.AttrGetExpr); ok && b.isSelf(get.Object) && self != 0 {
		if name, _ := textIn(get.Key); b.isMethod(name) && b.of.kind.Fields[name] == nil {
			b.Errorf(at, "%s is a method; call it with a colon, as %s:%s(...)", name, b.self, name)
		}
	}
	if fn, ok := b.resolve(call.Func).(*lua.LFunction); ok && self >= 0 {
		b.function(luaUse{fn, self})
	}
}

// resolve returns the value of `name` or `name.field`, where that was fixed at load, or else nil.
func (b *luaBody) resolve(e ast.Expr) lua.LValue {
	if get, ok := e.(*ast.AttrGetExpr); ok {
		table, isTable := b.resolve(get.Object).(*lua.LTable)
		if key, literal := textIn(get.Key); isTable && literal {
			return table.RawGetString(key)
		}
	}
	name := nameIn(e)
	if name == "" || b.locals[name] > 0 {
		return lua.LNil
	}
	if value, outer := vm.Upvalue(b.fn, name); outer {
		return value
	}
	return vm.Global(b.fn, name)
}
