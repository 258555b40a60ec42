package picture

import (
	"cmp"
	"image"
	"image/color"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/view/draw"
)

// largestBitmap is the longest side, in pixels, that every graphics card takes as a texture.
const largestBitmap = 4000

// stage draws the scenery: all of a scene but its NPCs.
type stage struct {
	scene  *scene.Scene
	grid   *nav.Grid // nil if the scene has none, and then ground is too
	ground *ground
	places []place
	// added has the obstacles that a game has added.
	added         []state.Obstacle
	placesVersion int
	art           *image.RGBA // the map's, once drawn
	walls         wallOverlay
	costs         []string   // the grid overlay's labels, by palette index
	links         []string   // the labels of the graph's links
	points        []geom.Vec // scratch
}

func newStage(sc *scene.Scene, grid *nav.Grid, places []*ecs.Place) *stage {
	s := &stage{scene: sc, grid: grid}
	s.setPlaces(places)
	if grid != nil {
		s.ground = newGround(grid)
		for _, terrain := range grid.Palette() {
			s.costs = append(s.costs, Number(terrain.Cost))
		}
	}
	if sc.Graph != nil {
		for _, link := range sc.Graph.Links {
			length := sc.Graph.Nodes[link.From].At.Dist(sc.Graph.Nodes[link.To].At)
			s.links = append(s.links, Number(cmp.Or(link.Cost, length)))
		}
	}
	return s
}

func (s *stage) setPlaces(places []*ecs.Place) {
	s.places = s.places[:0]
	for _, p := range places {
		if !p.Removed {
			s.places = append(s.places, place{p, figureOfPlace(p)})
		}
	}
}

// follow takes up the places and obstacles that a game has added or removed.
func (s *stage) follow(w *core.World) {
	s.added = ark.GetResource[state.Obstacles](w.Ark).Added
	if version := ark.GetResource[state.PlaceIndex](w.Ark).Version(); version != s.placesVersion {
		s.placesVersion = version
		s.setPlaces(w.Places)
	}
}

func colorOf(c color.NRGBA) draw.Color {
	return draw.Color(c.R)<<24 | draw.Color(c.G)<<16 | draw.Color(c.B)<<8 | draw.Color(c.A)
}

func (s *stage) bounds() geom.Rect { return geom.Rect{Max: s.scene.Size} }

// drawLand draws the ground, the routes, the obstacles and the graph's links.
func (s *stage) drawLand(list *draw.List, camera draw.Camera) {
	if m := s.scene.Map; s.art == nil && m != nil && m.Art != nil {
		s.art = m.Art.Image(largestBitmap)
	}
	list.Clip(s.bounds())
	switch {
	case s.art != nil:
		list.Rect(s.bounds(), 0, draw.Style{Fill: plainGround})
		list.Image(stretch(s.art, s.bounds()))
		s.ground.drawPainted(list)
	case s.scene.Map != nil:
		s.ground.draw(list, camera)
	default:
		s.drawMeadow(list, camera)
		if s.ground != nil {
			s.ground.drawPainted(list)
		}
	}
	for i := range s.scene.Routes {
		s.drawRoute(list, camera, &s.scene.Routes[i])
	}
	for i := range s.scene.Obstacles {
		_, on := s.grid.Obstacle(i)
		if o := &s.scene.Obstacles[i]; o.When != nil || on && (s.art == nil || !o.InArt) {
			s.drawObstacle(list, camera, o, on)
		}
	}
	for _, o := range s.added {
		drawn := scene.Obstacle{Shape: o.Outline.Shape()}
		if terrain := s.grid.Palette()[o.Terrain]; !terrain.Blocked {
			drawn.Cost = terrain.Cost
		}
		s.drawObstacle(list, camera, &drawn, true)
	}
	list.Clip(geom.Rect{})
	s.drawLinks(list, camera)
}

// drawMeadow is the ground of a scene with no map. Its tufts give the eye something to judge motion by.
func (s *stage) drawMeadow(list *draw.List, camera draw.Camera) {
	list.Rect(s.bounds(), 0, draw.Style{Fill: plainGround})
	const plots = 14 // along the longer side, each with one tuft
	plot := max(s.scene.Size.X, s.scene.Size.Y) / plots
	for y := range plots {
		for x := range plots {
			dice := cellDice(x, y)
			at := dice.In(geom.R(float64(x)*plot, float64(y)*plot, plot, plot))
			radius := min(plot*dice.With(3).Between(0.13, 0.2), 24/camera.Zoom)
			list.Stamp(&tuft, at, geom.V(dice.With(2).Between(-1, 1), 0), radius, plainGround.Fade(0.6))
		}
	}
}

func (s *stage) drawRoute(list *draw.List, camera draw.Camera, route *scene.Route) {
	along := func(style draw.Style) {
		if route.Loop && len(route.Points) > 2 {
			list.Polygon(style, route.Points...)
		} else {
			list.Line(style, route.Points...)
		}
	}
	if width := 2 * route.Radius * camera.Zoom; s.scene.Map == nil { // a map draws its own roads
		along(draw.Style{Stroke: 0xcbbf9aff, Width: width + 3})
		along(draw.Style{Stroke: 0xece0bcff, Width: width})
	}
	along(draw.Style{Stroke: 0x8a785088, Width: 1.5, Dash: 6})
}

// outline adds an obstacle's shape, moved by an offset.
func (s *stage) outline(list *draw.List, shape geom.Shape, offset geom.Vec, corner float64, style draw.Style) {
	switch shape := shape.(type) {
	case geom.Rect:
		list.Rect(geom.Rect{Min: shape.Min.Add(offset), Max: shape.Max.Add(offset)}, corner, style)
	case geom.Circle:
		list.Circle(shape.Center.Add(offset), shape.Radius, style)
	case geom.Polygon:
		s.points = s.points[:0]
		for _, point := range shape {
			s.points = append(s.points, point.Add(offset))
		}
		list.Polygon(style, s.points...)
	}
}

func (s *stage) drawObstacle(list *draw.List, camera draw.Camera, o *scene.Obstacle, on bool) {
	own, point := colorOf(o.Color), 1/camera.Zoom
	color := cmp.Or(own, wallGrey.Shade(0.15))
	if o.When != nil {
		color = cmp.Or(own, 0xa9754aff)
	}
	circle, round := o.Shape.(geom.Circle)
	switch {
	case !on:
		s.outline(list, o.Shape, geom.Vec{}, 2*point, draw.Style{Stroke: color.Fade(0.7), Width: 1.5, Dash: 4})
	case o.Cost > 0:
		color = cmp.Or(own, colorOfCost(o.Cost))
		s.outline(list, o.Shape, geom.Vec{}, 6*point, draw.Style{Fill: color.Fade(0.85), Stroke: color.Shade(-0.12)})
	case round:
		list.Stamp(draw.FindFigure("rock"), circle.Center, geom.Vec{}, 1.25*circle.Radius, own)
	default:
		depth := min(0.2, 5*point)
		s.outline(list, o.Shape, geom.V(depth, 1.5*depth), 2*point, draw.Style{Fill: shadowColor})
		s.outline(list, o.Shape, geom.Vec{}, 2*point, draw.Style{Fill: color, Stroke: color.Shade(-0.35), Width: 1.5})
	}
}
