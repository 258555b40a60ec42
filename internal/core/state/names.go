package state

import "github.com/terrarium/terrarium/ecs"

// GivenName is the name of one who was brought from another run, or who had to give its own to such a one.
type GivenName struct {
	Name    string
	Brought bool
}

// Name returns the name of an NPC, living or dead, or "" if there has been none with that id.
func (r *Roster) Name(id ecs.ID) string {
	if given, ok := r.Given[id]; ok {
		return given.Name
	}
	return r.BirthName(id)
}

// Find returns the NPC, living or dead, that has a name, or 0.
func (r *Roster) Find(name string) ecs.ID {
	if id := r.Renamed(name); id != 0 {
		return id
	}
	id := r.findByBirthName(name)
	if _, renamed := r.Given[id]; renamed {
		return 0
	}
	return id
}

// Renamed returns the NPC that has been given a name, or 0.
func (r *Roster) Renamed(name string) ecs.ID { return r.byGiven[name] }

// Rename gives a name to one who was brought from another run. Whoever had the name gets that one's in return.
func (r *Roster) Rename(id ecs.ID, name string) {
	if other := r.Find(name); other != 0 && other != id {
		r.Given[other], r.byGiven[r.Name(id)] = GivenName{Name: r.Name(id)}, other
	}
	r.Given[id], r.byGiven[name] = GivenName{name, true}, id
}

// IsUnique reports whether an NPC's name means the same one in any run: the scene has given it that very name, or it was brought.
func (r *Roster) IsUnique(id ecs.ID) bool {
	given, renamed := r.Given[id]
	return given.Brought || !renamed && r.Exists(id) && r.records.at(id).number == 0
}

// IndexGivenNames is due after Given has been replaced.
func (r *Roster) IndexGivenNames() {
	clear(r.byGiven)
	for id, given := range r.Given {
		r.byGiven[given.Name] = id
	}
}

// Rewound implements [Rewinder].
func (r *Roster) Rewound() { r.IndexGivenNames() }
