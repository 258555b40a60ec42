package maps

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// ldtkProject returns a project whose levels start on line 2. Its layer 1 has the values wall, mud, 3 and stone.
func ldtkProject(levels string) string {
	return `{"jsonVersion": "1.5.3", "defaultGridSize": 2, "defs": {"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 5, "identifier": "rocks"}],` +
		`"intGridValues": [{"value": 2, "identifier": "mud", "color": "#0000ff"}, {"value": 1, "identifier": "Wall"}, {"value": 3, "identifier": null},` +
		`{"value": 4, "identifier": "stone", "groupUid": 5}]}], "tilesets": [{"uid": 7, "relPath": "ts/a.png", "tileGridSize": 2, "pxWid": 2,` +
		`"enumTags": [{"enumValueId": "Bush", "tileIds": [0]}]}]},` + "\n" + levels + "}"
}

// ldtkLevelOf returns a level of 4 by 1 tiles.
func ldtkLevelOf(name string, layers ...string) string {
	return `{"identifier": "` + name + `", "iid": "id-` + name + `", "pxWid": 8, "pxHei": 2, "layerInstances": [` + strings.Join(layers, ",") + `]}`
}

func oneLevel(layers ...string) string {
	return ldtkProject(`"levels": [` + ldtkLevelOf("A", layers...) + `]`)
}

func intGrid(name, values string) string {
	return `{"__identifier": "` + name + `", "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "__gridSize": 2, "layerDefUid": 1, "intGridCsv": [` + values + `]}`
}

func tileLayer(kind, more string) string {
	return `{"__identifier": "Art", "__type": "` + kind + `", "__gridSize": 2, "__tilesetDefUid": 7, ` + more + `}`
}

func entities(list ...string) string {
	return `{"__identifier": "Things", "__type": "Entities", "__gridSize": 2, "entityInstances": [` + "\n" + strings.Join(list, ",\n") + `]}`
}

// entity stands with its bottom middle on the bottom of a tile. fields has a name, a type and a value for each.
func entity(name, tags string, column int, fields ...string) string {
	var list []string
	for i := 0; i < len(fields); i += 3 {
		list = append(list, fmt.Sprintf(`{"__identifier": %q, "__type": %q, "__value": %s}`, fields[i], fields[i+1], fields[i+2]))
	}
	return fmt.Sprintf(`{"__identifier": %q, "iid": "%[1]s%[3]d", "__tags": [%[2]s], "__pivot": [0.5, 1], "px": [%[4]d, 2], "width": 2, "height": 2, "fieldInstances": [%s]}`,
		name, tags, column, 2*column+1, strings.Join(list, ","))
}

func readProject(t *testing.T, text string, options Options) *Map {
	t.Helper()
	return mustReadWith(t, set("p.ldtk", text, "ts/a.png", sheetPNG()), "p.ldtk", options)
}

func TestIntGrid(t *testing.T) {
	ground, collisions := intGrid("Ground", "1,2,3,4"), intGrid("Collisions", "1,2,3,4")
	bushes := tileLayer("Tiles", `"gridTiles": [{"px": [2, 0], "src": [0, 0]}]`)
	for _, c := range []struct {
		what, text string
		options    Options
		want       string
	}{
		{"a value's name", oneLevel(ground), Options{}, "#111"},
		{"a value with no name on a collision layer", oneLevel(collisions), Options{}, "#1#1"},
		{"terrain by name, number and group", oneLevel(collisions), Options{Terrains: []Terrain{{Key: "mud", Cost: 2}, {Key: "3", Cost: 3}, {Key: "rocks", Cost: 4}}}, "#234"},
		{"terrain by layer and number", oneLevel(ground), Options{Terrains: []Terrain{{Key: "Ground/3", Blocked: true}}}, "#1#1"},
		{"listed values", oneLevel(collisions), Options{Walls: names("mud", "4"), WallsListed: true}, "1#1#"},
		{"a listed layer", oneLevel(intGrid("Ground", "0,2,3,0")), Options{Walls: names("Ground"), WallsListed: true}, "1##1"},
		{"a value over a wall", oneLevel(intGrid("Top", "2,2,2,2"), ground), Options{}, "#111"},
		{"the first layer is on top", oneLevel(intGrid("Top", "2,0,0,0"), ground), Options{Terrains: []Terrain{{Key: "mud", Cost: 2}}}, "2211"},
		{"an offset", oneLevel(strings.Replace(ground, "{", `{"__pxTotalOffsetX": 4,`, 1)), Options{}, "11#1"},
		{"a finer layer", oneLevel(bushes, strings.NewReplacer(`"__gridSize": 2`, `"__gridSize": 1`).Replace(intGrid("Fine", "0,0,0,1"))), Options{}, "111#1111/11111111"},
		{"a coarser layer", oneLevel(bushes, strings.NewReplacer(`"__gridSize": 2`, `"__gridSize": 4`).Replace(intGrid("Coarse", "0,1,0,0"))), Options{}, "11##"},
		{"a tile's enum tag", oneLevel(bushes), Options{Terrains: []Terrain{{Key: "Bush", Cost: 7}}}, "1711"},
	} {
		if got := costs(readProject(t, c.text, c.options)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.what, got, c.want)
		}
	}
	var palette []string
	for _, terrain := range readProject(t, oneLevel(intGrid("Ground", "0,2,3,0")), Options{}).Terrains {
		palette = append(palette, terrain.Name)
	}
	if got := strings.Join(palette, " "); got != "ground mud 3 Wall stone" {
		t.Errorf("the terrains are %s", got)
	}
}

func TestLevels(t *testing.T) {
	a, b := ldtkLevelOf("A", intGrid("G", "1,0,0,0")), ldtkLevelOf("B", intGrid("G", "0,1,0,0"))
	stub := func(name string) string {
		return `{"identifier": "` + name + `", "externalRelPath": "p/` + name + `.ldtkl", "layerInstances": null}`
	}
	both, apart := ldtkProject(`"levels": [`+a+`,`+b+`]`), ldtkProject(`"levels": [`+stub("A")+`,`+stub("B")+`]`)
	worlds := ldtkProject(`"levels": [], "worlds": [{"identifier": "Up", "levels": [` + a + `]}, {"identifier": "Down", "levels": [` + strings.Replace(b, `"B"`, `"A"`, 1) + `]}]`)
	for _, c := range [][4]string{
		{"p.ldtk", both, "", "#111"}, {"p.ldtk", both, "B", "1#11"}, {"p.ldtk", both, "id-B", "1#11"}, {"p.json", both, "B", "1#11"},
		{"p.ldtk", apart, "", "#111"}, {"p.ldtk", apart, "B", "1#11"}, {"p/B.ldtkl", apart, "", "1#11"},
		{"p.ldtk", worlds, "", "#111"}, {"p.ldtk", worlds, "Down/A", "1#11"},
	} {
		files := set("p.ldtk", c[1], "p.json", c[1], "p/A.ldtkl", a, "p/B.ldtkl", b)
		if got := costs(mustReadWith(t, files, c[0], Options{Level: Name{Text: c[2]}})); got != c[3] || !IsMap(files, c[0]) {
			t.Errorf("%s, level %q: got %s, want %s", c[0], c[2], got, c[3])
		}
	}
}

var entityProject = oneLevel(entities(
	entity("Well", `"place"`, 0), entity("Well", `"place"`, 1, "Name", "String", `"old"`, "radius", "Float", "2"),
	entity("Route", "", 0, "points", "Array<Point>", `[{"cx": 3, "cy": 0}]`),
	entity("Guard", "", 2, "script", "FilePath", `"guard.lua"`, "life", "Int", "3", "mood", "LocalEnum.Mood", `"calm"`, "none", "String", "null",
		"posts", "Array<EntityRef>", `[{"entityIid": "Well1"}, {"entityIid": "Chest3"}]`, "icon", "Tile", `{"x": 0}`),
	entity("Door", `"Obstacle"`, 1, "when", "String", `"hour > 20"`, "cost", "Float", "0"),
	entity("Crate", "", 2, "solid", "Bool", "true"), entity("Chest", "", 3), entity("NPC", "", 3),
))

func TestEntities(t *testing.T) {
	m := readProject(t, entityProject, Options{})
	at := func(line int) problem.Pos { return problem.Pos{File: "p.ldtk", Line: line} }
	kind := Property{Name: "kind", Type: Text, Value: "well"}
	want := []Object{
		{Pos: at(3), Class: "place", Name: "well", Area: geom.R(0, 0, 1, 1), Points: corners(geom.R(0, 0, 1, 1)), Properties: []Property{kind}},
		{Pos: at(4), Class: "place", Name: "old", Points: []geom.Vec{{X: 1.5, Y: 0.5}}, Properties: []Property{{Name: "radius", Value: "2"}, kind}},
		{Pos: at(5), Class: "route", Name: "route", Points: []geom.Vec{{X: 0.5, Y: 0.5}, {X: 3.5, Y: 0.5}}, Properties: []Property{
			{Name: "points", Type: List, Items: []Property{{Type: Point, Point: geom.V(3.5, 0.5)}}},
		}},
		{Pos: at(6), Class: "npc", Points: []geom.Vec{{X: 2.5, Y: 0.5}}, Properties: []Property{
			{Name: "script", Type: Text, Value: "guard.lua"}, {Name: "life", Value: "3"}, {Name: "mood", Type: Text, Value: "calm"},
			{Name: "posts", Type: List, Items: []Property{{Type: Reference, Object: 1}, {Type: Point, Point: geom.V(3.5, 0.5)}}},
		}},
	}
	if diff := cmp.Diff(want, m.Objects, cmpopts.IgnoreFields(Property{}, "Pos", "From", "Optional")); diff != "" {
		t.Error(diff)
	}
	if walls(m) != ".##." || m.Figures.Blocked != 1 || valueOf(m.Obstacles[0].Properties, "when") != "hour > 20" {
		t.Errorf("got %s, %+v", walls(m), m.Obstacles)
	}
}

var artProject = oneLevel(
	tileLayer("Tiles", `"gridTiles": [{"px": [0, 0], "src": [0, 0], "f": 1}, {"px": [2, 0], "src": [0, 0], "a": 0}]`),
	tileLayer("AutoLayer", `"__pxTotalOffsetX": 1, "autoLayerTiles": [{"px": [0, 0], "src": [0, 0]}, {"px": [0, 0], "src": [0, 0], "f": 2}]`),
	tileLayer("Tiles", `"visible": false, "gridTiles": [{"px": [4, 0], "src": [0, 0]}]`),
	intGrid("Ground", "0,0,0,2"))

func TestLDtkArt(t *testing.T) {
	if got := inksOf(readProject(t, artProject, Options{}).Art.Image(100)); got != "grw...bb/wbg...bb" {
		t.Errorf("got %s", got)
	}
	backdrop := strings.Replace(oneLevel(), `"pxWid": 8`, `"bgRelPath": "ts/a.png", "__bgPos": {"cropRect": [0, 0, 2, 1], "scale": [2, 2], "topLeftPx": [2, 0]}, "pxWid": 8`, 1)
	if got := inksOf(readProject(t, backdrop, Options{}).Art.Image(100)); got != "..rrgg../..rrgg.." {
		t.Errorf("the background is %s", got)
	}
}

func TestBadLDtk(t *testing.T) {
	for _, c := range [][3]string{
		{oneLevel(), "a", `the project has no level called "a"; did you mean "A"?`},
		{ldtkProject(`"levels": []`), "", "p.ldtk: this project has no levels"},
		{ldtkProject(`"levels": [,]`), "", "p.ldtk:2: this is not valid JSON"},
		{"[]", "", "p.ldtk:1: this file is not an LDtk project"},
		{ldtkProject(`"levels": [{"externalRelPath": "p/A.ldtkl"}]`), "", `p.ldtk:2: cannot find "p/A.ldtkl"`},
		{oneLevel(tileLayer("tiles", `"seed": 1`)), "", `p.ldtk:2: unknown type of layer "tiles"`},
		{oneLevel(intGrid("G", "1,1,1")), "", "p.ldtk:2: this layer has 3 values for its 4 by 1 cells"},
		{oneLevel(intGrid("G", "1,1,\n-1,1")), "", "p.ldtk:3: LDtk does not write this number -1 here"},
		{strings.Replace(oneLevel(), `"pxWid": 8`, `"pxWid": 0`, 1), "", "p.ldtk:2: the level needs a width"},
		{strings.Replace(oneLevel(), `"pxWid": 8`, `"pxWid": 800000000`, 1), "", "p.ldtk:2: a map of 400000000 by 1 cells is too large"},
	} {
		m, problems := Read(set("p.ldtk", c[0]), "p.ldtk", problem.Pos{}, Options{MaxCells: testCells, Level: Name{Text: c[1]}})
		if m != nil || len(problems) != 1 || !strings.HasPrefix(problems.Error(), c[2]) {
			t.Errorf("got %q, want %q", problems, c[2])
		}
	}
}
