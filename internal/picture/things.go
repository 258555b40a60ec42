package picture

import (
	"cmp"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/view/draw"
)

const (
	// With more than maxThings of a kind on screen, the screen is cut into bins by bins, and only one in each is drawn.
	maxThings, bins = 10_000, 128
	// maxCarried is how many of the things that an NPC carries are drawn on it.
	maxCarried = 3
	// largestLeastReach is the most, in points, that a small thing is enlarged to. It is less than for an NPC.
	largestLeastReach = 8
)

// gatherThings finds the things that lie on screen. The larger kinds come first, so that they hide no smaller ones.
func (p *Picture) gatherThings(camera draw.Camera) {
	p.things = p.things[:0]
	for _, kind := range p.thingKinds {
		for _, t := range p.world.TablesOf(kind) {
			p.gatherTable(camera, kind, t)
		}
	}
}

func (p *Picture) gatherTable(camera draw.Camera, kind *model.Kind, t *ecs.Table) {
	b, screen := p.bodyOf(t.Identity[0].ID, camera), camera.Visible()
	alike, visible := kind.Body.Radius.Shared() && p.looks[kind.Index].color == nil && !canOpen(kind), screen.Grow(b.reach)
	if !kind.Body.Radius.Shared() { // asking each for its radius would cost too much
		visible = screen.Grow(screen.Size().Y / 4)
	}
	count := 0
	for _, at := range t.Position {
		if visible.Contains(at) {
			count++
		}
	}
	var taken [bins + 1][bins + 1]bool
	bin := max(visible.Size().X, visible.Size().Y) / bins
	for row, at := range t.Position {
		if !visible.Contains(at) {
			continue
		}
		if count > maxThings {
			full := &taken[int((at.Y-visible.Min.Y)/bin)][int((at.X-visible.Min.X)/bin)]
			if *full {
				continue
			}
			*full = true
		}
		if b.id, b.at = t.Identity[row].ID, at; p.carried.Carrier(b.id) != 0 {
			continue
		}
		if !alike {
			b = p.bodyOf(b.id, camera)
		}
		if count > maxThings && b.size != (geom.Vec{}) { // so that a wall stays unbroken
			b.size = geom.V(max(b.size.X, bin), max(b.size.Y, bin))
		}
		p.things = append(p.things, b)
	}
}

// canOpen reports whether a kind has a `blocks` that is no constant.
func canOpen(k *model.Kind) bool {
	if !k.CanBlock() {
		return false
	}
	_, constant := k.Thing.Blocker.When.Constant()
	return !constant
}

func (b body) bounds() geom.Rect {
	return geom.Rect{Min: b.at.Sub(b.size.Scale(0.5)), Max: b.at.Add(b.size.Scale(0.5))}
}

// drawThing draws a round thing as its figure, and one with a size as a block, or as its figure on a plate.
// One that is open is faint.
func (p *Picture) drawThing(list *draw.List, camera draw.Camera, b body) {
	const outlinedFrom = 8 // points
	side := min(b.size.X, b.size.Y)
	if b.open {
		b.tint = cmp.Or(b.tint, p.looks[b.kind.Index].figure.Tint).Fade(0.3)
	}
	if side == 0 {
		p.drawBody(list, b)
		return
	}
	style := draw.Style{Fill: b.tint}
	if !p.looks[b.kind.Index].plain {
		style.Fill = draw.Paper.Fade(0.3)
	}
	if side*camera.Zoom >= outlinedFrom && len(p.things) <= maxSorted {
		style.Stroke = style.Fill.Shade(-0.35)
	}
	if list.Rect(b.bounds(), 0, style); !p.looks[b.kind.Index].plain {
		b.reach = 0.55 * side
		p.drawBody(list, b)
	}
}

// drawLoad draws what an NPC carries, in a pile at its front.
func (p *Picture) drawLoad(list *draw.List, camera draw.Camera, carrier body) {
	load := p.carried.Loads[carrier.id]
	for i, thing := range load[:min(len(load), maxCarried)] {
		b, front := p.bodyOf(thing, camera), 0.65
		if carrier.heading.X < -0.1 {
			front = -front
		}
		b.at, b.reach = carrier.at.Add(geom.V(front, 0.15-0.5*float64(i)).Scale(carrier.reach)), min(b.reach, 0.6*carrier.reach)
		p.drawBody(list, b)
	}
}

// ThingAt returns the thing that is drawn on top at a point of the world, or 0.
func (p *Picture) ThingAt(point geom.Vec, camera draw.Camera) ecs.ID {
	p.gatherThings(camera)
	var found body
	for _, b := range p.things {
		hit := b.at.Dist(point) <= b.reach
		if b.size != (geom.Vec{}) {
			hit = b.bounds().Contains(point)
		}
		if hit && (b.kind != found.kind || b.at.Dist(point) <= found.at.Dist(point)) {
			found = b
		}
	}
	return found.id
}
