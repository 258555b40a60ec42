package maps

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// walls shows each cell as "#" if it or an obstacle on it is blocked, and else as ".", with "/" between rows.
func walls(m *Map) string {
	rows := make([]string, m.Height)
	for y := range rows {
		for x := range m.Width {
			if blockedAt(m, x, y) {
				rows[y] += "#"
			} else {
				rows[y] += "."
			}
		}
	}
	return strings.Join(rows, "/")
}

func blockedAt(m *Map, x, y int) bool {
	blocked := m.At(x, y).Blocked
	for i, o := range m.Obstacles {
		blocked = blocked || o.Terrain.Blocked && m.Obstacles[i].Cells(1).Contains(geom.V(float64(x)+0.5, float64(y)+0.5))
	}
	return blocked
}

func names(texts ...string) (list []Name) {
	for _, text := range texts {
		list = append(list, Name{Text: text})
	}
	return list
}

// strip returns a map of 3 by 1 tiles of 16 pixels. tile is what stands inside the element of tile 2.
func strip(tile, body string) string {
	return `<map width="3" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1">` +
		tile + "</tile></tileset>\n" + body + "</map>"
}

func row(attributes, inside, ids string) string {
	return `<layer width="3" height="1" ` + attributes + `>` + inside + `<data encoding="csv">` + ids + `</data></layer>`
}

func box(attributes, inside string) string {
	return `<object x="16" y="0" width="16" height="16" ` + attributes + `>` + inside + `</object>`
}

func group(attributes, inside string) string {
	return `<objectgroup ` + attributes + `>` + inside + `</objectgroup>`
}

const wholeShape = `<objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup>`

func TestWhatIsAWall(t *testing.T) {
	ground, collides := row(`name="Ground"`, "", "1,2,1"), property("collides", "true")
	listed := func(texts ...string) Options { return Options{Walls: names(texts...), WallsListed: true} }
	for _, c := range []struct {
		what, tile, body string
		options          Options
		want, by         string
	}{
		{"collides", collides, ground, Options{}, ".#.", "collides"},
		{"a property in capitals", property("Solid", "True"), ground, Options{}, ".#.", "Solid"},
		{"a false collides", property("collides", "false"), ground, Options{}, "...", ""},
		{"a false walkable", property("walkable", "false"), ground, Options{}, ".#.", "walkable"},
		{"a true passable", property("passable", "true"), ground, Options{}, "...", ""},
		{"a property that is no boolean", property("collision", "top"), ground, Options{}, "...", ""},
		{"a tile over its layer", property("collides", "false"), row("", collides, "1,2,1"), Options{}, "#.#", "collides"},
		{"a member of a class", `<properties><property name="physics" type="class">` + property("blocked", "true") + `</property></properties>`, ground, Options{}, ".#.", "blocked"},
		{"a shape", wholeShape, ground, Options{}, ".#.", "shapes"},
		{"a point in a tile", `<objectgroup><object x="8" y="8"><point/></object></objectgroup>`, ground, Options{}, "...", ""},
		{"a shape that says no", `<objectgroup><object width="16" height="16">` + property("solid", "false") + `</object></objectgroup>`, ground, Options{}, "...", ""},
		{"a layer's name", "", row(`name="NPCCollisions_2" visible="0"`, "", "0,1,0"), Options{}, ".#.", "NPCCollisions_2"},
		{"a group's class", "", `<group class="colliders">` + row("", "", "0,1,0") + `</group>`, Options{}, ".#.", "colliders"},
		{"no collision", "", row(`name="Deco (no collision)"`, "", "0,1,0"), Options{}, "...", ""},
		{"a layer named walls", "", row(`name="walls"`, "", "0,1,0"), Options{}, "...", ""},
		{"an object's name", "", group("", box(`name="tree collider"`, "")), Options{}, ".#.", "tree collider"},
		{"an object's layer", "", group(`name="Collision"`, box("", "")), Options{}, ".#.", "Collision"},
		{"a tile object", collides, group("", `<object gid="2" x="16" y="16"/>`), Options{}, ".#.", "collides"},
		{"a tile object that says no", wholeShape, group("", `<object gid="2" x="16" y="16">`+property("solid", "false")+`</object>`), Options{}, "...", ""},
		{"a place", "", group(`name="Collision"`, box(`class="place" name="p"`, collides)), Options{}, "...", ""},
		{"the game's own NPC", "", group(`name="Collision"`, box(`class="npc"`, "")), Options{}, "...", ""},
		{"text", "", group(`name="Collision"`, property("blocked", "true")+box("", "<text>TODO</text>")), Options{}, "...", ""},
		{"a cost over a guess", wholeShape + property("cost", "3"), row(`name="Collision"`, "", "1,2,1"), Options{}, "#.#", "Collision"},
		{"a layer's blocked over a guess", collides, row("", property("blocked", "false"), "1,2,1"), Options{}, "...", ""},
		{"the scene over a guess", collides, ground, Options{Terrains: []Terrain{{Key: "Ground", Cost: 2}}}, "...", ""},
		{"a bridge", property("cost", "1"), row(`name="Collision"`, "", "1,1,1") + row("", "", "0,2,0"), Options{}, "#.#", "Collision"},
		{"only a speed", property("blocked", "true"), ground + row("", property("speed", "0.5"), "1,1,1"), Options{}, ".#.", "blocked"},
		{"a class of objects", "", group("", box(`class="crate"`, "")), Options{Terrains: []Terrain{{Key: "crate", Blocked: true}}}, ".#.", "crate"},
		{"an empty list", wholeShape + collides, row(`name="Collision"`, "", "1,2,1"), listed(), "...", ""},
		{"blocked beside a list", property("blocked", "true"), ground, listed(), ".#.", "blocked"},
		{"a listed layer", collides, ground + row(`name="Trees"`, "", "1,0,0"), listed("trees"), "#..", "Trees"},
		{"a listed property", property("hard", "true"), ground, listed("hard"), ".#.", "hard"},
		{"a listed walkable", property("walkable", "false"), ground, listed("walkable"), ".#.", "walkable"},
		{"listed shapes", wholeShape, row(`name="Collision"`, "", "1,2,1"), listed("shapes"), ".#.", "shapes"},
		{"an ignored layer", wholeShape, row(`name="Roof"`, "", "2,0,0") + ground, Options{Ignore: names("Roof")}, ".#.", "shapes"},
		{"an ignored property", property("blocked", "sometimes"), ground, Options{Ignore: names("blocked")}, "...", ""},
	} {
		m := mustReadWith(t, set("m.tmx", strip(c.tile, c.body)), "m.tmx", c.options)
		by := ""
		for _, mark := range m.Figures.Walls {
			by += mark.Name
		}
		if walls(m) != c.want || by != c.by || m.Figures.Blocked != float64(strings.Count(c.want, "#")) {
			t.Errorf("%s: got %s, %v blocked by %q; want %s by %q", c.what, walls(m), m.Figures.Blocked, by, c.want, c.by)
		}
	}
}

func TestSpeedKeepsTheCostBelow(t *testing.T) {
	m := mustRead(t, set("m.tmx", strip(property("cost", "5"), row("", "", "1,2,1")+row("", property("speed", "0.5"), "1,1,0"))), "m.tmx")
	if costs(m) != "151" || m.At(1, 0).Speed != 0.5 || m.At(2, 0).Speed != 1 {
		t.Errorf("got %s, %+v", costs(m), m.Terrains)
	}
}

func TestSuggestedWalls(t *testing.T) {
	for body, want := range map[string]string{
		row(`name="Floor"`, "", "1,1,1") + row(`name="HouseWalls"`, "", "1,0,0"):                     `the layer "HouseWalls"`,
		row(`name="Floor"`, "", "1,1,1") + group(`name="Spots"`, box(`class="place" name="p"`, "")):  `the layer "Floor", the property "hard"`,
		row(`name="Floor"`, "", "1,1,1") + row(`name="Rocks"`, property("blocked", "true"), "1,0,0"): "",
	} {
		if got := Describe(mustRead(t, set("m.tmx", strip(property("hard", "true"), body)), "m.tmx").Figures.Suggested); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestProblemsWithMeanings(t *testing.T) {
	potion := func(cost string) string { return group("", box(`name="potion" class="item"`, property("cost", cost))) }
	for _, c := range []struct {
		body    string
		options Options
		want    string
	}{
		{potion("50"), Options{}, `m.tmx:2: warning: "potion" is taken for ground that costs 50 to cross, since it has a cost; if that is a price, give the scene map: { ignore: ["item"] }`},
		{potion("50"), Options{Ignore: names("item")}, ""},
		{potion("0"), Options{}, "m.tmx:2: warning: cost must be above 0, not 0"},
		{potion("ten gold"), Options{}, "m.tmx:2: warning: cost must be a number"},
		{group("", box(`class="obstacle"`, property("cost", "0"))), Options{}, "m.tmx:2: cost must be above 0, not 0"},
		{potion("50"), Options{Ignore: names("iten")}, `the map has no layer, class, object or property called "iten"; did you mean "item"?`},
		{row(`name="Trees"`, "", "1,1,1"), Options{Walls: names("Tres"), WallsListed: true}, `the map has no layer, class, object or property called "Tres"; did you mean "Trees"?`},
		{group("", box(`class="npc"`, property("script", "baker.yarn"))), Options{}, `m.tmx:2: warning: this NPC is left out, since its script "baker.yarn" is not a .lua file`},
		{"", Options{Level: Name{Text: "a"}}, "only an LDtk project has levels"},
	} {
		c.options.MaxCells = testCells
		_, problems := Read(set("m.tmx", strip("", c.body)), "m.tmx", problem.Pos{}, c.options)
		if !strings.HasPrefix(problems.Error(), c.want) || (c.want == "") != (len(problems) == 0) {
			t.Errorf("got %q, want %q", problems, c.want)
		}
	}
}

const project = `{"folders": ["."], "propertyTypes": [
	{"type": "enum", "name": "Mood", "values": ["calm"]},
	{"type": "class", "name": "Physics", "members": [{"name": "solid", "type": "bool", "value": true}, {"name": "cost", "type": "float", "value": 0}]},
	{"type": "class", "name": "Crate", "members": [{"name": "physics", "type": "class", "propertyType": "Physics", "value": {}}]},
	{"type": "class", "name": "Ghost", "members": [{"name": "physics", "type": "class", "propertyType": "Physics", "value": {"solid": false}}]},
	{"type": "class", "name": "Loop", "members": [{"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]}]}`

func TestProjectDefaults(t *testing.T) {
	physics := func(inside string) string {
		return `<properties><property name="physics" type="class" propertytype="Physics">` + inside + `</property></properties>`
	}
	for text, want := range map[string]string{
		strip("", group("", box(`class="Crate"`, ""))):                                                   ".#.",
		strip("", group("", box(`class="Ghost"`, ""))):                                                   "...",
		strip("", group("", box(`class="Loop"`, ""))):                                                    "...",
		strip("", group("", box(`class="Crate"`, physics(property("solid", "false"))))):                  "...",
		strip("", row(`class="Physics"`, "", "1,0,0")):                                                   "#..",
		strip(physics(""), row("", "", "1,2,1")):                                                         ".#.",
		strings.Replace(strip("", row("", "", "1,2,1")), `<tile id="1"`, `<tile id="1" type="Crate"`, 1): ".#.",
	} {
		for _, file := range []string{"m.tmx", "maps/town/m.tmx"} {
			if got := walls(mustRead(t, set(file, text, "game.tiled-project", project), file)); got != want {
				t.Errorf("%s: %s gives %s, want %s", file, text, got, want)
			}
		}
	}
}

func TestABrokenProjectMattersOnlyToAMapWithClasses(t *testing.T) {
	mustRead(t, set("m.tmx", strip("", ""), "a.tiled-project", "{"), "m.tmx")
	_, problems := Read(set("m.tmx", strip("", group(`class="a"`, "")), "a.tiled-project", "{"), "m.tmx", problem.Pos{}, Options{MaxCells: testCells})
	if !strings.HasPrefix(problems.Error(), "a.tiled-project:1: this is not valid JSON") {
		t.Errorf("got %v", problems)
	}
}

func TestJSONProperties(t *testing.T) {
	const size, layer = `"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16`, `"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]`
	for text, want := range map[string]string{
		// The members of a class may have any names.
		`{` + size + `, "layers": [{` + layer + `, "properties": [{"name": "p", "type": "class", "value": {"tiles": {"properties": {"solid": true}}}}]}],
		"tilesets": [{"firstgid": 1}]}`: "###",
		// Tiled 1.1 and older.
		`{` + size + `, "properties": {}, "layers": [{` + layer + `, "properties": {"depth": 2}, "propertytypes": {"depth": "int"}}],
		"tilesets": [{"firstgid": 1, "tileproperties": {"0": {"collides": true}, "2": {"name": "rock"}}, "tilepropertytypes": {"0": {"collides": "bool"}},
		"tiles": {"2": {"objectgroup": {"objects": [{"x": 0, "y": 0, "width": 16, "height": 16}]}}}}]}`: "#.#",
	} {
		if got := walls(mustRead(t, set("m.json", text), "m.json")); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestReferenceGames(t *testing.T) {
	folder := referenceMaps(t) + "games/"
	for _, row := range expectedRows(t, folder) {
		m, problems := Read(source.Disk(), folder+row[0], problem.Pos{}, Options{MaxCells: testCells})
		if m == nil {
			t.Fatal(problems)
		}
		least, _ := strconv.ParseFloat(row[3], 64)
		most, _ := strconv.ParseFloat(row[4], 64)
		if f := m.Figures; fmt.Sprint(f.Width, f.Height) != row[1]+" "+row[2] || f.Blocked < least || f.Blocked > most {
			t.Errorf("got %+v, want %s", f, row)
		}
	}
}
