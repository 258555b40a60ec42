package systems

import (
	"cmp"
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
)

// replanSeconds is the time over which NPCs ask for the paths that an edit has outdated. One door can outdate those of a whole crowd.
const replanSeconds = 0.25

// gridEdits paints the cells that commands have asked for, and makes obstacles of the things whose `blocks` holds.
// All conditions are tested before any cell changes.
//
// It reads Needs and Vars, and writes Position and PathRequest.
type gridEdits struct {
	pending  *state.Effects
	blockers *state.Blockers
	carried  *state.Carried
	clock    *state.Clock
	things   *changedThings
	editor   *gridEditor
	kinds    []*model.Kind // that have `blocks`
	// changes has the things whose cells are to change.
	changes []blockerChange
}

type blockerChange struct {
	id     ecs.ID
	blocks bool
	at     geom.Vec
}

func newGridEdits(w *core.World) *gridEdits {
	return &gridEdits{
		pending: ark.GetResource[state.Effects](w.Ark), blockers: ark.GetResource[state.Blockers](w.Ark),
		carried: ark.GetResource[state.Carried](w.Ark), clock: ark.GetResource[state.Clock](w.Ark),
		things: newChangedThings(w), editor: newGridEditor(int32(math.Ceil(replanSeconds * w.Rate))),
		kinds: slices.DeleteFunc(slices.Clone(w.Scene.Kinds), func(k *model.Kind) bool { return !k.CanBlock() }),
	}
}

func (s *gridEdits) Update(w *core.World) error { return s.update(w, s.clock.Ticking) }

// update tests a `blocks` that reads more than the thing's own values only with testAll. Between ticks such a condition would
// see another world than it did in the tick, and a run must not depend on when it was saved or reloaded.
func (s *gridEdits) update(w *core.World, testAll bool) error {
	if s.changes = s.changes[:0]; len(s.kinds) > 0 {
		s.findChanges(w, testAll)
	}
	if len(s.changes)+len(s.pending.Paints) == 0 {
		return nil
	}
	// Which paths are planned again depends on the order of the edits.
	slices.SortFunc(s.changes, func(a, b blockerChange) int { return cmp.Compare(a.id, b.id) })
	var err error
	failure := s.editor.edit(w, func() {
		for _, paint := range s.pending.Paints {
			if x, y, inside := w.Grid.CellAt(paint.Target.Point()); inside {
				w.Grid.Paint(x, y, int(paint.Slot))
			}
		}
		s.pending.Paints = s.pending.Paints[:0]
		for _, c := range s.changes {
			s.blockers.Unblock(c.id)
		}
		for _, c := range s.changes {
			if c.blocks && err == nil {
				err = s.blockers.Block(c.id, c.at)
			}
		}
	})
	return cmp.Or(err, failure)
}

func (s *gridEdits) findChanges(w *core.World, testAll bool) {
	changed := s.things.next()
	for _, id := range s.things.removed {
		if _, blocked := s.blockers.At[id]; blocked {
			s.changes = append(s.changes, blockerChange{id: id})
		}
	}
	inWhole := func(k *model.Kind) bool { return s.things.all || testAll && k.Thing.Blocker.ChangesAtRest }
	look := func(a *agent.Context) { s.look(a, testAll) }
	for _, id := range changed {
		if k := w.Origin(id).Kind; k.CanBlock() && !inWhole(k) {
			s.things.read(id, look)
		}
	}
	for _, k := range s.kinds {
		if inWhole(k) {
			for _, id := range w.Members(k) {
				s.things.read(id, look)
			}
		}
	}
}

// look notes the bound thing if its cells are to change.
func (s *gridEdits) look(a *agent.Context, testAll bool) {
	blocker := a.Kind.Thing.Blocker
	before, blocked := s.blockers.At[a.ID()]
	blocks := blocked
	if s.carried.Carrier(a.ID()) != 0 {
		blocks = false
	} else if (testAll || !blocker.ChangesAtRest) && !a.IsHalted(a.ID(), state.Inert) {
		blocks = blocker.When.Holds(&a.Env)
	}
	if blocks != blocked || blocks && before != a.Position() {
		s.changes = append(s.changes, blockerChange{a.ID(), blocks, a.Position()})
	}
}
