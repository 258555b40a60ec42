package picture

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/view/draw"
)

// An overlay is drawn for the selected NPC and for so many others. More could not be told apart.
const (
	maxPaths  = 40
	maxCones  = 60
	maxForces = 250
	maxArrows = 1000
)

const (
	sightColor     draw.Color = 0xf7d04cff
	neighbourColor draw.Color = 0x3a6ea8ff
)

// overlay calls f for the NPCs that a layer is drawn for: some of those on screen, always the same ones.
func (p *Picture) overlay(o Options, layer Layers, most int, f func(a *agent.Context)) {
	ofSelected := o.Layers | Paths
	if p.world.Living() > 1 { // there is somebody to see
		ofSelected |= Sight
	}
	if p.world.Alive(o.Selected) && !o.Selected.IsThing() && ofSelected&layer != 0 {
		p.ask(o.Selected, f)
	}
	if o.Layers&layer == 0 {
		return
	}
	every := ecs.ID(1)
	for len(p.shown) > most*int(every) {
		every *= 2
	}
	for _, b := range p.shown {
		if b.id != o.Selected && b.id%every == 0 {
			p.ask(b.id, f)
		}
	}
}

// drawWay shows what is left of an NPC's path.
func (p *Picture) drawWay(list *draw.List, camera draw.Camera, a *agent.Context) {
	request := &a.Table.Path[a.Row]
	if request.Arrived || request.Way == nil || request.Way.Next >= len(request.Way.Points) {
		return
	}
	if goal := request.Goal.Value(); goal.Type() == expr.Route {
		if _, following := a.Ask.Along(goal.Index(), true); following { // the path only led to the route
			return
		}
	}
	p.points = append(append(p.points[:0], a.Position()), request.Way.Points[request.Way.Next:]...)
	const few = 3
	if len(p.shown) <= few {
		drawPath(list, camera, p.points, pathColor)
		return
	}
	list.Line(draw.Style{Stroke: pathColor.Fade(0.55), Width: 1.5, Dash: 4}, p.points...)
}

// drawSight shows the area that an NPC sees, as far as walls let it, and where it last saw others.
func (p *Picture) drawSight(list *draw.List, a *agent.Context) {
	from, facing := a.Position(), a.Table.Heading[a.Row]
	reach := min(a.Kind.Senses.Range.Number(&a.Env), p.stage.scene.Size.Len())
	angle := min(a.Measure(a.Kind.Senses.Angle), 360)
	if !(reach > 0) {
		return
	}
	rays := math.Ceil(angle/2) + 1
	p.points = p.points[:0]
	if angle < 360 {
		p.points = append(p.points, from)
	}
	for i := 0.0; i < rays || i == rays && angle < 360; i++ {
		ray := facing.Rotate(geom.Direction(angle * (i/rays - 0.5)))
		length := reach
		if grid := p.world.Grid; grid != nil {
			if hit, blocked := grid.Cast(from, ray.Scale(reach), 0); blocked {
				length = hit.Distance
			}
		}
		p.points = append(p.points, from.Add(ray.Scale(length)))
	}
	list.Clip(p.stage.bounds())
	list.Polygon(draw.Style{Fill: sightColor.Fade(0.2), Stroke: sightColor.Shade(-0.15).Fade(0.6)}, p.points...)
	list.Clip(geom.Rect{})
	if senses := a.Ask.Senses(); senses != nil {
		for _, seen := range senses.Seen[:min(len(senses.Seen), 20)] {
			list.Circle(seen.At, 0.3, draw.Style{Stroke: sightColor.Shade(-0.4), Width: 1.5})
		}
	}
}

func drawVelocity(list *draw.List, a *agent.Context) {
	from := a.Position()
	list.Arrow(draw.Style{Stroke: draw.Ink.Fade(0.8), Width: 1.5}, from, from.Add(a.Table.Velocity[a.Row].Scale(0.5)))
}

// drawNeighbours joins an NPC to the nearest few of each kind: within the radius by which its own kind is
// flocked with, or else within its sense range.
func (p *Picture) drawNeighbours(list *draw.List, a *agent.Context) {
	var room [12]space.Hit
	from, reach := a.Position(), 0.0
	for _, gathering := range a.Kind.Gatherings {
		reach = max(reach, gathering.Radius.Number(&a.Env))
	}
	if reach == 0 {
		reach = a.Kind.Senses.Range.Number(&a.Env)
	}
	for _, kind := range p.world.Scene.NPCKinds() {
		others := a.Previous.Of(kind)
		for _, hit := range others.Index.KNearest(from, space.Nobody, reach, room[:]) {
			list.Line(draw.Style{Stroke: neighbourColor.Fade(0.3)}, from, p.world.Space.Toward(from, others.Position[hit.Index]))
		}
	}
}
