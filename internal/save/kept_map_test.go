package save_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/terrarium/terrarium"
)

// The map in this save has all that is read otherwise since format 1: guessed walls, collision shapes, a class property,
// a large tile with an offset, a moved layer with only a speed, text, a sliver, a line, a capsule and a list.
// The cells are those that the program which wrote the save gave for it.
func TestAMapInFormat1KeepsItsCells(t *testing.T) {
	const want = "000002000000/000001000000/000000000030/000333303300/103000003300/"
	sim, err := terrarium.ResumeFile("testdata/version1-tiled.save", terrarium.Options{})
	check(t, err)
	var again bytes.Buffer
	check(t, sim.Save(&again))
	resaved, err := terrarium.Resume(&again, terrarium.Options{})
	check(t, err)
	for _, sim := range []*terrarium.Sim{sim, resaved} {
		grid, got := sim.World().Grid, ""
		for y := range grid.Height() {
			for x := range grid.Width() {
				got += fmt.Sprint(grid.TerrainAt(x, y))
			}
			got += "/"
		}
		if got != want || grid.Obstacles() != 6 || !slices.Equal(grid.Edits().Off, []int{5}) || len(sim.Warnings()) > 0 {
			t.Errorf("got the cells %s, %d obstacles, %+v and %v", got, grid.Obstacles(), grid.Edits(), sim.Warnings())
		}
		check(t, sim.Run(9))
		if v, err := sim.Eval("distance(walker, goal) < 1"); !v.Truthy() {
			t.Errorf("the walker has not got through what are walls in a new run: %v", err)
		}
	}
}
