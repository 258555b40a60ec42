package picture

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems"
	"github.com/terrarium/terrarium/view/draw"
)

// pushed is an NPC whose forces are to be drawn.
type pushed struct {
	id   ecs.ID
	at   geom.Vec
	most float64 // its body's force
}

// gatherForces only notes the NPC: asking for its forces takes the agent that is in use here.
func (p *Picture) gatherForces(a *agent.Context) {
	p.pushed = append(p.pushed, pushed{a.ID(), a.Position(), a.Measure(a.Kind.Body.Force)})
}

// drawForces draws an arrow for each behaviour, in a colour of its own, and a key to the colours.
func (p *Picture) drawForces(list *draw.List, camera draw.Camera) {
	const fullLength = 44 // points, for all of a body's force
	for _, npc := range p.pushed {
		pulls, _ := systems.Forces(p.world.World, npc.id) // reporting errors is the run's job
		for _, pull := range pulls {
			arrow := pull.Force.Scale(1 / npc.most).Limit(1.5).Scale(fullLength / camera.Zoom)
			if !(arrow.Len()*camera.Zoom > 2) {
				continue
			}
			index := slices.Index(p.behaviours, pull.Name)
			if index < 0 {
				index, p.behaviours = len(p.behaviours), append(p.behaviours, pull.Name)
			}
			list.Arrow(draw.Style{Stroke: behaviourColor(index), Width: 2}, npc.at, npc.at.Add(arrow))
		}
	}
	if len(p.pushed) == 0 {
		return
	}
	p.pushed = p.pushed[:0]
	for i, name := range p.behaviours {
		list.Label(draw.Label{
			Text: name, At: camera.Visible().Min, Offset: geom.V(8, float64(8+19*i)), Align: geom.V(1, 1),
			Font: labelType, Color: draw.Paper, Plate: behaviourColor(i),
		})
	}
}

func behaviourColor(index int) draw.Color {
	return draw.Series(index).Shade(-0.1 - 0.25*float64(index/8%3))
}
