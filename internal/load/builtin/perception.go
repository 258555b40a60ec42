package builtin

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

var perception = []ecs.Function{
	{
		Name: "sees", Doc: "Whether the NPC sees a target; for a kind, any member.",
		Args: []ecs.Arg{anyOf}, Result: expr.Bool, Personal: always,
		Call: func(c ecs.Call) expr.Value {
			q, target := ask(c.Agent), c.Args[0]
			lags := q.Kind.Lags()
			if lags {
				if s := recall(q, target, c.Site); s != nil && s.Tick == q.Now {
					return expr.BoolOf(true)
				}
			} else if target.Type() == expr.Group {
				if sees, known := q.HasJustSeen(q.Scene.Groups[target.Index()]); known {
					return expr.BoolOf(sees)
				}
			}
			return expr.BoolOf(inView(q, target, lags).Truthy())
		},
	},
	{
		Name: "last_seen", Doc: "The point where a target was last seen, for as long as the NPC remembers; else false.",
		Args: []ecs.Arg{anyOf}, Result: expr.Target, Personal: always,
		Call: func(c ecs.Call) expr.Value {
			q, target := ask(c.Agent), c.Args[0]
			if seen := inView(q, target, q.Kind.Lags()); seen.Truthy() {
				return expr.PointOf(q.Locate(seen))
			}
			if s := recall(q, target, c.Site); s != nil {
				return expr.PointOf(s.At)
			}
			return expr.False
		},
	},
	{
		Name: "heard", Doc: "True for the tick in which a message of that name arrives.", Result: expr.Bool, Personal: always,
		Args: []ecs.Arg{{Name: "message", Type: expr.Text, Names: ecs.NamesMessage}},
		Call: func(c ecs.Call) expr.Value {
			m := ask(c.Agent).Arrived(c.Args[0].Text())
			if m != nil {
				c.Message = m
			}
			return expr.BoolOf(m != nil)
		},
	},
	own("sender", "Who sent the message that was just heard, or false.", expr.Target, func(c ecs.Call) expr.Value {
		m := c.Message
		if m == nil {
			m = ask(c.Agent).Arrived("")
		}
		if m == nil {
			return expr.False
		}
		return c.Env.Current(m.Sender.Value())
	}),
}

// inView returns what the NPC sees of the target right now. With placesOnly it passes over NPCs, which move,
// and which one with a delay knows of only from its sightings.
func inView(q agent.Questions, target expr.Value, placesOnly bool) expr.Value {
	visible := func(v expr.Value) bool {
		return v.Truthy() && (!placesOnly || v.Type() != expr.NPC) && q.SeesTarget(v)
	}
	if target.Type() != expr.Group {
		if visible(target) {
			return target
		}
		return expr.False
	}
	g := q.Scene.Groups[target.Index()]
	if placesOnly && !g.HasPlaces() && len(g.Around) == 0 {
		return expr.False
	}
	from := q.Viewpoint()
	from.Reach = q.Kind.Senses.Range.Number(&q.Env)
	return q.Pick(g, from, visible)
}

// recall returns the latest sighting of the target, or of any member of it, or nil. Among equals it is the nearest.
func recall(q agent.Questions, target expr.Value, site *ecs.Site) (latest *ecs.Sighting) {
	senses, space := q.Senses(), &q.World.Space
	if senses == nil {
		return nil
	}
	var kinds []*model.Kind
	if id := ecs.IDOf(target); id != 0 {
		checkSighted(q, q.KindOf(id), site)
	} else if target.Type() == expr.Group {
		kinds = q.Scene.Groups[target.Index()].Kinds
	}
	for _, k := range kinds {
		checkSighted(q, k, site)
	}
	for i := range senses.Seen {
		s := &senses.Seen[i]
		better := latest == nil || s.Tick > latest.Tick || s.Tick == latest.Tick && space.Dist(q.Position(), s.At) < space.Dist(q.Position(), latest.At)
		if better && (s.ID == ecs.IDOf(target) || slices.Contains(kinds, q.KindOf(s.ID)) && q.IsMember(s.ID.Value(), target)) {
			latest = s
		}
	}
	return latest
}

// checkSighted fails for a question from outside, such as a test's, about a kind of which no sightings are kept.
func checkSighted(q agent.Questions, k *model.Kind, site *ecs.Site) {
	if !q.Kind.Reads[k.Index].Sight && q.Kind.Remembers() {
		expr.Fail(site.Pos, "%s keeps no sightings of %s, since its script never asks about one; give it a computed value such as \"last_seen(%[2]s)\"", q.Kind.Name, k.Name)
	}
}
