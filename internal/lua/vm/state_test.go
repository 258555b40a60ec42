package vm_test

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

func TestNothingMadeDuringLoadChangesAfterwards(t *testing.T) {
	const made = `local n, t, list, object = 0, { x = 1, inner = {} }, { 3, 1, 2 }, setmetatable({}, { __index = {} })
		local function counter() local c = 0 return function() c = c + 1 end end
		local count, words, given = counter(), ('a b'):gmatch('%a'), from_go()
		local gaps = setmetatable({ [99] = 1 }, from_go())
		G = 1
		return function() `
	for _, write := range []string{
		"n = 1", "n, G = 1", "count()", "G = 2", "fresh = 1", "function fresh() end", "_G.G = 2", "rawset(_G, 'G', 2)",
		"t.x = 2", "t.x = nil", "t.y = 2", "t.inner[1] = 1", "local u = t u.x, u.y = 1, 2", "rawset(t, 'x', 2)", "setmetatable(t, {})",
		"table.insert(list, 1)", "table.insert(list, 1, 1)", "table.remove(list)", "table.remove(list, 1)", "table.sort(list)",
		"getmetatable(object).__index.x = 1", "setmetatable({}, { __newindex = t }).y = 1", "given.inner.x = 1", "shared.x = 1",
		"getmetatable(gaps).x = 1", "gaps[99] = 2",
		"setmetatable({}, { __index = rawset, __newindex = t }).x = 1",
	} {
		s := vm.New(vm.Options{})
		s.L.SetGlobal("shared", s.NewTable(0, 0))
		s.L.Register("from_go", func(L *lua.LState) int {
			table := s.NewTable(0, 1)
			table.RawSetString("inner", s.NewTable(0, 0))
			L.Push(table)
			return 1
		})
		fn := mustLoad(t, s, made+write+" end")
		if _, err := s.Call(mustLoad(t, s, made+write+" end")); err != nil {
			t.Errorf("%s, before Freeze: %v", write, err)
		}
		s.Freeze()
		if _, err := s.Call(fn); err == nil || !strings.Contains(err.Error(), "vars") {
			t.Errorf("%s: got %v", write, err)
		}
	}
	checkExamples(t, []example{
		{"\nlocal t = {}\nreturn function() t.x = 1 end", "a.lua:3: the table made at a.lua:2 cannot be changed"},
		{"local n = 0\nreturn function() n = 1 end", `a.lua:2: the local "n" was made while the script loaded`},
		{"local point = '.' return function() point = ('0.5'):sub(2, 2) return point end", "."},
		{"return function() total = 1 end", `a.lua:1: the global "total" cannot be set`},
		{"local words = ('a b'):gmatch('%a') return function() words() end", "a.lua:1: this iterator was made while the script loaded"},
		{"local walk = pairs({ 1 }) return function() walk() end", "a.lua:1: this iterator was made while the script loaded"},
		{"math.pi = 3", `a.lua:1: the library "math" is shared`},
		{"getmetatable('').__index = nil", `a.lua:1: the library "string" is shared`},
		{"return getmetatable(_G)", "false"},
		{"return function() local n, t = 0, {} local function f() n = n + 1 t[n] = n end f() f() return #t end", "2"},
	})
}

func TestScriptsHaveGlobalsOfTheirOwn(t *testing.T) {
	s := vm.New(vm.Options{})
	s.L.SetGlobal("state", lua.LString("shared"))
	first := mustLoad(t, s, "mine, state = 1, 'hidden' return function() return mine .. state end")
	second := mustLoad(t, s, "return tostring(mine) .. state")
	if got, _ := s.Call(first); got != lua.LString("1hidden") || second != lua.LString("nilshared") {
		t.Errorf("got %v and %v", got, second)
	}
	if _, err := load(s, "stat 'idle' {}"); err == nil || !strings.HasSuffix(err.Error(), `did you mean "state"?`) {
		t.Errorf("got %v", err)
	}
}

func TestStatesShareAChunk(t *testing.T) {
	chunk, err := vm.Compile("a.lua", "local t = {} for i = 1, 100 do t[i] = { i % 7 .. '' } end return #t")
	if err != nil {
		t.Fatal(err)
	}
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			if got, err := vm.New(vm.Options{}).Run(chunk); got != lua.LNumber(100) {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	workers.Wait()
}

func TestRequire(t *testing.T) {
	files := map[string]string{
		"lib/combat.lua":       "runs = (runs or 0) + 1 return { name = ..., runs = runs }",
		"other/lib/combat.lua": "return { name = 'other' }",
		"mökki.lua":            "",
		"b.lua":                "require 'c'",
		"c.lua":                "\nrequire 'b'",
		"broken.lua":           "\nx = = 1",
	}
	options := vm.Options{Require: func(script, file string) (*vm.Chunk, error) {
		file = path.Join(path.Dir(script), file)
		if source, ok := files[file]; ok {
			return vm.Compile(file, source)
		}
		return nil, fs.ErrNotExist
	}}
	for source, want := range map[string]string{
		"local a, b = require 'lib.combat', require 'lib/combat' return a.name .. tostring(a == b) .. tostring(runs)": "lib.combattrue1",
		"return select(2, pcall(require, 'absent'))":                                                                  "module 'absent' not found",
		"pcall(require, 'broken')":           "broken.lua:2: ",
		"return require('string') == string": "true",
		"return require 'mökki'":             "true",
		"require 'b'":                        "c.lua:2: these files require each other in a circle: b.lua -> c.lua -> b.lua",
		"require 'broken'":                   "broken.lua:2: ",
		"\nrequire 'absent'":                 `a.lua:2: cannot load the module "absent": file does not exist`,
		"require 'b.lua'":                    `a.lua:1: cannot load the module "b.lua"; leave out the ending`,
		"return function() require 'b' end":  "a.lua:1: require works only while the script loads",
		"local m = require 'lib.combat' return function() m.x = 1 end": "a.lua:1: the table made at lib/combat.lua:1",
	} {
		if got := outcome(options, source); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
	for _, name := range []string{"", "../b", "..b", "/b", ".b", `lib\\b`, "c:b", "lib..b", `b\0`, `b\n`} {
		if got := outcome(options, "require '"+name+"'"); !strings.Contains(got, "is not the name of a module") {
			t.Errorf("%q: got %s", name, got)
		}
	}

	s := vm.New(options)
	mustLoad(t, s, "require 'lib.combat'")
	chunk, _ := vm.Compile("other/a.lua", "return require('lib.combat').name")
	if got, err := s.Run(chunk); got != lua.LString("other") {
		t.Errorf("a script in another folder got %v, %v", got, err)
	}
}

func TestAScriptSharesGlobalsWithItsModulesAlone(t *testing.T) {
	files := map[string]string{
		"wolf.lua":  "Wolf = { hp = HP * 2 } return function() return LATER end",
		"pack.lua":  "return require 'wolf'",
		"plain.lua": "return { tostring(1) }",
	}
	s := vm.New(vm.Options{Require: func(_, file string) (*vm.Chunk, error) { return vm.Compile(file, files[file]) }})
	for _, hp := range []int{1, 2} {
		got := mustLoad(t, s, fmt.Sprintf("HP = %d local later = require 'pack' LATER = HP * 10 return Wolf.hp + later()", hp))
		if got != lua.LNumber(hp*12) {
			t.Errorf("with %d, got %v", hp, got)
		}
	}
	if first, second := mustLoad(t, s, "return require 'plain'"), mustLoad(t, s, "return require 'plain'"); first != second {
		t.Error("a module that has no use for globals was run twice")
	}
	for source, want := range []string{"own", "1"} {
		if got := mustLoad(t, s, []string{"function tostring() return 'own' end ", ""}[source]+"return require('plain')[1]"); got != lua.LString(want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestPositions(t *testing.T) {
	s := vm.New(vm.Options{})
	var caller problem.Pos
	s.L.Register("here", func(L *lua.LState) int { caller = s.Caller(); L.Push(lua.LTrue); return 1 })
	table := mustLoad(t, s, `local key = "computed"
		local t = {
			"first",
			named = here(),
			[key] = 1,
			unpack({ 2, 3 }),
		}
		t.later = 1
		table.insert(t, 1, "inserted")
		return t`).(*lua.LTable)
	s.Freeze()
	if want := (problem.Pos{File: "a.lua", Line: 2}); s.Where(table) != want || caller.Line != 4 {
		t.Errorf("the table is at %v, the caller at %v", s.Where(table), caller)
	}
	for key, line := range map[lua.LValue]int{
		lua.LNumber(1): 9, lua.LNumber(2): 3, lua.LNumber(4): 6,
		lua.LString("named"): 4, lua.LString("computed"): 5, lua.LString("later"): 8, lua.LString("absent"): 2,
	} {
		if got := s.WhereKey(table, key); got != (problem.Pos{File: "a.lua", Line: line}) {
			t.Errorf("%v is at %v, want line %d", key, got, line)
		}
	}
}

func TestTakingAFunctionApart(t *testing.T) {
	fn := mustLoad(t, vm.New(vm.Options{}), `local fixed, changed, t = 1, 2, {}
		function t:f(x) return fixed % changed + G end
		changed, G = 3, 4
		return t.f`).(*lua.LFunction)
	e, at := vm.Source(fn)
	sum := e.Stmts[0].(*ast.ReturnStmt).Exprs[0].(*ast.ArithmeticOpExpr)
	if at.Line != 2 || !slices.Equal(e.ParList.Names, []string{"self", "x"}) || sum.Lhs.(*ast.ArithmeticOpExpr).Operator != "%" {
		t.Errorf("got %v at %v", e, at)
	}
	fixed, _ := vm.Upvalue(fn, "fixed")
	changed, _ := vm.Upvalue(fn, "changed")
	_, isUpvalue := vm.Upvalue(fn, "G")
	if got := fmt.Sprint(fixed, changed, vm.Global(fn, "G"), isUpvalue, vm.Global(fn, "math").Type()); got != "1 3 4 false table" {
		t.Errorf("got %s", got)
	}
}

type npcID uint64

func (id npcID) Order() uint64 { return uint64(id) }

func TestOrderOfKeysDependsOnlyOnContents(t *testing.T) {
	s := vm.New(vm.Options{})
	s.L.Register("npc", func(L *lua.LState) int {
		L.Push(&lua.LUserData{Value: npcID(L.CheckInt(1)), Metatable: lua.LNil})
		return 1
	})
	fn := mustLoad(t, s, `return function(step)
		local keys, t, seen = { 1, 2, 500, 9000, -1, 0.5, "a", false, true, npc(3), npc(8) }, { gone = 1 }, {}
		for i = 1, #keys do t[keys[i * step % #keys + 1]] = true end
		t.gone = nil
		for k in pairs(t) do seen[#seen + 1] = tostring(k) end
		local i = 0
		for k in next, t do
			for _ in next, t do end
			i, t[k] = i + 1, nil
			assert(tostring(k) == seen[i])
		end
		return table.concat(seen, " ") .. " " .. tostring({}) .. " " .. i
	end`)
	s.Freeze()
	for step := 1; step < 11; step++ {
		if got, err := s.Call(fn, lua.LNumber(step)); got != lua.LString("1 2 500 9000 -1 0.5 a false true userdata: #3 userdata: #8 table: #1 11") {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestRandomAndPrintGoToTheHost(t *testing.T) {
	var line string
	rolls := []float64{0.25, 0, 0.999}
	outcome(vm.Options{
		Random: func() (roll float64) { roll, rolls = rolls[0], rolls[1:]; return roll },
		Print:  func(at problem.Pos, text string) { line = fmt.Sprint(at, " ", text) },
	}, "\nprint(math.random(), math.random(6), math.random(-2, 2))")
	if line != "a.lua:2 0.25\t1\t2" {
		t.Errorf("got %q", line)
	}
}

const condition = "return function(self) return self.food < 40 and self.pantry > 0 end"

// newSelf returns a userdata whose every field is 30.
func newSelf(L *lua.LState) lua.LValue {
	metatable, value := L.NewTable(), lua.LValue(lua.LNumber(30))
	metatable.RawSetString("__index", L.NewFunction(func(L *lua.LState) int { L.Push(value); return 1 }))
	return &lua.LUserData{Metatable: metatable}
}

func TestCallingAConditionAllocatesNothing(t *testing.T) {
	s := vm.New(vm.Options{})
	fn, self := mustLoad(t, s, condition), newSelf(s.L)
	s.Freeze()
	allocations := alloctest.Count(100, func() {
		if got, err := s.Call(fn, self); got != lua.LTrue {
			t.Fatal(got, err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// BenchmarkCall sets a call beside the same one in plain gopher-lua, which has no budget.
func BenchmarkCall(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"empty", "return function() end"},
		{"condition", condition},
		{"tables", "return function(self) local t = { x = self.x, y = 0 } for i = 1, 5 do t.y = t.y + math.abs(t.x % i) end return t.y end"},
	} {
		b.Run(c.name+"/vm", func(b *testing.B) {
			s := vm.New(vm.Options{})
			fn, self := mustLoad(b, s, c.source), newSelf(s.L)
			s.Freeze()
			for b.Loop() {
				if _, err := s.Call(fn, self); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(c.name+"/plain", func(b *testing.B) {
			L := lua.NewState()
			if err := L.DoString(c.source); err != nil {
				b.Fatal(err)
			}
			call, self := lua.P{Fn: L.Get(-1), NRet: 1, Protect: true}, newSelf(L)
			for b.Loop() {
				if err := L.CallByParam(call, self); err != nil {
					b.Fatal(err)
				}
				L.Pop(1)
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		vm.New(vm.Options{})
	}
}
