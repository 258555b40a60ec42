package agent

import (
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Meets reports whether assumptions hold of the NPC and, if they are about a candidate, of `it`. They count as holding
// in a context that is nobody: that builds a subset, which is used only if they do.
func (a *Context) Meets(assumed *model.Assumptions, at expr.Pos) bool {
	if a.Table == nil {
		return true
	}
	if id := ecs.IDOf(a.Locals[0]); assumed.Candidates != nil && id != 0 {
		if !a.Roster.Alive(id) || !assumed.Candidates[a.KindOf(id).Index].Hold(a.View(id, at).Vars) {
			return false
		}
	}
	return assumed.Own.Hold(a.Vars)
}

// meetsAll reports whether what a group's query assumes holds of the asker and of every candidate.
func (q Questions) meetsAll(g *model.Group) bool {
	for _, assumed := range g.Query.Assumes {
		if !assumed.Own.Hold(q.Vars) || assumed.Candidates != nil && !assumed.Candidates[q.Kind.Index].Hold(q.Vars) {
			return false
		}
	}
	sets, period := &q.subsets.groups[g.Query.Index], q.period()
	switch {
	case period != 0 && sets.met.Load() == period:
		return true
	case period != 0 && sets.unmet.Load() == period:
		return false
	case q.candidatesMeet(g):
		sets.met.Store(period)
		return true
	}
	sets.unmet.Store(period)
	return false
}

func (q Questions) candidatesMeet(g *model.Group) bool {
	for _, assumed := range g.Query.Assumes {
		for _, k := range g.Kinds {
			if assumed.Candidates != nil && !q.kindMeets(k, &assumed.Candidates[k.Index]) {
				return false
			}
		}
	}
	return true
}

func (q Questions) kindMeets(k *model.Kind, types *model.VarTypes) bool {
	for _, npc := range q.Previous.Of(k).Identity {
		switch {
		case npc.ID == 0: // a thing that has been removed
		case !q.Roster.Alive(npc.ID):
			return false
		case len(types.NoTables) > 0:
			if t, row := q.Previous.Locate(npc.ID, model.VarsPart); !types.Hold(t.Vars[row].Values) {
				return false
			}
		}
	}
	return true
}
