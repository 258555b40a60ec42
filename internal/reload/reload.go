// Package reload moves a run into a world that was made from edited files. Everything is matched by name.
// What the run has changed is kept, and what it has left alone follows the files.
package reload

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"strings"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/systems"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// reload moves one run.
type reload struct {
	old, new *core.World
	claims   *state.Claims // of the new world
	// reshaped is whether the scene or its map was edited, or what the scripts say of the ground.
	reshaped bool

	ids       state.ByID[ecs.ID] // by old id; 0 for an NPC or a thing that the scene no longer has
	places    map[string]int
	revisions map[[2]*model.Kind]*decide.Revision
	tables    map[expr.Value]expr.Value
	messages  map[*ecs.Message]*ecs.Message
}

// Over moves the run in old into a new world, which has its params set and its NPCs as the scene starts them.
// It uses old up, since the states that are gone are left there, with their `exit`.
func Over(old, new *core.World) error {
	m := &reload{
		old: old, new: new, claims: resource[state.Claims](new), reshaped: reshaped(old, new), places: map[string]int{}, revisions: map[[2]*model.Kind]*decide.Revision{},
		tables: map[expr.Value]expr.Value{}, messages: map[*ecs.Message]*ecs.Message{},
	}
	m.leaveGoneStates()
	new.Tick, resource[state.PathBudget](new).Debt = m.tick(old.Tick), resource[state.PathBudget](old).Debt
	resource[state.Solids](new).Debt = resource[state.Solids](old).Debt
	m.keepPlaces()
	m.keepGrid()
	if err := cmp.Or(m.keepObstacles(), m.keepGroundValues()); err != nil {
		return err
	}
	if err := m.keepRoster(); err != nil {
		return err
	}
	if err := m.eachSurvivor(m.keepBody); err != nil {
		return err
	}
	if err := m.eachSurvivor(m.keepMind); err != nil {
		return err
	}
	m.keepMail()
	m.keepThings()
	m.keepRequests()
	m.keepGameBodies()
	m.keepFaults()
	m.keepPathFields()
	if err := m.keepBlockers(); err != nil {
		return err
	}
	extend.Reload(old, new, m.ids.Get)
	if m.reshaped {
		if err := systems.SwitchObstacles(new); err != nil {
			return err
		}
	}
	return new.Between(m.retarget)
}

func resource[T any](w *core.World) *T { return ark.GetResource[T](w.Ark) }

func reshaped(old, new *core.World) bool {
	if !hasSameGround(old, new) {
		return true
	}
	before := filesBesideScene(old)
	for name, now := range filesBesideScene(new) {
		if !strings.HasSuffix(name, ".lua") && !bytes.Equal(before[name], now) {
			return true
		}
	}
	return false
}

// filesBesideScene returns a run's files by their paths from the scene's folder, and the scene's own as "".
func filesBesideScene(w *core.World) map[string][]byte {
	compiled, files := compile.Of(w), map[string][]byte{}
	for name, data := range compiled.Files.Files() {
		if name == compiled.Scene.File {
			name = ""
		}
		files[strings.TrimPrefix(name, path.Dir(compiled.Scene.File)+"/")] = data
	}
	return files
}

// tick gives the tick of the new world that is at the same time.
func (m *reload) tick(old int32) int32 {
	if m.old.Rate == m.new.Rate || old == math.MaxInt32 {
		return old
	}
	return int32(min(math.Round(float64(old)*m.new.Rate/m.old.Rate), math.MaxInt32-1))
}

func (m *reload) revision(old, new *model.Kind) *decide.Revision {
	v := m.revisions[[2]*model.Kind{old, new}]
	if v == nil {
		v = decide.Revise(old.Brain, new.Brain)
		v.Target, v.Tick, v.Retry = m.value, m.tick, m.reshaped
		m.revisions[[2]*model.Kind{old, new}] = v
	}
	return v
}

// leaveGoneStates passes over script errors: the edit may be there to remove the very code that fails.
func (m *reload) leaveGoneStates() {
	_ = m.old.Between(func() error {
		for id := ecs.ID(1); id <= m.old.LastID(); id++ {
			if kind := m.kindFor(id); kind != nil && m.old.Alive(id) {
				_ = m.old.With(id, func(a *agent.Context) {
					a.ReadOnly = false
					m.revision(a.Kind, kind).LeaveGone(&a.Run)
				})
			}
		}
		return nil
	})
}

// retarget has those choose again whose target is gone, or whose `go` or `claim` was edited.
func (m *reload) retarget() error {
	w := m.new
	for id := ecs.ID(1); id <= w.LastID(); id++ {
		if !w.Alive(id) {
			continue
		}
		a := w.Agent(id)
		a.Changed = false
		a.Retarget()
		agent.FollowBrain(a)
	}
	return nil
}

// value gives what a value is in the new world. A target that is gone is false.
func (m *reload) value(v expr.Value) expr.Value {
	switch v.Type() {
	case expr.NPC:
		if id := m.ids.Get(ecs.IDOf(v)); id != 0 {
			return id.Value()
		}
		return expr.False
	case expr.Place:
		if index, ok := m.places[m.old.NameOf(v)]; ok {
			return expr.RefOf(expr.Place, index)
		}
		return expr.False
	case expr.Route, expr.Group:
		if same := m.new.Scene.Names[m.old.NameOf(v)]; same.Type() == v.Type() {
			return same
		}
		return expr.False
	case expr.Table:
		return m.table(v)
	}
	return v
}

func (m *reload) table(v expr.Value) expr.Value {
	if _, done := m.tables[v]; !done { // a table may hold one and the same many times over
		var entries []expr.Entry
		for _, entry := range v.Entries() {
			if key := m.value(entry.Key); key.Type() == entry.Key.Type() {
				entries = append(entries, expr.Entry{Key: key, Value: m.value(entry.Value)})
			}
		}
		m.tables[v] = expr.TableOf(entries)
	}
	return m.tables[v]
}

// message returns nil if its receiver is gone.
func (m *reload) message(old *ecs.Message) *ecs.Message {
	if m.messages[old] == nil && (old.To == 0 || m.ids.Get(old.To) != 0) {
		copied := *old
		copied.Data, copied.Sender, copied.To = m.value(old.Data), m.ids.Get(old.Sender), m.ids.Get(old.To)
		copied.Due = m.due(old.Due)
		m.messages[old] = &copied
	}
	return m.messages[old]
}

// due is tick for what is waited for: if that is still to come, it stays so.
func (m *reload) due(old int32) int32 {
	if old > m.old.Tick {
		return max(m.tick(old), m.new.Tick+1)
	}
	return m.tick(old)
}

func (m *reload) keepMail() {
	for _, old := range resource[state.Mail](m.old).Messages {
		if message := m.message(old); message != nil {
			resource[state.Mail](m.new).Messages = append(resource[state.Mail](m.new).Messages, message)
		}
	}
}

// keepPathFields keeps the searches that crowds share. One that was made on another map matches no request, and is never used.
func (m *reload) keepPathFields() {
	if m.new.Grid == nil || m.new.Graph != nil {
		return
	}
	budget := resource[state.PathBudget](m.new)
	for _, f := range resource[state.PathBudget](m.old).Fields {
		f.Target, f.Opened, f.Used = m.ids.Get(f.Target), m.tick(f.Opened), m.tick(f.Used)
		budget.Fields = append(budget.Fields, f)
	}
}

// keepThings keeps what is carried, and who is to die in the next tick.
func (m *reload) keepThings() {
	for npc, things := range resource[state.Carried](m.old).Loads {
		for _, thing := range things {
			if m.new.Alive(m.ids.Get(npc)) && m.new.Alive(m.ids.Get(thing)) {
				resource[state.Carried](m.new).PickUp(m.ids.Get(npc), m.ids.Get(thing))
			}
		}
	}
	doomed := resource[state.Doomed](m.new)
	for _, kill := range resource[state.Doomed](m.old).Kills {
		if kill.ID = m.ids.Get(kill.ID); kill.ID != 0 {
			doomed.Kills = append(doomed.Kills, kill)
		}
	}
}

// keepFaults keeps the log of script errors. Nobody stays frozen, since the edit may have mended the script.
func (m *reload) keepFaults() {
	old, faults := resource[state.Faults](m.old), resource[state.Faults](m.new)
	for _, f := range old.Log {
		f.NPC, f.Tick = m.ids.Get(f.NPC), m.tick(f.Tick)
		faults.Add(f)
	}
	faults.Omitted = old.Omitted
}
