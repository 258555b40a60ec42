package nav_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/terrarium/terrarium/systems/nav"
)

func TestFieldsGiveCheapestPathsHoweverTheyWereGrown(t *testing.T) {
	followed, onFloor, refused := 0, 0, 0
	forRandomMaps(t, 300, 60, func(r *rand.Rand, _ nav.GridOptions, g *nav.Grid) {
		var f, other nav.Finder
		var field, redone nav.Field
		q := nav.Query{To: randomPoint(r, g), Radius: randomRadius(r, g), Within: 4 * r.Float64() * g.CellSize(), OrNear: r.IntN(2) == 0, Walk: true}
		floor, last, done := r.IntN(2) == 0, nav.FieldKey{}, 0
		for range 30 {
			if r.IntN(6) == 0 {
				randomEdit(r, g)
			}
			q.From = randomPoint(r, g)
			key := nav.FieldKey{Map: g.Fingerprint(), Ends: f.Ends(g, q)}
			if floor {
				key.Map = g.FloorFingerprint()
			}
			if key.Map == 0 || key.Ends == 0 {
				continue
			}
			if key != last {
				last, done = key, 0
			}
			var got nav.Result
			for reached := false; !reached; done = field.Work() {
				limit := done + 1 + r.IntN(2000)
				if field.Grow(g, q, key, done, limit); field.Work() > limit+3 {
					t.Fatalf("the field took %d units of work, with a limit of %d", field.Work(), limit)
				}
				got, reached = f.Follow(&field, g, q)
			}
			redone.Grow(g, q, key, done, 0)
			if again, _ := other.Follow(&redone, g, q); again.Work != got.Work || !slices.Equal(again.Walk, got.Walk) {
				t.Fatalf("%+v: a field that was made again gives %+v, not %+v", q, again, got)
			}
			if key.Map != g.Fingerprint() {
				if onFloor++; !got.Found {
					refused++
					continue
				}
			}
			followed++
			plain := q
			plain.Algorithm = nav.Dijkstra
			want := other.Find(g, plain)
			// Two ends are equally good if their costs differ by twice that of the line that is left, on some terrain.
			nearer := got.Points[len(got.Points)-1].Dist(q.To) - want.Points[len(want.Points)-1].Dist(q.To)
			isTie := func(terrain nav.Terrain) bool { return near(got.Cost+2*terrain.Cost*nearer, want.Cost) }
			if !slices.ContainsFunc(g.Palette(), isTie) || got.Partial != want.Partial {
				t.Fatalf("%+v: got %+v, want %+v", q, got, want)
			}
			if len(got.Walk) > 2 && !g.Passable(got.Walk[1], got.Walk[2:], q.Radius) {
				t.Fatalf("%+v: the walk %v meets a wall", q, got.Walk)
			}
		}
	})
	if !testing.Short() && (followed < 2000 || refused < 10 || onFloor < refused+50) {
		t.Errorf("%d paths were checked; of %d on a floor, %d were refused", followed, onFloor, refused)
	}
}

func TestTheFingerprintFollowsTheCostsAlone(t *testing.T) {
	costs := func(g *nav.Grid) (all []float64) {
		for i := range g.Width() * g.Height() {
			terrain := g.Palette()[g.TerrainAt(i%g.Width(), i/g.Width())]
			if terrain.Blocked {
				terrain.Cost = -1
			}
			all = append(all, terrain.Cost)
		}
		return all
	}
	forRandomMaps(t, 50, 20, func(r *rand.Rand, _ nav.GridOptions, g *nav.Grid) {
		for range 20 {
			before := g.Clone()
			randomEdit(r, g)
			if same := reflect.DeepEqual(costs(g), costs(before)); same != (g.Fingerprint() == before.Fingerprint()) {
				t.Fatalf("that the costs are the same is %v, but the fingerprints say otherwise", same)
			}
			if undone := g.Clone(); undone.Restore(before.Edits()) != nil || undone.Fingerprint() != before.Fingerprint() {
				t.Fatal("undoing an edit did not bring the fingerprint back")
			}
		}
	})
}
