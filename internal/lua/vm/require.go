package vm

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// script is a file that [State.Run] is running. It has one table of globals, which its modules share.
type script struct {
	file     string
	globals  *lua.LTable
	required map[string]*module // by file
	missing  map[string]error   // by file
	loading  []*module
}

// module is one run of a required file.
type module struct {
	file    string
	value   lua.LValue
	globals *lua.LTable
	// names has every global that the file, or one that it required, reads or writes.
	names map[string]bool
}

// moduleKey is a file as seen from a script's folder.
type moduleKey struct{ folder, file string }

// moduleName is words joined by dots or slashes. It can name nothing outside a folder, on any system.
var moduleName = regexp.MustCompile(`^[\pL\pM\pN_ -]+([./][\pL\pM\pN_ -]+)*$`)

const (
	longestModuleName = 200
	requireCost       = 1000
)

// ModuleFile returns the file that a module's name stands for: "lib/combat.lua" for "lib.combat".
// It reports false for what is not the name of a module.
func ModuleFile(name string) (file string, ok bool) {
	return strings.ReplaceAll(name, ".", "/") + ".lua", len(name) <= longestModuleName && moduleName.MatchString(name)
}

// baseRequire runs a module once for each script. Scripts share one run if it has no use for their globals.
func baseRequire(s *State) int {
	name, from := s.text(1), s.script
	file, isName := ModuleFile(name)
	s.Charge(requireCost, 0)
	switch {
	case s.frozen || from == nil:
		s.Raise("require works only while the script loads; move it to the top of the file, and keep its result in a local")
	case !isName:
		s.Raise(`%.60q is not the name of a module; a module lies in or below the script's folder, and "lib.combat" names lib/combat.lua`, name)
	case s.options.Require == nil:
		s.Raise("modules cannot be loaded here; put the code in this file")
	}
	m := from.required[file]
	if m == nil {
		key := moduleKey{filepath.Dir(from.file), file}
		if m = s.modules[key]; m == nil || !s.usesOnlyBuiltins(m, m.globals) || !s.usesOnlyBuiltins(m, from.globals) {
			m = s.runModule(name, file)
			s.modules[key] = m
		}
		from.required[file] = m
	}
	if len(from.loading) > 0 {
		s.Charge(len(m.names), 0)
		maps.Copy(from.loading[len(from.loading)-1].names, m.names)
	}
	return s.returns(m.value)
}

// usesOnlyBuiltins reports whether each global that a module names is one that all scripts get, and that globals leaves as it is.
func (s *State) usesOnlyBuiltins(m *module, globals *lua.LTable) bool {
	for name := range m.names {
		if s.L.G.Global.RawGetString(name) == lua.LNil || globals.RawGetString(name) != lua.LNil {
			return false
		}
	}
	return true
}

func (s *State) runModule(name, file string) *module {
	from := s.script
	m := &module{file: file, globals: from.globals, names: map[string]bool{}}
	if first := slices.IndexFunc(from.loading, func(other *module) bool { return other.file == m.file }); first >= 0 {
		var circle string
		for _, other := range from.loading[first:] {
			circle += other.file + " -> "
		}
		s.Raise("these files require each other in a circle: %s%s; move what they share into another file", circle, m.file)
	}
	chunk, err := s.findModule(file)
	if err != nil {
		if library, ok := s.L.G.Global.RawGetString(name).(*lua.LTable); ok && !isInFile(err) {
			m.value = library
			return m
		}
		s.failToRequire(name, err)
	}
	maps.Copy(m.names, bytecode.Of(chunk.proto).Globals)
	from.loading = append(from.loading, m)
	defer func() { from.loading = from.loading[:len(from.loading)-1] }()
	if m.value = s.call(chunk.instantiate(from.globals), lua.LString(name)); m.value == lua.LNil {
		m.value = lua.LTrue
	}
	return m
}

// findModule remembers a failure, so that a loop around pcall cannot have the disk searched again and again.
func (s *State) findModule(file string) (chunk *Chunk, err error) {
	if err = s.script.missing[file]; err == nil {
		chunk, err = s.options.Require(s.script.file, file)
		s.script.missing[file] = err
	}
	return chunk, err
}

// isInFile reports whether a module was found, and err is about one of its lines.
func isInFile(err error) bool {
	inside, ok := errors.AsType[*problem.Problem](err)
	return ok && inside.Line > 0
}

// failToRequire places a failure at the require, unless the module does not compile. No pcall catches that, so a scene
// that loads has read no file that is not Lua.
func (s *State) failToRequire(name string, err error) {
	switch shorter, hasEnding := strings.CutSuffix(name, ".lua"); {
	case isInFile(err):
		panic(err)
	case s.catching: // err may tell of other files in the folder, which a save does not have
		s.throw(lua.LString(fmt.Sprintf("module '%s' not found", name)), 1)
	case hasEnding:
		s.Raise("cannot load the module %q; leave out the ending, as in require %q", name, shorter)
	}
	s.Raise("cannot load the module %q: %v", name, err)
}
