package maps

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/nav"
)

func field(width, height int, body string) string {
	return fmt.Sprintf(`<map width="%d" height="%d" tilewidth="16" tileheight="16">%s</map>`, width, height, body)
}

func rect(x, y, width, height float64) string {
	return fmt.Sprintf(`<object x="%v" y="%v" width="%v" height="%v"/>`, x, y, width, height)
}

func line(points string) string { return `<object><polyline points="` + points + `"/></object>` }

func collisions(objects ...string) string {
	return group(`name="Collision"`, strings.Join(objects, ""))
}

func TestWallsAreWhereTiledDrawsThem(t *testing.T) {
	tileset := func(attributes, inside, tile string) string {
		return `<tileset firstgid="1" ` + attributes + `>` + inside + `<tile id="0">` + tile + `</tile></tileset>`
	}
	layer := func(width, height int, ids string) string {
		return fmt.Sprintf(`<layer width="%d" height="%d"><data encoding="csv">%s</data></layer>`, width, height, ids)
	}
	// corner has a shape half a tile wide and a quarter high, in its top left corner.
	shape, blocked := group("", rect(0, 0, 8, 4)), property("blocked", "true")
	corner, big := tileset("", "", shape), `tilewidth="32" tileheight="32"`
	flipped := func(flips gid) string { return field(1, 1, corner+layer(1, 1, fmt.Sprint(1|flips))) }
	for _, c := range [][3]string{
		{"a shape", flipped(0), "##../..../..../...."},
		{"flipped across", flipped(flipX), "..##/..../..../...."},
		{"flipped down", flipped(flipY), "..../..../..../##.."},
		{"flipped on the diagonal", flipped(flipDiagonal), "#.../#.../..../...."},
		{"turned right", flipped(flipDiagonal | flipX), "...#/...#/..../...."},
		{"a shape on a collision layer", field(1, 1, corner+`<group name="Collision">`+layer(1, 1, "1")+`</group>`), "##../..../..../...."},
		{"a shape of a blocked tile", field(1, 1, tileset("", "", shape+blocked)+layer(1, 1, "1")), "#"},
		{"half a tile", field(1, 1, tileset("", "", group("", rect(0, 8, 16, 8)))+layer(1, 1, "1")), "../##"},
		{"an offset", field(1, 1, tileset("", `<tileoffset x="4" y="8"/>`, shape)+layer(1, 1, "1")), "..../..../.##./...."},
		{"a scaled object", field(1, 1, corner+group("", `<object gid="1" x="0" y="32" width="32" height="32"/>`)), "##/.."},
		{"a flipped object", field(1, 1, corner+group("", `<object gid="2147483649" x="0" y="16" width="16" height="16"/>`)), "..##/..../..../...."},
		{"a turned object", field(1, 1, corner+group("", `<object gid="1" x="0" y="0" width="16" height="16" rotation="90"/>`)), "...#/...#/..../...."},
		{"a big tile", field(3, 2, tileset(big, "", blocked)+layer(3, 2, "0,0,0,1,0,0")), "##./##."},
		{"a big tile's shape", field(3, 2, tileset(big, "", group("", rect(16, 0, 16, 16)))+layer(3, 2, "0,0,0,1,0,0")), ".#./..."},
		{"a big tile that is fitted", field(3, 2, tileset(big+` tilerendersize="grid"`, "", blocked)+layer(3, 2, "0,0,0,1,0,0")), ".../#.."},
		{"a small tile", field(2, 1, tileset(`tilewidth="8" tileheight="8"`, "", blocked)+layer(2, 1, "1,0")), "#."},
		{"a tile of a collection", field(2, 2, tileset(big, "", `<image width="16" height="32"/>`+blocked)+layer(2, 2, "0,0,1,0")), "#./#."},
		{"an obstacle with an offset", field(3, 1, tileset("", `<tileoffset x="16"/>`, "")+group("", `<object class="obstacle" gid="1" y="16"/>`)), ".#."},
		{"a sliver", field(3, 1, collisions(rect(0, 0, 16.25, 16), rect(31.5, 0, 16.5, 16))), "#.#"},
		{"a line between two tiles", field(4, 1, collisions(line("32,0 32,16"))), strings.Repeat("/.......#........", 4)[1:]},
		{"a rectangle with no width", field(1, 1, collisions(rect(7, 0, 0, 16))), ".#../.#../.#../.#.."},
		{"a post", field(1, 1, collisions(rect(8.5, 8.5, 1, 1))), "..../..../..#./...."},
		{"a capsule", field(2, 1, collisions(`<object width="32" height="16"><capsule/></object>`)), ".######./########/########/.######."},
		{"an infinite map's offset", `<map infinite="1" tilewidth="16" tileheight="16">` + tileset("", "", blocked) +
			`<layer offsetx="32"><data encoding="csv"><chunk x="0" y="0" width="3" height="1">1,0,1</chunk></data></layer></map>`, "#.#"},
		{"objects beyond an infinite map's tiles", `<map infinite="1" tilewidth="16" tileheight="16">` + tileset("", "", blocked) +
			`<layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>` +
			group("", `<object class="place" name="p" x="-8" y="8"/><object class="obstacle" x="32" width="16" height="16"/>`) + `</map>`, ".#.#"},
	} {
		if got := walls(mustRead(t, set("m.tmx", c[1]), "m.tmx")); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[2])
		}
	}
}

func gridOf(t *testing.T, m *Map) *nav.Grid {
	t.Helper()
	options := nav.GridOptions{Width: m.Width, Height: m.Height, CellSize: 1 / float64(m.Detail), Palette: []nav.Terrain{{Cost: 1}, {Blocked: true}}}
	for i := range m.Obstacles {
		options.Obstacles = append(options.Obstacles, nav.Obstacle{Shape: m.Obstacles[i].Cells(options.CellSize), Terrain: 1})
	}
	grid, err := nav.NewGrid(options)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

// A wall of several pieces runs from the top of the map to the bottom, at any angles and of any thinness.
func TestAWallOfAnyThinnessStaysShut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var pieces []string
		from := geom.V(32+32*random.Float64(), -1)
		for from.Y < 96 {
			to := geom.V(32+32*random.Float64(), from.Y+30*random.Float64())
			if random.IntN(2) == 0 { // on the lines and middles of cells
				to = geom.V(float64(int(to.X)&^1), float64(int(to.Y+2)&^1))
			}
			if thickness := []float64{0, 0.01, 1, 5}[random.IntN(4)]; thickness == 0 {
				pieces = append(pieces, line(fmt.Sprintf("%v,%v %v,%v", from.X, from.Y, to.X, to.Y)))
			} else {
				pieces = append(pieces, fmt.Sprintf(`<object><polygon points="%v,%v %v,%v %v,%[4]v %[6]v,%[2]v"/></object>`, from.X, from.Y, to.X, to.Y, to.X+thickness, from.X+thickness))
			}
			from = to
		}
		text, detail := field(6, 6, collisions(pieces...)), random.IntN(9)
		m := mustReadWith(t, set("m.tmx", text), "m.tmx", Options{Detail: detail})
		grid, left, right := gridOf(t, m), geom.V(0.5, 6*random.Float64()), geom.V(5.5, 6*random.Float64())
		if grid.Blocked(left) || grid.Blocked(right) || grid.HasWay(nav.Query{From: left, To: right}) || grid.Sees(left, right) {
			t.Fatalf("at detail %d, %s gives\n%s", detail, text, strings.ReplaceAll(walls(m), "/", "\n"))
		}
	}
}

// A door or a passage lies anywhere, between walls of any thickness. The usual body needs 12.8 pixels, and is given an eighth of a tile more.
func TestAGapStaysOpen(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 300 {
		x, y, width, depth := 16+float64(random.IntN(64))/2, 24+16*random.Float64(), 14+6*random.Float64(), 24*random.Float64()
		objects := collisions(rect(0, y, x, depth), rect(x+width, y, 96, depth))
		if i%3 == 0 {
			width += 2
			objects = collisions(line(fmt.Sprintf("0,%v %v,%[1]v %[2]v,%v", y, x, y+depth)), line(fmt.Sprintf("96,%v %v,%[1]v %[2]v,%v", y, x+width, y+depth)))
		}
		m := mustRead(t, set("m.tmx", field(6, 6, objects)), "m.tmx")
		q := nav.Query{From: geom.V(0.5, 0.5), To: geom.V(0.5, 5.5), Radius: 0.4}
		wide := nav.Query{From: geom.V(1, 0.75), To: geom.V(1, 5.25), Radius: (width + 4.1) / 32}
		if grid := gridOf(t, m); !grid.HasWay(q) || grid.HasWay(wide) {
			t.Fatalf("%s gives\n%s", objects, strings.ReplaceAll(walls(m), "/", "\n"))
		}
	}
}

func TestDetailIsTheFewestThatWillDo(t *testing.T) {
	lone := rect(100, 100, 40, 40)
	for _, c := range []struct {
		what          string
		side          int
		objects       string
		asked, detail int
	}{
		{"whole tiles", 20, rect(16, 16, 32, 16), 0, 1},
		{"parts that add up to whole tiles", 20, rect(16, 16, 20, 16) + rect(30, 16, 18, 16), 0, 1},
		{"half tiles", 20, rect(16, 16, 24, 16), 0, 2},
		{"quarters", 20, lone, 0, 4},
		{"a corridor between two lines", 20, line("32,32 32,96") + line("48,32 48,96"), 0, 8},
		{"a door between walls that end anywhere", 20, rect(0, 16, 20, 16) + rect(44, 16, 20, 16) +
			`<object x="20" y="16" width="24" height="16">` + property("when", "true") + `</object>`, 0, 4},
		{"what the scene asks", 20, lone, 3, 3},
		{"a large map with no gap", 300, lone, 0, 1},
		{"a large map with a gap", 300, lone + rect(156, 100, 40, 40), 0, 4},
		{"a large map with a gap between corners", 300, lone + rect(152, 152, 40, 40), 0, 4},
	} {
		m := mustReadWith(t, set("m.tmx", field(c.side, c.side, collisions(c.objects))), "m.tmx", Options{Detail: c.asked})
		if m.Detail != c.detail || m.Width != c.side*c.detail || m.Figures.Width != c.side {
			t.Errorf("%s: got %+v", c.what, m.Figures)
		}
	}
	m, problems := Read(set("m.tmx", field(20, 20, collisions(lone))), "m.tmx", problem.Pos{}, Options{MaxCells: 2000})
	if m.Detail != 2 || !strings.Contains(problems.Error(), "limits.cells leaves room for a detail of only 2") {
		t.Errorf("within a limit: detail %d, %v", m.Detail, problems)
	}
}

func TestPatchHoldsItsCells(t *testing.T) {
	runs := merge([]run{{1, 4, 6}, {0, 1, 2}, {1, 0, 2}, {1, 1, 3}})
	shape, got := shapeOf(runs, 2), ""
	for i := range 3 * 7 {
		got += map[bool]string{true: "#", false: "."}[shape.Contains(vec(image.Pt(i%7, i/7)).Scale(2).Add(geom.V(1, 1)))]
	}
	if got != ".#....."+"###.##."+"......." || shape.Bounds() != geom.R(0, 0, 12, 4) {
		t.Errorf("got %s in %v", got, shape.Bounds())
	}
}

// BenchmarkReadTiled reads a map of 512 by 512 tiles, a quarter of which are walls.
func BenchmarkReadTiled(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	var ids strings.Builder
	for range 512 * 512 {
		ids.WriteString([]string{"1,", "1,", "3,", "2,"}[random.IntN(4)])
	}
	for name, tile := range map[string]string{"blocked": property("blocked", "true"), "whole": wholeShape, "partial": group("", rect(0, 0, 16, 4))} {
		files := set("m.tmx", field(512, 512, `<tileset firstgid="1"><tile id="1">`+tile+`</tile></tileset><layer width="512" height="512"><data>`+ids.String()+`</data></layer>`))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if m, problems := Read(files, "m.tmx", problem.Pos{}, Options{MaxCells: testCells}); m == nil {
					b.Fatal(problems)
				}
			}
		})
	}
}
