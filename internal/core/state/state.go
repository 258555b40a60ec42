// Package state holds the Ark resources of a run, a file each. With the components, they are all that a run changes.
// A system gets those that it uses with ark.GetResource.
package state

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/crowd"
	"github.com/terrarium/terrarium/systems/expr"
)

// Install gives a new world its kinds, its places and every resource of this package.
func Install(w *ecs.World, scene *model.Scene) {
	clock := add(w, &Clock{})
	add(w, &Tuning{})
	add(w, newParams(scene))
	add(w, &Mail{})
	add(w, &Effects{})
	add(w, &Events{})
	add(w, &PathBudget{})
	add(w, &PathCharges{searches: map[Search]int{}})
	add(w, &expr.Ledger{})
	add(w, &Claims{Granted: map[expr.Value]int{}})
	add(w, &Controls{ByNPC: map[ecs.ID]ecs.Control{}})
	add(w, &Speech{ByNPC: map[ecs.ID]Utterance{}})
	add(w, &Doomed{})
	add(w, &Bodies{Wanted: map[ecs.ID]geom.Vec{}})
	add(w, &Trails{})
	add(w, &Faults{Frozen: map[ecs.ID]Halt{}})
	add(w, &Patience{})
	add(w, newGroundValues(scene))
	changes := add(w, &Changes{})
	add(w, newCarried(changes))
	roster := add(w, newRoster(scene))
	add(w, &Blockers{At: map[ecs.ID]geom.Vec{}, grid: w.Grid, roster: roster})
	tables := add(w, newTableIndex(w, scene, roster))
	add(w, &Solids{roster: roster, tables: tables, states: ecs.NewColumn[crowd.State](w.Ark)})
	add(w, &Requests{tables: tables, scene: scene, byAction: map[actionKey]int{}})
	add(w, newEntities(w, scene))
	add(w, &Answers{scene: scene, tables: tables})
	add(w, newPlaceIndex(w, scene, clock))
	add(w, &Obstacles{grid: w.Grid})
	add(w, newPrevious(scene, clock, roster, tables, changes))
	add(w, &Flocks{all: make([]flock, scene.Gatherings), byClass: map[flockClass]*flock{}})

}

func add[T any](w *ecs.World, resource *T) *T {
	ark.AddResource(w.Ark, resource)
	return resource
}
