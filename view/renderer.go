package view

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/render"
)

// Layers is a set of the things that a [Renderer] can draw. Join them with |.
type Layers uint

// The layers. In a crowd, those other than Scenery, Figures, Grid and Heat are drawn for some NPCs or for none.
const (
	Scenery    = Layers(picture.Scenery)    // ground, obstacles, routes, places, and the day's light
	Figures    = Layers(picture.Figures)    // the NPCs themselves
	Labels     = Layers(picture.Labels)     // names, states and speech
	Bars       = Layers(picture.Bars)       // needs
	Paths      = Layers(picture.Paths)      // the waypoints that each NPC is walking
	Grid       = Layers(picture.Grid)       // cells and their costs
	Velocity   = Layers(picture.Velocity)   // an arrow to where each NPC will be in half a second
	Forces     = Layers(picture.Forces)     // an arrow for each steering behaviour
	Neighbours = Layers(picture.Neighbours) // lines to those that each flocks with, or else to the nearest that it senses
	Sight      = Layers(picture.Sight)      // what each NPC can see
	Heat       = Layers(picture.Heat)       // a ground value, as a heat map

	// Usual is what the window shows when it opens.
	Usual = Layers(picture.Usual)
)

// Renderer draws simulations inside an Ebitengine game. The zero Renderer is ready to use. It holds
// textures, so keep one and use it for every frame, between ticks, from the game's own goroutine.
type Renderer struct {
	// Selected is an NPC to single out, with its name, needs, path and sight; 0 for none.
	Selected ecs.ID
	// Ground names the ground value that Heat shows; by default it is the scene's first.
	Ground string
	// Density is the pixels of the target image to a point of the camera; 0 stands for 1.
	Density float64

	renderer render.Renderer
	list     draw.List
	world    *core.World
	picture  *picture.Picture
}

func (r *Renderer) pictureOf(sim *terrarium.Sim) *picture.Picture {
	if w := core.Of(sim.World()); w != r.world {
		r.world, r.picture = w, picture.New(w, r.picture)
	}
	return r.picture
}

// Draw draws layers of a simulation over what is on the target. [draw.Fit] makes a camera.
// A game with art of its own leaves out Scenery and Figures, and gets only the overlays.
func (r *Renderer) Draw(target *ebiten.Image, sim *terrarium.Sim, camera draw.Camera, layers Layers) {
	r.list.Reset()
	r.pictureOf(sim).Draw(&r.list, camera, picture.Options{Layers: picture.Layers(layers), Selected: r.Selected, Ground: r.Ground})
	r.DrawList(target, &r.list, camera)
}

// DrawList draws shapes, figures and labels of your own over what is on the target.
func (r *Renderer) DrawList(target *ebiten.Image, list *draw.List, camera draw.Camera) {
	r.renderer.Paint(target, list, camera, cmp.Or(r.Density, 1))
}

// NPCAt returns the NPC that is drawn at a point of the camera's screen, or 0.
func (r *Renderer) NPCAt(sim *terrarium.Sim, camera draw.Camera, point geom.Vec) ecs.ID {
	return r.pictureOf(sim).NPCAt(camera.ToWorld(point), camera)
}
