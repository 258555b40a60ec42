package picture

import (
	"unicode/utf8"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/view/draw"
)

// With more NPCs than this on screen, that kind of tag would only hide them. Zooming in brings it back.
const (
	maxNeedNames = 2
	maxStates    = 30
	maxBarred    = 80
	maxSpeakers  = 300
)

// drawTags puts over each NPC its needs, its state and what it says, and over a thing its name and what it says.
func (p *Picture) drawTags(list *draw.List, camera draw.Camera, o Options) {
	if p.world.Alive(o.Selected) {
		p.tag(list, camera, p.bodyOf(o.Selected, camera), Labels|Bars, true)
	}
	if len(p.shown) > maxSpeakers {
		return
	}
	for _, b := range p.shown {
		if b.id != o.Selected {
			p.tag(list, camera, b, o.Layers, false)
		}
	}
	for _, b := range p.things {
		if b.id != o.Selected && (p.speech(b.id) != "" || len(p.things) <= maxLabels) {
			p.tag(list, camera, b, o.Layers&^Bars, false)
		}
	}
}

func (p *Picture) tag(list *draw.List, camera draw.Camera, b body, layers Layers, selected bool) {
	height := b.reach*camera.Zoom + 3 // above the NPC's middle, in points
	if layers&Bars != 0 && (selected || len(p.shown) <= maxBarred) {
		height += p.drawBars(list, camera, b, height)
	}
	if layers&Labels == 0 {
		return
	}
	label := draw.Label{At: b.at, Offset: geom.V(0, -height), Align: above, Font: smallType, Color: draw.Paper, Plate: draw.Ink.Fade(0.8)}
	if said := p.speech(b.id); said != "" {
		label.Text, label.Font, label.Color, label.Plate, label.Tail = said, labelType, draw.Ink, 0xffffffff, true
		label.Offset.Y -= 5
	} else if selected || len(p.shown) <= maxStates {
		label.Text, label.Optional = p.caption(b, selected), !selected
	}
	list.Label(label)
}

// caption gives an NPC's innermost state, after its name if the scene gave it one that says something.
func (p *Picture) caption(b body, named bool) string {
	t, row := p.world.Locate(b.id)
	state := ""
	if p.actions = b.kind.Brain.Actions(p.actions[:0], t.Brain[row].Slots); len(p.actions) > 0 {
		state = p.actions[len(p.actions)-1].Name
	}
	if _, number := p.world.Birth(b.id); !named && (number > 0 || p.world.Origin(b.id).Name == b.kind.Name) {
		return state
	}
	name := p.world.Name(b.id)
	if state == "" || state == name {
		return name
	}
	return name + ": " + state
}

// speech returns what an NPC has just said, for as long as it takes to read.
func (p *Picture) speech(id ecs.ID) string {
	const longest = 60 // letters
	said, spoke := p.said.ByNPC[id]
	letters := min(utf8.RuneCountInString(said.Text), longest)
	if !spoke || float64(p.world.Tick-said.Tick)/p.world.Rate > 2+0.05*float64(letters) {
		return ""
	}
	if letters == longest {
		return string([]rune(said.Text)[:longest-1]) + "…"
	}
	return said.Text
}

// NeedColor returns the colour of the bar for a kind's need with that index.
func NeedColor(index int) draw.Color { return draw.Series(index + 2) }

// Fullness returns how far a need is from its least value to its greatest, from 0 to 1.
func Fullness(a *agent.Context, need int) float64 {
	low, high := a.Kind.Needs[need].Min.Number(&a.Env), a.Kind.Needs[need].Max.Number(&a.Env)
	if share := (a.Needs[need] - low) / (high - low); share > 0 {
		return min(share, 1)
	}
	return 0
}

// drawBars stacks an NPC's first needs upward from a height, and returns the room that they took.
func (p *Picture) drawBars(list *draw.List, camera draw.Camera, b body, height float64) float64 {
	const maxBars, width = 5, 28
	count := min(len(b.kind.Needs), maxBars)
	if count == 0 {
		return 0
	}
	pitch, thickness, names := 4.5, 3.0, 0.0
	if !p.crowded && len(p.shown) <= maxNeedNames && (len(p.shown) == 1 || !p.stage.isDrawnSmall(camera)) {
		pitch, thickness = 11, 5
		for _, need := range b.kind.Needs[:count] {
			names = max(names, 5.6*float64(len(need.Name))+5)
		}
	}
	point := 1 / camera.Zoom
	left, top := -(width+names)/2, -height-float64(count)*pitch-2
	box := func(x, y, across, down float64, color draw.Color) {
		list.Rect(geom.R(b.at.X+x*point, b.at.Y+y*point, across*point, down*point), min(down/2, 4)*point, draw.Style{Fill: color})
	}
	box(left-3, top-2, width+names+6, float64(count)*pitch+4, plate)
	p.ask(b.id, func(a *agent.Context) {
		for i, need := range b.kind.Needs[:count] {
			middle := top + (float64(i)+0.5)*pitch
			box(left+names, middle-thickness/2, width, thickness, draw.Ink.Fade(0.15))
			box(left+names, middle-thickness/2, width*Fullness(a, i), thickness, NeedColor(i))
			if names > 0 {
				list.Label(draw.Label{Text: need.Name, At: b.at, Offset: geom.V(left+1, middle-0.5), Align: geom.V(1, 0), Font: draw.Font{Size: 10}, Color: draw.Ink})
			}
		}
	})
	return float64(count)*pitch + 6
}
