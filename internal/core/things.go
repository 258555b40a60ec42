package core

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/state"
)

// This file has what those who show a run ask about things, between ticks.

// CountThings returns the number of living things, without the holders of values.
func (w *World) CountThings() (count int) {
	for _, k := range w.Scene.ThingKinds() {
		count += len(w.Members(k))
	}
	return count
}

// PlaceOf returns the place whose values an id holds, or nil.
func (w *World) PlaceOf(id ecs.ID) *ecs.Place {
	if !id.IsThing() || !w.Origin(id).Kind.IsHolder() || id == ecs.Shared {
		return nil
	}
	return w.Places[w.Scene.TargetOf(id).Index()]
}

// Carried returns who carries which things. The caller must not change it.
func (w *World) Carried() *state.Carried { return ark.GetResource[state.Carried](w.Ark) }

// Claimants returns, in order, the NPCs that hold a claim on an NPC, a thing or the place whose values an id holds.
func (w *World) Claimants(id ecs.ID) (npcs []ecs.ID) {
	target := w.Scene.TargetOf(id)
	if ark.GetResource[state.Claims](w.Ark).Granted[target] == 0 {
		return nil
	}
	for _, t := range w.Tables() {
		for row, memory := range t.Memory {
			for _, claim := range w.Scene.KindOf(t).Brain.Claims(t.Brain[row].Slots, memory.Notes) {
				if claim == target {
					npcs = append(npcs, t.Identity[row].ID)
				}
			}
		}
	}
	slices.Sort(npcs)
	return npcs
}

// Names returns the names of some NPCs or things.
func (w *World) Names(ids []ecs.ID) (names []string) {
	for _, id := range ids {
		names = append(names, w.Name(id))
	}
	return names
}
