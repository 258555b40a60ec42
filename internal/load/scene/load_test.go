package scene

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/nav"
)

// load reads text as the scene s.yaml, beside other files given as names and contents in turn.
func load(text string, others ...string) (*Scene, problem.List) {
	files := map[string][]byte{"s.yaml": []byte(text)}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = []byte(others[i+1])
	}
	return Load(source.Recorded(files), "s.yaml")
}

func mustLoad(t *testing.T, text string, others ...string) *Scene {
	t.Helper()
	s, problems := load(text, others...)
	if len(problems) > 0 {
		t.Fatalf("%.300s\n%v", text, problems)
	}
	return s
}

var anyPos = cmpopts.IgnoreTypes(problem.Pos{})

const everything = `about: Every key
edges: wrap
hour: 6
seed: 18446744073709551615
rate: 30
seconds: 1e2
day: 010
light: true
params:
  zest: 2
  pace: { value: 1, min: 0 }
map:
  cell: 2
  rows: |
    #..#
    .ä..

  # A comment is no row.
  terrain:
    ä: { name: mud, cost: 3, speed: 0.5, color: "#102030" }
obstacles:
  - { rect: [2, 0, 2, 2], when: not door.open }
  - { circle: [7, 3, 0.5], cost: 4 }
  - polygon: [[0, 0], [1, 0], [0, 1]]
graph:
  nodes: { B: [0, 0], A: [3, 4] }
  links: [[A, B]]
  one_way: [[B, A, 2]]
places:
  mökki ja puutarha: &house { at: [5, 3], kind: house, capacity: 2, shape: chest }
  "007": { <<: *house, at: [1, 3], radius: 0.5 }
  yard: { rect: [4, 0, 2, 4] }
routes:
  beat: { points: [[1, 1], [2, 2]], loop: true }
npcs:
  - script: ../scripts/door.lua
    name: door
    at: mökki ja puutarha
    velocity: [1, "random(-2, 2)"]
    heading: 90
    values: { open: false, tag: "'red'", bag: { coins: [1, 2] } }
    player: { Space: punch, 1: wave }
  - { script: ant.lua, count: 2, in: yard, capacity: 0, player: true }
watch:
  z: mean(ant, 'food')
  a: 1
limits: { npcs: 3 }
`

func TestEveryKey(t *testing.T) {
	s := mustLoad(t, everything)
	number := func(n float64) Value { return Value{Number: n} }
	expression := func(text string) Value { return Value{Kind: Expression, Source: text} }
	limits := DefaultLimits()
	limits.NPCs = 3
	want := &Scene{
		File: "s.yaml", About: "Every key", Size: geom.V(8, 4), Edges: Wrap, Seed: 1<<64 - 1, Rate: 30, Seconds: 100, Day: 10, Hour: 6, Light: true,
		Params: []Param{{Name: "zest", Value: 2}, {Name: "pace", Value: 1, HasMin: true}},
		Map:    s.Map, Cell: 2,
		Obstacles: []Obstacle{
			{Shape: geom.R(2, 0, 2, 2), When: new(expression("not door.open"))},
			{Shape: geom.Circle{Center: geom.V(7, 3), Radius: 0.5}, Cost: 4},
			{Shape: geom.Polygon{{}, {X: 1}, {Y: 1}}},
		},
		Graph: &Graph{
			Nodes: []Node{{Name: "B"}, {Name: "A", At: geom.V(3, 4)}},
			Links: []Link{{From: 1, Cost: 5}, {To: 1, Cost: 2, OneWay: true}},
		},
		Places: []Place{
			{Name: "B", Area: geom.Circle{Radius: 1}, Capacity: 1, Node: true},
			{Name: "A", Area: geom.Circle{Center: geom.V(3, 4), Radius: 1}, Capacity: 1, Node: true},
			{Name: "mökki ja puutarha", Area: geom.Circle{Center: geom.V(5, 3), Radius: 1}, Kind: "house", Capacity: 2, Shape: "chest"},
			{Name: "007", Area: geom.Circle{Center: geom.V(1, 3), Radius: 0.5}, Kind: "house", Capacity: 2, Shape: "chest"},
			{Name: "yard", Area: geom.R(4, 0, 2, 4), Capacity: 1},
		},
		Routes: []Route{{Name: "beat", Points: []geom.Vec{{X: 1, Y: 1}, {X: 2, Y: 2}}, Loop: true, Radius: 1}},
		NPCs: []Entry{
			{
				Script: "../scripts/door.lua", Kind: "door", Name: "door", Count: 1, At: new(geom.V(5, 3)), Capacity: 1,
				Velocity: []Value{number(1), expression("random(-2, 2)")}, Heading: new(number(90)),
				Values: []Named{
					{Name: "open", Value: Value{Kind: Boolean}},
					{Name: "tag", Value: expression("'red'")},
					{Name: "bag", Value: Value{Kind: Table, Fields: []Named{{Name: "coins", Value: Value{Kind: List, Items: []Value{number(1), number(2)}}}}}},
				},
				Player: true, Keys: []Key{{Key: "space", Message: "punch"}, {Key: "1", Message: "wave"}},
			},
			{Script: "ant.lua", Kind: "ant", Count: 2, First: 1, In: geom.R(4, 0, 2, 4), Player: true},
		},
		Watches: []Named{{Name: "z", Value: expression("mean(ant, 'food')")}, {Name: "a", Value: number(1)}},
		Limits:  limits,
	}
	if diff := cmp.Diff(want, s, anyPos); diff != "" {
		t.Error(diff)
	}
	if mud := s.Map.At(1, 1); mud.Name != "mud" || mud.Cost != 3 || mud.Speed != 0.5 || mud.Color != (color.NRGBA{R: 16, G: 32, B: 48, A: 255}) {
		t.Errorf("the mud is %+v", mud)
	}
	lines := []int{s.Obstacles[2].Pos.Line, s.NPCs[0].Pos.Line, s.NPCs[0].Values[1].Value.Pos.Line, s.Watches[0].Value.Pos.Line}
	if !slices.Equal(lines, []int{24, 36, 41, 45}) {
		t.Errorf("the lines are %v", lines)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := mustLoad(t, everything)
	windows := strings.ReplaceAll(everything, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, text := range []string{
		windows, wide, "\ufeff" + everything, strings.TrimSpace(everything), everything + "...\n",
		strings.ReplaceAll(everything, "\n", " \t \n"), strings.ReplaceAll(everything, ": ", ":\t"), strings.ReplaceAll(everything, "not door", "not\tdoor"),
	} {
		if diff := cmp.Diff(clean, mustLoad(t, text)); diff != "" {
			t.Errorf("%q\n%s", text, diff)
		}
	}
}

func TestWaysToWriteRows(t *testing.T) {
	want := mustLoad(t, "map:\n  rows: |\n    #.\n    ..\n")
	for _, text := range []string{
		"---\nmap: # the yard\n    rows: |- # top first\n\n     #.\n     ..",
		"map:\n  rows: |2\n    #.\n    ..\n",
		"map:\n  rows: |\n   #.\n    ..\n",
		"map:\n  rows:\n  - '#.'\n  - ..\n",
		"{\n\t\"map\": {\n\t\t\"rows\": [\"#.\", \"..\"]\n\t}\n}",
		`{"map":{"rows":"#.\n..\n"}}`,
	} {
		got, problems := load(text)
		if diff := cmp.Diff(want, got, anyPos); diff != "" {
			t.Errorf("%q\n%v\n%s", text, problems, diff)
		}
	}
}

func TestNames(t *testing.T) {
	s := mustLoad(t, `npcs:
  - { script: ant.lua, count: 2 }
  - { script: ant.lua, name: queen }
  - { script: ant.lua, name: guard, count: 2 }
  - { script: bee.lua, count: 0 }
  - { script: ./ant.lua }
  - { script: bee.lua, name: guard, count: 2 }
  - { script: bee.lua, name: ant-4 }`)
	var names []string
	for _, e := range s.NPCs {
		for i := range e.Count {
			names = append(names, e.NameOf(i))
		}
	}
	if got := strings.Join(names, " "); got != "ant-1 ant-2 queen guard-1 guard-2 ant-3 guard-3 guard-4 ant-4" {
		t.Error(got)
	}
}

func TestNavGrid(t *testing.T) {
	grid, err := mustLoad(t, everything).NavGrid()
	if err != nil {
		t.Fatal(err)
	}
	door, _ := grid.Obstacle(0)
	if !door.Switchable || !grid.Blocked(geom.V(3, 1)) || !grid.Switch(0, false) || grid.Blocked(geom.V(3, 1)) {
		t.Error("the door does not open")
	}
	if cost := grid.Palette()[grid.TerrainAt(3, 1)].Cost; cost != 4 || grid.Speed(geom.V(3, 3)) != 0.5 {
		t.Errorf("the circle costs %v, and the mud has speed %v", cost, grid.Speed(geom.V(3, 3)))
	}
	grid, err = mustLoad(t, "size: [2.1, 1]\nmap: { cell: 0.3 }\nobstacles: [rect: [0, 0, 0.1, 0.1]]").NavGrid()
	if err != nil || grid.Width() != 7 || grid.Height() != 4 {
		t.Errorf("got %v, %v", grid, err)
	}
	if grid, err = mustLoad(t, "map: { cell: 0.3 }").NavGrid(); grid != nil || err != nil {
		t.Errorf("open ground has the grid %v, %v", grid, err)
	}
}

const objectMap = `<map width="8" height="4" tilewidth="10" tileheight="10"><objectgroup>
<object class="npc" name="guard" x="10" y="10" width="20" height="10"><properties>
  <property name="script" type="file" value="../guard.lua"/><property name="count" type="int" value="2"/><property name="mood" value="'calm'"/>
</properties></object>
<object class="place" name="well" x="10" y="20"><point/><properties><property name="color" type="color" value="#ff102030"/><property name="depth" value="9"/></properties></object>
<object class="route" name="beat" x="0" y="0"><polygon points="0,0 10,0 0,10"/></object>
<object class="obstacle" x="45" y="0"><polyline points="0,0 0,40"/><properties><property name="when" value="hour > 20"/></properties></object>
</objectgroup></map>`

func TestTiledObjects(t *testing.T) {
	s := mustLoad(t, "map: { file: maps/m.tmx, cell: 2 }\nnpcs: [{ script: guard.lua, at: well }]", "maps/m.tmx", objectMap)
	want := mustLoad(t, `
places: { well: { at: [2, 4], color: "#102030", values: { depth: 9 } } }
routes: { beat: { points: [[0, 0], [2, 0], [0, 2]], loop: true } }
npcs:
  - { script: guard.lua, at: well }
  - { script: guard.lua, name: guard, count: 2, in: [2, 2, 4, 2], values: { mood: "'calm'" } }`)
	anySource := cmpopts.IgnoreFields(Value{}, "FromMap")
	if diff := cmp.Diff(want.Places, s.Places, anyPos, anySource) + cmp.Diff(want.Routes, s.Routes, anyPos) + cmp.Diff(want.NPCs, s.NPCs, anyPos, anySource); diff != "" {
		t.Error(diff)
	}
	grid, err := s.NavGrid()
	if err != nil || grid.HasWay(nav.Query{From: geom.V(1, 1), To: geom.V(15, 1)}) || s.Obstacles[0].When.Source != "hour > 20" {
		t.Errorf("the line is no wall that comes and goes: %+v, %v", s.Obstacles, err)
	}
}

func TestBareMaps(t *testing.T) {
	for name, text := range map[string]string{
		"a.map":  "height 1\nwidth 2\nmap\n.@",
		"a.TMX":  `<map width="2" height="1" tilewidth="8" tileheight="8"/>`,
		"a.json": `{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}`,
		"b.json": `{"map": {"rows": [".#"]}}`,
	} {
		s, problems := Load(source.Recorded(map[string][]byte{name: []byte(text)}), name)
		if problems.Err() != nil || (len(problems) == 1) != s.Map.Edited || s.Size != geom.V(2, 1) || s.Rate != 60 { // the one warning is that it has no walls
			t.Errorf("%s: %+v, %v", name, s, problems)
		}
	}
}

func TestReferenceScenes(t *testing.T) {
	const folder = "../../../../shared/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the reference scenes are not in ../shared, beside the repository")
	}
	for _, pattern := range []string{"examples", "workloads", "maps/weighted"} {
		names, _ := filepath.Glob(folder + pattern + "/*.yaml")
		if len(names) == 0 {
			t.Errorf("no scenes in %s", pattern)
		}
		for _, name := range names {
			if _, problems := Load(source.Disk(), name); len(problems) > 0 {
				t.Error(problems)
			}
		}
	}
}

func TestCheapestWayIsNotTheShortest(t *testing.T) {
	for _, name := range []string{"castle", "garden", "island"} {
		s, problems := Load(source.Disk(), "../../../scenes/"+name+".yaml")
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		walk := func() (length float64) {
			grid, err := s.NavGrid()
			if err != nil {
				t.Fatal(err)
			}
			points := new(nav.Finder).Find(grid, nav.Query{From: *s.NPCs[0].At, To: s.Places[1].Center()}).Points
			for i := 1; i < len(points); i++ {
				length += points[i].Dist(points[i-1])
			}
			return length
		}
		cheapest := walk()
		for i := range s.Map.Terrains {
			s.Map.Terrains[i].Cost = 1
		}
		if shortest := walk(); shortest == 0 || cheapest < 1.3*shortest {
			t.Errorf("%s: the cheapest way is %v long, and the shortest %v", name, cheapest, shortest)
		}
	}
}

func square(side int) string {
	return "map:\n  rows: |\n" + strings.Repeat("    "+strings.Repeat("#.", side/2)+"\n", side)
}

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLargeScenes(t *testing.T) {
	if s := mustLoad(t, square(4096)+"npcs: [{ script: a.lua, count: 1000000 }]"); s.Size != geom.V(4096, 4096) {
		t.Errorf("the size is %v", s.Size)
	}
	s := mustLoad(t, "places:\n"+numbered(1000, "  p%d:\n    at:\n    - 1\n    - 2\n")+"npcs:\n"+numbered(1000, "- script: a.lua\n  values: &v {}\n  at: p%d\n"))
	if len(s.Places) != 1000 || len(s.NPCs) != 1000 {
		t.Errorf("got %d places and %d NPCs", len(s.Places), len(s.NPCs))
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, c := range [][2]string{
		{"rows-1024", square(1024)}, {"rows-4096", square(4096)},
		{"npcs-3000", "npcs:\n" + numbered(3000, "  - { script: a.lua, name: n%d, at: [1, 2] }\n")},
		{"npcs-30000", "npcs:\n" + numbered(30000, "  - { script: a.lua, name: n%d, at: [1, 2] }\n")},
	} {
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			for b.Loop() {
				if _, problems := load(c[1]); len(problems) > 0 {
					b.Fatal(problems)
				}
			}
		})
	}
}
