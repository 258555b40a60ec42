package builtin

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

var perception = []ecs.Function{
	{
		Name: "sees", Doc: "Whether the NPC sees a target; for a kind, any member.",
		Args: []ecs.Arg{anyOf}, Result: expr.Bool, Personal: always,
		Call: func(c ecs.Call) expr.Value {
			q := ask(c.Agent)
			lags := q.Kind.Lags()
			if lags {
				if s, ok := recall(c); ok && s.Tick == c.Now {
					return expr.BoolOf(true)
				}
			} else if c.Args[0].Type() == expr.Group {
				if sees, known := q.HasJustSeen(groupOf(c)); known {
					return expr.BoolOf(sees)
				}
			}
			return expr.BoolOf(inView(c, lags).Truthy())
		},
	},
	{
		Name: "last_seen", Doc: "The point where a target was last seen, for as long as the NPC remembers; else false.",
		Args: []ecs.Arg{anyOf}, Result: expr.Target, Personal: always,
		Call: func(c ecs.Call) expr.Value {
			if seen := inView(c, ask(c.Agent).Kind.Lags()); seen.Truthy() {
				return expr.PointOf(c.Locate(seen))
			}
			if s, ok := recall(c); ok {
				return expr.PointOf(s.At)
			}
			return expr.False
		},
	},
	{
		Name: "heard", Doc: "True for the tick in which a message of that name arrives.", Result: expr.Bool, Personal: always,
		Args: []ecs.Arg{{Name: "message", Type: expr.Text, Names: ecs.NamesMessage}},
		Call: func(c ecs.Call) expr.Value {
			m := arrived(c, c.Args[0].Text())
			if m != nil {
				c.Message = m
			}
			return expr.BoolOf(m != nil)
		},
	},
	own("sender", "Who sent the message that was just heard, or false.", expr.Target, func(c ecs.Call) expr.Value {
		m := c.Message
		if m == nil {
			m = arrived(c, "")
		}
		if m == nil {
			return expr.False
		}
		return c.Env.Current(m.Sender.Value())
	}),
}

// inView returns what the NPC sees of the target right now. With placesOnly it passes over NPCs, which move,
// and which one with a delay knows of only from its sightings.
func inView(c ecs.Call, placesOnly bool) expr.Value {
	visible := func(v expr.Value) bool {
		return v.Truthy() && (!placesOnly || v.Type() != expr.NPC) && ask(c.Agent).SeesTarget(v)
	}
	switch t := c.Args[0]; {
	case t.Type() == expr.Group && placesOnly && !groupOf(c).HasPlaces() && len(groupOf(c).Around) == 0:
	case t.Type() == expr.Group:
		from := ask(c.Agent).Viewpoint()
		from.Reach = ask(c.Agent).Kind.Senses.Range.Number(&c.Env)
		return ask(c.Agent).Pick(groupOf(c), from, visible)
	case visible(t):
		return t
	}
	return expr.False
}

// recall returns the latest sighting of the target, or of any member of it; among equals, the nearest.
func recall(c ecs.Call) (latest ecs.Sighting, found bool) {
	senses, t, w := ask(c.Agent).Senses(), c.Args[0], c.World
	if senses == nil {
		return latest, false
	}
	checkSighted(c)
	for _, s := range senses.Seen {
		better := !found || s.Tick > latest.Tick ||
			s.Tick == latest.Tick && w.Space.Dist(c.Position(), s.At) < w.Space.Dist(c.Position(), latest.At)
		if better && (s.ID == ecs.IDOf(t) ||
			t.Type() == expr.Group && slices.Contains(groupOf(c).Kinds, ask(c.Agent).KindOf(s.ID)) && ask(c.Agent).IsMember(s.ID.Value(), t)) {
			latest, found = s, true
		}
	}
	return latest, found
}

// checkSighted fails for a question from outside, such as a test's, about NPCs of which no sightings are kept.
func checkSighted(c ecs.Call) {
	q := ask(c.Agent)
	var kinds []*model.Kind
	if id := ecs.IDOf(c.Args[0]); id != 0 {
		kinds = []*model.Kind{q.KindOf(id)}
	} else if c.Args[0].Type() == expr.Group {
		kinds = groupOf(c).Kinds
	}
	for _, k := range kinds {
		if q.Kind.Remembers() && !q.Kind.Reads[k.Index].Sight {
			c.Fail("%s keeps no sightings of %s, since its script never asks about one; give it a computed value such as \"last_seen(%[2]s)\"", q.Kind.Name, k.Name)
		}
	}
}

// arrived returns the first message of a name, or of any if that is empty, that the NPC takes in in this tick.
func arrived(c ecs.Call, name string) *ecs.Message {
	if senses := ask(c.Agent).Senses(); senses != nil {
		for _, letter := range senses.Inbox {
			if letter.Tick == c.Now && (name == "" || letter.Message.Name == name) {
				return letter.Message
			}
		}
	}
	return nil
}
