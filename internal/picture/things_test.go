package picture

import (
	"slices"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/view/draw"
)

func TestAThingIsDrawnAndFoundByItsSize(t *testing.T) {
	const scene = "shared: { n: 0 }\nplaces: { stall: { at: [3, 3], values: { price: 1 } } }\nthings: [{ script: hen.lua, name: bench, at: [20, 20] }]"
	w := core.Of(ran(t, 0, scene, `return thing { size = { 8, 2 }, look = { shape = "sofa" } }`).World())
	if got := count(w, whole(w), Figures|Labels); !slices.Equal(got.figures, []*draw.Figure{draw.FindFigure("sofa")}) || !slices.Equal(got.texts, []string{"bench"}) {
		t.Errorf("there are %d figures, and the labels %q", len(got.figures), got.texts)
	}
	for at, want := range map[geom.Vec]string{{X: 23.5, Y: 20.5}: "bench", {X: 20, Y: 22}: "", {X: 3, Y: 3}: "", {}: ""} {
		if got := w.Name(New(w, nil).ThingAt(at, whole(w))); got != want {
			t.Errorf("at %v is %q, not %q", at, got, want)
		}
	}
}

func TestAThingIsOpenWhileItsBlocksFails(t *testing.T) {
	for seconds, want := range map[float64]bool{0: false, 1: true} {
		w := core.Of(ran(t, seconds, "things: [{ script: hen.lua, name: gate }]", `return thing { size = 1, blocks = "time < 0.5" }`).World())
		if got := New(w, nil).bodyOf(w.Find("gate"), whole(w)).open; got != want {
			t.Errorf("after %v s, open is %v", seconds, got)
		}
	}
}

func manyThings(t testing.TB, script string) *core.World {
	return core.Of(ran(t, 0, "size: [400, 400]\nthings: [{ script: hen.lua, count: 100000 }]", script).World())
}

func TestManyThingsAreThinnedUntilTheCameraComesNear(t *testing.T) {
	w := manyThings(t, "return thing {}")
	if got := len(count(w, whole(w), Figures).figures); got < maxThings/2 || got > bins*bins {
		t.Errorf("%d are drawn from afar", got)
	}
	near, visible := whole(w), 0
	near.Zoom *= 10
	for _, at := range w.TablesOf(w.Scene.Kinds[0])[0].Position {
		if near.Visible().Contains(at) {
			visible++
		}
	}
	if got := len(count(w, near, Figures).figures); got < visible {
		t.Errorf("%d of %d are drawn from near", got, visible)
	}
}

func BenchmarkManyThings(b *testing.B) {
	for name, script := range map[string]string{"round": "return thing {}", "square": "return thing { size = 1 }"} {
		b.Run(name, func(b *testing.B) {
			w := manyThings(b, script)
			p, list := New(w, nil), &draw.List{}
			for b.Loop() {
				list.Reset()
				p.Draw(list, whole(w), Options{Layers: Usual})
			}
		})
	}
}
