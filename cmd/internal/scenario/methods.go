package scenario

import (
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/expr"
)

func (r *runner) newSubjectType() *lua.LTable {
	l, functions := r.state.L, map[string]lua.LValue{}
	for _, m := range Methods {
		functions[m.Name] = l.NewFunction(func(l *lua.LState) int {
			a := arguments{r.state, l, m.Example}
			data, ok := l.Get(1).(*lua.LUserData)
			if !ok {
				r.state.Raise("call %s with a colon, as in %s", m.Name, m.Example)
			}
			if m.OnlyNPC && data.Value.(subject).id == 0 {
				r.state.Raise("%s is for an NPC; call it on sim:npc(name)", m.Name)
			}
			if l.GetTop()-1 > len(m.Args) {
				a.refuse()
			}
			l.Push(m.call(data.Value.(subject), a))
			return 1
		})
	}
	meta := l.NewTable()
	meta.RawSetString("__index", l.NewFunction(func(l *lua.LState) int {
		name := r.state.Text(l.Get(2))
		if functions[name] == nil {
			r.state.Raise(`a scene or NPC in a test has no %q%s (to read a value, use :get("name"))`,
				name, problem.Suggest(name, slices.Collect(maps.Keys(functions))))
		}
		l.Push(functions[name])
		return 1
	}))
	return meta
}

func (r *runner) wrap(s subject) lua.LValue {
	data := r.state.L.NewUserData()
	data.Value, data.Metatable = s, r.subjectType
	return data
}

func (s subject) npc(a arguments) lua.LValue {
	name := a.text(2)
	if s.id = s.world.Find(name); s.id == 0 {
		_, err := s.sim.NPC(name)
		s.must(err)
	}
	return s.wrap(s)
}

func (s subject) run(a arguments) lua.LValue {
	if a.Get(2) == lua.LNil {
		a.refuse()
	}
	s.until(s.seconds(a, 2), func() bool { return false })
	return lua.LNil
}

// seconds reads a length of time, which is the scene's own if it is left out.
func (s subject) seconds(a arguments, n int) float64 {
	if a.Get(n) == lua.LNil {
		return compile.Of(s.world).Scene.Seconds
	}
	seconds, ok := a.Get(n).(lua.LNumber)
	if isTime := ok && seconds >= 0 && seconds <= math.MaxFloat64; !isTime {
		a.refuse()
	}
	return float64(seconds)
}

func (s subject) get(a arguments) lua.LValue { return s.toLua(s.compile(a.text(2), expr.Any).value()) }

func (s subject) check(a arguments) lua.LValue {
	s.compile(a.text(2), expr.Bool).assert()
	return lua.LNil
}

func (s subject) eventually(a arguments) lua.LValue {
	c, seconds := s.compile(a.text(2), expr.Bool), s.seconds(a, 3)
	if !s.until(seconds, func() bool { return c.value().Truthy() }) {
		c.failBecause(fmt.Sprintf("%s did not come true in %s s", c.x, expr.ShowNumber(seconds)))
	}
	return lua.LNumber(s.world.Time())
}

func (s subject) always(a arguments) lua.LValue { return s.keep(a, true) }
func (s subject) never(a arguments) lua.LValue  { return s.keep(a, false) }

// keep asserts that a condition has a value now and after every tick: for some seconds, which it runs,
// or without them for the rest of the test.
func (s subject) keep(a arguments, want bool) lua.LValue {
	c := s.compile(a.text(2), expr.Bool)
	c.want = want
	c.assert()
	s.invariants = append(s.invariants, c)
	if a.Get(3) != lua.LNil {
		s.until(s.seconds(a, 3), func() bool { return false })
		s.invariants = s.invariants[:len(s.invariants)-1]
	}
	return lua.LNil
}

func (s subject) expect(a arguments) lua.LValue {
	f, next := s.filter(a)
	seconds := s.seconds(a, next)
	found := f.await(seconds)
	if found == nil {
		s.fail(s.state.Caller(), "%sthere was no %s in %s s", s.situation(), f, expr.ShowNumber(seconds))
	}
	return s.eventTable(found)
}

func (s subject) list(a arguments) lua.LValue {
	f, _ := s.filter(a)
	if s.dropped > 0 {
		s.state.Abort("the scene has had more than the limit of %d events; use expect, or a smaller scene", maxEvents)
	}
	list := s.state.NewTable(0, 0)
	for i := range s.events {
		if f.matches(&s.events[i]) {
			list.Append(s.eventTable(&s.events[i]))
		}
	}
	return list
}
