package scene

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/load/source"
)

func (l *loader) readEntry(n *node) {
	f, ok := l.fields(n, npcKeys)
	if !ok {
		return
	}
	e := l.startEntry(n, f, l.readCount(f.get("count"), n, &l.population, l.Limits.NPCs, "NPCs"), 1)
	e.Heading, e.Components = l.single(f.get("heading"), "heading"), l.values(f.get("components"), "components")
	l.readPlayer(&e, f.get("player"))
	if velocity := f.get("velocity"); velocity != nil {
		parts, _ := l.tuple(velocity, "velocity", "[x, y]", 2, 2)
		for _, part := range parts {
			e.Velocity = append(e.Velocity, *l.single(part, "each part of velocity"))
		}
	}
	script := f.get("script")
	if script == nil {
		l.errorf(n.pos, "an NPC needs a script, as in script: ant.lua")
	} else if l.readScript(&e, script) && l.nameEntry(&e, npcKind, npcName) {
		l.NPCs = append(l.NPCs, e)
	}
}

// startEntry reads the keys that NPCs and things both have, but for the script.
func (l *loader) startEntry(n *node, f fields, count, usualCapacity int) Entry {
	e := Entry{
		Pos:      n.pos,
		Name:     l.text(f.get("name"), "name"),
		Count:    count,
		Tags:     l.tags(f.get("tags")),
		Values:   l.values(f.get("values"), "values"),
		Capacity: l.whole(f.get("capacity"), "capacity", 0, maxCapacity, usualCapacity),
	}
	l.readStart(&e, f.get("at"), f.get("in"))
	return e
}

// readCount reads the count of an entry, and holds the total against the limit.
func (l *loader) readCount(n, entry *node, total *int, limit int, what string) int {
	count := l.within(n, "count", -math.MaxFloat64, math.MaxFloat64, 1)
	if count > float64(limit-*total) {
		l.errorf(cmp.Or(n, entry).pos, "with these the scene has %.15g %s, but limits.%s is %d", count+float64(*total), what, strings.ToLower(what), limit)
		return 0
	}
	if count < 0 || count != math.Floor(count) {
		l.errorf(n.pos, "count must be a whole number, 0 or more, not %.40s", n.text)
		return 0
	}
	*total += int(count)
	return int(count)
}

func (l *loader) readScript(e *Entry, n *node) bool {
	name := l.text(n, "script")
	if name == "" {
		return false
	}
	e.Script = source.Resolve(cmp.Or(n.from, n.pos.File), name)
	base := path.Base(e.Script)
	e.Kind = strings.TrimSuffix(base, path.Ext(base))
	if !strings.EqualFold(path.Ext(base), ".lua") || e.Kind == "" {
		l.errorf(n.pos, "a script is a Lua file, and %q is not; did you mean %q?", name, strings.TrimSuffix(name, path.Ext(base))+".lua")
		return false
	}
	return true
}

func (l *loader) readStart(e *Entry, at, in *node) {
	switch {
	case at != nil && in != nil:
		l.errorf(in.keyPos, `this has both "at" and "in"; keep "at" for one point, or "in" for anywhere in an area`)
	case at != nil && at.kind == scalar:
		if p := l.place(at); p != nil {
			e.At = new(p.Center())
		}
	case at != nil:
		if p, ok := l.point(at, "at"); ok {
			l.onMap(p, at.pos, "the start")
			e.At = &p
		}
	case in != nil && in.kind == scalar:
		if p := l.place(in); p != nil {
			e.In = p.Area
		}
	case in != nil:
		if r, ok := l.rect(in, `"in"`); ok {
			l.onMap(r.Center(), in.pos, "the middle of this area")
			e.In = r
		}
	}
}

func (l *loader) readPlayer(e *Entry, n *node) {
	if n == nil || n.kind != table {
		e.Player = l.boolean(n, "player")
		return
	}
	e.Player = true
	for _, entry := range l.entries(n, "player") {
		key := strings.ToLower(entry.key)
		isCharacter := len(key) == 1 && (key[0] >= 'a' && key[0] <= 'z' || key[0] >= '0' && key[0] <= '9')
		if !isCharacter && !slices.Contains(keyNames, key) {
			l.errorf(entry.keyPos, "unknown key of the keyboard %q; use a letter, a digit, or one of %s", entry.key, strings.Join(keyNames, ", "))
		}
		e.Keys = append(e.Keys, Key{entry.keyPos, key, l.text(entry, "a key's message")})
	}
}
