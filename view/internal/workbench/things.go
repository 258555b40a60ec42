package workbench

import (
	"fmt"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// maxLinks is how many NPCs or things a section of the inspector names.
const maxLinks = 12

// drawThing is the inspector of a thing, or of a place that has values.
func (b *Workbench) drawThing(column *ui.Area, id ecs.ID) {
	b.drawValues(column, "Values", id)
	if carrier := b.world.Carried().Carrier(id); carrier != 0 {
		b.drawLinks(column, "Carried by", []ecs.ID{carrier})
	}
	b.drawLinks(column, "Claimed by", b.world.Claimants(id))
	if b.world.PlaceOf(id) == nil {
		b.drawDecisions(column)
	}
}

// drawLinks names some NPCs or things. A click on one selects it.
func (b *Workbench) drawLinks(column *ui.Area, title string, ids []ecs.ID) {
	k := &b.kit
	if len(ids) > 0 {
		k.Section(column, title)
	}
	for _, id := range ids[:min(len(ids), maxLinks)] {
		row := column.Top(21)
		if k.Text(row, b.world.Name(id), ui.Body, ui.Accent, ui.Left); k.Clicked(fmt.Sprint(title, id), row) {
			b.later = func() { b.choose(id) }
		}
	}
	if more := len(ids) - maxLinks; more > 0 {
		k.Text(column.Top(21), fmt.Sprintf("and %d more", more), ui.Body, ui.Dim, ui.Left)
	}
}

// inspectorTitle names the inspector's tab after what is selected.
func (b *Workbench) inspectorTitle() string {
	switch {
	case b.world.PlaceOf(b.selected) != nil:
		return "Place"
	case b.selected.IsThing():
		return "Thing"
	}
	return "NPC"
}
