package scene

import (
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// role is what a name stands for, as a message calls it.
type role string

const (
	placeName role = "a place"
	placeKind role = "a kind of place"
	routeName role = "a route"
	npcName   role = "an NPC"
	npcKind   role = "a kind of NPC"
	thingName role = "a thing"
	thingKind role = "a kind of thing"
)

// declaration is where a name was first given.
type declaration struct {
	name string
	role role
	pos  problem.Pos
}

// names keeps apart the names that expressions can use: scripts must be able to tell what each means.
type names struct {
	taken    map[string]declaration
	inOrder  []declaration
	likeKind map[string]problem.Pos // the places and NPCs that are named after their kind
	scripts  map[string]string      // by kind
	numbered map[string]int         // how many NPCs are called stem-1, stem-2 and so on, by stem
}

func newNames() names {
	return names{taken: map[string]declaration{}, likeKind: map[string]problem.Pos{}, scripts: map[string]string{}, numbered: map[string]int{}}
}

// declare takes a name, and reports false if something else has it. A kind may be declared many times.
func (l *loader) declare(name string, as role, at problem.Pos) bool {
	first, taken := l.names.taken[name]
	if !taken {
		l.names.taken[name] = declaration{name, as, at}
		l.names.inOrder = append(l.names.inOrder, l.names.taken[name])
	} else if first.role != as || as != placeKind && as != npcKind && as != thingKind {
		l.errorf(at, "%q is the name of %s here, and of %s at %s; rename one of them", name, as, first.role, first.pos)
		return false
	}
	return true
}

// declareMember takes the name of a place or NPC, which may also be that of its own kind.
func (l *loader) declareMember(name, kind string, as role, at problem.Pos) bool {
	if name == kind {
		if first, taken := l.names.likeKind[name]; taken {
			l.errorf(at, "%q is the name of %s here, and at %s too; rename one of them", name, as, first)
			return false
		}
		l.names.likeKind[name] = at
		return true
	}
	return l.declare(name, as, at)
}

// nameEntry declares an entry's kind and names, and reports whether the kind is sound.
func (l *loader) nameEntry(e *Entry, kind, member role) bool {
	if other, ok := l.names.scripts[e.Kind]; ok && other != e.Script {
		l.errorf(e.Pos, "the scripts %q and %q would both be the kind %q; rename one of the files", other, e.Script, e.Kind)
		return false
	}
	l.names.scripts[e.Kind] = e.Script
	if !l.declare(e.Kind, kind, e.Pos) && kind == thingKind {
		return false
	}
	if e.Name != "" && e.Count == 1 {
		l.declareMember(e.Name, e.Kind, member, e.Pos)
	} else {
		e.First = l.names.numbered[e.stem()] + 1
		l.names.numbered[e.stem()] += e.Count
	}
	return true
}

// checkNumberedNames reports a name such as "ant-2" that an NPC also gets by being numbered.
func (l *loader) checkNumberedNames() {
	for _, d := range l.names.inOrder {
		dash := strings.LastIndex(d.name, "-")
		digits := d.name[dash+1:]
		n, err := strconv.ParseInt(digits, 10, 32)
		if dash > 0 && err == nil && digits[0] >= '1' && int(n) <= l.names.numbered[d.name[:dash]] {
			l.errorf(d.pos, "%q is the name of %s here, and of one of the numbered NPCs too; rename it", d.name, d.role)
		}
	}
}
