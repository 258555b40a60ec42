// Arena is a small roguelite whose characters Terrarium runs. The game has its own levels, physics, drawing and saves.
//
// With arguments it is the terrarium command, with the game's component: try "run scripts/practice.yaml" or "replay arena.rec".
package main

import (
	"bytes"
	"embed"
	"io"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/cli"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view"
)

//go:embed scripts/*.lua
var embedded embed.FS

func builtInScripts() fs.FS {
	scripts, _ := fs.Sub(embedded, "scripts") // the name is valid
	return scripts
}

const saveFile, recordingFile = "arena.save", "arena.rec"

func main() {
	if len(os.Args) > 1 {
		cli.Main(extension)
		return
	}
	g, err := newGame(builtInScripts(), rand.Uint64())
	if err == nil {
		ebiten.SetWindowSize(screenWidth, screenHeight)
		ebiten.SetWindowTitle("Arena")
		err = ebiten.RunGame(&window{game: g, inspector: view.Inspector{Hidden: true, Layers: view.Labels}})
	}
	if err != nil {
		log.Fatal(err)
	}
}

// Update is called 60 times a second, which is also the scene's rate.
func (w *window) Update() (err error) {
	w.updated = time.Now()
	if busy := w.inspector.Update(w.sim, camera); busy && !inpututil.IsKeyJustPressed(ebiten.KeyTab) {
		return nil
	}
	switch pressed := inpututil.IsKeyJustPressed; {
	case pressed(ebiten.KeyF5) && !w.isOver():
		w.report("Saved to "+saveFile, writeFile(saveFile, w.save))
	case pressed(ebiten.KeyF8):
		w.report("This level's recording is in "+recordingFile, writeFile(recordingFile, w.sim.SaveRecording))
	case pressed(ebiten.KeyF9):
		w.report("Loaded", w.loadFile())
	case pressed(ebiten.KeyTab):
		w.inspector.Hidden = !w.inspector.Hidden
	case pressed(ebiten.KeyEnter) && w.isOver():
		w.game, err = newGame(w.scripts, rand.Uint64())
		return err
	}
	if w.rewinding = ebiten.IsKeyPressed(ebiten.KeyR); w.rewinding {
		w.sparks = nil
		return w.rewind(2)
	}
	if w.isStill() {
		return nil
	}
	err = w.play(w.readInput())
	w.makeSparks()
	return err
}

func (w *window) isStill() bool { return !w.inspector.Hidden || w.isOver() }

func (w *window) readInput() input {
	x, y := ebiten.CursorPosition()
	in := input{
		Aim:   camera.ToWorld(terrarium.Vec{X: float64(x), Y: float64(y)}),
		Fire:  ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Build: ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsKeyPressed(ebiten.KeySpace),
	}
	for quarter, key := range []ebiten.Key{ebiten.KeyD, ebiten.KeyS, ebiten.KeyA, ebiten.KeyW} {
		if ebiten.IsKeyPressed(key) {
			in.Move = in.Move.Add(geom.Direction(90 * float64(quarter)))
		}
	}
	return in
}

func (w *window) report(success string, err error) {
	if w.notice, w.noticed = success, time.Now(); err != nil {
		w.notice = err.Error()
	}
}

func (w *window) loadFile() error {
	data, err := os.ReadFile(saveFile)
	if err != nil {
		return err
	}
	return w.load(bytes.NewReader(data))
}

// writeFile leaves an earlier file whole if it fails.
func writeFile(path string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
