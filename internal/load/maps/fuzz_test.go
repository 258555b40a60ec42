package maps

import (
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// checkSound fails unless reading gives either an error or a map that keeps its promises.
func checkSound(t *testing.T, files *source.Set, name string) {
	m, problems := Read(files, name, problem.Pos{}, Options{MaxCells: 1 << 16})
	if (m == nil) != (problems.Err() != nil) {
		t.Fatalf("the map is %v, with the problems %v", m, problems)
	}
	if m == nil {
		return
	}
	if len(m.Cells) != m.Width*m.Height || int(slices.Max(m.Cells)) >= len(m.Terrains) {
		t.Fatalf("the cells do not fit: %+v", m)
	}
	for _, terrain := range m.Terrains {
		if sound := terrain.Cost > 0 && terrain.Speed > 0 && terrain.Name != ""; !sound {
			t.Fatalf("bad terrain: %+v", terrain)
		}
	}
	if m.Art != nil {
		if size := m.Art.Image(64).Rect.Size(); max(size.X, size.Y) > 64 {
			t.Fatalf("the picture is %v", size)
		}
	}
}

func FuzzMovingAI(f *testing.F) {
	f.Add(header + ".GS7\n@OTW\n")
	f.Fuzz(func(t *testing.T, text string) { checkSound(t, set("a.map", text), "a.map") })
}

func FuzzScenario(f *testing.F) {
	f.Add("version 1\n0 a.map 4 2 0 1 3 0 3.41\n")
	f.Fuzz(func(t *testing.T, text string) {
		queries, _ := ReadScenario(set("s", text), "s", 4, 2)
		for _, q := range queries {
			if min(q.FromX, q.FromY, q.ToX, q.ToY) < 0 || max(q.FromX, q.ToX) >= q.Width || max(q.FromY, q.ToY) >= q.Height {
				t.Fatalf("off the map: %+v", q)
			}
		}
	})
}

func FuzzTiledXML(f *testing.F)  { fuzzTiled(f, "<") }
func FuzzTiledJSON(f *testing.F) { fuzzTiled(f, "{") }

func fuzzTiled(f *testing.F, start string) {
	seeds := slices.Concat(everyEncoding(), infiniteMaps, []string{objectMap, tmj(`{"type": "group", "layers": [
		{"type": "imagelayer", "image": "ts/a.png", "repeaty": true},
		{"type": "objectgroup", "objects": [{"template": "t/guard.tj"}, {"type": "obstacle", "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 1}, {"x": 1, "y": 9}]}]}]}`)})
	seeds = append(seeds, strip(group("", rect(1, 2, 3, 4)+line("0,0 9,9")), row("", "", "1,2,536870914")+collisions(`<object class="Crate" gid="2" rotation="9"/>`)))
	for _, c := range artCases {
		seeds = append(seeds, artMap(c[1]))
	}
	for _, seed := range seeds {
		if strings.HasPrefix(seed, start) {
			f.Add(seed)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkSound(t, withSheet(text, "t/guard.tj", guardTemplate, "p.tiled-project", project), "m.tmx")
	})
}

func FuzzLDtk(f *testing.F) {
	f.Add(entityProject)
	f.Add(artProject)
	f.Fuzz(func(t *testing.T, text string) { checkSound(t, set("p.ldtk", text, "ts/a.png", sheetPNG()), "p.ldtk") })
}
