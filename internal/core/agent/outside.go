package agent

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Export returns a value as it is handed to a Go program: each NPC, place and route in it carries its name,
// so that it means the same in any simulation that it is given to.
func (a *Context) Export(v expr.Value) expr.Value {
	return MapTargets(v, func(target expr.Value) expr.Value { return target.Labelled(a.NameOf(target)) })
}

// Import checks a value from a Go program, and finds the targets in it that carry a name by that name.
func (a *Context) Import(v expr.Value) (expr.Value, error) {
	if v.Depth() > expr.MaxDepth || v.Size() > expr.MaxSize {
		return v, fmt.Errorf("the value passes the limit of %d bytes, nested %d deep", expr.MaxSize, expr.MaxDepth)
	}
	err := checkStorable(v)
	v = MapTargets(v, func(target expr.Value) expr.Value {
		own, problem := a.ownTarget(target)
		err = cmp.Or(err, problem)
		return own
	})
	return v, err
}

var errNothing = errors.New("the value stands for nothing in this scene that can be stored")

func checkStorable(v expr.Value) error {
	switch {
	case v.Type() >= expr.Group:
		return errNothing
	case v.Type() == expr.Number && math.IsNaN(v.Number()):
		return errors.New("NaN (not a number) cannot be stored or sent")
	case v.Type() == expr.Point:
		return CheckPoint(v.Point())
	}
	for _, entry := range v.Entries() {
		if key := entry.Key.Type(); key == expr.Table || key == expr.Nil {
			return fmt.Errorf("a table that is stored cannot have %s as a key", key)
		}
		if err := cmp.Or(checkStorable(entry.Key), checkStorable(entry.Value)); err != nil {
			return err
		}
	}
	return nil
}

// CheckPoint returns an error unless both coordinates are numbers within [ecs.Largest].
func CheckPoint(p geom.Vec) error {
	if !(math.Abs(p.X) <= ecs.Largest && math.Abs(p.Y) <= ecs.Largest) {
		return fmt.Errorf("(%v, %v) is no point; x and y must be numbers of at most %g", p.X, p.Y, ecs.Largest)
	}
	return nil
}

// ownTarget returns this run's NPC, place or route for one from a Go program.
func (a *Context) ownTarget(target expr.Value) (expr.Value, error) {
	name, index := target.Label(), target.Index()
	first, end := 0, len(a.Scene.Routes)
	switch target.Type() {
	case expr.NPC:
		first = 1
	case expr.Place:
		end = len(a.World.Places)
	}
	exists := index >= first && index < end
	if target.Type() == expr.NPC {
		exists = index <= math.MaxInt32 && a.Roster.Exists(ecs.ID(index))
	}
	switch {
	case name == "" && !exists:
		return target, errNothing
	case name == "" || exists && a.NameOf(target) == name:
	case target.Type() == expr.NPC:
		index = int(a.Roster.Find(name))
	case target.Type() == expr.Place:
		index = a.places.Find(name)
	default:
		index = slices.IndexFunc(a.Scene.Routes, func(r *model.Route) bool { return r.Name == name })
	}
	if index < first {
		return target, fmt.Errorf("the value holds %s called %q from another simulation, and this one has none of that name", target.Type(), name)
	}
	return expr.RefOf(target.Type(), index), nil
}

// MapTargets returns v with f applied to each NPC, place and route in it. It drops an entry whose key f makes false.
func MapTargets(v expr.Value, f func(target expr.Value) expr.Value) expr.Value {
	switch {
	case !holdsTarget(v):
		return v
	case v.Type() != expr.Table:
		return f(v)
	}
	entries := slices.Clone(v.Entries())
	for i, entry := range entries {
		if entries[i] = (expr.Entry{Key: MapTargets(entry.Key, f), Value: MapTargets(entry.Value, f)}); entries[i].Key.Type() != entry.Key.Type() {
			entries[i].Value = expr.Value{}
		}
	}
	return expr.TableOf(entries)
}

func holdsTarget(v expr.Value) bool {
	return v.Type() >= expr.NPC && v.Type() <= expr.Route ||
		slices.ContainsFunc(v.Entries(), func(e expr.Entry) bool { return holdsTarget(e.Key) || holdsTarget(e.Value) })
}
