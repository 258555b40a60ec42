package compile

import (
	"math"
	"slices"
	"strconv"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// This file compiles what only things have, and makes the holders: things without a script, which hold
// the shared values and those of places, so that these are read, changed and saved as any thing's are.

// The names of the holders' kinds, as errors show them.
const (
	sharedKind = "the scene"
	placeKind  = "this place"
)

// listCast lists the entries in the order in which they get their ids, and adds the holders' kinds.
func (c *compiler) listCast() {
	c.cast = slices.Clone(c.scene.NPCs)
	for i := range c.cast {
		c.castKinds = append(c.castKinds, c.kinds[c.model.Kind(c.cast[i].Kind).Index])
	}
	add := func(e scene.Entry, k *kindCompiler) { c.cast, c.castKinds = append(c.cast, e), append(c.castKinds, k) }
	if values := c.sharedValues(); len(values) > 0 {
		holder := c.addHolder(sharedKind, values)
		c.model.Shared = holder.kind
		add(scene.Entry{Pos: values[0].Pos, Name: "shared values", Count: 1, At: &geom.Vec{}}, holder)
	}
	next := ecs.Shared + 1
	for _, e := range c.scene.Things {
		if e.First == 0 && e.Count == 1 {
			c.npcs[e.Name] = namedNPC{next, e.Kind, tagNames(e.Tags)}
		}
		next += ecs.ID(e.Count)
		add(e, c.kinds[c.model.Kind(e.Kind).Index])
	}
	byNames := map[string]*kindCompiler{}
	for i, p := range c.scene.Places {
		if len(p.Values) == 0 {
			continue
		}
		vars, names := []spec.Field{}, ""
		for _, v := range p.Values {
			vars, names = append(vars, spec.Field{Key: spec.Value{Type: spec.Text, Text: v.Name}, Value: spec.Value{Type: spec.Bool, Pos: v.Pos}}), names+strconv.Quote(v.Name)
		}
		if byNames[names] == nil {
			byNames[names] = c.addHolder(placeKind, vars)
		}
		c.model.PlaceHolders[i], c.placeHolders[i] = next, byNames[names]
		next++
		add(scene.Entry{Pos: p.Pos, Name: p.Name, Count: 1, At: new(p.Center()), Values: p.Values}, byNames[names])
	}
}

func (c *compiler) addHolder(name string, vars []spec.Field) *kindCompiler {
	at := vars[0].Pos
	table := &spec.Table{Maker: thingForm.Name, Pos: at, Fields: []spec.Field{
		{Key: spec.Value{Type: spec.Text, Text: "vars"}, Value: spec.Value{Type: spec.Tab, Table: &spec.Table{Pos: at, Fields: vars}, Pos: at}},
	}}
	k := newKindCompiler(c, name, &description{scripts: []string{c.scene.File}, table: table})
	k.kind.Thing.Holder, c.kinds = true, append(c.kinds, k)
	delete(c.model.Names, name)
	return k
}

// sharedValues takes the shared values from the scripts, and then from the scene, which overrides them.
func (c *compiler) sharedValues() (values []spec.Field) {
	find := func(name string) int {
		return slices.IndexFunc(values, func(f spec.Field) bool { return f.Name() == name })
	}
	for _, k := range c.kinds {
		for _, field := range spec.Fields("shared", k.table.Get("shared"), &c.problems) {
			if i := find(field.Name()); i < 0 {
				values = append(values, field)
			} else if !isSameValue(values[i].Value, field.Value) {
				c.problems.Errorf(field.Pos, "the shared value %s starts as %s here but as %s at %s; give both one value, or rename one",
					field.Name(), field.Value, values[i].Value, values[i].Pos)
			}
		}
	}
	for _, field := range describeAll(c.scene.Shared).Table.Fields {
		if i := find(field.Name()); i < 0 {
			values = append(values, field)
		} else {
			values[i] = field
		}
	}
	return values
}

// isSameValue reports whether two values are written alike. Functions are if they are on one line.
func isSameValue(a, b spec.Value) bool {
	if a.Type == spec.Tab && b.Type == spec.Tab {
		return slices.EqualFunc(a.Table.Items, b.Table.Items, isSameValue) && slices.EqualFunc(a.Table.Fields, b.Table.Fields, func(f, g spec.Field) bool {
			return isSameValue(f.Key, g.Key) && isSameValue(f.Value, g.Value)
		})
	}
	return a.Type == b.Type && a.Bool == b.Bool && a.Number == b.Number && a.Text == b.Text && (a.Type != spec.Function || a.Pos == b.Pos)
}

// checkSharedNames reports the shared values that have a param's name.
func (c *compiler) checkSharedNames() {
	for name, at := range c.paramsAt {
		if v := c.model.SharedVariable(name); v != nil {
			c.problems.Errorf(v.Pos, "%s is a shared value here, and a param at %s; rename one of them", name, at)
		}
	}
}

// SharedHolder implements [decide.Compiler]. A need or var of the NPC's own hides a shared value.
func (s *scope) SharedHolder(name string) *expr.Expr {
	if s.model.SharedVariable(name) == nil || s.of != nil && s.of.own[name] != nil {
		return nil
	}
	return expr.Dynamic(expr.NPC, func(*expr.Env) expr.Value { return ecs.Shared.Value() })
}

func readShared(v *expr.Variable) *expr.Expr {
	return expr.Dynamic(expr.Any, func(e *expr.Env) expr.Value { return v.Get(&agent.Of(e).View(ecs.Shared, v.Pos).Env) })
}

// holdersOf returns the kinds of the holders of some places.
func (c *compiler) holdersOf(places ...int) (kinds []*kindCompiler) {
	for _, place := range places {
		if k := c.placeHolders[place]; k != nil && !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// compileThing reads what a thing has in place of a body. Its needs and its `dies` must have been compiled.
func (k *kindCompiler) compileThing() {
	thing, t := k.kind.Thing, k.table
	k.kind.Body.Radius = k.measure(t, "radius", 0.4)
	if size := t.Get("size"); size.Given() {
		sides := spec.List("size", size, &k.problems)
		if len(sides) < 1 || len(sides) > 2 || slices.ContainsFunc(sides, func(v spec.Value) bool { return !(v.Number > 0 && v.Number <= ecs.Largest) }) {
			k.problems.Errorf(size.Pos, "size must be a number above 0, or two as { width, height }, not %s", size)
		} else if t.Get("radius").Given() {
			k.problems.Errorf(size.Pos, "a thing has either a radius or a size; leave out one")
		} else {
			thing.Size = geom.V(sides[0].Number, sides[len(sides)-1].Number)
			k.kind.Body.Radius = expr.Const(expr.NumberOf(max(thing.Size.X, thing.Size.Y) / 2))
		}
	}
	thing.Drifts = slices.ContainsFunc(k.kind.Needs, func(v *expr.Variable) bool {
		rate, fixedRate := v.Rate.Constant()
		_, fixedMin := v.Min.Constant()
		_, fixedMax := v.Max.Constant()
		return !fixedRate || rate.Number() != 0 || !fixedMin || !fixedMax
	})
	k.whenCompiled(func() { thing.DiesAtRest = k.kind.Dies != nil && (thing.Drifts || !k.readsOnlyOwn(k.kind.Dies)) })
	k.compileBlocks()
}

// capacity returns how many claims an entry's NPCs or things have room for.
func (k *kindCompiler) capacity(e *scene.Entry) int {
	if e.Capacity >= 0 {
		return e.Capacity
	}
	v := k.table.Get("capacity")
	if !v.Given() {
		return 1
	}
	if v.Type != spec.Number || v.Number < 0 || v.Number > 1e9 || v.Number != math.Floor(v.Number) {
		k.problems.Errorf(v.Pos, "capacity must be a whole number from 0 to 1000000000, not %s", v)
	}
	return int(v.Number)
}
