// Command steering draws the pictures of docs/steering.md: each pen of the scene steering, with the trails of those in it.
//
//	go run ./docs/pictures/steering
package main

import (
	"bytes"
	"image/png"
	"log"
	"os"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

// exposure is the stretch of the run, in seconds, that shows a pen best.
type exposure struct{ from, to float64 }

var exposures = map[string]exposure{
	"seek": {0, 4}, "flee": {0, 5}, "arrive": {0, 5}, "pursue": {0, 3}, "evade": {0, 5},
	"wander": {0, 14}, "follow": {0, 7.5}, "follow_wall": {0, 10}, "contain": {0, 10}, "avoid": {0, 12},
	"separation": {0, 2}, "cohesion": {0, 0.9}, "alignment": {0, 1.5}, "flock": {6, 8}, "formation": {2, 5},
	"hide": {0, 6}, "interpose": {0, 5}, "priority": {0, 7.5}, "face": {0, 5}, "solid": {0, 5},
}

func main() {
	for pen, e := range exposures {
		if err := shoot(pen, e); err != nil {
			log.Fatal(err)
		}
	}
}

func shoot(pen string, e exposure) error {
	sim, err := terrarium.Load("steering", terrarium.Options{})
	if err != nil {
		return err
	}
	if err := sim.Run(e.from); err != nil {
		return err
	}
	trails := map[string][]geom.Vec{}
	for sim.Time() < e.to {
		for npc := range sim.NPCs() {
			trails[npc.Name] = append(trails[npc.Name], npc.Position)
		}
		if err := sim.Step(); err != nil {
			return err
		}
	}
	place, err := sim.Eval(pen)
	if err != nil {
		return err
	}

	var list draw.List
	sheet, scene := canvas.New(320, 240, 1), picture.New(core.Of(sim.World()), nil)
	camera := draw.Fit(sim.World().Places[place.Index()].Bounds, sheet.Screen())
	scene.Draw(&list, camera, picture.Options{Layers: picture.Scenery})
	for npc := range sim.NPCs() {
		color, _ := draw.ParseColor(map[string]string{"pupil": "blue", "decoy": "red"}[npc.Kind])
		list.Line(draw.Style{Stroke: color.Fade(0.6), Width: 1.5}, trails[npc.Name]...)
	}
	scene.Draw(&list, camera, picture.Options{Layers: picture.Figures})
	sheet.Paint(&list, camera)

	var file bytes.Buffer
	if err := png.Encode(&file, sheet.Image()); err != nil {
		return err
	}
	return os.WriteFile("docs/pictures/steering/"+pen+".png", file.Bytes(), 0o644)
}
