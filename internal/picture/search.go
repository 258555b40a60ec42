package picture

import (
	"fmt"
	"image"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/view/draw"
)

// What a search looked at runs from the first colour to the last, in the order of looking.
const (
	lookedFirst draw.Color = 0x3f8fd8ff
	lookedLast  draw.Color = 0xb063d0ff
	pathColor   draw.Color = 0xe2573fff
	foundColor  draw.Color = 0x43449aff // of a search's path, beside those that NPCs walk
)

// Search is a finished search, kept so that it can be drawn.
type Search struct {
	// NamesEnds is whether a picture of a world labels the start and the goal.
	NamesEnds bool

	from, to geom.Vec
	result   nav.Result
	onGraph  bool
	shown    int            // how many of the cells or nodes that it looked at are drawn
	looked   []*image.NRGBA // a pixel per cell; made when first drawn
}

// NewSearch copies the result of a query that was made with Record set.
func NewSearch(query nav.Query, result nav.Result, onGraph bool) *Search {
	result.Points, result.Walk = slices.Clone(result.Points), slices.Clone(result.Walk)
	result.Nodes, result.Looked = slices.Clone(result.Nodes), slices.Clone(result.Looked)
	return &Search{from: query.From, to: query.To, result: result, onGraph: onGraph, shown: len(result.Looked)}
}

// Reveal shows only the first share, from 0 to 1, of what the search looked at, and its path only at 1.
func (s *Search) Reveal(share float64) {
	if shown := int(min(share, 1) * float64(len(s.result.Looked))); shown != s.shown {
		s.shown, s.looked = shown, nil
	}
}

// Summary gives the outcome in a few words.
func (s *Search) Summary() string {
	unit := "cells"
	if s.onGraph {
		unit = "nodes"
	}
	if !s.result.Found {
		return "no way: " + s.result.Failure.String()
	}
	return fmt.Sprintf("cost %s; %s searched: %d", Number(s.result.Cost), unit, s.result.Expanded)
}

func (s *Search) colorAt(order int) draw.Color {
	return lookedFirst.Mix(lookedLast, float64(order)/float64(len(s.result.Looked)))
}

// draw shows what the search looked at and, in a colour, the path that it found.
func (s *Search) draw(list *draw.List, camera draw.Camera, on *stage, color draw.Color) {
	s.drawLooked(list, camera, on)
	if s.shown == len(s.result.Looked) {
		drawPath(list, camera, s.result.Points, color)
		for i := 1; s.onGraph && i < len(s.result.Points); i++ { // it hides the arrows of one-way links
			from, to := s.result.Points[i-1], s.result.Points[i]
			list.Arrow(draw.Style{Stroke: color, Width: 2.5}, from, to.Sub(to.Sub(from).Unit().Scale((on.nodeSize()+2)/camera.Zoom)))
		}
	}
}

func (s *Search) labelEnds(list *draw.List, color draw.Color) {
	end := draw.Label{Offset: geom.V(0, -nodeRadius-7), Align: above, Font: labelType, Color: draw.Paper, Plate: color, Tail: true}
	end.Text, end.At = "goal", s.to
	list.Label(end)
	end.Text, end.At = "start", s.from
	list.Label(end)
}

// drawLooked marks what the search expanded.
func (s *Search) drawLooked(list *draw.List, camera draw.Camera, on *stage) {
	if s.onGraph {
		for order, node := range s.result.Looked[:s.shown] {
			list.Circle(on.scene.Graph.Nodes[node].At, 1.7*on.nodeSize()/camera.Zoom, draw.Style{Fill: s.colorAt(order).Fade(0.45)})
		}
		return
	}
	width, side := on.grid.Width(), on.grid.CellSize()
	const few = 600
	if len(s.result.Looked) <= few && side*camera.Zoom < 5 { // single cells would be too small to see
		for order, cell := range s.result.Looked[:s.shown] {
			list.Circle(on.grid.Center(cell%width, cell/width), 2.5/camera.Zoom, draw.Style{Fill: s.colorAt(order)})
		}
		return
	}
	if s.looked == nil {
		chunks := map[image.Point]*image.NRGBA{}
		for order, cell := range s.result.Looked[:s.shown] {
			at := image.Pt(cell%width, cell/width)
			index := at.Div(chunkSide)
			if chunks[index] == nil {
				cells := image.Rect(0, 0, chunkSide, chunkSide).Add(index.Mul(chunkSide))
				chunks[index] = image.NewNRGBA(cells.Intersect(image.Rect(0, 0, width, on.grid.Height())))
				s.looked = append(s.looked, chunks[index])
			}
			chunks[index].SetNRGBA(at.X, at.Y, s.colorAt(order).Fade(0.42).NRGBA())
		}
	}
	for _, chunk := range s.looked {
		list.Image(stretch(chunk, areaOf(on.grid, chunk.Rect)))
	}
}

// drawPath draws a line through waypoints, with a dot on each.
func drawPath(list *draw.List, camera draw.Camera, points []geom.Vec, color draw.Color) {
	list.Line(draw.Style{Stroke: draw.Paper.Fade(0.7), Width: 5.5}, points...)
	list.Line(draw.Style{Stroke: color, Width: 2.5}, points...)
	last := geom.V(-1e9, 0)
	for _, point := range points {
		if point.Dist(last)*camera.Zoom > 9 {
			list.Circle(point, 3.5/camera.Zoom, draw.Style{Fill: draw.Paper, Stroke: color, Width: 1.8})
			last = point
		}
	}
}

// Image returns a picture of the search on its scene. The grid is nil if the scene has none.
// Of more layers it can show only [Walls].
func (s *Search) Image(sc *scene.Scene, grid *nav.Grid, more Layers) *image.RGBA {
	var places []*ecs.Place
	for _, p := range sc.Places {
		circle, _ := p.Area.(geom.Circle)
		places = append(places, &ecs.Place{
			Name: p.Name, Kind: p.Kind, Center: p.Center(), Radius: circle.Radius, Bounds: p.Area.Bounds(),
			Node: p.Node, Shape: p.Shape, Color: colorOf(p.Color),
		})
	}
	on := newStage(sc, grid, places)
	sheet := newSheet(on.bounds(), stillSize)
	list, camera := &draw.List{}, sheet.camera
	on.drawLand(list, camera)
	if more&Walls != 0 {
		on.drawWalls(list, camera)
	}
	s.draw(list, camera, on, pathColor)
	on.drawPlaces(list, camera)
	on.labelPlaces(list, camera)
	on.labelLinks(list)
	s.labelEnds(list, pathColor)
	sheet.canvas.Paint(list, camera)
	return sheet.captioned(s.Summary())
}
