package workbench

import (
	"math"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/view/draw"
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
	npc             ecs.ID   // the NPC or thing that was under it at the press
	place           *ecs.Place
	grip            geom.Vec // from the mouse to that thing's middle, in the world
}

// firstTool moves the goal in a scene that is about one NPC's way, and otherwise inspects.
func (b *Workbench) firstTool() tool {
	if w := b.world; b.canSearch() && w.LivingThings() == 0 && (w.LastID() == 0 || w.LastID() == 1 && len(w.Places) <= 2 && !w.Origin(1).Player) {
		return settingGoal
	}
	return inspecting
}

func (b *Workbench) aimCamera(screen geom.Rect) {
	const margin, leastZoom, maxZoom = 22, 0.25, 120 // the zooms are in whole worlds, and points per cell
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
	if !b.kit.Over(screen) {
		return
	}
	if in.Wheel != 0 {
		zoom := b.camera.Zoom * math.Pow(1.18, in.Wheel)
		b.camera.ZoomAt(in.Mouse, min(max(zoom, leastZoom*whole.Zoom), max(maxZoom/min(b.scene.Cell, 1), 2*whole.Zoom)))
		b.fitted = false
	}
	if in.Panning {
		b.pan()
	}
}

func (b *Workbench) pan() {
	b.camera.Pan(b.kit.In.Mouse.Sub(b.pointer.last))
	b.fitted, b.tracking = false, false
}

func (b *Workbench) usePointer() {
	p, in := &b.pointer, &b.kit.In
	defer func() { p.last = in.Mouse }()
	if !b.kit.Grab("world", b.camera.Screen) {
		return
	}
	at := b.camera.ToWorld(in.Mouse)
	if in.Pressed {
		b.press(at)
	}
	const slack = 5 // points that a click may slip
	p.dragging = p.dragging || in.Mouse.Dist(p.pressedAt) > slack
	held := b.inWorld(at.Add(p.grip))
	switch {
	case p.tool == painting:
		b.paint(b.camera.ToWorld(p.last), at)
	case p.dragging && b.world.Alive(p.npc):
		b.try(b.sim.MoveNPC(p.npc, held))
	case p.dragging && p.place != nil:
		if held != p.place.Center {
			b.try(b.sim.MovePlace(p.place.Name, held))
		}
	case p.dragging:
		b.pan()
	case !in.Down:
		b.click(b.inWorld(at))
	}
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
	p.npc, p.place = b.picture.NPCAt(at, b.camera), b.picture.PlaceAt(at, b.camera)
	if p.npc == 0 && p.tool == inspecting {
		p.npc = b.picture.ThingAt(at, b.camera)
	}
	if p.npc != 0 {
		t, row := b.world.Locate(p.npc)
		p.grip = t.Position[row].Sub(at)
	} else if p.place != nil {
		p.grip = p.place.Center.Sub(at)
	}
}

func (b *Workbench) click(at geom.Vec) {
	switch p := &b.pointer; {
	case p.npc != 0:
		b.choose(p.npc)
	case p.tool == settingStart:
		b.moveStart(at)
	case p.tool == settingGoal:
		b.moveGoal(at)
	case p.place != nil && b.world.Find(p.place.Name) != 0:
		b.choose(b.world.Find(p.place.Name))
	case b.world.Alive(b.player.id):
		b.try(b.sim.Steer(b.player.id, ecs.Control{Goal: at, ToGoal: true}))
	default:
		b.choose(0)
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
}
