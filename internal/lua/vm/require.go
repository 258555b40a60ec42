package vm

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// modules is what require remembers.
type modules struct {
	script  string // the file that Run is running
	loading []string
	loaded  map[module]lua.LValue
}

// module is a file as seen from a script's folder.
type module struct{ folder, file string }

// moduleName is words joined by dots or slashes. It can name nothing outside a folder, on any system.
var moduleName = regexp.MustCompile(`^[\pL\pM\pN_ -]+([./][\pL\pM\pN_ -]+)*$`)

const (
	longestModuleName = 200
	requireCost       = 1000
)

// baseRequire runs a module once for each state, with globals of its own.
func baseRequire(s *State) int {
	name := s.text(1)
	m := &s.modules
	s.Charge(requireCost, 0)
	switch {
	case s.frozen || m.script == "":
		s.Raise("require works only while the script loads; move it to the top of the file, and keep its result in a local")
	case len(name) > longestModuleName || !moduleName.MatchString(name):
		s.Raise(`%.60q is not the name of a module; a module lies in or below the script's folder, and "lib.combat" names lib/combat.lua`, name)
	case s.options.Require == nil:
		s.Raise("modules cannot be loaded here; put the code in this file")
	}
	file := strings.ReplaceAll(name, ".", "/") + ".lua"
	key := module{filepath.Dir(m.script), file}
	if m.loaded[key] == nil {
		value := s.runModule(name, file)
		if m.loaded == nil {
			m.loaded = map[module]lua.LValue{}
		}
		m.loaded[key] = value
	}
	return s.returns(m.loaded[key])
}

func (s *State) runModule(name, file string) lua.LValue {
	m := &s.modules
	if first := slices.Index(m.loading, file); first >= 0 {
		s.Raise("these files require each other in a circle: %s -> %s; move what they share into another file",
			strings.Join(m.loading[first:], " -> "), file)
	}
	chunk, err := s.options.Require(m.script, file)
	if err != nil {
		s.failToRequire(name, err)
	}
	m.loading = append(m.loading, file)
	defer func() { m.loading = m.loading[:len(m.loading)-1] }()
	if value := s.call(s.instantiate(chunk), lua.LString(name)); value != lua.LNil {
		return value
	}
	return lua.LTrue
}

// failToRequire passes on a problem inside the module, and places any other at the require.
func (s *State) failToRequire(name string, err error) {
	if inside, ok := errors.AsType[*problem.Problem](err); ok && inside.Line > 0 {
		panic(err)
	}
	if shorter, ok := strings.CutSuffix(name, ".lua"); ok {
		s.Raise("cannot load the module %q; leave out the ending, as in require %q", name, shorter)
	}
	s.Raise("cannot load the module %q: %v", name, err)
}
