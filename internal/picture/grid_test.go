package picture

import (
	"image"
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/view/draw"
)

func TestTheGridShowsWallsAsTheyAreNow(t *testing.T) {
	sim := ran(t, 0, "ford")
	w := core.Of(sim.World())
	p := New(w, nil)
	tinted := func(x, y int) bool {
		p.Draw(&draw.List{}, draw.Fit(geom.Rect{Max: w.Space.Size}, geom.R(0, 0, 20, 12)), Options{Layers: Grid}) // too small for lines
		return p.stage.walls.chunks[image.Point{}].NRGBAAt(x, y).A > 0
	}
	if river, gate, bridge := tinted(9, 0), tinted(10, 3), tinted(9, 3); !river || !gate || bridge {
		t.Errorf("tinted: the river %v, the gate %v, the bridge %v", river, gate, bridge)
	}
	if err := sim.Run(5); err != nil || tinted(10, 3) {
		t.Errorf("the open gate is still tinted: %v", err)
	}
}

func TestTheGridLabelsTilesWhereCellsAreTooSmall(t *testing.T) {
	w := core.Of(ran(t, 0, `map: { rows: ["..#", "..."], detail: 4 }`, "").World())
	for pointsPerTile, want := range map[float64]int{20: 5, 80: 5 * 16} {
		camera := draw.Fit(geom.Rect{Max: w.Space.Size}, geom.R(0, 0, 3*pointsPerTile, 2*pointsPerTile))
		if got := len(count(w, camera, Grid).texts); got != want {
			t.Errorf("at %v points to a tile there are %d costs, want %d", pointsPerTile, got, want)
		}
	}
}
