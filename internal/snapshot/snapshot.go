// Package snapshot copies a run's state into memory, and back into the same run or another of the same compiled scene.
//
// It copies every component of the engine's or an extension's that an NPC or a thing has, and every exported field of the resources
// in package state but those in notCopied. New state therefore needs no code here. What is derived from state, and
// outlasts a tick, implements [state.Rewinder].
package snapshot

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/systems/expr"
)

// notCopied has the resources and fields that mean nothing between ticks, or are only for observers; and the last two, which have code of their own.
var notCopied = strings.Fields("Clock Tuning Effects Events Solids.GaveUp Roster.Dead Blockers.At")

// State is a copy of a run's state. The zero value is empty, and its memory is used again by each [Copier.Take].
type State struct {
	roster state.RosterCopy
	tables []table
	places []ecs.Place
	ground *ground
	data   buffer
}

// table says what data holds of one Ark table: a column for each of components, with a row for each of ids.
type table struct {
	ids        []ecs.Identity
	components []reflect.Type
}

// Size returns about how many bytes it holds.
func (s *State) Size() int { return s.data.size() + s.roster.Size() + s.ground.size() }

// Copier copies the state of one run.
type Copier struct {
	w            *core.World
	entities     *state.Entities
	groundValues *state.GroundValues
	places       *state.PlaceIndex
	grounds      grounds
	own, foreign layouts
	// fields has the state that does not belong to an entity.
	fields    []field
	rewinders []state.Rewinder
	// columns is by the index of a component's id, and nil for one that has not been met. byType has those that are copied.
	columns [256]*column
	byType  map[reflect.Type]*column
	// runs, added and removed are scratch space.
	runs           []run
	added, removed []ark.ID
}

type field struct {
	*layout
	at unsafe.Pointer
}

// column is a type of component. Its layout is nil if it is not copied.
type column struct {
	*layout
	id ark.ID
}

// run is some rows that follow each other both in a snapshot's table and in one of the world's.
type run struct {
	first ark.Entity
	count int
}

// NewCopier returns the copier of a run that has its systems.
func NewCopier(w *core.World) *Copier {
	c := &Copier{
		w: w, entities: ark.GetResource[state.Entities](w.Ark), groundValues: ark.GetResource[state.GroundValues](w.Ark),
		grounds: grounds{grid: w.Grid, blockers: ark.GetResource[state.Blockers](w.Ark)}, byType: map[reflect.Type]*column{},
		places: ark.GetResource[state.PlaceIndex](w.Ark), own: layouts{byType: map[reflect.Type]*layout{}}, foreign: layouts{map[reflect.Type]*layout{}, true},
	}
	c.addField(c.own, reflect.ValueOf(&w.Seed))
	c.addField(c.own, reflect.ValueOf(&w.Tick))
	c.addField(c.own, reflect.ValueOf(ark.GetResource[expr.Ledger](w.Ark)))
	for _, id := range ark.ResourceIDs(w.Ark) {
		if t, _ := ark.ResourceType(w.Ark, id); t.PkgPath() == reflect.TypeFor[state.Clock]().PkgPath() {
			c.addResource(reflect.ValueOf(w.Ark.Resources().Get(id)))
		}
	}
	for _, d := range extend.DataOf(w.World) {
		if d.IsResource {
			c.addField(c.foreign, reflect.ValueOf(w.Ark.Resources().Get(ark.ResourceTypeID(w.Ark, d.Type()))))
		}
	}
	for _, step := range w.Schedule.Steps {
		if r, ok := step.System.(state.Rewinder); ok {
			c.rewinders = append(c.rewinders, r)
		}
	}
	return c
}

func (c *Copier) addField(ls layouts, pointer reflect.Value) {
	c.fields = append(c.fields, field{ls.of(pointer.Type().Elem()), pointer.UnsafePointer()})
}

func (c *Copier) addResource(pointer reflect.Value) {
	name := pointer.Type().Elem().Name()
	for f, value := range pointer.Elem().Fields() {
		if f.IsExported() && !slices.Contains(notCopied, name) && !slices.Contains(notCopied, name+"."+f.Name) {
			c.addField(c.own, value.Addr())
		}
	}
	if r, ok := reflect.TypeAssert[state.Rewinder](pointer); ok {
		c.rewinders = append(c.rewinders, r)
	}
}

// column returns what is known of a component. One that a game has added through Ark alone is not copied, as it is not saved.
func (c *Copier) column(id ark.ID) *column {
	if c.columns[id.Index()] != nil {
		return c.columns[id.Index()]
	}
	info, _ := ark.ComponentInfo(c.w.Ark, id)
	col := &column{id: id}
	switch module := strings.TrimSuffix(reflect.TypeFor[ecs.ID]().PkgPath(), "ecs"); {
	case slices.ContainsFunc(extend.DataOf(c.w.World), func(d *extend.Data) bool { return d.Type() == info.Type }):
		col.layout = c.foreign.of(info.Type)
	case slices.ContainsFunc([]string{"ecs", "internal", "systems"}, func(folder string) bool { return strings.HasPrefix(info.Type.PkgPath(), module+folder) }):
		col.layout = c.own.of(info.Type)
	}
	c.columns[id.Index()], c.byType[info.Type] = col, col
	return col
}

// columnsOf yields the components of an entity that are copied.
func (c *Copier) columnsOf(entity ark.Entity, yield func(col *column)) {
	ids := c.w.Ark.Unsafe().IDs(entity)
	for i := range ids.Len() {
		if col := c.column(ids.Get(i)); col.layout != nil {
			yield(col)
		}
	}
}

func (c *Copier) columnOfType(t reflect.Type) *column {
	if col := c.byType[t]; col != nil {
		return col
	}
	return c.column(ark.TypeID(c.w.Ark, t))
}

// Take copies the state into s. Call it between ticks.
func (c *Copier) Take(s *State) {
	w, data := c.w, &s.data
	data.reset()
	w.CopyTo(&s.roster)
	for _, f := range c.fields {
		data.write(f.layout, f.at, 1)
	}
	tables := w.AllTables()
	s.tables = slab.Resized(s.tables, len(tables))
	for i, t := range tables {
		copied := &s.tables[i]
		copied.ids, copied.components = append(copied.ids[:0], t.Identity...), copied.components[:0]
		c.columnsOf(t.Entity[0], func(col *column) {
			copied.components = append(copied.components, col.typ)
			data.write(col.layout, w.Ark.Unsafe().GetUnchecked(t.Entity[0], col.id), t.Len())
		})
	}
	for i := range w.Scene.Ground {
		cells := c.groundValues.Map(i).Cells()
		data.write(c.own.of(reflect.TypeFor[float64]()), unsafe.Pointer(unsafe.SliceData(cells)), len(cells))
	}
	s.places = c.places.AppendAll(s.places[:0])
	s.ground = c.grounds.take()
}

// Restore gives the run a state that was taken of a run of the same compiled scene. It does not change s. Call it between ticks.
func (c *Copier) Restore(s *State) {
	w, data := c.w, s.data
	for _, l := range c.own.byType {
		l.takeBack()
	}
	lastSharedThing := c.entities.Rewind(&s.roster)
	for _, f := range c.fields {
		data.read(f.layout, f.at, 1)
	}
	for i := range s.tables {
		c.restoreTable(&s.tables[i], &data)
	}
	for i := range w.Scene.Ground {
		cells := c.groundValues.Map(i).EditAll()
		data.read(c.own.of(reflect.TypeFor[float64]()), unsafe.Pointer(unsafe.SliceData(cells)), len(cells))
	}
	c.places.Replace(s.places)
	c.grounds.restore(s.ground, lastSharedThing)
	w.NoteRewind()
	for _, r := range c.rewinders {
		r.Rewound()
	}
}

func (c *Copier) restoreTable(copied *table, data *buffer) {
	w := c.w
	for c.findRuns(copied); c.matchComponents(copied); {
		c.findRuns(copied)
	}
	for _, t := range copied.components {
		col := c.columnOfType(t)
		for _, r := range c.runs {
			data.read(col.layout, w.Ark.Unsafe().GetUnchecked(r.first, col.id), r.count)
		}
	}
}

// findRuns finds the rows of a snapshot's table in the world. Without births and deaths they are one run.
func (c *Copier) findRuns(copied *table) {
	c.runs = c.runs[:0]
	for ids := copied.ids; len(ids) > 0; {
		t, row := c.w.Locate(ids[0].ID)
		count := 1
		for rest := t.Identity[row:]; count < min(len(ids), len(rest)) && rest[count].ID == ids[count].ID; {
			count++
		}
		c.runs, ids = append(c.runs, run{t.Entity[row], count}), ids[count:]
	}
}

// matchComponents gives the entities of the runs the components of a snapshot's table and no others, and reports whether any had to move for that.
func (c *Copier) matchComponents(copied *table) (moved bool) {
	u, ids := c.w.Ark.Unsafe(), copied.ids
	for _, r := range c.runs {
		c.added, c.removed = c.added[:0], c.removed[:0]
		c.columnsOf(r.first, func(col *column) {
			if !slices.Contains(copied.components, col.typ) {
				c.removed = append(c.removed, col.id)
			}
		})
		for _, t := range copied.components {
			if id := c.columnOfType(t).id; !u.HasUnchecked(r.first, id) {
				c.added = append(c.added, id)
			}
		}
		for i := 0; i < r.count && len(c.added)+len(c.removed) > 0; i++ {
			u.Exchange(c.w.Entity(ids[i].ID), c.added, c.removed)
			moved = true
		}
		ids = ids[r.count:]
	}
	return moved
}
