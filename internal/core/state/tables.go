package state

import (
	"unsafe"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
)

// TableIndex gives Ark's tables of NPCs as columns. Ark's observers tell it when entities move between tables,
// and it then finds the columns again on its next use, at a cost that does not depend on their length.
type TableIndex struct {
	roster *Roster
	stale  bool
	kinds  []*ecs.Kind // by index
	// all has every table, and tables those of NPCs.
	all, tables []*ecs.Table
	byKind      [][]*ecs.Table

	npcs     *ark.Filter1[ecs.Identity]
	identity *ark.Map[ecs.Identity]
	position ecs.Column[ecs.Position]
	velocity ecs.Column[ecs.Velocity]
	heading  ecs.Column[ecs.Heading]
	needs    ecs.Column[ecs.Needs]
	vars     ecs.Column[ecs.Vars]
	brain    ecs.Column[ecs.Brain]
	memory   ecs.Column[ecs.Memory]
	path     ecs.Column[ecs.PathRequest]
	steering ecs.Column[ecs.Steering]
	contact  ecs.Column[ecs.Contact]
	progress ecs.Column[ecs.Progress]
	senses   ecs.Column[ecs.Senses]
}

func newTableIndex(w *ecs.World, scene *model.Scene, roster *Roster) *TableIndex {
	a := w.Ark
	x := &TableIndex{
		roster: roster, byKind: make([][]*ecs.Table, len(roster.kinds)),
		npcs: ark.NewFilter1[ecs.Identity](a), identity: ark.NewMap[ecs.Identity](a),
		position: ecs.NewColumn[ecs.Position](a), velocity: ecs.NewColumn[ecs.Velocity](a), heading: ecs.NewColumn[ecs.Heading](a),
		needs: ecs.NewColumn[ecs.Needs](a), vars: ecs.NewColumn[ecs.Vars](a), brain: ecs.NewColumn[ecs.Brain](a),
		memory: ecs.NewColumn[ecs.Memory](a), path: ecs.NewColumn[ecs.PathRequest](a), steering: ecs.NewColumn[ecs.Steering](a),
		contact:  ecs.NewColumn[ecs.Contact](a),
		progress: ecs.NewColumn[ecs.Progress](a), senses: ecs.NewColumn[ecs.Senses](a),
	}
	for _, k := range scene.Kinds {
		x.kinds = append(x.kinds, &ecs.Kind{Name: k.Name, Thing: k.Thing != nil, Index: k.Index, Members: func() []ecs.ID { return roster.Members(k) }})
		if !k.IsHolder() {
			w.Kinds = x.kinds
		}
	}
	for _, event := range []ark.EventType{ark.OnCreateEntity, ark.OnRemoveEntity, ark.OnAddComponents, ark.OnRemoveComponents} {
		ark.Observe(event).With(ark.C[ecs.Identity]()).Do(func(ark.Entity) { x.stale = true }).Register(a)
	}
	return x
}

// Tables returns the tables that have NPCs. They last until an NPC or a component is added or removed.
func (x *TableIndex) Tables() []*ecs.Table {
	if x.stale {
		x.refresh()
	}
	return x.tables
}

// AllTables is [TableIndex.Tables] with those of things too.
func (x *TableIndex) AllTables() []*ecs.Table {
	x.Tables()
	return x.all
}

// TablesOf returns the tables of a kind's NPCs or things.
func (x *TableIndex) TablesOf(k *model.Kind) []*ecs.Table {
	if x.stale {
		x.refresh()
	}
	return x.byKind[k.Index]
}

// Locate returns the table and row of a living NPC, or nil for any other id.
func (x *TableIndex) Locate(id ecs.ID) (t *ecs.Table, row int) {
	if !x.roster.Alive(id) {
		return nil, 0
	}
	if x.stale {
		x.refresh()
	}
	// Ark does not tell an entity's row, but the address of one of its components does.
	address := uintptr(unsafe.Pointer(x.identity.GetUnchecked(x.roster.records.at(id).entity)))
	for _, t := range x.byKind[x.roster.KindIndex(id)] {
		row := (address - uintptr(unsafe.Pointer(unsafe.SliceData(t.Identity)))) / unsafe.Sizeof(ecs.Identity{})
		if row < uintptr(t.Len()) {
			return t, int(row)
		}
	}
	return nil, 0
}

func (x *TableIndex) refresh() {
	for kind := range x.byKind {
		x.byKind[kind] = x.byKind[kind][:0]
	}
	x.tables = x.tables[:0]
	count := 0
	for query := x.npcs.Query(); query.NextTable(); count++ {
		if count == len(x.all) {
			x.all = append(x.all, &ecs.Table{})
		}
		t := x.all[count]
		t.Entity, t.Identity = query.Entities(), query.GetColumns()
		t.Kind = x.kinds[x.roster.KindIndex(t.Identity[0].ID)]
		t.Position, t.Velocity, t.Heading = vectors(x.position.In(t)), vectors(x.velocity.In(t)), vectors(x.heading.In(t))
		t.Needs, t.Vars, t.Brain, t.Memory = x.needs.In(t), x.vars.In(t), x.brain.In(t), x.memory.In(t)
		t.Path, t.Steering, t.Progress, t.Senses = x.path.In(t), x.steering.In(t), x.progress.In(t), x.senses.In(t)
		t.Contact = x.contact.In(t)
		x.byKind[t.Kind.Index] = append(x.byKind[t.Kind.Index], t)
		if !t.Kind.Thing {
			x.tables = append(x.tables, t)
		}
	}
	x.all, x.stale = x.all[:count], false
}

func vectors[T ecs.Position | ecs.Velocity | ecs.Heading](column []T) []geom.Vec {
	return unsafe.Slice((*geom.Vec)(unsafe.Pointer(unsafe.SliceData(column))), len(column))
}
