// Command space draws the picture of docs/space.md. Run it in the repository's root.
package main

import (
	"bytes"
	"errors"
	"image/png"
	"log"
	"os"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
)

func main() {
	if err := shoot(); err != nil {
		log.Fatal(err)
	}
}

func shoot() error {
	sim, err := terrarium.Load("heist", terrarium.Options{Set: map[string]float64{"cutscene_at": 99, "break_in_at": 99}})
	if err != nil {
		return err
	}
	w := core.Of(sim.World())
	al := w.Find("al")
	err = errors.Join(sim.MoveNPC(w.Find("garrett"), geom.V(19, 7)), sim.Set(al, "suspicion", expr.NumberOf(100)), sim.Run(0.3))
	if err != nil {
		return err
	}

	var list draw.List
	sheet := canvas.New(880, 374, 1)
	camera := draw.Fit(geom.Rect{Max: w.Space.Size}, sheet.Screen())
	picture.New(w, nil).Draw(&list, camera, picture.Options{Layers: picture.Usual, Selected: al})
	sheet.Paint(&list, camera)

	var file bytes.Buffer
	if err := png.Encode(&file, sheet.Image()); err != nil {
		return err
	}
	return os.WriteFile("docs/pictures/space.png", file.Bytes(), 0o644)
}
