package state

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Entities creates and removes the Ark entities of NPCs and things. It observes removals, so the other resources also forget
// an NPC whose entity is removed through Ark itself.
type Entities struct {
	world    *ecs.World
	scene    *model.Scene
	roster   *Roster
	claims   *Claims
	controls *Controls
	bodies   *Bodies
	speech   *Speech
	faults   *Faults
	carried  *Carried
	changes  *Changes

	kinds      []kindStorage // by Kind.Index
	components [][]ark.ID    // by origin; nil until it is first needed
	leaving    []ecs.ID      // scratch space

	identity *ark.Map[ecs.Identity]
	position *ark.Map[ecs.Position]
	heading  *ark.Map[ecs.Heading]
	needs    *ark.Map[ecs.Needs]
	vars     *ark.Map[ecs.Vars]
	brain    *ark.Map[ecs.Brain]
	memory   *ark.Map[ecs.Memory]
}

// kindStorage allocates the slices in one kind's components side by side, which is the order that systems walk them in.
type kindStorage struct {
	entity ark.Entity // the target of its NPCs' Identity
	needs  arena[float64]
	vars   arena[expr.Value]
	slots  arena[decide.Slot]
	notes  arena[[]float64]
}

func newEntities(w *ecs.World, scene *model.Scene) *Entities {
	a := w.Ark
	e := &Entities{
		world: w, scene: scene, roster: ark.GetResource[Roster](a),
		claims: ark.GetResource[Claims](a), controls: ark.GetResource[Controls](a), speech: ark.GetResource[Speech](a),
		carried: ark.GetResource[Carried](a), changes: ark.GetResource[Changes](a), bodies: ark.GetResource[Bodies](a),
		faults:     ark.GetResource[Faults](a),
		components: make([][]ark.ID, len(scene.Origins)),
		identity:   ark.NewMap[ecs.Identity](a), position: ark.NewMap[ecs.Position](a), heading: ark.NewMap[ecs.Heading](a),
		needs: ark.NewMap[ecs.Needs](a), vars: ark.NewMap[ecs.Vars](a), brain: ark.NewMap[ecs.Brain](a), memory: ark.NewMap[ecs.Memory](a),
	}
	for range scene.Kinds {
		e.kinds = append(e.kinds, kindStorage{entity: a.NewEntity()})
	}
	ark.Observe(ark.OnRemoveEntity).With(ark.C[ecs.Identity]()).Do(e.removed).Register(a)
	return e
}

// Create adds an NPC at rest, with its needs and vars at zero. Origin is an index into the scene's Origins,
// and number follows the origin's name unless it is 0.
func (e *Entities) Create(origin, number int, at geom.Vec) ecs.ID {
	id := e.roster.enrol(origin, number)
	*e.position.GetUnchecked(e.embody(id)) = ecs.Position(at)
	return id
}

// embody gives an entity to one who has been enrolled, and is not alive.
func (e *Entities) embody(id ecs.ID) ark.Entity {
	origin, _ := e.roster.Birth(id)
	k, components := e.scene.Origins[origin].Kind, e.componentsOf(origin)
	storage := &e.kinds[k.Index]
	entity := e.world.Ark.Unsafe().NewEntityRel(components, ark.RelID(components[0], storage.entity))
	e.roster.recordLife(id, entity)
	e.changes.Note(id)
	e.identity.GetUnchecked(entity).ID = id
	*e.heading.GetUnchecked(entity) = ecs.Heading{X: 1}
	e.needs.GetUnchecked(entity).Values = storage.needs.take(len(k.Needs))
	e.brain.GetUnchecked(entity).Slots = storage.slots.take(k.Brain.Slots)
	if k.VarSlots() > 0 {
		e.vars.GetUnchecked(entity).Values = storage.vars.take(k.VarSlots())
	}
	if k.Brain.Notes > 0 {
		e.memory.GetUnchecked(entity).Notes = storage.notes.take(k.Brain.Notes)
	}
	return entity
}

// Recreate gives the next id to an NPC of an earlier run. One that is alive gets components, for the caller to fill in.
func (e *Entities) Recreate(origin, number int, alive bool) ecs.ID {
	if alive {
		return e.Create(origin, number, geom.Vec{})
	}
	return e.roster.enrol(origin, number)
}

// componentsOf returns the components that an origin's NPCs start with. The first is Identity.
func (e *Entities) componentsOf(origin int) []ark.ID {
	if e.components[origin] != nil {
		return e.components[origin]
	}
	a, k := e.world.Ark, e.scene.Origins[origin].Kind
	ids := []ark.ID{
		ark.ComponentID[ecs.Identity](a), ark.ComponentID[ecs.Position](a), ark.ComponentID[ecs.Velocity](a), ark.ComponentID[ecs.Heading](a),
		ark.ComponentID[ecs.Needs](a), ark.ComponentID[ecs.Brain](a),
	}
	if k.Thing == nil {
		ids = append(ids, ark.ComponentID[ecs.PathRequest](a), ark.ComponentID[ecs.Steering](a), ark.ComponentID[ecs.Contact](a))
	}
	if k.VarSlots() > 0 {
		ids = append(ids, ark.ComponentID[ecs.Vars](a))
	}
	if k.Brain.Notes > 0 {
		ids = append(ids, ark.ComponentID[ecs.Memory](a))
	}
	if len(e.scene.Routes) > 0 && k.Thing == nil {
		ids = append(ids, ark.ComponentID[ecs.Progress](a))
	}
	if k.Remembers() || k.HearsAll || len(k.Hears) > 0 {
		ids = append(ids, ark.ComponentID[ecs.Senses](a))
	}
	if k.MaybeSolid() {
		ids = append(ids, ark.ComponentID[crowd.State](a))
	}
	for _, attached := range e.scene.Origins[origin].Attached {
		ids = append(ids, ark.TypeID(a, attached.Type))
	}
	e.components[origin] = ids
	return ids
}

// Remove takes a living NPC out of the world, and records its death. It runs no script.
func (e *Entities) Remove(id ecs.ID) { e.world.Ark.RemoveEntity(e.roster.records.at(id).entity) }

// Undo takes back the creation of the latest NPC or thing, as if it had never lived.
func (e *Entities) Undo(id ecs.ID) {
	e.Remove(id)
	e.roster.forgetLast(id)
	e.changes.undone = e.changes.undone || id.IsThing()
}

// removed is called just before Ark removes an NPC's entity.
func (e *Entities) removed(entity ark.Entity) {
	id, slots := e.identity.Get(entity).ID, e.brain.Get(entity).Slots
	kind := e.roster.Origin(id).Kind
	storage := &e.kinds[kind.Index]
	if e.memory.Has(entity) { // an NPC that can claim has notes
		notes := e.memory.Get(entity).Notes
		for _, claim := range kind.Brain.Claims(slots, notes) {
			e.claims.Release(claim)
		}
		storage.notes.giveBack(notes)
	}
	storage.slots.giveBack(slots)
	storage.needs.giveBack(e.needs.Get(entity).Values)
	if e.vars.Has(entity) {
		storage.vars.giveBack(e.vars.Get(entity).Values)
	}
	delete(e.controls.ByNPC, id)
	delete(e.bodies.Wanted, id)
	delete(e.speech.ByNPC, id)
	delete(e.faults.Frozen, id)
	e.carried.forget(id)
	e.changes.Note(id)
	e.changes.died = true
	e.roster.recordDeath(id, e.world.Tick)
}
