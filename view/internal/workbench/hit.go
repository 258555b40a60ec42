package workbench

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
)

// hit is what is drawn at a point, from the top down. Any of it may be missing.
type hit struct {
	npc, thing ecs.ID
	place      *ecs.Place
}

func (h hit) top() ecs.ID { return cmp.Or(h.npc, h.thing) }

// layers returns each thing that was hit as a hit of its own, from the top down.
func (h hit) layers() []hit {
	return slices.DeleteFunc([]hit{{npc: h.npc}, {thing: h.thing}, {place: h.place}}, func(one hit) bool { return one == hit{} })
}

func (b *Workbench) hitAt(at geom.Vec) hit {
	h := hit{npc: b.picture.NPCAt(at, b.camera), place: b.picture.PlaceAt(at, b.camera)}
	if b.pointer.tool == inspecting {
		h.thing = b.picture.ThingAt(at, b.camera)
	}
	return h
}

func (b *Workbench) middleOf(one hit) geom.Vec {
	if one.place != nil {
		return one.place.Center
	}
	t, row := b.world.Locate(one.top())
	return t.Position[row]
}

func (b *Workbench) nameOf(one hit) string {
	if one.place != nil {
		return one.place.Name
	}
	return b.world.Name(one.top())
}

// toDrag returns the layer that a drag moves: the selected one, or else the lowest whose middle is covered by
// the top one, since it may have no other part to be held by, or else the top one.
func (b *Workbench) toDrag(h hit) hit {
	layers := h.layers()
	for _, one := range layers {
		if b.selected != 0 && one.top() == b.selected {
			return one
		}
	}
	for i, one := range slices.Backward(layers) {
		if i == 0 || b.hitAt(b.middleOf(one)).top() == h.top() {
			return one
		}
	}
	return hit{}
}

// tellWhatIsHeld says how to move the other one, if a drag could have been meant for two.
func (b *Workbench) tellWhatIsHeld() {
	p := &b.pointer
	if layers := p.hit.layers(); len(layers) > 1 && p.held != layers[0] && p.tool != painting {
		b.tell(fmt.Sprintf("This moves %s. To move %s, %s it first", b.nameOf(p.held), b.nameOf(layers[0]), b.clickWord()))
	}
}

// toInspect returns what a click selects: the top layer that has values or, if one is selected, the next below it.
func (b *Workbench) toInspect(h hit, grave ecs.ID) ecs.ID {
	ids := []ecs.ID{h.npc, grave, h.thing}
	if h.place != nil {
		ids = append(ids, b.world.Find(h.place.Name))
	}
	if ids = slices.DeleteFunc(ids, func(id ecs.ID) bool { return id == 0 }); len(ids) == 0 {
		return 0
	}
	return ids[(slices.Index(ids, b.selected)+1)%len(ids)]
}
