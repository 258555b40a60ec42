package main

import (
	"bytes"
	"errors"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/terrarium/terrarium"
)

const columns, rows = 33, 19

var (
	entrance = terrarium.Vec{X: 2.5, Y: 9.5}
	exit     = terrarium.Circle{Center: terrarium.Vec{X: 30.5, Y: 9.5}, Radius: 1}
	farSide  = terrarium.Rect{Min: terrarium.Vec{X: 14, Y: 1}, Max: terrarium.Vec{X: 32, Y: 18}}
)

// generate returns a walled room with pillars and pools. Lanes two cells wide stay open between them.
func generate(random *rand.Rand) []string {
	cells := make([][]byte, rows)
	for y := range cells {
		cells[y] = bytes.Repeat([]byte("#"), columns)
		if y > 0 && y < rows-1 {
			copy(cells[y][1:], bytes.Repeat([]byte("."), columns-2))
		}
	}
	for top := 3; top < rows-4; top += 5 {
		for left := 5; left < columns-6; left += 5 {
			width, height, terrain := random.IntN(4), 1+random.IntN(3), "###~"[random.IntN(4)]
			x, y := left+random.IntN(4-width), top+random.IntN(4-height)
			for _, row := range cells[y : y+height] {
				copy(row[x:], bytes.Repeat([]byte{terrain}, width))
			}
		}
	}
	var lines []string
	for _, row := range cells {
		lines = append(lines, string(row))
	}
	return lines
}

func sceneOf(level int, cells []string) terrarium.Scene {
	return terrarium.Scene{
		Rows:     cells,
		Terrains: map[string]terrarium.Terrain{"~": {Name: "water", Blocked: true, SeeThrough: true}},
		Tags:     []string{"exit"},
		Params:   map[string]float64{"level": float64(level)},
		NPCs: []terrarium.Entry{
			{Script: "hero.lua", Name: "hero", At: entrance},
			{Script: "dog.lua", Name: "rex", At: entrance.Add(terrarium.Vec{Y: 1}), Later: level > 1},
			{Script: "brute.lua", Count: 1 + level, In: farSide},
			{Script: "archer.lua", Count: 1 + level*2/3, In: farSide},
			{Script: "warden.lua", At: exit.Center, Later: level%3 != 0},
			{Script: "bolt.lua", Later: true},
		},
		Things: []terrarium.Entry{{Script: "heart.lua", Later: true}, {Script: "star.lua", Later: true}},
	}
}

// nextLevel makes a level, and brings the hero and the dog from the last.
func (g *game) nextLevel() error {
	random := rand.New(rand.NewPCG(g.Seed, uint64(g.Level)))
	next, options := progress{Seed: g.Seed, Level: g.Level + 1, Rows: generate(random)}, g.options()
	options.Seed = new(random.Uint64())
	sim, err := terrarium.New(sceneOf(next.Level, next.Rows), options)
	if err != nil {
		return err
	}
	if g.sim != nil {
		if _, err := sim.Bring(g.sim, entrance, g.hero, g.dog); err != nil {
			return err
		}
	}
	return g.begin(sim, next, nil)
}

// begin goes on with another Sim.
func (g *game) begin(sim *terrarium.Sim, p progress, actors []actor) error {
	hero, err := sim.Find("hero")
	dog, err2 := sim.Find("rex")
	if err := errors.Join(err, err2, sim.Record()); err != nil {
		return err
	}
	g.sim, g.progress, g.hero, g.dog, g.world, g.past.count = sim, p, hero, dog, newWorld(actors), 0
	g.look()
	return nil
}

// checkExit opens the exit once the enemies are gone, and lets the hero through.
func (g *game) checkExit() error {
	if g.isOver() {
		return nil
	}
	if g.Cleared && exit.Contains(g.world.body(g.hero).Position) {
		return g.nextLevel()
	}
	if g.Cleared || slices.ContainsFunc(g.bodies, g.isEnemy) {
		return nil
	}
	g.Cleared = true
	return g.sim.AddPlace(terrarium.Place{Name: "stairs", Kind: "exit", Area: exit})
}

func (g *game) isEnemy(b terrarium.Body) bool {
	return radii[b.Kind] > 0 && b.ID != g.hero && b.ID != g.dog
}

// crate is cover that the player has built, and that lasts for a while.
type crate struct {
	Cell            image.Point
	Obstacle, Until int
}

func cellAt(p terrarium.Vec) image.Point { return image.Pt(int(p.X), int(p.Y)) }

func boundsOf(cell image.Point) terrarium.Rect {
	corner := terrarium.Vec{X: float64(cell.X), Y: float64(cell.Y)}
	return terrarium.Rect{Min: corner, Max: corner.Add(terrarium.Vec{X: 1, Y: 1})}
}

// terrainAt returns a cell's character. A crate, and all outside the level, is a wall.
func (g *game) terrainAt(cell image.Point) byte {
	if !cell.In(image.Rect(0, 0, columns, rows)) || slices.ContainsFunc(g.Crates, func(c crate) bool { return c.Cell == cell }) {
		return '#'
	}
	return g.Rows[cell.Y][cell.X]
}

func (g *game) build(at terrarium.Vec) error {
	cell := cellAt(at)
	if g.terrainAt(cell) != '.' || slices.ContainsFunc(g.bodies, func(b terrarium.Body) bool { return boundsOf(cell).Grow(radii[b.Kind]).Contains(b.Position) }) {
		return nil
	}
	number, err := g.sim.AddObstacle(boundsOf(cell), "wall")
	g.Built, g.Crates = g.sim.Tick()+45, append(g.Crates, crate{cell, number, g.sim.Tick() + 360})
	return err
}

func (g *game) removeOldCrates() error {
	if len(g.Crates) == 0 || g.sim.Tick() < g.Crates[0].Until {
		return nil
	}
	oldest := g.Crates[0]
	g.Crates = g.Crates[1:]
	return g.sim.RemoveObstacle(oldest.Obstacle)
}
