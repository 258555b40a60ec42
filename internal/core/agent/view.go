package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// maxReadDepth bounds a chain of NPCs that each read the next one's computed value, and of groups within groups.
const maxReadDepth = 64

// View returns a read-only context of a living NPC as it was when the tick began, or a itself if that is its NPC.
// While a plan is searched, it shows what the plan would do to that NPC. The result lasts until a's next view.
func (a *Context) View(id ecs.ID, at expr.Pos) *Context {
	if id == a.ID() {
		return a
	}
	view := a.plainView(id, at)
	a.Suppose(int(id), &view.Env)
	return view
}

// nextView returns the context that a's views use.
func (a *Context) nextView(at expr.Pos) *Context {
	if a.viewDepth == maxReadDepth {
		expr.Fail(at, "this value depends on another NPC's, and that on another's, past the limit of %d; is it a circle?", maxReadDepth)
	}
	if a.view == nil {
		a.view = New(a.World, a.Scene, a.Worker)
		a.view.viewDepth, a.view.ReadOnly, a.view.asker = a.viewDepth+1, true, a.asker
		a.view.effects, a.view.events = &a.view.buffer.effects, &a.view.buffer.events // which stay empty
	}
	return a.view
}

func (a *Context) plainView(id ecs.ID, at expr.Pos) *Context {
	a.nextView(at)
	t, row := a.Previous.Locate(id, model.BodyPart)
	if a.view.BindTable(t); row < len(t.Needs) {
		a.view.Bind(row)
	} else { // only bodies have been copied
		a.view.Row = row
	}
	return a.view
}

// Variable reads another NPC's need or var without a view. byKind has each kind's, or nil. It returns false where [Context.Field] is needed.
func (a *Context) Variable(id ecs.ID, byKind []*expr.Variable) (expr.Value, bool) {
	if id == 0 || id == a.ID() || !a.Roster.Alive(id) || a.asker.SupposesOthers() {
		return expr.Value{}, false
	}
	v := byKind[a.Roster.KindIndex(id)]
	if v == nil {
		return expr.Value{}, false
	}
	return a.Env.Current(a.Previous.Value(id, v)), true
}

// Field implements [expr.Host].
func (a *Context) Field(of expr.Value, name string) expr.Value {
	if id := ecs.IDOf(of); id != 0 {
		x := a.KindOf(id).Fields[name]
		if x == nil || !a.Roster.Alive(id) {
			return expr.Value{}
		}
		return x.Value(&a.View(id, x.Pos).Env)
	}
	switch {
	case name == "x":
		return expr.NumberOf(a.Ask.Locate(of).X)
	case name == "y":
		return expr.NumberOf(a.Ask.Locate(of).Y)
	case name == "here":
		return expr.PointOf(a.Ask.Locate(of))
	case name == "terrain":
		return a.Ask.terrainAt(a.Ask.Locate(of))
	case name == "name" && of.Type() != expr.Point:
		return expr.TextOf(a.NameOf(of))
	case name == "kind" && of.Type() == expr.Place:
		return expr.TextOf(a.World.Places[of.Index()].Kind)
	case name == "capacity" && of.Type() == expr.Place:
		return expr.NumberOf(float64(a.World.Places[of.Index()].Capacity))
	}
	if index := a.Ask.groundValueOf(of, name); index >= 0 {
		return expr.NumberOf(a.Ask.GroundAt(index, a.Ask.Locate(of)))
	}
	if holder := a.Scene.HolderOf(of); holder != 0 {
		if v := a.KindOf(holder).Variable(name); v != nil {
			return v.Get(&a.View(holder, v.Pos).Env)
		}
	}
	return expr.Value{}
}

// PlaceFields are the fields of a place, besides its values and the ground values. A point lacks the last three.
var PlaceFields = []string{"x", "y", "here", "terrain", "name", "kind", "capacity"}
