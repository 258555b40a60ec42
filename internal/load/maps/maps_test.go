package maps

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

const testCells = 4096 * 4096

// set makes files from names and contents in turn.
func set(pairs ...string) *source.Set {
	files := map[string][]byte{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = []byte(pairs[i+1])
	}
	return source.Recorded(files)
}

func mustRead(t *testing.T, files *source.Set, name string, terrains ...Terrain) *Map {
	t.Helper()
	return mustReadWith(t, files, name, Options{Terrains: terrains})
}

func mustReadWith(t *testing.T, files *source.Set, name string, options Options) *Map {
	t.Helper()
	options.MaxCells = testCells
	m, problems := Read(files, name, problem.Pos{}, options)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return m
}

// costs shows a map with "#" for a blocked cell, else its cost, and "/" between rows.
func costs(m *Map) string {
	rows := make([]string, m.Height)
	for y := range m.Height {
		for x := range m.Width {
			if m.At(x, y).Blocked {
				rows[y] += "#"
			} else {
				rows[y] += fmt.Sprint(m.At(x, y).Cost)
			}
		}
	}
	return strings.Join(rows, "/")
}

const header = "type octile\nheight 2\nwidth 4\nmap\n"

func TestMovingAI(t *testing.T) {
	for _, text := range []string{header + ".GS7\n@OTW\n", "\ufefftype octile\r\nwidth\t4 \r\nheight 2\r\nmap\r\n.GS7  \r\n\r\n@OTW"} {
		if got := costs(mustRead(t, set("a.map", text), "a.map")); got != "1117/####" {
			t.Errorf("%q gives %s", text, got)
		}
	}
	m := mustRead(t, set("a.map", header+".GS7\n@OTW\n"), "a.map", Terrain{Key: "W", Cost: 5}, Terrain{Key: "T", Name: "oak"})
	if got := costs(m); got != "1117/###5" || m.At(2, 1).Name != "oak" {
		t.Errorf("with the scene's terrain: %s, %+v", got, m.At(2, 1))
	}
}

func TestDetailOfRows(t *testing.T) {
	m := mustReadWith(t, set("a.map", header+".@.7\n@...\n"), "a.map", Options{Detail: 2})
	if got := costs(m); got != "11##1177/11##1177/##111111/##111111" || m.Figures.Width != 4 || m.Figures.Blocked != 2 {
		t.Errorf("got %s, %+v", got, m.Figures)
	}
}

func TestBadMovingAI(t *testing.T) {
	for text, want := range map[string]string{
		header + "....\n...\n":             "a.map:6: this row is 3 cells wide, but the map is 4",
		header + "....\n..x.\n":            `a.map:6: unknown map character "x" in column 3`,
		header + "....\n":                  "a.map:5: the map ends after 1 rows",
		header + "....\n....\n....\n":      "a.map:7: this row is one too many",
		"type octile\nheigt 2\n":           `a.map:2: unknown word "heigt" before the rows; did you mean "height"?`,
		"height 0\n":                       "a.map:1: height must be a whole number",
		"height 2\nmap\n":                  "a.map:2: the size is missing",
		"height 99999\nwidth 99999\nmap\n": "a.map:3: a map of 99999 by 99999 cells is too large",
		"":                                 `a.map: the line "map" is missing`,
	} {
		m, problems := Read(set("a.map", text), "a.map", problem.Pos{}, Options{MaxCells: testCells})
		if m != nil || len(problems) != 1 || !strings.HasPrefix(problems.Error(), want) {
			t.Errorf("%q gives %q, want %q", text, problems, want)
		}
	}
}

func TestScenario(t *testing.T) {
	queries, err := ReadScenario(set("s", "version 1\n0\tmy maps/a.map\t4\t2\t0\t1\t3\t0\t3.41\n\n1 a 4 2 1 1 1 1 0"), "s", 4, 2)
	if want := (Query{problem.Pos{File: "s", Line: 2}, 4, 2, 0, 1, 3, 0, 3.41}); err != nil || len(queries) != 2 || queries[0] != want {
		t.Errorf("got %v, %v", queries, err)
	}
	for row, want := range map[string]string{
		"0 a 4 2 0 0 4 0 1":   "s:2: the goal (4, 0) is off the map",
		"0 a 4 2 0 -1 0 0 1":  "s:2: the start (0, -1) is off the map",
		"0 a 4 2 0 0 1 0 1,5": "decimal comma",
		"0 a 4 2 0 0 1 0 NaN": "s:2: the cost must be a number",
		"0 a 4 2":             "s:2: a row needs 9 columns",
		"":                    "no rows",
	} {
		if _, err := ReadScenario(set("s", "version 1\n"+row), "s", 4, 2); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", row, err, want)
		}
	}
}

func referenceMaps(t *testing.T) string {
	t.Helper()
	const folder = "../../../../shared/maps/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the reference maps are not in ../shared/maps, beside the repository")
	}
	return folder
}

func expectedRows(t *testing.T, folder string) (rows [][]string) {
	t.Helper()
	expected, err := source.Disk().Text(folder + "expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(expected), "\n")[1:] {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows
}

func TestReferenceScenarios(t *testing.T) {
	names, _ := filepath.Glob(referenceMaps(t) + "*/*.map")
	if len(names) == 0 {
		t.Fatal("no maps")
	}
	for _, name := range names {
		m := mustRead(t, source.Disk(), name)
		queries, err := ReadScenario(source.Disk(), name+".scen", m.Width, m.Height)
		if err != nil {
			t.Error(err)
		}
		for _, q := range queries {
			if m.At(q.FromX, q.FromY).Blocked || m.At(q.ToX, q.ToY).Blocked {
				t.Fatalf("%s: starts or ends in a wall", q.Pos)
			}
		}
	}
}

func TestReferenceTiledMaps(t *testing.T) {
	folder := referenceMaps(t) + "tiled/"
	for _, row := range expectedRows(t, folder) {
		m, problems := Read(source.Disk(), folder+row[0], problem.Pos{}, Options{MaxCells: testCells})
		if row[1] != "orthogonal" {
			if m != nil || !strings.Contains(problems.Error(), strconv.Quote(row[1])) {
				t.Errorf("%s is not refused as %s: %v", row[0], row[1], problems)
			}
			continue
		}
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		f := m.Figures
		if got, want := fmt.Sprint(f.Width, f.Height, f.TileWidth, f.TileHeight, f.Layers, f.Tiles, f.Objects), strings.Join(row[2:9], " "); got != want {
			t.Errorf("%s: got %s, want %s", row[0], got, want)
		}
	}
}
