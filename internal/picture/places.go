package picture

import (
	"cmp"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

var (
	smallType = draw.Font{Size: 11}
	labelType = draw.Font{Size: 12, Bold: true}

	above = geom.V(0, -1)
	below = geom.V(0, 1)
)

const (
	plate      = draw.Paper&^0xff | 0xdc
	nodeRadius = 13 // points
	// maxLabels is how many places or links are labelled at once; more could not be read.
	maxLabels = 200
)

// place is a place with its figure, which is nil for a bare area.
type place struct {
	*ecs.Place
	figure *draw.Figure
}

var invisible = draw.FindFigure("none")

func figureOfPlace(p *ecs.Place) *draw.Figure {
	switch figure := draw.FindFigure(p.Shape); {
	case figure == invisible:
		return nil
	case figure != nil || p.Node:
		return figure
	}
	// What turns as it moves, such as a square or a car, is no likely look for a place of that name.
	if figure := cmp.Or(draw.GuessFigure(p.Kind), draw.GuessFigure(p.Name)); figure != nil && figure.Pose != draw.Turning {
		return figure
	}
	return nil
}

// reach is the radius of a place's figure, in world units.
func (p place) reach(camera draw.Camera) float64 {
	side := min(p.Bounds.Size().X, p.Bounds.Size().Y)
	return max(0.46*side, min(13/camera.Zoom, 2*side))
}

func (s *stage) drawPlaces(list *draw.List, camera draw.Camera) {
	for _, p := range s.places {
		corner := max(p.Radius, 8/camera.Zoom)
		switch {
		case p.figure != nil:
			list.Rect(p.Bounds, corner, draw.Style{Fill: draw.Paper.Fade(0.3), Stroke: draw.Ink.Fade(0.1)})
			list.Stamp(p.figure, p.Center, geom.V(1, 0), p.reach(camera), p.Color)
		case p.Node:
			list.Circle(p.Center, s.nodeSize()/camera.Zoom, draw.Style{Fill: cmp.Or(p.Color, draw.Paper), Stroke: draw.Ink.Fade(0.8), Width: 1.5})
		default:
			color := cmp.Or(p.Color, 0x7d9a6aff)
			list.Rect(p.Bounds, corner, draw.Style{Fill: color.Fade(0.16), Stroke: color.Shade(-0.2).Fade(0.7), Width: 1.5, Dash: 5})
		}
	}
}

// isDrawnSmall reports whether the world is no larger than on a phone, where the usual labels would cover it.
func (s *stage) isDrawnSmall(camera draw.Camera) bool {
	const small = 480 // points
	size := s.bounds().Size()
	return max(size.X, size.Y)*camera.Zoom < small
}

func (s *stage) labelPlaces(list *draw.List, camera draw.Camera) {
	visible, count := camera.Visible(), 0
	for _, p := range s.places {
		if visible.Contains(p.Center) {
			count++
		}
	}
	const roomForLabel = 6000 // square points
	font, most := labelType, float64(maxLabels)
	if drawn := s.bounds().Size().Scale(camera.Zoom); s.isDrawnSmall(camera) {
		font, most = draw.Font{Size: 10, Bold: true}, drawn.X*drawn.Y/roomForLabel
	}
	if float64(count) > most && s.scene.Graph == nil || count > maxLabels {
		return
	}
	for _, p := range s.places {
		label := draw.Label{Text: p.Name, At: p.Center, Align: below, Font: font, Color: draw.Ink, Plate: plate, Optional: true}
		switch {
		case p.figure != nil:
			label.Offset.Y = p.reach(camera)*camera.Zoom + 1
		case p.Node && len(p.Name) <= 2:
			label.Align, label.Plate, label.Optional = geom.Vec{}, 0, false
		case p.Node:
			label.Offset.Y = s.nodeSize() + 3
		case p.Bounds.Size().Y*camera.Zoom > 70: // a large area is named inside its top edge
			label.At.Y, label.Offset.Y = p.Bounds.Min.Y, 5
		default:
			label.At.Y, label.Offset.Y = p.Bounds.Max.Y, 3
		}
		list.Label(label)
	}
}

// nodeSize is the radius of a graph's nodes, in points.
func (s *stage) nodeSize() float64 {
	if len(s.scene.Graph.Nodes) > maxLabels {
		return 3
	}
	return nodeRadius
}

func (s *stage) drawLinks(list *draw.List, camera draw.Camera) {
	graph := s.scene.Graph
	if graph == nil {
		return
	}
	for _, link := range graph.Links {
		from, to := graph.Nodes[link.From].At, graph.Nodes[link.To].At
		if road := (draw.Style{Stroke: 0xb3a47cff, Width: s.nodeSize() / 3}); link.OneWay {
			list.Arrow(road, from, to.Sub(to.Sub(from).Unit().Scale((s.nodeSize()+2)/camera.Zoom)))
		} else {
			list.Line(road, from, to)
		}
	}
}

func (s *stage) labelLinks(list *draw.List) {
	if graph := s.scene.Graph; graph != nil && len(graph.Links) <= maxLabels {
		for i, link := range graph.Links {
			middle := graph.Nodes[link.From].At.Lerp(graph.Nodes[link.To].At, 0.5)
			list.Label(draw.Label{Text: s.links[i], At: middle, Font: smallType, Color: draw.Ink, Plate: draw.Paper, Optional: true})
		}
	}
}
