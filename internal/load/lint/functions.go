package lint

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// checkFunctions checks the spelling in a script's Lua functions, and in those that they hand self to.
// It adds the messages that they send to p.
func (k *scriptLinter) checkFunctions(p *messages) {
	r := &functionLinter{scriptLinter: k, messages: p, read: map[luaUse]bool{}}
	k.eachValue(func(v spec.Value, _ string) {
		if v.Type == spec.Function {
			r.function(luaUse{k.Host.Function(v.Function), 0})
		}
	})
}

type functionLinter struct {
	*scriptLinter
	messages *messages
	read     map[luaUse]bool
}

// luaUse is a function that gets the NPC as its argument of that index.
type luaUse struct {
	fn   *lua.LFunction
	self int
}

// luaBody is a function that is being read.
type luaBody struct {
	*functionLinter
	fn *luaast.Function
	// self is its name for the NPC, or "" if that name may come to mean something else.
	self string
	// tried has all that is inside a function given to pcall or xpcall, which is expected to fail.
	tried map[luaast.Node]bool
}

func (r *functionLinter) function(use luaUse) {
	if r.read[use] {
		return
	}
	r.read[use] = true
	if fn := luaast.FunctionOf(use.fn); fn != nil {
		b := &luaBody{r, fn, fn.Param(use.self), map[luaast.Node]bool{}}
		luaast.Walk(fn.Tree, b.visit)
		b.checkMissingCalls()
	}
}

func (b *luaBody) isSelf(e ast.Expr) bool { return b.self != "" && luaast.NameIn(e) == b.self }

func (b *luaBody) visit(node luaast.Node) {
	at := problem.Pos{File: b.fn.File, Line: node.Line()}
	if b.tried[node] {
		return
	}
	switch n := node.(type) {
	case *ast.IdentExpr:
		b.global(n, at)
	case *ast.AssignStmt:
		b.lostCount(n, at)
	case *ast.RelationalOpExpr:
		b.comparison(n, at)
	case *ast.AttrGetExpr:
		name, literal := luaast.TextIn(n.Key)
		switch other := b.other(n.Object, at); {
		case !literal:
		case b.isSelf(n.Object) && b.fn.Written[n]:
			b.variable(name, at)
		case b.isSelf(n.Object):
			b.field(name, at)
		case other != nil && !b.isSomeKinds(name) && !b.isMethod(name) && b.Model.Param(name) < 0:
			b.CheckField(other, name, at)
		case !b.fn.Written[n]:
			b.otherField(n, name, at)
		}
	case *ast.FuncCallExpr:
		name, literal := luaast.TextArg(n, 0)
		switch other := b.other(n.Receiver, at); {
		case b.isSelf(n.Receiver):
			b.method(n, at)
		case other != nil && literal && (n.Method == "set" || n.Method == "add"):
			b.CheckOther(other, name, at)
		case n.Receiver == nil:
			b.noteTried(n)
			b.call(n, at)
		}
	}
}

// lostCount warns of self.n = self.n + 1 on a shared value, which counts once however many do it in a tick.
func (b *luaBody) lostCount(assignment *ast.AssignStmt, at problem.Pos) {
	sharedIn := func(node luaast.Node) string {
		if get, ok := node.(*ast.AttrGetExpr); ok && b.isSelf(get.Object) {
			if name, _ := luaast.TextIn(get.Key); b.SharedHolder(name) != nil {
				return name
			}
		}
		return ""
	}
	for i, left := range assignment.Lhs[:min(len(assignment.Lhs), len(assignment.Rhs))] {
		sum, isSum := assignment.Rhs[i].(*ast.ArithmeticOpExpr)
		if name := sharedIn(left); name != "" && isSum && (sum.Operator == "+" || sum.Operator == "-") {
			reads := false
			if luaast.Walk(sum, func(node luaast.Node) { reads = reads || sharedIn(node) == name }); reads {
				b.problems.Warnf(at, "%s is shared, so of all who assign it in one tick only the last counts; write %s:add(%[1]q, ...)", name, b.self)
			}
		}
	}
}

// other returns what self:nearest("wolf") or self.here stands for, or nil for any other expression.
func (b *luaBody) other(e ast.Expr, at problem.Pos) *expr.Expr {
	if get, ok := e.(*ast.AttrGetExpr); ok && b.isSelf(get.Object) && fieldIn(e) == "here" && b.Kind.Builtin["here"] != nil && !b.IsSceneName("here") {
		return expr.Dynamic(expr.Point, b.Kind.Fields["here"].Value).Called(b.self+".here", at)
	}
	call, ok := e.(*ast.FuncCallExpr)
	if !ok || !b.isSelf(call.Receiver) || call.Method != "nearest" {
		return nil
	}
	if name, _ := luaast.TextArg(call, 0); !b.isOwn(name) && b.Model.Names[name].Type() == expr.Group {
		return b.MemberOf(b.Model.Names[name], at)
	}
	return nil
}

func (b *luaBody) global(n *ast.IdentExpr, at problem.Pos) {
	name := n.Value
	switch _, outer := vm.Upvalue(b.fn.Value, name); {
	case outer || b.fn.Locals[name] > 0:
	case b.fn.Written[n] && b.Kind.Variable(name) != nil:
		b.Errorf(at, "%s cannot be set here; write self.%s", name, name)
	case b.fn.Written[n]:
		b.Errorf(at, `the global %q cannot be set once the script has loaded; write "local" before it, or keep it in vars`, name)
	case vm.Global(b.fn.Value, name) != lua.LNil:
	case name == "self":
		b.problems.Warnf(at, "self is nil here; write function(self)")
	case b.Kind.Fields[name] != nil || slices.Contains(b.paramNames(), name):
		b.problems.Warnf(at, "%s is nil in a function; write self.%s", name, name)
	case b.isMethod(name):
		b.problems.Warnf(at, "%s is nil in a function; write self:%s(...)", name, name)
	case b.IsSceneName(name):
		b.problems.Warnf(at, "%s is nil in a function; name a target in quotes, as %q", name, name)
	case vm.LeftOut(name) != "": // see checkMissingCalls
	default:
		b.problems.Warnf(at, "%s is never set, so it is nil%s", name, didYouMean(name, slices.Collect(maps.Keys(b.fn.Locals))))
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
	return slices.ContainsFunc(b.kinds, func(k *scriptLinter) bool { return k.Kind.Fields[name] != nil })
}

// isOtherKinds reports whether a name may be there for another kind that uses the same module.
func (b *luaBody) isOtherKinds(name string) bool {
	return b.fn.File != b.Kind.File && !slices.Contains(b.Kind.Bases, b.fn.File) && (b.Expected() != nil || b.isSomeKinds(name))
}

func (b *luaBody) variable(name string, at problem.Pos) {
	if !b.isOtherKinds(name) && b.SharedHolder(name) == nil {
		b.Variable(name, at)
	}
}

func (b *luaBody) field(name string, at problem.Pos) {
	if b.Kind.Fields[name] != nil || slices.Contains(b.paramNames(), name) || b.isMethod(name) || b.MayBeTarget(name) || b.isOtherKinds(name) {
		return
	}
	known := slices.AppendSeq(b.paramNames(), maps.Keys(b.Kind.Fields))
	if b.Expects(name, at) {
		b.suspect(name, known, at)
		return
	}
	b.Errorf(at, "%s has no value %q%s", b.Kind.Name, name, problem.Suggest(name, append(known, b.Model.TargetNames()...)))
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
	first, literal := luaast.TextArg(call, 0)
	if i, sends := messageArg[name]; sends {
		if message, ok := luaast.TextArg(call, i); ok {
			b.messages.sent = append(b.messages.sent, mention{message, at})
		}
	}
	b.options(call, at)
	switch f := b.Function(name); {
	case !b.isMethod(name) && b.Kind.Fields[name] != nil:
		b.Errorf(at, "%s is not a method; write %s.%s, without brackets", name, b.self, name)
	case !b.isMethod(name):
		b.Errorf(at, "there is no method %q%s", name, problem.Suggest(name, b.methods()))
	case b.isOwn(name) || b.Model.Param(name) >= 0:
		b.problems.Warnf(at, "%s:%s(...) cannot be called, since the script's value %[2]s hides that method; rename the value", b.self, name)
	case f != nil && !f.Bare:
		b.builtin(f, call, at)
	case literal && (name == "set" || name == "add"):
		whole, _, _ := strings.Cut(first, ".")
		b.variable(whole, at)
	case name == "paint":
		b.paint(call, at)
	case literal && name == "spawn":
		b.spawn(call, first, at)
	case literal && (name == "send" || name == "all" || name == "move" || name == "pick_up" || name == "drop"):
		b.target(first, at)
	}
}

// options checks the keys of a method's table of options, if that is written out.
func (b *luaBody) options(call *ast.FuncCallExpr, at problem.Pos) {
	i := slices.IndexFunc(script.Methods, func(m script.Method) bool { return m.Name == call.Method && m.Options != nil })
	if i < 0 || len(call.Args) != len(script.Methods[i].Args) {
		return
	}
	table, ok := call.Args[len(call.Args)-1].(*ast.TableExpr)
	if !ok {
		return
	}
	known := script.Methods[i].Options
	for _, field := range table.Fields {
		if key, literal := luaast.TextIn(field.Key); literal && !slices.Contains(known, key) {
			at.Line = field.Value.Line()
			b.problems.Warnf(at, "%s has no option %q%s", call.Method, key, problem.Suggest(key, known))
		}
	}
}

// spawn checks the kind and the values in self:spawn("kind", at, { ... }).
func (b *luaBody) spawn(call *ast.FuncCallExpr, name string, at problem.Pos) {
	if b.target(name, at); b.isOwn(name) || !b.IsSceneName(name) || b.Expected() != nil {
		return
	}
	kind, err := b.Model.Spawnable(name)
	if err != nil {
		b.problems.Warnf(at, "%v", err)
		return
	}
	if len(call.Args) < 3 {
		return
	}
	values, ok := call.Args[2].(*ast.TableExpr)
	if !ok {
		return
	}
	for _, field := range values.Fields {
		if key, literal := luaast.TextIn(field.Key); literal && kind.Variable(key) == nil {
			at.Line = field.Value.Line()
			b.problems.Warnf(at, "%s has no need or var %q%s", name, key, problem.Suggest(key, kind.VariableNames()))
		}
	}
}

func (b *luaBody) builtin(f *ecs.Function, call *ast.FuncCallExpr, at problem.Pos) {
	if !f.Takes(len(call.Args)) && !luaast.MayGiveSeveral(call.Args) {
		b.Errorf(at, "%s is called as self:%s", f.Name, f.Usage())
		return
	}
	first, _ := luaast.TextArg(call, 0)
	for i := range call.Args {
		arg, _ := f.Arg(i)
		text, literal := luaast.TextArg(call, i)
		group := b.Model.Names[first]
		switch {
		case literal && arg.Type.IsTarget():
			b.target(text, at)
		case !literal || b.Expected() != nil || b.isOwn(first) || group.Type() != expr.Group:
		case arg.Names == ecs.NamesValue:
			b.CheckField(b.MemberOf(group, at), text, at)
		case arg.Names == ecs.NamesState:
			b.CheckState(b.MemberOf(group, at), text, at)
		}
	}
}

func (b *luaBody) target(name string, at problem.Pos) {
	if b.Kind.Fields[name] == nil && b.SharedHolder(name) == nil && !b.MayBeTarget(name) && !b.isOtherKinds(name) && !b.Expects(name, at) {
		known := slices.Concat(b.Model.TargetNames(), b.OwnNames())
		b.Errorf(at, "there is no place, route, NPC, kind or group %q%s", name, problem.Suggest(name, known))
	}
}

// call checks a call without a colon, and follows self into the function that it is handed to.
func (b *luaBody) call(call *ast.FuncCallExpr, at problem.Pos) {
	self := slices.IndexFunc(call.Args, b.isSelf)
	if get, ok := call.Func.(*ast.AttrGetExpr); ok && b.isSelf(get.Object) && self != 0 {
		if name, _ := luaast.TextIn(get.Key); b.isMethod(name) && b.Kind.Fields[name] == nil {
			b.Errorf(at, "%s is a method; call it with a colon, as %s:%s(...)", name, b.self, name)
		}
	}
	if fn, ok := b.fn.Resolve(call.Func).(*lua.LFunction); ok && self >= 0 {
		b.function(luaUse{fn, self})
	}
}

// paint checks the names in self:paint("target", "terrain").
func (b *luaBody) paint(call *ast.FuncCallExpr, at problem.Pos) {
	if target, literal := luaast.TextArg(call, 0); literal {
		b.target(target, at)
	}
	if terrain, literal := luaast.TextArg(call, 1); literal && b.Expected() == nil && b.Model.Grid != nil {
		if _, err := b.Model.Terrain(terrain); err != nil {
			b.problems.Warnf(at, "%v", err)
		}
	}
}
