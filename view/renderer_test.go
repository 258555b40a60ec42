package view_test

import (
	"encoding/json"
	"image"
	"log"
	"os"
	"os/exec"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/view"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/viewtest"
)

const asGame = "TERRARIUM_TEST_AS_GAME"

// coverage is how many pixels a Renderer touches, of 600 by 500.
type coverage struct {
	Example, Figures, Bars, Nothing int
	Picked                          string
}

// probe is the example's game, cut to one frame in which it counts pixels.
type probe struct{ game }

func (p *probe) Update() error {
	world, target := core.Of(p.sim.World()), ebiten.NewImage(600, 500)
	camera := draw.Fit(geom.Rect{Max: world.Space.Size}, geom.R(0, 0, 600, 500))
	covered := func() (count int) {
		pixels := image.NewRGBA(target.Bounds())
		target.ReadPixels(pixels.Pix)
		target.Clear()
		for i := 3; i < len(pixels.Pix); i += 4 {
			count += int(min(pixels.Pix[i], 1))
		}
		return count
	}
	with := func(layers view.Layers) int {
		p.renderer.Draw(target, p.sim, camera, layers)
		return covered()
	}
	p.Draw(target)
	got := coverage{Example: covered(), Figures: with(view.Figures), Bars: with(view.Bars), Nothing: with(0)}
	got.Picked = world.Name(p.renderer.NPCAt(p.sim, camera, geom.V(100, 100)))
	if err := json.NewEncoder(os.Stdout).Encode(got); err != nil {
		return err
	}
	return ebiten.Termination
}

func runProbe() {
	sim, err := terrarium.Load("ant", terrarium.Options{})
	if err == nil {
		err = ebiten.RunGame(&probe{game{sim: sim}})
	}
	if err != nil {
		log.Fatal(err)
	}
}

func TestARendererDrawsOnlyTheLayersAskedFor(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	command := exec.CommandContext(t.Context(), self)
	command.Env, command.Stderr = append(viewtest.Display(t), asGame+"=1"), os.Stderr
	out, err := command.Output()
	must(t, err)
	var got coverage
	must(t, json.Unmarshal(out, &got))
	small := func(pixels int) bool { return pixels > 200 && pixels < 5000 }
	if got.Example != 600*500 || !small(got.Figures) || !small(got.Bars) || got.Nothing != 0 || got.Picked != "ant-1" {
		t.Errorf("got %+v", got)
	}
}
