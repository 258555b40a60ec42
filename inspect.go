package terrarium

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/systems/expr"
)

// NPC is a copy of what one NPC is like now.
type NPC struct {
	ID                 ecs.ID
	Name, Kind         string
	Position, Velocity geom.Vec
	Heading            float64 // degrees
	// State joins the names of its active states and actions with "/", outermost first.
	State string
	// Values has its needs, vars and computed values. One that cannot be worked out now is nil.
	// Another Sim that is given one finds the NPCs and places in it by name.
	Values map[string]expr.Value
}

// Find returns the id of the living NPC or thing with that name, or the id that holds the values of that place.
func (s *Sim) Find(name string) (ecs.ID, error) {
	w := s.world
	id := w.Find(name)
	if id != 0 {
		return id, s.world.CheckAlive(id)
	}
	var names []string
	for _, k := range w.Scene.Kinds {
		if k != w.Scene.Shared {
			names = append(names, w.Names(w.Members(k)[:min(len(w.Members(k)), 100)])...)
		}
	}
	if w.Scene.Names[name].Type() == expr.Place {
		return 0, fmt.Errorf("%s is a place without values; name an NPC, a thing or a place that has some", name)
	}
	return 0, fmt.Errorf("there is no NPC %q%s", name, problem.Suggest(name, names))
}

// NPC returns the living NPC with that name.
func (s *Sim) NPC(name string) (NPC, error) {
	id, err := s.Find(name)
	if err != nil {
		return NPC{}, err
	}
	return s.describe(id), nil
}

// NPCs yields the living NPCs in order of id.
func (s *Sim) NPCs() iter.Seq[NPC] {
	return func(yield func(NPC) bool) {
		s.world.Batch(func() {
			for _, id := range s.living(s.world.Scene.NPCKinds()) {
				if s.world.Alive(id) && !yield(s.describe(id)) {
					return
				}
			}
		})
	}
}

// living returns the members of some kinds, in order of id.
func (s *Sim) living(kinds []*model.Kind) (ids []ecs.ID) {
	for _, k := range kinds {
		ids = append(ids, s.world.Members(k)...)
	}
	slices.Sort(ids)
	return ids
}

func (s *Sim) describe(id ecs.ID) NPC {
	w := s.world
	t, row := w.Locate(id)
	k := w.Origin(id).Kind
	npc := NPC{
		ID: id, Name: w.Name(id), Kind: k.Name, State: k.Brain.State(t.Brain[row].Slots),
		Position: t.Position[row], Velocity: t.Velocity[row], Heading: t.Heading[row].Degrees(), Values: map[string]expr.Value{},
	}
	if place := w.PlaceOf(id); place != nil {
		npc.Kind, npc.Position = place.Kind, place.Center
	}
	for name, x := range k.Fields {
		computed := func(c model.Named) bool { return c.Name == name }
		if k.Builtin[name] == nil && (!x.Group.Truthy() || slices.ContainsFunc(k.Computed, computed)) {
			npc.Values[name], _ = s.eval(id, x) // a computed value may make sense only in some states
		}
	}
	return npc
}

// Params returns the params' values.
func (s *Sim) Params() map[string]float64 {
	params := map[string]float64{}
	for _, p := range s.world.Params.All {
		params[p.Name] = p.Value
	}
	return params
}

// Watch is the present value of one of a scene's watches.
type Watch struct {
	Name  string
	Value expr.Value
}

// Watches returns the scene's watches, in its order.
func (s *Sim) Watches() ([]Watch, error) {
	watches := make([]Watch, len(s.world.Scene.Watches))
	for i, watch := range s.world.Scene.Watches {
		v, err := s.eval(0, watch.Expr)
		if err != nil {
			return nil, err
		}
		watches[i] = Watch{watch.Name, v}
	}
	return watches, nil
}

// Eval evaluates an expression as a watch would, such as "count(ant)" or "guard.health". It changes nothing.
func (s *Sim) Eval(expression string) (expr.Value, error) { return s.EvalFor(0, expression) }

// EvalFor evaluates an expression as an NPC's script would, such as "distance(home)". It changes nothing.
func (s *Sim) EvalFor(npc ecs.ID, expression string) (expr.Value, error) {
	var k *model.Kind
	if npc != 0 {
		if err := s.world.CheckAlive(npc); err != nil {
			return expr.Value{}, err
		}
		k = s.world.Origin(npc).Kind
	}
	x, err := s.compiled.Observe(k, expression, expr.Any, Pos{})
	if err != nil {
		return expr.Value{}, err
	}
	return s.eval(npc, x)
}

func (s *Sim) eval(npc ecs.ID, x *expr.Expr) (expr.Value, error) {
	v, err := s.world.Eval(npc, x)
	return s.world.Export(v), err
}

// GroundValue returns one of the scene's ground values in the cell at a point. Off the grid it is 0.
func (s *Sim) GroundValue(name string, at geom.Vec) (float64, error) {
	return s.world.GroundValue(name, at)
}

// Get returns a need, var or computed value of an NPC or a thing, a field of a component such as "gun.ammo", or a built-in such as "x".
func (s *Sim) Get(npc ID, name string) (Value, error) { return s.world.Get(npc, name) }

// ComponentOf returns a copy of an NPC's component of the type T, and whether it has one. Slices and maps in it are not copied, and
// must not be changed. To change a field, call [Sim.Set] with a name such as "gun.ammo".
func ComponentOf[T any](s *Sim, npc ID) (component T, ok bool) {
	value, ok := extend.Component(s.world.World, npc, reflect.TypeFor[T]())
	if ok {
		component = *(*T)(value.Addr().UnsafePointer())
	}
	return component, ok
}
