package ecs_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/nav"
)

// visits counts how often a job is given each NPC.
func visits(w *ecs.World) (map[ecs.ID]int, error) {
	var lock sync.Mutex
	counts := map[ecs.ID]int{}
	err := w.Each(&ecs.Job{Run: func(a *ecs.Agent, from, to int) {
		lock.Lock()
		defer lock.Unlock()
		for _, identity := range a.Table.Identity[from:to] {
			counts[identity.ID]++
		}
	}})
	return counts, err
}

// shuffleBadges adds and removes components at random, and checks the world after each change.
func shuffleBadges(t *testing.T, w *ecs.World) error {
	badges, r := ark.NewMap[badge](w.Ark), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		table, row := w.Locate(ecs.ID(1 + r.IntN(4)))
		if entity := table.Entity[row]; badges.Has(entity) {
			badges.Remove(entity)
		} else {
			badges.Add(entity, &badge{int(table.Identity[row].ID)})
		}
		counts, err := visits(w)
		if err != nil || !maps.Equal(counts, map[ecs.ID]int{1: 1, 2: 1, 3: 1, 4: 1}) {
			return fmt.Errorf("the job was given %v: %w", counts, err)
		}
		for id := range counts {
			table, row := w.Locate(id)
			if own := ecs.NewColumn[badge](w.Ark).In(table); table.Identity[row].ID != id || own != nil && own[row].Number != int(id) {
				t.Fatalf("NPC %d is located in the row of another", id)
			}
		}
	}
	return nil
}

func TestAddingAndRemovingComponentsNeedsNoCallAfterwards(t *testing.T) {
	options := optionsWith(farmFiles(), once(ecs.PhaseThink, func(w *ecs.World) error { return shuffleBadges(t, w) }))
	sim := load(t, options)
	step(t, sim, 2)
	must(t, shuffleBadges(t, sim.World()))
	survivesASave(t, sim, options)
}

func TestAnEntityThatIsRemovedThroughArkIsADeath(t *testing.T) {
	for phase := range ecs.PhaseSettle + 1 {
		options := optionsWith(farmFiles(), once(phase, func(w *ecs.World) error {
			err := w.Add(1, "food", 1)
			table, row := w.Locate(1) // which holds the claim on the barn
			w.Ark.RemoveEntity(table.Entity[row])
			return err
		}))
		sim := load(t, options)
		step(t, sim, 2)
		if w := sim.World(); w.Alive(1) || w.Living() != 3 {
			t.Errorf("in %v: %d live", phase, w.Living())
		}
		survivesASave(t, sim, options)
		expect(t, sim, "count(hen) == 2", "not free(barn)")
	}
}

func TestWhatIsWrittenBetweenTicksIsSeenAtOnce(t *testing.T) {
	sim := load(t, optionsWith(farmFiles()))
	hens, row := sim.World().Locate(3)
	for _, x := range []float64{19, 23} {
		hens.Position[row].X, hens.Needs[row].Values[0] = x, x
		if v, err := sim.EvalFor(4, "hen.x + hen.food + sum(hen, 'food')"); err != nil || v.Number() != 3*x+100 {
			t.Errorf("at %v: got %v, %v", x, v.Number(), err)
		}
	}
}

func TestPlacesAreEntities(t *testing.T) {
	sim := load(t, optionsWith(farmFiles()))
	must(t, sim.MovePlace("pond", geom.V(1, 2)))
	centers := map[string]geom.Vec{}
	for query := ark.NewFilter1[ecs.Place](sim.World().Ark).Query(); query.Next(); {
		centers[query.Get().Name] = query.Get().Center
	}
	if !maps.Equal(centers, map[string]geom.Vec{"barn": geom.V(5, 5), "pond": geom.V(1, 2)}) {
		t.Errorf("the places are %v", centers)
	}
}

func TestNoCallWritesASaveThatCannotBeOpened(t *testing.T) {
	for want, damage := range map[string]func(w *ecs.World, hens *ecs.Table){
		"the number of places": func(w *ecs.World, _ *ecs.Table) { w.Places = append(w.Places, &ecs.Place{Name: "new"}) },
		"a position":           func(_ *ecs.World, hens *ecs.Table) { hens.Position[0].X = math.NaN() },
		"a need":               func(_ *ecs.World, hens *ecs.Table) { hens.Needs[0].Values[0] = math.NaN() },
		"a target":             func(_ *ecs.World, hens *ecs.Table) { hens.Vars[0].Values[0] = ecs.ID(99).Value() },
		"the tick":             func(w *ecs.World, _ *ecs.Table) { w.Tick = -1 },
		"the map": func(w *ecs.World, _ *ecs.Table) {
			w.Grid, _ = nav.NewGrid(nav.GridOptions{Width: 2, Height: 2})
		},
	} {
		sim := load(t, optionsWith(farmFiles()))
		hens, _ := sim.World().Locate(1)
		damage(sim.World(), hens)
		var file bytes.Buffer
		if wantError(t, sim.Save(&file), "cannot be saved: "+want); file.Len() > 0 {
			t.Errorf("with %s, something was written", want)
		}
	}
}
