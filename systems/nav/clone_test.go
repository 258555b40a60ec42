package nav

import (
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
)

func TestACloneSharesLandmarksAndNotEdits(t *testing.T) {
	g, err := NewGrid(GridOptions{
		Width: 60, Height: 40, Palette: []Terrain{{Cost: 1}, {Cost: 7}, {Blocked: true}},
		Obstacles: []Obstacle{{Shape: geom.R(3, 0, 9, 9), Terrain: 1}, {Shape: geom.R(30, 0, 1, 40), Terrain: 2, Switchable: true}},
	})
	if err != nil {
		t.Fatal(err)
	}
	clone := g.Clone()
	if table := clone.usableLandmarks(); table == nil || table != g.usableLandmarks() {
		t.Error("the clone has landmarks of its own")
	}
	var f Finder
	across := Query{From: geom.V(1, 1), To: geom.V(50, 1)}
	if f.Find(clone, across).Found {
		t.Error("the clone lacks the wall")
	}
	clone.Switch(1, false)
	clone.Paint(20, 20, 2)
	if !f.Find(clone, across).Found || f.Find(g, across).Found || len(g.Edits().Painted)+len(g.Edits().Off) > 0 {
		t.Error("an edit of the clone is lost, or reaches the original")
	}
}
