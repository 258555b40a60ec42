package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
)

var eventTypes = []string{"spawn", "die", "enter", "exit", "path", "wait", "rule", "message", "say", "pick_up", "drop", "perform"}

// filter picks events: of a subject, of a type and, unless name is empty, about that name.
type filter struct {
	subject
	event, name string
}

// filter reads the arguments (event [, name]) from the second on, and returns the place of the next.
func (s subject) filter(a arguments) (f filter, next int) {
	f, next = filter{subject: s, event: a.text(2)}, 3
	if !slices.Contains(eventTypes, f.event) {
		s.state.Raise("there is no event %q%s", f.event, problem.Suggest(f.event, eventTypes))
	}
	if name, ok := a.Get(3).(lua.LString); ok {
		f.name, next = string(name), 4
	} else if a.Get(3) == lua.LNil {
		next = 4
	}
	// A misspelled name would match nothing, and a test that expects nothing would pass.
	if known, closed := f.names(); closed && f.name != "" && !slices.Contains(known, f.name) {
		s.state.Raise("%sno %s event can be about %q%s", s.prefix(), f.event, f.name, problem.Suggest(f.name, known))
	}
	return f, next
}

// names lists what the filter's events can be about, if that can be known.
func (f filter) names() (known []string, closed bool) {
	carries := f.event == "pick_up" || f.event == "drop"
	kinds := slices.Concat(f.world.Scene.NPCKinds(), f.world.Scene.ThingKinds())
	if carries {
		kinds = f.world.Scene.ThingKinds()
	} else if f.id != 0 {
		kinds = []*model.Kind{f.world.Origin(f.id).Kind}
	}
	for _, kind := range kinds {
		if carries || f.event == "spawn" || f.event == "die" {
			known = append(append(known, kind.Name), kind.Tags...)
			continue
		}
		if f.event == "perform" {
			for _, p := range kind.Brain.Performs() {
				known = append(known, p.Name)
			}
			continue
		}
		for _, n := range kind.Brain.Nodes[1:] {
			if rules, ok := n.Logic.(*decide.Rules); ok && f.event == "rule" {
				for _, rule := range rules.Rules {
					known = append(known, rule.Name)
				}
			} else if n.IsState() && f.event != "rule" {
				known = append(known, n.Name, n.Path)
			}
		}
	}
	return known, f.event != "path" && f.event != "wait" && f.event != "message" && f.event != "say"
}

// nameOf returns what an event is about.
func (s *story) nameOf(e *event) string {
	switch kind := s.kindOf(e); {
	case kind != nil:
		return kind.Name
	case e.Type == "enter" || e.Type == "exit":
		return e.Node.Name
	}
	return e.Text
}

// kindOf returns the kind that an event is about, or nil if it is about something else.
func (s *story) kindOf(e *event) *model.Kind {
	if e.Thing == 0 && e.Type != "spawn" && e.Type != "die" {
		return nil
	}
	return s.world.Origin(cmp.Or(e.Thing, e.NPC)).Kind
}

func (f filter) matches(e *event) bool {
	return e.Type == f.event && (f.id == 0 || e.NPC == f.id || e.Thing == f.id) &&
		(f.name == "" || f.name == f.nameOf(e) || strings.Contains(f.name, "/") && f.name == e.State ||
			f.kindOf(e) != nil && f.kindOf(e).Is(f.name))
}

func (f filter) String() string {
	if f.name == "" {
		return f.event
	}
	return f.event + " " + strconv.Quote(f.name)
}

// await runs until an event matches that is of the present tick or later, and that no earlier await took.
func (f filter) await(seconds float64) (found *event) {
	next := len(f.events)
	for next > 0 && f.events[next-1].Tick == f.world.Tick {
		next--
	}
	next += f.dropped
	f.until(seconds, func() bool {
		for next = max(next, f.dropped); next < f.dropped+len(f.events); next++ {
			if e := &f.events[next-f.dropped]; !e.expected && f.matches(e) {
				e.expected, found = true, e
				return true
			}
		}
		return false
	})
	return found
}

func (s *story) eventTable(e *event) *lua.LTable {
	t := s.state.NewTable(0, 8)
	t.RawSetString("time", lua.LNumber(float64(e.Tick)/s.world.Rate))
	t.RawSetString("npc", lua.LString(s.world.Name(e.NPC)))
	t.RawSetString("name", lua.LString(s.nameOf(e)))
	t.RawSetString("state", lua.LString(e.State))
	t.RawSetString("why", lua.LString(e.Why.String()))
	t.RawSetString("data", s.toLua(e.Data))
	if e.Thing != 0 {
		t.RawSetString("thing", lua.LString(s.world.Name(e.Thing)))
	}
	if e.Other != 0 {
		t.RawSetString("sender", lua.LString(s.world.Name(e.Other)))
	}
	return t
}
