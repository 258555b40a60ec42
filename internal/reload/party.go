package reload

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/systems/expr"
)

// Party is some NPCs and things on their way from one run to another, as plain data.
type Party struct {
	Members []Traveller
	// Known has the others that their values and components refer to.
	Known []Acquaintance
}

// Acquaintance is an NPC or a thing as the run that a party comes from knows it.
type Acquaintance struct {
	ID   ecs.ID
	Name string
}

// Traveller is a member of a [Party].
type Traveller struct {
	Acquaintance
	Kind    string
	Heading geom.Vec
	// Values is a table of its needs and vars, and Components has those from [extend.Pack].
	Values     expr.Value
	Components map[string]string
	// Carrier is the member that carries it, or 0.
	Carrier ecs.ID
}

// Pack copies some living NPCs and things, followed by all that they carry. It changes nothing.
func Pack(w *core.World, ids []ecs.ID) (party Party, err error) {
	ids = slices.Clone(ids)
	for i, id := range ids {
		switch err := w.CheckAlive(id); {
		case err != nil:
			return party, err
		case w.Origin(id).Kind.IsHolder():
			return party, fmt.Errorf("%s cannot be brought, since it only holds values of its scene", w.Name(id))
		case slices.Index(ids, id) < i:
			return party, fmt.Errorf("%s is listed twice", w.Name(id))
		}
		for _, thing := range w.Carried().Loads[id] {
			if !slices.Contains(ids, thing) {
				ids = append(ids, thing)
			}
		}
	}
	know := func(id ecs.ID) ecs.ID {
		known := Acquaintance{id, w.Name(id)}
		if w.Alive(id) && !slices.Contains(ids, id) && !slices.Contains(party.Known, known) {
			party.Known = append(party.Known, known)
		}
		return id
	}
	for _, id := range ids {
		a := w.Agent(0)
		a.BindID(id)
		var values []expr.Entry
		for _, v := range a.Kind.Variables() {
			values = append(values, expr.Entry{Key: expr.TextOf(v.Name), Value: v.Get(&a.Env)})
		}
		table := agent.MapTargets(expr.TableOf(values), func(target expr.Value) expr.Value {
			know(ecs.IDOf(target))
			return target.Labelled(a.NameOf(target))
		})
		party.Members = append(party.Members, Traveller{
			Acquaintance{id, w.Name(id)}, a.Kind.Name, a.Table.Heading[a.Row], table, extend.Pack(w.World, id, know), w.Carried().Carrier(id),
		})
	}
	slices.SortFunc(party.Known, func(a, b Acquaintance) int { return cmp.Compare(a.ID, b.ID) })
	return party, nil
}

// arrival is a party that comes into a world.
type arrival struct {
	Party
	w *core.World
	// ids has what each of the party's ids is in this world. A new one has no NPC yet.
	ids map[ecs.ID]ecs.ID
}

// Unpack puts a party at a point. If it fails, it has changed nothing.
//
// A member takes the place of one that the scene calls by its name, or that was brought under it before.
// Any other is born as if spawned, and renamed.
func (p Party) Unpack(w *core.World, at geom.Vec) error {
	v := arrival{p, w, map[ecs.ID]ecs.ID{}}
	if err := cmp.Or(agent.CheckPoint(at), v.assignIDs()); err != nil {
		return err
	}
	defer w.CountStored()
	return w.Apply(func() (err error) {
		born, values := v.giveBirth(at), make([]expr.Value, len(p.Members))
		for i, t := range p.Members {
			if values[i], err = v.valuesOf(t); err != nil {
				return err
			}
			if born[i] { // which may be a script error, so it comes before all that cannot be taken back
				a := w.Agent(v.ids[t.ID])
				agent.Start(a, values[i], expr.Pos{File: a.Kind.File}, false)
				agent.Put(a, at)
			}
		}
		for i, t := range p.Members {
			v.settle(t, values[i], at, born[i])
		}
		return nil
	})
}

// assignIDs checks the party, which may come from a file, and works out who is who.
func (v arrival) assignIDs() error {
	w, npcs, things := v.w, ecs.ID(0), ecs.ID(0)
	for _, known := range v.Known {
		if id := w.Find(known.Name); w.IsUnique(id) {
			v.ids[known.ID] = id
		}
	}
	for i, t := range v.Members {
		k, id := w.Scene.Kind(t.Kind), w.Find(t.Name)
		switch named := w.Scene.Names[t.Name].Type(); {
		case k == nil:
			return fmt.Errorf("%s cannot be brought into a scene that has no kind %q; list its script there with a count of 0", t.Name, t.Kind)
		case t.Name == "" || named == expr.Place || named == expr.Route || id != 0 && (id.IsThing() != (k.Thing != nil) || w.IsUnique(id) && w.Origin(id).Kind != k):
			return fmt.Errorf("%s cannot be brought into a scene where something else has that name", t.Name)
		case slices.ContainsFunc(v.Members[:i], func(other Traveller) bool { return other.Name == t.Name || other.ID == t.ID }):
			return fmt.Errorf("%s is listed twice", t.Name)
		case w.IsUnique(id) && w.Alive(id):
		case k.Thing != nil:
			id, things = w.NextID(k)+things, things+1
		default:
			id, npcs = w.NextID(k)+npcs, npcs+1
		}
		if err := cmp.Or(agent.CheckPoint(t.Heading), extend.CheckPacked(w.World, t.Components)); err != nil {
			return fmt.Errorf("%s cannot be brought: %w", t.Name, err)
		}
		v.ids[t.ID] = id
	}
	first, last := w.Things()
	if limits := w.Scene.Limits; w.Living()+int(npcs) > limits.NPCs || things > 0 && w.LivingThings()+int(things) > limits.Things ||
		int(max(w.LastID()+npcs, last-first+things)) > limits.Births {
		return errors.New("those who are brought pass the scene's limits (limits: npcs, things or births)")
	}
	return nil
}

// giveBirth creates the members that take nobody's place, and reports which those are.
func (v arrival) giveBirth(at geom.Vec) (born []bool) {
	for _, t := range v.Members {
		k, isNew := v.w.Scene.Kind(t.Kind), !v.w.Exists(v.ids[t.ID])
		if born = append(born, isNew); isNew {
			resource[state.Entities](v.w).Create(k.SpawnOrigin, v.w.NextNumber(k.Name), at)
		}
	}
	return born
}

// valuesOf returns the table of a member's values that its kind has here. A target that this world lacks is false.
func (v arrival) valuesOf(t Traveller) (expr.Value, error) {
	k := v.w.Scene.Kind(t.Kind)
	var entries []expr.Entry
	for _, variable := range k.Variables() {
		value := agent.MapTargets(t.Values.Field(variable.Name), func(target expr.Value) expr.Value {
			if target.Type() == expr.NPC && v.ids[ecs.IDOf(target)] != 0 {
				return v.ids[ecs.IDOf(target)].Value()
			} else if own, err := v.w.Import(target); err == nil && target.Type() != expr.NPC {
				return own
			}
			return expr.False
		})
		if _, err := v.w.Import(value); err != nil {
			return value, fmt.Errorf("the %s of %s cannot be brought: %w", variable.Name, t.Name, err)
		}
		if !variable.IsNeed || value.Type() == expr.Number {
			entries = append(entries, expr.Entry{Key: expr.TextOf(variable.Name), Value: value})
		}
	}
	return expr.TableOf(entries), nil
}

// settle gives a member all that it has brought.
func (v arrival) settle(t Traveller, values expr.Value, at geom.Vec, born bool) {
	w, id := v.w, v.ids[t.ID]
	if k := w.Origin(id).Kind; k.Thing == nil {
		extend.Unpack(w.World, id, t.Components, func(old ecs.ID) ecs.ID { return v.ids[old] })
	}
	a := w.Agent(id)
	if born {
		w.Rename(id, t.Name)
		a.Tell(ecs.Event{Type: "spawn"})
	}
	for _, entry := range values.Entries() {
		if variable := a.Kind.Variable(entry.Key.Text()); !variable.IsNeed {
			a.Vars[variable.Index] = entry.Value
		} else if !born { // Start has kept it within its bounds
			a.Quietly(func() { variable.Set(&a.Env, entry.Value, variable.Pos); entry.Value = variable.Get(&a.Env) })
			a.Needs[variable.Index] = entry.Value.Number()
		}
	}
	a.Table.Heading[a.Row] = cmp.Or(t.Heading, a.Table.Heading[a.Row])
	w.Agent(0).Do.Move(id, at, expr.Pos{})
	if carrier := v.ids[t.Carrier]; carrier != 0 && !carrier.IsThing() && id.IsThing() {
		w.Agent(0).Do.Carry(carrier, id, true, expr.Pos{})
	}
}
