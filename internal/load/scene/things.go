package scene

import (
	"slices"

	"github.com/terrarium/terrarium/internal/core/agent"
)

func (l *loader) readThing(n *node) {
	f, ok := l.fields(n, thingKeys)
	if !ok {
		return
	}
	e := l.startEntry(n, f, l.readCount(f.get("count"), n, &l.things, l.Limits.Things, "things"), -1)
	if script := f.get("script"); script == nil {
		l.errorf(n.pos, "a thing needs a script, as in script: chest.lua; for one without, use a place with values")
	} else if l.readScript(&e, script) && l.nameEntry(&e, thingKind, thingName) {
		l.Things = append(l.Things, e)
	}
}

// tags reads a list of tags, or a single one.
func (l *loader) tags(n *node) []Tag { return l.nameList(n, "tags", "a tag") }

// nameList reads a list of names, or one name.
func (l *loader) nameList(n *node, what, each string) (tags []Tag) {
	items := []*node{n}
	if n == nil || n.kind != scalar {
		items = l.list(n, what)
	}
	for _, item := range items {
		if name := l.text(item, each); name != "" {
			tags = append(tags, Tag{item.pos, name})
		}
	}
	return tags
}

func (l *loader) placeValues(n *node) []Named {
	return slices.DeleteFunc(l.values(n, "values"), func(v Named) bool {
		taken := slices.Contains(agent.PlaceFields, v.Name)
		if taken {
			l.errorf(v.Pos, "every place has a %s of its own; give this value another name", v.Name)
		}
		return taken
	})
}
