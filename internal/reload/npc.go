package reload

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// carryBody keeps where an NPC is, and its needs and vars.
func (m *move) carryBody(a *ecs.Agent, from *ecs.Table, row int) {
	t, id := a.Table, from.Identity[row].ID
	t.Position[a.Row], t.Velocity[a.Row], t.Heading[a.Row] = from.Position[row], from.Velocity[row], from.Heading[row]
	for _, list := range [...][]*expr.Variable{a.Kind.Vars, a.Kind.Needs} {
		for _, v := range list {
			switch value, kept := m.keptValue(v, m.new.Origin(a.ID()), from, row); {
			case kept && v.IsNeed:
				a.Needs[v.Index] = value.Number()
			case kept:
				a.Vars[v.Index] = value
			}
		}
	}
	if control, ok := m.old.Controls[id]; ok && (m.new.Origin(a.ID()).Player || !m.old.Origin(id).Player) {
		m.new.Controls[a.ID()] = control
	}
	if speech, ok := m.old.Speech[id]; ok {
		m.new.Speech[a.ID()] = ecs.Speech{Text: speech.Text, Tick: m.tick(speech.Tick)}
	}
}

func startOf(v *expr.Variable, origin *ecs.Origin) *expr.Expr {
	return cmp.Or(origin.Start[v], v.Start)
}

// keptValue returns the value that an NPC had for a variable, unless it is to take the one that it now starts
// with: because it had none that fits, or because it still had the old starting value, which was edited.
func (m *move) keptValue(v *expr.Variable, origin *ecs.Origin, from *ecs.Table, row int) (value expr.Value, kept bool) {
	old := from.Kind.Variable(v.Name)
	switch {
	case old == nil:
		return value, false
	case old.IsNeed:
		value = expr.NumberOf(from.Needs[row].Values[old.Index])
	default:
		value = from.Vars[row].Values[old.Index]
	}
	if was, constant := startOf(old, m.old.Origin(from.Identity[row].ID)).Constant(); constant && was.Equal(value) {
		if now, constant := startOf(v, origin).Constant(); !constant || !now.Equal(m.value(was)) {
			return value, false
		}
	}
	return m.value(value), !v.IsNeed || value.Type() == expr.Number
}

// carryMind keeps what an NPC is doing and knows. Every NPC has its values by now, so scripts can be asked.
func (m *move) carryMind(a *ecs.Agent, from *ecs.Table, row int) {
	for _, need := range a.Kind.Needs {
		need.Set(&a.Env, need.Get(&a.Env), need.Pos) // which keeps it within its new bounds
	}
	revision := m.revision(from.Kind, a.Kind)
	var notes [][]float64
	if from.Memory != nil {
		notes = from.Memory[row].Notes
	}
	if a.Table.Memory == nil {
		a.Memory = nil
	}
	revision.Carry(&a.Run, from.Brain[row].Slots, notes)
	m.carryClaims(a.Slots)
	m.carryPath(a, &from.Path[row], revision)
	if m.reshaped || from.Kind.Body.Radius.String() != a.Kind.Body.Radius.String() {
		a.Put(a.Position())
		if request := &a.Table.Path[a.Row]; request.Way != nil && request.Goal.Type != expr.Nil {
			*request.Way = ecs.Way{Asked: max(a.Now, 1)}
		}
	}
	if from.Progress != nil && a.Table.Progress != nil {
		a.Table.Progress[a.Row].Routes = m.progress(from.Progress[row].Routes)
	}
	if from.Senses != nil && a.Table.Senses != nil {
		a.Table.Senses[a.Row] = m.senses(&from.Senses[row])
	}
}

// carryClaims counts the claims that an NPC holds. Where there is no longer room, it has to ask again.
func (m *move) carryClaims(slots []decide.Slot) {
	for i := range slots {
		switch s := &slots[i]; {
		case !s.Holds():
		case m.new.Claims[s.Claim()] < m.new.Capacity(s.Claim()):
			m.new.Claims[s.Claim()]++
		default:
			*s = decide.Slot{Node: s.Node, Child: s.Child, Since: s.Since}
		}
	}
}

// carryPath keeps the way that an NPC is on, if the same action still leads it to the same goal.
func (m *move) carryPath(a *ecs.Agent, old *ecs.PathRequest, revision *decide.Revision) {
	a.RequestPath()
	request, was := &a.Table.Path[a.Row], revision.Next(old.Node)
	if old.Goal.Type == expr.Nil || was == nil || was.ID != request.Node || m.value(old.Goal.Value()).Flat() != request.Goal {
		return
	}
	if request.Within, request.Arrived = old.Within, old.Arrived; request.Way != nil && old.Way != nil {
		*request.Way = *old.Way
		if old.Way.Asked != 0 {
			request.Way.Asked = max(m.tick(old.Way.Asked), 1)
		}
	}
}

// progress keeps how far an NPC is along the routes that are as they were.
func (m *move) progress(old []ecs.RouteProgress) (kept []ecs.RouteProgress) {
	for _, along := range old {
		was, now := m.old.Routes[along.Route], m.value(expr.RefOf(expr.Route, int(along.Route)))
		if now.Truthy() && slices.Equal(m.new.Routes[now.Index()].Points, was.Points) && m.new.Routes[now.Index()].Loop == was.Loop {
			along.Route, along.Followed = int32(now.Index()), m.tick(along.Followed)
			kept = append(kept, along)
		}
	}
	return kept
}

func (m *move) senses(old *ecs.Senses) ecs.Senses {
	senses := ecs.Senses{Seen: m.sightings(old.Seen), Coming: m.sightings(old.Coming)}
	slices.SortFunc(senses.Seen, func(a, b ecs.Sighting) int { return cmp.Compare(a.ID, b.ID) })
	for _, letter := range old.Inbox {
		if message := m.message(letter.Message); message != nil {
			senses.Inbox = append(senses.Inbox, ecs.Letter{Message: message, Tick: m.due(letter.Tick)})
		}
	}
	return senses
}

func (m *move) sightings(old []ecs.Sighting) (kept []ecs.Sighting) {
	for _, s := range old {
		if s.ID, s.Tick = m.ids[s.ID], m.due(s.Tick); s.ID != 0 {
			kept = append(kept, s)
		}
	}
	return kept
}
