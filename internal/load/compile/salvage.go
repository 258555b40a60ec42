package compile

import (
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/spec"
)

// Outline is what a save tells of the scripts that it was made with. With one, a scene compiles as far as it can whatever
// its problems. The result is only for reading that save, to carry its run over to other files.
type Outline struct {
	Terrains []string
	Kinds    map[string]KindOutline
	// Alone has no script run at all.
	Alone bool
}

// KindOutline names the values of a kind.
type KindOutline struct{ Needs, Vars []string }

// describeKind loads an entry's script. For one that fails, an outline gives a stand-in, which has its values and no brain.
func (c *compiler) describeKind(e *scene.Entry, isThing bool) (d *description) {
	if c.outline == nil || !c.outline.Alone {
		d = c.loadDescription(e.Script, e.Pos, npcForm.Name, thingForm.Name)
	}
	if d != nil || c.outline == nil {
		return d
	}
	c.hasStandIns = true
	at := problem.Pos{File: e.Script}
	text := func(s string) spec.Value { return spec.Value{Type: spec.Text, Text: s, Pos: at} }
	section := func(key string, names ...string) spec.Field {
		t := &spec.Table{Pos: at}
		for _, name := range names { // what they started as is not known, so it must be no constant
			t.Fields = append(t.Fields, spec.Field{Key: text(name), Value: text("time")})
		}
		return spec.Field{Key: text(key), Value: spec.Value{Type: spec.Tab, Table: t, Pos: at}}
	}
	kind := c.outline.Kinds[e.Kind]
	fields := []spec.Field{section("needs", kind.Needs...), section("vars", kind.Vars...), section("shared", c.outline.Kinds[sharedKind].Vars...)}
	maker := thingForm.Name
	if !isThing {
		maker, fields = npcForm.Name, append(fields, section("senses", "memory"))
	}
	return &description{scripts: []string{e.Script}, table: &spec.Table{Maker: maker, Pos: at, Fields: fields}}
}

// lostTerrains returns a terrain for each name in the outline, if a script that may have added one has a stand-in.
func (c *compiler) lostTerrains() (terrains []nav.Terrain) {
	for i := 0; c.hasStandIns && i < len(c.outline.Terrains); i++ {
		terrains = append(terrains, nav.Terrain{Name: c.outline.Terrains[i], Cost: 1})
	}
	return terrains
}
