package reload

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// keepBody keeps where an NPC is, and its needs and vars.
func (m *reload) keepBody(a *agent.Context, from *ecs.Table, row int) {
	t, id := a.Table, from.Identity[row].ID
	t.Position[a.Row], t.Velocity[a.Row], t.Heading[a.Row] = from.Position[row], from.Velocity[row], from.Heading[row]
	if t.Contact != nil && from.Contact != nil {
		t.Contact[a.Row] = from.Contact[row]
	}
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
	if control, ok := resource[state.Controls](m.old).ByNPC[id]; ok && (m.new.Origin(a.ID()).Player || !m.old.Origin(id).Player) {
		resource[state.Controls](m.new).ByNPC[a.ID()] = control
	}
	if speech, ok := resource[state.Speech](m.old).ByNPC[id]; ok {
		resource[state.Speech](m.new).ByNPC[a.ID()] = state.Utterance{Text: speech.Text, Tick: m.tick(speech.Tick)}
	}
}

func startOf(v *expr.Variable, origin *model.Origin) *expr.Expr {
	return cmp.Or(origin.Start[v], v.Start)
}

// keptValue returns the value that an NPC had for a variable, unless it is to take the one that it now starts
// with: because it had none that fits, or because it still had the old starting value, which was edited.
func (m *reload) keptValue(v *expr.Variable, origin *model.Origin, from *ecs.Table, row int) (value expr.Value, kept bool) {
	old := m.old.Scene.KindOf(from).Variable(v.Name)
	switch {
	case old == nil || old.Record != nil:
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

// keepMind keeps what an NPC is doing and knows. Every NPC has its values by now, so scripts can be asked.
func (m *reload) keepMind(a *agent.Context, from *ecs.Table, row int) {
	for _, need := range a.Kind.Needs {
		need.Set(&a.Env, need.Get(&a.Env), need.Pos) // which keeps it within its new bounds
	}
	if a.Kind.Thing != nil {
		return
	}
	revision := m.revision(m.old.Scene.KindOf(from), a.Kind)
	var notes [][]float64
	if from.Memory != nil {
		notes = from.Memory[row].Notes
	}
	if a.Table.Memory == nil {
		a.Memory = nil
	}
	revision.Carry(&a.Run, from.Brain[row].Slots, notes)
	a.Reclaim(a.Ask.IsVacant)
	m.keepPath(a, &from.Path[row], revision)
	m.keepSolid(from.Identity[row].ID, a.ID())
	if m.reshaped || m.old.Scene.KindOf(from).Body.Radius.String() != a.Kind.Body.Radius.String() {
		agent.Put(a, a.Position())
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

// keepPath keeps the way that an NPC is on, if the same action still leads it to the same goal.
func (m *reload) keepPath(a *agent.Context, old *ecs.PathRequest, revision *decide.Revision) {
	agent.RequestPath(a)
	request, was := &a.Table.Path[a.Row], revision.Next(old.Node)
	if old.Goal.Type == expr.Nil || was == nil || was.ID != request.Node || m.value(old.Goal.Value()).Flat() != request.Goal ||
		old.Way != nil && old.Way.Partial && !was.Action.OrNear {
		return
	}
	if request.Within = old.Within; request.Way != nil && old.Way != nil {
		*request.Way = *old.Way
		if old.Way.Asked != 0 {
			request.Way.Asked = max(m.tick(old.Way.Asked), 1)
		}
	}
}

// progress keeps how far an NPC is along the routes that are as they were.
func (m *reload) progress(old []ecs.RouteProgress) (kept []ecs.RouteProgress) {
	for _, along := range old {
		was, now := m.old.Scene.Routes[along.Route], m.value(expr.RefOf(expr.Route, int(along.Route)))
		if now.Truthy() && slices.Equal(m.new.Scene.Routes[now.Index()].Points, was.Points) && m.new.Scene.Routes[now.Index()].Loop == was.Loop {
			along.Route, along.Followed = int32(now.Index()), m.tick(along.Followed)
			kept = append(kept, along)
		}
	}
	return kept
}

func (m *reload) senses(old *ecs.Senses) ecs.Senses {
	senses := ecs.Senses{Seen: m.sightings(old.Seen), Coming: m.sightings(old.Coming)}
	slices.SortFunc(senses.Seen, func(a, b ecs.Sighting) int { return cmp.Compare(a.ID, b.ID) })
	for _, letter := range old.Inbox {
		if message := m.message(letter.Message); message != nil {
			senses.Inbox = append(senses.Inbox, ecs.Letter{Message: message, Tick: m.due(letter.Tick)})
		}
	}
	return senses
}

func (m *reload) sightings(old []ecs.Sighting) (kept []ecs.Sighting) {
	for _, s := range old {
		if s.ID, s.Tick = m.ids.Get(s.ID), m.due(s.Tick); s.ID != 0 {
			kept = append(kept, s)
		}
	}
	return kept
}
