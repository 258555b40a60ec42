package nav_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

var allRows = flag.Bool("all-rows", false, "check every row of the reference scenarios, not a sample")

// A scenario is one row of a Moving AI scenario file.
type scenario struct {
	from, to geom.Vec
	cost     float64
}

// referenceMaps returns the files of the maps that lie beside the repository.
func referenceMaps(t testing.TB) []string {
	files, _ := filepath.Glob("../../../shared/maps/*/*.map")
	if len(files) == 0 {
		t.Skip("the reference maps are not in ../shared/maps, beside the repository")
	}
	return files
}

// readReference returns a map, and about the given number of its scenarios, spread evenly.
func readReference(t testing.TB, file string, count int) (*nav.Grid, []scenario) {
	read := func(name string) string {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	const mapHeader, scenarioHeader, columns = 7, 2, 9
	rows := strings.Fields(read(file))[mapHeader:]
	g := gridOf(t, strings.NewReplacer("@", "#", "T", "#").Replace(strings.Join(rows, "\n")))

	fields := strings.Fields(read(file + ".scen"))[scenarioHeader:]
	var scenarios []scenario
	for i := 0; i < len(fields); i += columns * max(len(fields)/columns/count, 1) {
		var x0, y0, x1, y1 int
		var cost float64
		if _, err := fmt.Sscan(strings.Join(fields[i+4:i+columns], " "), &x0, &y0, &x1, &y1, &cost); err != nil {
			t.Fatal(err)
		}
		scenarios = append(scenarios, scenario{g.Center(x0, y0), g.Center(x1, y1), cost})
	}
	return g, scenarios
}

func TestReferenceScenariosHaveTheirStatedCosts(t *testing.T) {
	count := 100
	if *allRows {
		count = math.MaxInt
	}
	for _, file := range referenceMaps(t) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			g, scenarios := readReference(t, file, count)
			if testing.Short() && g.Width() > 256 {
				t.Skip("preparing a large map takes long with the race detector")
			}
			var f nav.Finder
			for _, s := range scenarios {
				// The files give 6 digits, or 2 decimals.
				if r := f.Find(g, nav.Query{From: s.from, To: s.to}); !r.Found || math.Abs(r.Cost-s.cost) > 0.00501+s.cost*1e-6 {
					t.Fatalf("from %v to %v: cost %v, want %v", s.from, s.to, r.Cost, s.cost)
				}
			}
		})
	}
}

// BenchmarkReference times one search and its list of points, and then the same with the walk for a body.
func BenchmarkReference(b *testing.B) {
	for _, file := range referenceMaps(b) {
		g, scenarios := readReference(b, file, 150)
		for _, kind := range []string{"points", "walk"} {
			b.Run(kind+"/"+filepath.Base(file), func(b *testing.B) {
				g.Prepare(0)
				var f nav.Finder
				var queries, expanded, work float64
				for b.Loop() {
					for _, s := range scenarios {
						r := f.Find(g, nav.Query{From: s.from, To: s.to, Radius: 0.4, Walk: kind == "walk"})
						queries, expanded, work = queries+1, expanded+float64(r.Expanded), work+float64(r.Work)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/queries, "ns/op")
				b.ReportMetric(float64(b.Elapsed())/work, "ns/work")
				b.ReportMetric(expanded/queries, "expanded/op")
			})
		}
	}
}

func BenchmarkPrepare(b *testing.B) {
	for _, file := range referenceMaps(b) {
		b.Run(filepath.Base(file), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				g, _ := readReference(b, file, 1)
				b.StartTimer()
				g.Prepare(0)
				b.ReportMetric(float64(g.IndexBytes()), "index-bytes")
			}
		})
	}
}
