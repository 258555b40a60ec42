package workbench

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// tool is what a click on the world does.
type tool int

const (
	inspecting tool = iota
	settingStart
	settingGoal
	painting
)

// pointer is the mouse at work on the world.
type pointer struct {
	tool    tool
	terrain int // what painting lays down
	brush   int // cells across

	last, pressedAt geom.Vec // on the screen
	dragging        bool     // it has moved too far since the press for that to be a click
	hit             hit      // all that was under it at the press
	held            hit      // the one of those that a drag moves
	grip            geom.Vec // from the mouse to that one's middle, in the world

	// stroke is where a finger has been, in the world. What it moves or paints changes only when it lifts,
	// since until then it may turn out to be half of a pinch.
	stroke []geom.Vec
}

// firstTool moves the goal in a scene that is about one NPC's way, and otherwise inspects.
func (b *Workbench) firstTool() tool {
	if w := b.world; b.canSearch() && w.LivingThings() == 0 && (w.LastID() == 0 || w.LastID() == 1 && len(w.Places) <= 2 && !w.Origin(1).Player) {
		return settingGoal
	}
	return inspecting
}

func (b *Workbench) aimCamera(screen geom.Rect) {
	const leastZoom, maxZoom = 0.25, 120 // in whole worlds, and in points per cell
	margin := 22.0
	if b.layout.small {
		margin = 6
	}
	whole := draw.Fit(geom.Rect{Max: b.scene.Size}, screen.Grow(-margin))
	if b.fitted {
		b.camera, b.tracking = whole, false
	}
	if b.tracking && b.world.Alive(b.selected) && !b.kit.In.Down {
		t, row := b.world.Locate(b.selected)
		b.camera.Center = t.Position[row]
	}
	b.camera.Screen = screen
	in := &b.kit.In
	zoomBy := func(factor float64) {
		b.camera.ZoomAt(in.Mouse, min(max(factor*b.camera.Zoom, leastZoom*whole.Zoom), max(maxZoom/min(b.scene.Cell, 1), 2*whole.Zoom)))
		b.fitted = false
	}
	if step, factor, pinching := b.kit.Pinch(screen); pinching {
		b.pan(step)
		zoomBy(factor)
	}
	if !b.kit.Over(screen) {
		return
	}
	if in.Wheel != 0 {
		zoomBy(math.Pow(1.18, in.Wheel))
	}
	if in.Panning {
		b.pan(in.Mouse.Sub(b.pointer.last))
	}
}

func (b *Workbench) pan(by geom.Vec) {
	b.camera.Pan(by)
	b.fitted, b.tracking = false, false
}

func (b *Workbench) usePointer() {
	p, in := &b.pointer, &b.kit.In
	defer func() { p.last = in.Mouse }()
	if !b.kit.Grab("world", b.camera.Screen) {
		p.stroke = nil
		return
	}
	at, slack := b.camera.ToWorld(in.Mouse), 5.0 // points that a click may slip
	if in.Touch {
		slack = ui.TapSlack
	}
	if in.Pressed {
		b.press(at)
	}
	if !p.dragging && in.Mouse.Dist(p.pressedAt) > slack {
		p.dragging = true
		b.tellWhatIsHeld()
	}
	switch {
	case p.tool == painting || p.dragging && p.held != (hit{}):
		if p.stroke = append(p.stroke, at); !in.Touch || !in.Down {
			b.applyStroke()
		}
	case p.dragging:
		b.pan(in.Mouse.Sub(p.last))
	case !in.Down:
		b.click(b.inWorld(at))
	}
}

// applyStroke paints along the stroke, or moves what is held to its end.
func (b *Workbench) applyStroke() {
	p := &b.pointer
	end := p.stroke[len(p.stroke)-1]
	to := b.inWorld(end.Add(p.grip))
	switch id := p.held.top(); {
	case p.tool == painting:
		for i, at := range p.stroke {
			b.paint(p.stroke[max(i-1, 0)], at)
		}
	case b.world.Alive(id):
		b.moveNPC(id, to)
	case p.held.place != nil && to != p.held.place.Center:
		b.try(b.sim.MovePlace(p.held.place.Name, to))
	}
	p.stroke = []geom.Vec{end}
}

// drawHeld shows what a finger will have painted or moved when it lifts.
func (b *Workbench) drawHeld() {
	p := &b.pointer
	if len(p.stroke) < 2 {
		return
	}
	style := draw.Style{Stroke: draw.Ink.Fade(0.6), Width: 2}
	if p.tool == painting {
		style.Width = max(float64(max(p.brush, 1))*b.scene.Cell*b.camera.Zoom, 2)
		b.list.Line(style, p.stroke...)
		return
	}
	to := b.inWorld(p.stroke[len(p.stroke)-1].Add(p.grip))
	b.list.Line(style, p.stroke[0].Add(p.grip), to)
	style.Fill = draw.Paper.Fade(0.4)
	b.list.Circle(to, 26/b.camera.Zoom, style)
}

func (b *Workbench) inWorld(at geom.Vec) geom.Vec {
	if b.scene.Edges == scene.Open {
		return at
	}
	return geom.Rect{Max: b.scene.Size}.Clamp(at)
}

func (b *Workbench) press(at geom.Vec) {
	p, mouse := &b.pointer, b.kit.In.Mouse
	p.pressedAt, p.last, p.dragging = mouse, mouse, false
	p.hit, p.stroke = b.hitAt(at), nil
	if p.held = b.toDrag(p.hit); p.held != (hit{}) {
		p.grip = b.middleOf(p.held).Sub(at)
	}
}

func (b *Workbench) click(at geom.Vec) {
	p := &b.pointer
	switch id := b.toInspect(p.hit, b.graveAt(at)); {
	case p.hit.top() != 0 || b.graveAt(at) != 0:
		b.choose(id)
	case p.tool == settingStart:
		b.moveStart(at)
	case p.tool == settingGoal:
		b.moveGoal(at)
	case id == 0 && b.world.Alive(b.player.id):
		b.sendPlayer(at)
	default:
		b.choose(id)
	}
}

// choose selects an NPC, a thing or the holder of a place's values, or with 0 none.
func (b *Workbench) choose(id ecs.ID) {
	b.selected, b.onNPCTab = id, id != 0
	b.listen()
}

func (b *Workbench) selectNext() {
	last := b.world.LastID()
	for i := range last {
		if id := (b.selected+i)%last + 1; b.world.Alive(id) {
			b.choose(id)
			return
		}
	}
	if dead := b.world.Dead; len(dead) > 0 {
		b.choose(dead[len(dead)-1].ID)
	}
}
