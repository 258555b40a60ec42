package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// In both of these tilesets, tile 1 is a wall, 2 is mud that costs 5, 3 is a flower and 4 costs 1.
const (
	xmlTileset = `<tileset firstgid="1" tilewidth="10" tileheight="10">` +
		`<tile id="0"><properties><property name="blocked" type="bool" value="true"/></properties></tile>` +
		`<tile id="1" type="mud"><properties><property name="cost" value="5"/></properties></tile><tile id="2" class="flower"/>` +
		`<tile id="3"><properties><property name="blocked" value="false"/></properties></tile></tileset>`
	jsonTileset = `{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tiles": [
		{"id": 0, "properties": [{"name": "blocked", "type": "bool", "value": true}]},
		{"id": 1, "type": "mud", "properties": [{"name": "cost", "value": 5}]}, {"id": 2, "class": "flower"},
		{"id": 3, "properties": [{"name": "blocked", "value": false}]}]}`
)

// tmx returns a map of 2 by 2 cells, whose body starts on line 2.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="10" tileheight="10">` + xmlTileset + "\n" + body + "</map>"
}

func tmj(layers string) string {
	return `{"width": 2, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": [` + "\n" + layers + `], "tilesets": [` + jsonTileset + `]}`
}

func csvLayer(attributes, inside, ids string) string {
	return `<layer width="2" height="2" ` + attributes + `>` + inside + `<data encoding="csv">` + ids + `</data></layer>`
}

func property(name, value string) string {
	return `<properties><property name="` + name + `" value="` + value + `"/></properties>`
}

func pack(compression string, ids []uint32) string {
	var packed bytes.Buffer
	encoder := base64.NewEncoder(base64.StdEncoding, &packed)
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(encoder)
	case "gzip":
		w = gzip.NewWriter(encoder)
	case "zstd":
		w, _ = zstd.NewWriter(encoder)
	default:
		w = encoder
	}
	_, _, _ = binary.Write(w, binary.LittleEndian, ids), w.Close(), encoder.Close()
	return packed.String()
}

// everyEncoding returns one map, with flipped tiles, in every way that Tiled can save it.
func everyEncoding() []string {
	texts := []string{
		tmx(csvLayer("", "", "\n2147483649,0,\n2,268435457\n")),
		tmx(`<layer width="2" height="2"><data><tile gid="2147483649"/><tile/> <tile gid="2"/><tile gid="268435457"/></data></layer>`),
		tmj(`{"type": "tilelayer", "width": 2, "height": 2, "data": [2147483649, 0, 2, 268435457]}`),
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		data := pack(compression, []uint32{2147483649, 0, 2, 268435457})
		texts = append(texts,
			tmx(fmt.Sprintf("<layer width='2' height='2'><data encoding='base64' compression=%q>\n  %s\n </data></layer>", compression, data)),
			tmj(fmt.Sprintf(`{"data": "%s", "type": "tilelayer", "width": 2, "height": 2, "encoding": "base64", "compression": %q}`,
				strings.ReplaceAll(data, "/", `\/`), compression)))
	}
	return texts
}

func TestEncodingsAndFlipBits(t *testing.T) {
	for _, text := range everyEncoding() {
		if m := mustRead(t, set("m.tmx", text), "m.tmx"); costs(m) != "#1/5#" || m.Figures.Tiles != 3 {
			t.Errorf("%s\ngives %s, %+v", text, costs(m), m.Figures)
		}
	}
}

var infiniteMaps = []string{
	`<map infinite="1" width="9" height="9" tilewidth="10" tileheight="10">` + xmlTileset + `<layer><data encoding="csv">
	<chunk x="-16" y="4" width="2" height="2">0,0,1,0</chunk><chunk x="0" y="4" width="2" height="2">0,0,2,0</chunk></data></layer>
	<objectgroup><object class="place" name="p" x="5" y="55"><point/></object></objectgroup></map>`,
	`{"infinite": true, "tilewidth": 10, "tileheight": 10, "tilesets": [` + jsonTileset + `], "layers": [{"type": "tilelayer", "chunks": [
	{"x": -16, "y": 4, "width": 2, "height": 2, "data": [0,0,1,0]}, {"x": 0, "y": 4, "width": 2, "height": 2, "data": [0,0,2,0]}]},
	{"type": "objectgroup", "objects": [{"type": "place", "name": "p", "x": 5, "y": 55, "point": true}]}]}`,
}

func TestInfiniteMap(t *testing.T) {
	for _, text := range infiniteMaps {
		m := mustRead(t, set("m.tmj", text), "m.tmj")
		if costs(m) != "#1111111111111115" || m.Objects[0].Points[0] != geom.V(16.5, 0.5) {
			t.Errorf("got %s, %+v", costs(m), m.Objects)
		}
	}
}

func TestTerrainFromLayers(t *testing.T) {
	water := csvLayer(`name="water"`, property("blocked", "true"), "3,3,3,0")
	for _, c := range []struct {
		what, body string
		listed     []Terrain
		want       string
	}{
		{"a layer's property", water, nil, "##/#1"},
		{"the topmost tile that is not decoration", water + csvLayer("", "", "4,3,2,0"), nil, "1#/51"},
		{"a tile over its layer", csvLayer("", property("cost", "2"), "1,2,3,0"), nil, "#5/21"},
		{"a hidden group", `<group visible="0">` + property("cost", "3") + csvLayer("", "", "3,0,0,3") + `</group>`, nil, "31/13"},
		{"an offset", `<group offsetx="10">` + csvLayer(`offsety="9"`, "", "1,1,1,1") + `</group>`, nil, "11/1#"},
		{"the scene over a layer", water, []Terrain{{Key: "water", Cost: 9}}, "99/91"},
		{"the scene over tiles", csvLayer("", "", "2,3,0,0"), []Terrain{{Key: "mud", Cost: 7}, {Key: "flower", Blocked: true}}, "7#/11"},
		{"a scene that only names", water, []Terrain{{Key: "water", Name: "sea"}}, "##/#1"},
	} {
		if got := costs(mustRead(t, set("m.tmx", tmx(c.body)), "m.tmx", c.listed...)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.what, got, c.want)
		}
	}
}

var objectMap = tmx(`<objectgroup offsetx="10">
	<object template="t/guard.tj" x="0" y="10">` + property("health", "3") + `</object>
	<object type="Place" name="well" x="0" y="0" width="10" height="10"><ellipse/></object>
	<object class="obstacle" x="0" y="0" width="20" height="10" rotation="90"/>
	<object class="route" name="r" x="0" y="0"><polyline points="0,0 10,5"/></object>
	<object gid="2" x="0" y="10" width="10" height="10"/>
	<object class="NPC" name="of the game's own"/><object name="note"/></objectgroup>`)

const guardTemplate = `{"type": "template", "object": {"type": "npc", "name": "guard", "point": true, "properties": [
	{"name": "script", "type": "file", "value": "guard.lua"}, {"name": "health", "value": 9}]}}`

func TestObjects(t *testing.T) {
	m := mustRead(t, set("m.tmx", objectMap, "t/guard.tj", guardTemplate), "m.tmx", Terrain{Key: "mud"})
	at := func(line int) problem.Pos { return problem.Pos{File: "m.tmx", Line: line} }
	want := []Object{
		{Pos: at(3), Class: "npc", Name: "guard", Points: []geom.Vec{{X: 1, Y: 1}}, Properties: []Property{
			{Pos: problem.Pos{File: "t/guard.tj", Line: 2}, From: "t/guard.tj", Name: "script", Type: Text, Value: "guard.lua"},
			{Pos: at(3), From: "m.tmx", Name: "health", Value: "3"},
		}},
		{Pos: at(4), Class: "place", Name: "well", Area: geom.Circle{Center: geom.V(1.5, 0.5), Radius: 0.5}},
		{Pos: at(6), Class: "route", Name: "r", Points: []geom.Vec{{X: 1}, {X: 2, Y: 0.5}}},
	}
	for i := range m.Objects {
		if m.Objects[i].Area != nil {
			m.Objects[i].Points = nil
		}
	}
	if diff := cmp.Diff(want, m.Objects); diff != "" || m.Figures.Objects != 7 {
		t.Errorf("%d objects\n%s", m.Figures.Objects, diff)
	}
	if o := m.Obstacles; len(o) != 2 || o[0].Shape != geom.R(0, 0, 1, 2) || !o[0].Terrain.Blocked || o[1].Shape != geom.R(1, 0, 1, 1) || o[1].Terrain.Cost != 5 {
		t.Errorf("the obstacles are %+v", o)
	}
}

func TestBadTiled(t *testing.T) {
	packed := func(compression, data string) string {
		return tmx(`<layer width="2" height="2"><data encoding="base64" compression="` + compression + `">` + data + `</data></layer>`)
	}
	bomb := make([]uint32, 1<<20)
	for _, c := range [][2]string{
		{`<map orientation="isometric"/>`, `m.tmx:1: this map's orientation is "isometric"`},
		{`{"orientation": "staggered"}`, `m.tmx:1: this map's orientation is "staggered"`},
		{tmx(`<tileset firstgid="9" source="tiles.tsx"/>`), `m.tmx:2: the tileset is missing: cannot find "tiles.tsx"; did you mean "tile.tsx"?`},
		{tmx(`<tileset firstgid="9" source="m.tmx"/>`), `m.tmx:1: this file is not a Tiled tileset`},
		{tmx(`<objectgroup><object template="gone.tx"/></objectgroup>`), `m.tmx:2: the template is missing`},
		{tmx(csvLayer("", property("cost", "0"), "1,1,1,1")), "m.tmx:2: cost must be above 0"},
		{tmx(csvLayer("", property("cost", "NaN"), "1,1,1,1")), "m.tmx:2: cost must be a number"},
		{tmx(csvLayer("", property("cost", "1,5"), "1,1,1,1")), `m.tmx:2: cost must be a number, not "1,5"; write a decimal point`},
		{tmx(csvLayer("", property("blocked", "maybe"), "1,1,1,1")), "m.tmx:2: blocked must be true or false"},
		{tmx(csvLayer("", "", "\n1,1,\nx,1")), `m.tmx:4: "x" is not a tile's number`},
		{tmx(csvLayer("", "", "1,1,1")), "m.tmx:2: this data has 3 tiles, too few"},
		{tmj(`{"type": "tilelayer", "width": 2, "height": 2, "data": [1, 1,` + "\n-1, 1]}"), `m.tmx:3: "-1" is not a tile's number`},
		{tmj(`{"type": "tilelayer",,}`), "m.tmx:2: this is not valid JSON"},
		{tmj(`{"type": "TileLayer"}`), `m.tmx:2: unknown type of layer "TileLayer"`},
		{tmx("\n<layer>"), "m.tmx:3: this is not well-formed XML"},
		{"hello", "m.tmx:1: this file is not a Tiled map"},
		{packed("zlib", "AAAA"), "m.tmx:2: this tile data is damaged"},
		{packed("lzma", "AAAA"), `m.tmx:2: unknown tile compression "lzma"`},
		{packed("zlib", pack("zlib", bomb)), "m.tmx:2: this data has more tiles than its 2 by 2 cells"},
		{packed("zstd", pack("zstd", bomb)), "m.tmx:2: this data has more tiles than its 2 by 2 cells"},
		{tmx(`<layer width="999999" height="999999"><data>1</data></layer>`), "m.tmx:2: the tile layers together have more than the limit"},
		{`<map width="9999" height="9999" tilewidth="1" tileheight="1"/>`, "m.tmx:1: a map of 9999 by 9999 cells is too large"},
		{strings.Replace(infiniteMaps[0], `x="-16"`, `x="-900000000"`, 1), "m.tmx:1: a map of 900000001 by 1 cells is too large"},
		{tmx(strings.Repeat("<group>", 100)), "m.tmx:2: this is nested deeper than the limit"},
		{tmj(strings.Repeat("[", 500) + strings.Repeat("]", 500)), "m.tmx:2: this is nested deeper than the limit"},
	} {
		m, problems := Read(set("m.tmx", c[0], "tile.tsx", xmlTileset), "m.tmx", problem.Pos{}, Options{MaxCells: testCells})
		if m != nil || len(problems) != 1 || !strings.HasPrefix(problems.Error(), c[1]) {
			t.Errorf("got %q, want %q", problems, c[1])
		}
	}
}
