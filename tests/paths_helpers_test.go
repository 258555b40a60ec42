package tests

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// hikerScript goes to its var `to`, which is at first the place `goal`.
const hikerScript = `return npc {
  vars = { size = 0.4, pace = 5, to = "goal" },
  body = { radius = "size", speed = "pace", force = 60 },
  brain = machine {
    state "going" { go = "to", to("there", "arrived"), to("stuck", "failed") },
    state "there" {},
    state "stuck" {},
  },
}`

// A trek is a running scene, and the paths that its NPCs have been given.
type trek struct {
	*terrarium.Sim
	t     *testing.T
	plans []ecs.Event
}

// newTrek loads a scene that can use hiker.lua, and other files given as name, text, name, text.
func newTrek(t *testing.T, workers int, scene string, others ...string) *trek {
	t.Helper()
	files := fstest.MapFS{"scene.yaml": {Data: []byte(scene)}, "hiker.lua": {Data: []byte(hikerScript)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: workers})
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, scene)
	}
	return watchTrek(t, sim)
}

func watchTrek(t *testing.T, sim *terrarium.Sim) *trek {
	k := &trek{Sim: sim, t: t}
	sim.Listen(func(e ecs.Event) {
		if e.Type == "path" {
			k.plans = append(k.plans, e)
		}
	})
	return k
}

// trekMap returns a scene's map for a picture: # is a wall, ~ costs 9, and = costs 0.25. On - a body goes at half its pace.
func trekMap(picture string) string {
	rows := strings.Fields(strings.NewReplacer("S", ".", "G", ".").Replace(picture))
	return "map:\n  rows: |\n    " + strings.Join(rows, "\n    ") + `
  terrain: { "~": { cost: 9 }, "=": { cost: 0.25 }, "-": { speed: 0.5 } }
`
}

// trekScene returns a scene in which a hiker with these values starts at S in a picture, and has its goal at G.
func trekScene(picture, values string) string {
	at := func(letter string) (cell string) {
		for y, row := range strings.Fields(picture) {
			if x := strings.Index(row, letter); x >= 0 {
				cell = fmt.Sprintf("[%d.5, %d.5]", x, y)
			}
		}
		return cell
	}
	return fmt.Sprintf("%splaces: { goal: { at: %s, radius: 0.3 } }\nnpcs:\n  - { script: hiker.lua, name: hiker, at: %s, values: { %s } }\n",
		trekMap(picture), at("G"), at("S"), values)
}

func (k *trek) must(err error) {
	k.t.Helper()
	if err != nil {
		k.t.Fatal(err)
	}
}

func (k *trek) hiker() terrarium.NPC {
	k.t.Helper()
	npc, err := k.NPC("hiker")
	k.must(err)
	return npc
}

// finish runs until the hiker is in another state than "going", which must be the given one. It returns where
// the hiker was after each tick, and fails if its body was ever in a wall.
func (k *trek) finish(state string) (track []geom.Vec) {
	k.t.Helper()
	for range k.Ticks(120) {
		k.must(k.Step())
		npc := k.hiker()
		track = append(track, npc.Position)
		if grid := k.World().Grid; grid != nil && !grid.Fits(npc.Position, npc.Values["size"].Number()-1e-6) {
			k.t.Fatalf("at tick %d the hiker is in a wall, at %v", k.Tick(), npc.Position)
		}
		if npc.State != "going" {
			break
		}
	}
	if npc := k.hiker(); npc.State != state {
		k.t.Fatalf("after %.1f s and %d plans the hiker is %s at %v, not %s", k.Time(), len(k.plans), npc.State, npc.Position, state)
	}
	return track
}

func trackLength(track []geom.Vec) (length float64) {
	for i := 1; i < len(track); i++ {
		length += track[i].Dist(track[i-1])
	}
	return length
}

func trackEnters(track []geom.Vec, area geom.Shape) bool {
	for _, p := range track {
		if area.Contains(p) {
			return true
		}
	}
	return false
}
