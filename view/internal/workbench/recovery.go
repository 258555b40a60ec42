package workbench

import (
	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// recoveries are what the window offers for a script error.
var recoveries = [...]struct {
	how        terrarium.Recovery
	label, tip string
}{
	{terrarium.Freeze, "Freeze it", "It stays where it is, and its script no longer runs"},
	{terrarium.Restart, "Restart it", "Its brain starts afresh, and it keeps its values"},
	{terrarium.Remove, "Remove it", "It dies"},
}

// canRecover reports whether the run stands at the error of an NPC or a thing, with the tick finished.
func (b *Workbench) canRecover() bool {
	return b.failure != nil && b.world.Failure() == nil && len(b.world.Unresolved()) > 0
}

// recoverAsChosen deals with the errors at those lines for which a choice has been made.
func (b *Workbench) recoverAsChosen() {
	for b.canRecover() {
		fault := b.world.Unresolved()[0]
		how, chosen := b.chosen[fault.Problem.Pos]
		if b.failure = fault.Problem; !chosen {
			return
		}
		if b.failure = b.sim.Recover(fault.NPC, how); b.failure != nil {
			return
		}
		if len(b.world.Unresolved()) > 0 {
			b.failure = b.world.Unresolved()[0].Problem
		}
	}
}

// drawRecoveries offers the choice, which then holds for every error at that line.
func (b *Workbench) drawRecoveries(row geom.Rect) {
	k := &b.kit
	row.Max.X = min(row.Max.X, row.Min.X+390)
	for i, r := range recoveries {
		at := ui.Column(row, i, len(recoveries), 6)
		k.Tip(at, r.tip+". The same goes for others that fail at this line.")
		if k.Button(at, r.label, false) && b.canRecover() {
			if b.chosen == nil {
				b.chosen = map[terrarium.Pos]terrarium.Recovery{}
			}
			b.chosen[b.world.Unresolved()[0].Problem.Pos] = r.how
			b.endTick()
		}
	}
}
