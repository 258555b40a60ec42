package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/view/draw"
)

// Layers is a set of the things that a picture can show.
type Layers uint

// The layers.
const (
	Scenery    Layers = 1 << iota // ground, obstacles, routes, places, and the day's light
	Figures                       // the NPCs and things themselves
	Labels                        // names, states and speech
	Bars                          // needs
	Paths                         // the waypoints that each NPC is walking
	Grid                          // cells, their costs, and the walls
	Velocity                      // an arrow to where it will be in half a second
	Forces                        // an arrow for each steering behaviour
	Neighbours                    // lines to those that it flocks with, or else to the nearest that it senses
	Sight                         // what it can see
	Walls                         // only the cells that are blocked
	Heat                          // a ground value

	// Usual is what a picture shows unless it is asked otherwise.
	Usual = Scenery | Figures | Labels | Bars | Paths | Heat
)

// Options says what to show.
type Options struct {
	Layers Layers
	// Selected is an NPC, a thing or the holder of a place's values to single out, or 0.
	// An NPC shows its path, its sight and its candidate points whatever the layers.
	Selected ecs.ID
	// Ground is the ground value that Heat shows; by default the scene's first.
	Ground string
	// Search, if not nil, shows what it looked at and the path that it found.
	Search *Search
}

// Picture draws one world. It must not be used during a tick.
type Picture struct {
	world  *core.World
	said   *state.Speech
	stage  *stage
	heat   heat
	looks  []look  // by kind
	shades float64 // the steps from day to night

	carried *state.Carried
	// thingKinds has the kinds of thing that are drawn, the largest first.
	thingKinds []*model.Kind

	things  []body // those that lie on screen
	shown   []body // the NPCs on screen, unless there are more than maxSorted
	crowded bool   // there are more than that
	actions []*decide.Node
	points  []geom.Vec
	pushed  []pushed

	behaviours []string // those whose forces have been drawn, which fixes their colours
}

// New returns a picture of a world. Before, which may be nil, is a picture that it replaces: if that is of
// the same scene, the map's art is not drawn again.
func New(w *core.World, before *Picture) *Picture {
	p := &Picture{world: w, said: ark.GetResource[state.Speech](w.Ark), shades: 100, stage: newStage(compile.Of(w).Scene, w.Grid, w.Places)}
	if before != nil && before.stage.scene == p.stage.scene {
		p.stage.art = before.stage.art
	}
	for _, kind := range w.Scene.Kinds {
		p.looks = append(p.looks, lookOf(kind))
	}
	radius := func(k *model.Kind) float64 {
		constant, _ := k.Body.Radius.Constant()
		return constant.Number()
	}
	p.carried, p.thingKinds = w.Carried(), slices.DeleteFunc(slices.Clone(w.Scene.ThingKinds()), p.isInvisible)
	slices.SortStableFunc(p.thingKinds, func(a, b *model.Kind) int { return cmp.Compare(radius(b), radius(a)) })
	return p
}

// Draw adds what the camera sees of the world, as it is now, to the list.
func (p *Picture) Draw(list *draw.List, camera draw.Camera, o Options) {
	if p.stage.follow(p.world); o.Layers&Scenery != 0 {
		p.stage.drawLand(list, camera)
	}
	p.drawOnLand(list, camera, o)
}

// drawOnLand draws all that can change while the grid does not.
func (p *Picture) drawOnLand(list *draw.List, camera draw.Camera, o Options) {
	p.stage.follow(p.world)
	p.world.Batch(func() { p.drawLayers(list, camera, o) })
}

func (p *Picture) drawLayers(list *draw.List, camera draw.Camera, o Options) {
	p.gather(camera)
	p.gatherThings(camera)
	if o.Layers&Heat != 0 {
		p.drawHeat(list, camera, o.Ground)
	}
	if o.Search != nil {
		o.Search.draw(list, camera, p.stage, foundColor)
	}
	if o.Layers&Grid != 0 {
		p.stage.drawGrid(list, camera)
	} else if o.Layers&Walls != 0 {
		p.stage.drawWalls(list, camera)
	}
	p.overlay(o, Paths, maxPaths, func(a *agent.Context) { p.drawWay(list, camera, a) })
	if o.Layers&Scenery != 0 {
		p.stage.drawPlaces(list, camera)
	}
	if place := p.world.PlaceOf(o.Selected); place != nil {
		list.Rect(place.Bounds, max(place.Radius, 8/camera.Zoom), draw.Style{Fill: selectedColor.Fade(0.2), Stroke: selectedColor, Width: 2})
		o.Selected = 0
	}
	if o.Layers&Figures != 0 {
		for _, b := range p.things {
			p.drawThing(list, camera, b)
		}
	}
	p.overlay(o, Sight, maxCones, func(a *agent.Context) { p.drawSight(list, a) })
	if p.world.Alive(o.Selected) {
		p.ask(o.Selected, func(a *agent.Context) { p.drawCandidates(list, a) })
	}
	p.overlay(o, Neighbours, maxArrows, func(a *agent.Context) { p.drawNeighbours(list, a) })
	if o.Layers&(Scenery|Labels) == Scenery|Labels {
		var within geom.Rect
		if p.stage.scene.Light { // so that the night covers the labels whole
			within = p.stage.bounds()
		}
		list.Clip(within) // which also keeps them from giving way to the grid's costs
		p.stage.labelPlaces(list, camera)
		p.stage.labelLinks(list)
		list.Clip(geom.Rect{}) // NPCs and their tags pass over these, and do not give way
	}
	p.drawRings(list, camera, o.Selected)
	if o.Layers&Figures != 0 {
		if o.Layers&Scenery != 0 {
			p.drawHalos(list, camera)
		}
		p.drawFigures(list, camera, o.Selected)
	}
	if o.Layers&Scenery != 0 && p.stage.scene.Light {
		p.drawLight(list, camera)
	}
	p.overlay(o, Velocity, maxArrows, func(a *agent.Context) { drawVelocity(list, a) })
	p.overlay(o, Forces, maxForces, p.gatherForces)
	p.drawForces(list, camera)
	p.drawTags(list, camera, o)
	if o.Search != nil && o.Search.NamesEnds {
		o.Search.labelEnds(list, foundColor)
	}
}

// Clock gives the world's time for a caption.
func (p *Picture) Clock() string {
	w := p.world
	if !p.stage.scene.Light {
		return fmt.Sprintf("%.1f s", w.Time())
	}
	hour, fraction := math.Modf(w.Hour())
	return fmt.Sprintf("day %d, %02d:%02d", int(w.Time()/w.Scene.Day+w.Scene.StartHour/24)+1, int(hour), int(fraction*60))
}
