package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/builtin"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/expr"
)

// luaReader notes what a Lua function may read of other NPCs, with all the functions that it can reach.
// Whatever it cannot tell counts as read.
type luaReader struct {
	*scope
	functions map[luaUse]bool
	tables    map[*lua.LTable]bool
}

// luaUse is a function, and the index of the parameter that is the NPC itself, or -1.
type luaUse struct {
	fn   *lua.LFunction
	self int
}

// luaBody is one function that a luaReader is in.
type luaBody struct {
	*luaReader
	*luaast.Function
	// self names the NPC, and message a handler's message. Either may be "".
	self, message string
	// followed has the parts of calls whose function has been read with the NPC as a parameter.
	followed map[ast.Expr]bool
}

// readLua notes what a function of the script reads.
func (s *scope) readLua(function int) {
	if s.observing {
		return
	}
	r := &luaReader{s, map[luaUse]bool{}, map[*lua.LTable]bool{}}
	r.function(luaUse{s.host.Function(function), 0}, s.context.Argument != nil && s.context.Argument.Type == expr.Table)
}

func (r *luaReader) function(use luaUse, isHandler bool) {
	if r.functions[use] {
		return
	}
	r.functions[use] = true
	if f := luaast.FunctionOf(use.fn); f != nil {
		b := &luaBody{luaReader: r, Function: f, self: f.Param(use.self), followed: map[ast.Expr]bool{}}
		if isHandler {
			b.message = f.Param(1)
		}
		luaast.Walk(f.Tree, b.visit)
	}
}

// reach reads the functions in a value that was made at load.
func (r *luaReader) reach(v lua.LValue) {
	switch v := v.(type) {
	case *lua.LFunction:
		r.function(luaUse{v, -1}, false)
	case *lua.LTable:
		if !r.tables[v] {
			r.tables[v] = true
			r.reach(vm.Metatable(v))
			v.ForEach(func(key, value lua.LValue) {
				r.reach(key)
				r.reach(value)
			})
		}
	}
}

func (b *luaBody) is(e ast.Expr, param string) bool { return param != "" && luaast.NameIn(e) == param }

func (b *luaBody) visit(node luaast.Node) {
	switch n := node.(type) {
	case *ast.IdentExpr:
		if !b.followed[n] {
			b.reach(b.Outer(n.Value))
		}
	case *ast.AttrGetExpr:
		if !b.Written[n] {
			b.index(n)
		}
	case *ast.FuncCallExpr:
		if n.Receiver != nil {
			b.method(n)
		} else if fn, known := b.Resolve(n.Func).(*lua.LFunction); known {
			b.function(luaUse{fn, slices.IndexFunc(n.Args, func(e ast.Expr) bool { return b.is(e, b.self) })}, false)
			b.follow(n.Func)
		}
	}
}

func (b *luaBody) follow(e ast.Expr) {
	b.followed[e] = true
	if get, ok := e.(*ast.AttrGetExpr); ok {
		b.follow(get.Object)
	}
}

func (b *luaBody) index(get *ast.AttrGetExpr) {
	name, literal := luaast.TextIn(get.Key)
	_, isNumber := get.Key.(*ast.NumberExpr)
	b.reach(vm.StringMethod(b.Value, name))
	table, isTable := b.Resolve(get.Object).(*lua.LTable)
	switch f := b.scope.functions[name]; {
	case isNumber || isTable && vm.Metatable(table) == lua.LNil || b.is(get.Object, b.message):
	case !literal || f != nil && !f.Bare || hasTargetArg(name): // a method may be called on anybody
		b.everything()
	case !b.is(get.Object, b.self): // it may still be the NPC itself
		b.readField(b.kinds, name)
		b.ownField(name)
	default:
		b.ownField(name)
	}
}

// ownField notes what self.name reads. A computed value's or a group's reads are noted where it is compiled.
func (b *luaBody) ownField(name string) {
	switch {
	case b.of.own[name] != nil:
	case b.IsSceneName(name) || numbered.MatchString(name):
		b.read(b.mayBeCalled(name), model.BodyPart)
	case b.bare(name) != nil:
		b.Reads(b.bare(name).Reads)
	}
}

func (b *luaBody) everything() {
	b.readField(b.kinds, "")
	for _, k := range b.kinds {
		k.reading.readSightings(b.kinds)
	}
}

// targetArgs has, for the methods that only functions have, which argument is a target that is read.
var targetArgs = map[string]int{"all": 0, "send": 0, "spawn": 1, "move": 0, "paint": 0, "pick_up": 0, "drop": 0}

func hasTargetArg(method string) bool {
	_, has := targetArgs[method]
	return has
}

func (b *luaBody) method(call *ast.FuncCallExpr) {
	b.reach(vm.StringMethod(b.Value, call.Method))
	f := b.scope.functions[call.Method]
	b.paints = b.paints || call.Method == "paint" && b.is(call.Receiver, b.self)
	if i, reads := targetArgs[call.Method]; reads && (i < len(call.Args) || luaast.MayGiveSeveral(call.Args)) {
		b.read(b.target(call, i), model.BodyPart)
	}
	switch {
	case f == nil || f.Bare:
	case !b.is(call.Receiver, b.self):
		b.everything()
	default:
		b.builtin(f, call)
	}
}

func (b *luaBody) builtin(f *ecs.Function, call *ast.FuncCallExpr) {
	b.Reads(f.Reads)
	count := len(call.Args)
	if luaast.MayGiveSeveral(call.Args) {
		count = max(count, len(f.Args))
	}
	for i := range count {
		arg, _ := f.Arg(i)
		if arg.Type.IsTarget() {
			b.read(b.target(call, i), model.BodyPart)
		}
		b.of.kind.HearsAll = b.of.kind.HearsAll || arg.Names == ecs.NamesMessage
		name, _ := luaast.TextArg(call, i)
		b.readArgument(arg, b.target(call, 0), name)
	}
	if builtin.UsesSightings(f.Name) {
		b.readSightings(b.target(call, 0))
	}
}

// target returns the kinds that an argument of a call may stand for.
func (b *luaBody) target(call *ast.FuncCallExpr, i int) []*kindCompiler {
	if name, literal := luaast.TextArg(call, i); literal {
		return b.mayBeCalled(name)
	}
	if i < len(call.Args) && b.is(call.Args[i], b.self) {
		return []*kindCompiler{b.of}
	}
	return b.kinds
}
