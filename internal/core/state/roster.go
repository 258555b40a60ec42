package state

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
)

// Roster knows every NPC and thing that has ever lived: its id, name, kind and entity. [Entities] keeps it up to date.
type Roster struct {
	// Dead lists the deaths of NPCs, in order.
	Dead []Death
	// Given has the names that some have in place of those that they were born with; see names.go.
	Given map[ecs.ID]GivenName

	origins []*model.Origin
	records ByID[record]
	// kindOf has 1 + the index of each one's kind while it lives, and then the negative of that. It is read at random
	// in every tick, so it is kept apart from records, and stays in the CPU's cache.
	kindOf ByID[int32]
	// firstThing is [ecs.Shared] in a scene with shared values, and else the id after it.
	lastNPC, firstThing, lastThing ecs.ID
	// numbered has the NPCs of each name, by the number after it; at 0, the one without a number.
	numbered       map[string][]ecs.ID
	kinds          []members // by Kind.Index
	living, things int
	milestones     []milestone // see [RosterCopy]
	byGiven        map[string]ecs.ID
}

// Death records when an NPC died.
type Death struct {
	ID   ecs.ID
	Tick int32
}

type record struct {
	origin, number int32
	entity         ark.Entity // zero once it is dead
}

// members lists a kind's NPCs in order of id. The dead are taken out only when the list is read, or when they are
// half of it, so that a death costs the same in a list of any length.
type members struct {
	ids     []ecs.ID
	dead    atomic.Int32
	pruning sync.Mutex
	version int // counts births and deaths
}

func newRoster(scene *model.Scene) *Roster {
	r := &Roster{origins: scene.Origins, numbered: map[string][]ecs.ID{}, kinds: make([]members, len(scene.Kinds)), firstThing: ecs.Shared}
	r.Given, r.byGiven = map[ecs.ID]GivenName{}, map[string]ecs.ID{}
	if scene.Shared == nil {
		r.firstThing++
	}
	r.lastThing = r.firstThing - 1
	return r
}

// Alive reports whether an NPC or a thing with that id lives.
func (r *Roster) Alive(id ecs.ID) bool { return r.kindOf.Get(id) > 0 }

// KindIndex returns the index of the kind of an NPC, living or dead.
func (r *Roster) KindIndex(id ecs.ID) int {
	kind := *r.kindOf.at(id)
	return int(max(kind, -kind)) - 1
}

// Exists reports whether an NPC or a thing with that id lives, or has lived.
func (r *Roster) Exists(id ecs.ID) bool {
	return id >= 1 && id <= r.lastNPC || id >= r.firstThing && id <= r.lastThing
}

// IDs yields the ids of all NPCs and then all things, living or dead, that there are when it begins.
func (r *Roster) IDs() iter.Seq[ecs.ID] {
	return func(yield func(ecs.ID) bool) {
		for _, span := range [...][2]ecs.ID{{1, r.lastNPC}, {r.firstThing, r.lastThing}} {
			for id := span[0]; id <= span[1]; id++ {
				if !yield(id) {
					return
				}
			}
		}
	}
}

// CheckAlive returns an error that says why an id is not that of a living NPC, or nil.
func (r *Roster) CheckAlive(id ecs.ID) error {
	switch {
	case !r.Exists(id):
		return fmt.Errorf("there is no NPC with the id %d", id)
	case !r.Alive(id):
		return fmt.Errorf("%s has died", r.Name(id))
	}
	return nil
}

// Living returns the number of living NPCs.
func (r *Roster) Living() int { return r.living }

// LivingThings returns the number of things, the holders of values included.
func (r *Roster) LivingThings() int { return r.things }

// LastID returns the id of the latest NPC, or 0.
func (r *Roster) LastID() ecs.ID { return r.lastNPC }

// Things returns the ids of the first thing and of the latest. If there has been none, last is less than first.
func (r *Roster) Things() (first, last ecs.ID) { return r.firstThing, r.lastThing }

// NextID returns the id that one more of a kind would get.
func (r *Roster) NextID(k *model.Kind) ecs.ID {
	if k.Thing != nil {
		return r.lastThing + 1
	}
	return r.lastNPC + 1
}

// counters returns those of the NPCs or of the things, whichever an id is among.
func (r *Roster) counters(id ecs.ID) (living *int, last *ecs.ID) {
	if id.IsThing() {
		return &r.things, &r.lastThing
	}
	return &r.living, &r.lastNPC
}

// Origin returns what an NPC, living or dead, started from.
func (r *Roster) Origin(id ecs.ID) *model.Origin { return r.origins[r.records.at(id).origin] }

// Birth returns the index of an NPC's origin, and the number in its name or 0.
func (r *Roster) Birth(id ecs.ID) (origin, number int) {
	return int(r.records.at(id).origin), int(r.records.at(id).number)
}

// BirthName is [Roster.Name] without regard to Given.
func (r *Roster) BirthName(id ecs.ID) string {
	if !r.Exists(id) {
		return ""
	}
	if number := r.records.at(id).number; number > 0 {
		return r.Origin(id).Name + "-" + strconv.Itoa(int(number))
	}
	return r.Origin(id).Name
}

// findByBirthName is [Roster.Find] without regard to Given.
func (r *Roster) findByBirthName(name string) ecs.ID {
	if ids := r.numbered[name]; len(ids) > 0 && ids[0] != 0 {
		return ids[0]
	}
	dash := strings.LastIndex(name, "-")
	number, err := strconv.Atoi(name[dash+1:])
	if ids := r.numbered[name[:max(dash, 0)]]; err == nil && number > 0 && number < len(ids) {
		return ids[number]
	}
	return 0
}

// NextNumber returns the number for one more NPC that is to be called name-1, name-2 and so on.
func (r *Roster) NextNumber(name string) int {
	number := max(len(r.numbered[name]), 1)
	for r.Find(name+"-"+strconv.Itoa(number)) != 0 { // a scene may have given that very name
		number++
	}
	return number
}

// Members returns the ids of a kind's living NPCs, in order. The caller must not change them. Workers may call it side by side.
func (r *Roster) Members(k *model.Kind) []ecs.ID {
	m := &r.kinds[k.Index]
	if m.dead.Load() > 0 {
		r.prune(m)
	}
	return m.ids
}

func (r *Roster) prune(m *members) {
	m.pruning.Lock()
	defer m.pruning.Unlock()
	if m.dead.Load() > 0 {
		m.ids = slices.DeleteFunc(m.ids, func(id ecs.ID) bool { return !r.Alive(id) })
		m.dead.Store(0)
	}
}

// enrol gives out the next id, and a name, to one who is not alive until [Roster.recordLife].
func (r *Roster) enrol(origin, number int) ecs.ID {
	o := r.origins[origin]
	id := r.NextID(o.Kind)
	_, last := r.counters(id)
	r.records.Set(id, record{origin: int32(origin), number: int32(number)})
	r.kindOf.Set(id, -1-int32(o.Kind.Index))
	*last = id
	ids := r.numbered[o.Name]
	for len(ids) <= number {
		ids = append(ids, 0)
	}
	ids[number], r.numbered[o.Name] = id, ids
	return id
}

func (r *Roster) recordLife(id ecs.ID, entity ark.Entity) {
	r.records.at(id).entity, *r.kindOf.at(id) = entity, -*r.kindOf.at(id)
	living, _ := r.counters(id)
	m := &r.kinds[r.KindIndex(id)]
	m.ids = append(m.ids, id)
	m.version++
	*living++
}

func (r *Roster) recordDeath(id ecs.ID, tick int32) {
	r.records.at(id).entity, *r.kindOf.at(id) = ark.Entity{}, -*r.kindOf.at(id)
	living, _ := r.counters(id)
	if *living--; !id.IsThing() {
		r.Dead = append(r.Dead, Death{id, tick})
	}
	m := &r.kinds[r.KindIndex(id)]
	if m.version++; int(m.dead.Add(1)) > len(m.ids)/2 {
		r.prune(m)
	}
}

// forgetLast takes back the id and the name of the latest NPC or thing, which must be the latest to have died.
func (r *Roster) forgetLast(id ecs.ID) {
	if m := &r.kinds[r.KindIndex(id)]; len(m.ids) > 0 && m.ids[len(m.ids)-1] == id {
		m.ids = m.ids[:len(m.ids)-1]
		m.dead.Add(-1)
	}
	if r.forgetBirth(id); !id.IsThing() {
		r.Dead = r.Dead[:len(r.Dead)-1]
	}
}

// forgetBirth undoes the latest [Roster.enrol] of an NPC, or of a thing.
func (r *Roster) forgetBirth(id ecs.ID) {
	o := r.Origin(id)
	ids := r.numbered[o.Name]
	ids[r.records.at(id).number] = 0
	for len(ids) > 0 && ids[len(ids)-1] == 0 {
		ids = ids[:len(ids)-1]
	}
	_, last := r.counters(id)
	r.numbered[o.Name], *last = ids, id-1
}
