package picture

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
)

const (
	// maxSorted is how many NPCs on screen are drawn from back to front, and may carry overlays.
	maxSorted = 3000
	// figureScale is how far a figure's sketch reaches, in body radii. It makes the circle, with its outline, as wide
	// as the body, so that bodies which touch are drawn touching.
	figureScale = 1.21

	selectedColor draw.Color = 0xf2a93bff
	playerColor   draw.Color = 0x2f8fe0ff
)

// look is how a kind is drawn.
type look struct {
	figure *draw.Figure
	tint   draw.Color
	color  *expr.Expr // the script's own value called color, or nil
	plain  bool       // it has no figure or sprite of its own
}

func lookOf(k *model.Kind) look {
	l := look{figure: cmp.Or(draw.FindFigure(k.Look.Shape), draw.GuessFigure(k.Name)), tint: k.Look.Color}
	for _, tag := range k.Tags {
		l.figure = cmp.Or(l.figure, draw.GuessFigure(tag))
	}
	if l.figure == nil {
		l.figure, l.tint, l.plain = draw.FindFigure("circle"), cmp.Or(l.tint, draw.Series(k.Index)), k.Look.Sprite == nil
	}
	if k.Builtin["color"] == nil {
		l.color = k.Fields["color"]
	}
	return l
}

func (p *Picture) isInvisible(k *model.Kind) bool {
	return p.looks[k.Index].figure == invisible && k.Look.Sprite == nil
}

// Portrait returns the figure that stands for an NPC, a thing or the place whose values an id holds, and its tint.
func (p *Picture) Portrait(id ecs.ID) (*draw.Figure, draw.Color) {
	if place := p.world.PlaceOf(id); place != nil {
		return cmp.Or(figureOfPlace(place), draw.FindFigure("flag")), place.Color
	}
	l := p.looks[p.world.Origin(id).Kind.Index]
	return l.figure, l.tint
}

// body is an NPC or a thing on screen.
type body struct {
	id          ecs.ID
	kind        *model.Kind
	at, heading geom.Vec
	reach       float64
	tint        draw.Color
	size        geom.Vec // of a thing that is a rectangle
	open        bool     // whether it is a thing whose `blocks` does not hold
}

// leastReach is the smallest that a figure is drawn, in points. A few NPCs are enlarged so that they can be
// made out, though less on a small screen, and a crowd is not, so that it can be seen through.
func leastReach(count int, camera draw.Camera) float64 {
	const usualScreen = 640
	screen := camera.Screen.Size()
	return min(1+65/math.Sqrt(float64(count)), 15+4/float64(count)) * min(max(screen.X, screen.Y)/usualScreen, 1)
}

// each calls f for the NPCs on screen, until it returns false.
func (p *Picture) each(camera draw.Camera, f func(b body) bool) {
	least, screen := leastReach(p.world.Living(), camera)/camera.Zoom, camera.Visible()
	for _, t := range p.world.Tables() {
		kind, kindLook := p.world.Scene.KindOf(t), p.looks[t.Kind.Index]
		if p.isInvisible(kind) {
			continue
		}
		b := body{kind: kind}
		alike := kind.Body.Radius.Shared() && kindLook.color == nil
		var visible geom.Rect
		for row, at := range t.Position {
			b.id, b.at, b.heading = t.Identity[row].ID, at, t.Heading[row]
			if row == 0 || !alike {
				radius, tint := p.measure(b.id, kindLook)
				b.reach, b.tint = max(figureScale*radius, least), tint
				visible = screen.Grow(b.reach)
			}
			if visible.Contains(at) && !f(b) {
				return
			}
		}
	}
}

// measure returns an NPC's radius and tint.
func (p *Picture) measure(id ecs.ID, l look) (radius float64, tint draw.Color) {
	tint = l.tint
	p.ask(id, func(a *agent.Context) {
		radius = a.Radius()
		if l.color == nil {
			return
		}
		if own, ok := draw.ParseColor(l.color.Value(&a.Env).Text()); ok {
			tint = own
		}
	})
	return radius, tint
}

// ask reads an NPC. What a script fails to work out is not drawn: reporting errors is the run's job.
func (p *Picture) ask(id ecs.ID, f func(a *agent.Context)) { _ = p.world.With(id, f) }

// gather finds the NPCs on screen, the farthest up first.
func (p *Picture) gather(camera draw.Camera) {
	p.shown, p.crowded = p.shown[:0], false
	p.each(camera, func(b body) bool {
		p.shown = append(p.shown, b)
		p.crowded = len(p.shown) > maxSorted
		return !p.crowded
	})
	if p.crowded {
		p.shown = p.shown[:0]
	}
	slices.SortFunc(p.shown, func(a, b body) int { return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.id, b.id)) })
}

// bodyOf returns a living NPC or thing, on screen or not.
func (p *Picture) bodyOf(id ecs.ID, camera draw.Camera) body {
	t, row := p.world.Locate(id)
	radius, tint := p.measure(id, p.looks[t.Kind.Index])
	b, least := body{id: id, kind: p.world.Scene.KindOf(t), at: t.Position[row], heading: t.Heading[row], tint: tint}, leastReach(p.world.Living(), camera)
	if b.kind.Thing != nil {
		b.size, least = b.kind.Thing.Size, min(leastReach(p.world.LivingThings(), camera), largestLeastReach)
	}
	if canOpen(b.kind) {
		p.ask(id, func(a *agent.Context) { b.open = !b.kind.Thing.Blocker.When.Holds(&a.Env) })
	}
	b.reach = max(figureScale*radius, least/camera.Zoom)
	return b
}

func (p *Picture) drawBody(list *draw.List, b body) {
	sprite := b.kind.Look.Sprite
	if sprite == nil {
		list.Stamp(p.looks[b.kind.Index].figure, b.at, b.heading, b.reach, b.tint)
		return
	}
	pixels := sprite.Bounds().Size()
	size := geom.V(float64(pixels.X), float64(pixels.Y)).Scale(2 * b.reach / figureScale / float64(max(pixels.X, pixels.Y)))
	if b.heading.X < -0.1 { // a sprite faces right, and is mirrored to face left
		size.X = -size.X
	}
	list.Image(draw.Image{Source: sprite, Origin: b.at.Sub(size.Scale(0.5)), Across: geom.V(size.X, 0), Down: geom.V(0, size.Y)})
}

func (p *Picture) drawFigures(list *draw.List, camera draw.Camera, selected ecs.ID) {
	if p.crowded {
		p.each(camera, func(b body) bool {
			p.drawBody(list, b)
			return true
		})
	}
	for _, b := range p.shown {
		p.drawBody(list, b)
		p.drawLoad(list, camera, b)
	}
	if p.world.Alive(selected) && !selected.IsThing() && (p.crowded || len(p.shown) > maxBarred) { // again, over those that hide it
		b := p.bodyOf(selected, camera)
		list.Circle(b.at, b.reach+4/camera.Zoom, draw.Style{Fill: plate, Stroke: selectedColor, Width: 2})
		p.drawBody(list, b)
		p.drawLoad(list, camera, b)
	}
}

// drawHalos sets off the NPCs that stand in front of a place's figure.
func (p *Picture) drawHalos(list *draw.List, camera draw.Camera) {
	if len(p.shown) > maxStates || len(p.stage.places) > maxLabels {
		return
	}
	for _, b := range p.shown {
		for _, place := range p.stage.places {
			if reach := place.reach(camera); place.figure != nil && reach > 1.5*b.reach && place.Center.Dist(b.at) < reach {
				list.Circle(b.at, 1.05*b.reach, draw.Style{Fill: draw.Paper.Fade(min(2*(1-place.Center.Dist(b.at)/reach), 0.8))})
				break
			}
		}
	}
}

// drawRings marks the players, and the selected NPC or thing.
func (p *Picture) drawRings(list *draw.List, camera draw.Camera, selected ecs.ID) {
	ring := func(b body, margin float64, color draw.Color) {
		list.Circle(b.at, b.reach+margin/camera.Zoom, draw.Style{Fill: color.Fade(0.2), Stroke: color, Width: 2})
	}
	for _, b := range p.shown {
		if p.world.Origin(b.id).Player {
			ring(b, 1, playerColor)
		}
	}
	if p.world.Alive(selected) {
		ring(p.bodyOf(selected, camera), 4, selectedColor)
	}
}

// NPCAt returns the NPC that is drawn at a point of the world, or 0.
func (p *Picture) NPCAt(point geom.Vec, camera draw.Camera) ecs.ID {
	found, nearest := ecs.ID(0), math.Inf(1)
	p.each(camera, func(b body) bool {
		if distance := b.at.Dist(point); distance < nearest && distance <= max(b.reach, 6/camera.Zoom) {
			found, nearest = b.id, distance
		}
		return true
	})
	return found
}

// PlaceAt returns the place that can be picked up at a point of the world, or nil. A large bare area is
// held by its middle, which leaves the rest of it free for panning. The nodes of a graph cannot be moved.
func (p *Picture) PlaceAt(point geom.Vec, camera draw.Camera) *ecs.Place {
	for _, place := range slices.Backward(p.stage.places) {
		reach := place.reach(camera)
		if place.figure == nil {
			reach = min(reach, 30/camera.Zoom)
		}
		if !place.Node && place.Center.Dist(point) <= reach {
			return place.Place
		}
	}
	return nil
}
