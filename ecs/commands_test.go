package ecs_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// giveAll gives every command. The fox is NPC 4.
func giveAll(c ecs.Commands) error {
	return errors.Join(
		c.Set(2, "food", expr.NumberOf(500)), c.Add(2, "food", -30), c.Set(3, "friend", ecs.ID(4).Value()), c.Send(2, "boo", expr.NumberOf(7)),
		c.Spawn("hen", geom.V(15, 15), map[string]expr.Value{"food": expr.NumberOf(9)}), c.Kill(1, "a fox"),
	)
}

func wantAllApplied(t *testing.T, sim *terrarium.Sim, options terrarium.Options) {
	t.Helper()
	w := sim.World()
	food, err := w.Get(2, "food")
	if must(t, err); food.Number() != 70 || w.Alive(1) || w.Name(5) != "hen-4" || !slices.Equal(w.Kinds[0].Members(), []ecs.ID{2, 3, 5}) {
		t.Errorf("food is %v, and the hens are %v", food.Number(), w.Kinds[0].Members())
	}
	expect(t, sim, "sum(hen, 'food') == 70 + 50 + 9", "rex.meals == 1", "sum(hen, 'clucks') == 0")
	survivesASave(t, sim, options)
	expect(t, sim, "sum(hen, 'clucks') == 7")
}

func TestCommandsApplyByTheEndOfTheTickInEveryPhase(t *testing.T) {
	fromJob := func(w *ecs.World) error {
		var failure error
		err := w.Each(&ecs.Job{For: func(t *ecs.Table) bool { return t.Kind.Name == "fox" }, Run: func(a *ecs.Agent, from, _ int) {
			a.Bind(from)
			failure = giveAll(a)
		}})
		return errors.Join(err, failure)
	}
	for phase := range ecs.PhaseSettle + 1 {
		for name, update := range map[string]ecs.SystemFunc{"world": func(w *ecs.World) error { return giveAll(w) }, "agent": fromJob} {
			t.Run(phase.String()+" "+name, func(t *testing.T) {
				options := optionsWith(farmFiles(), once(phase, update))
				sim := load(t, options)
				step(t, sim, 2)
				wantAllApplied(t, sim, options)
			})
		}
	}
}

func TestCommandsApplyAtOnceBetweenTicks(t *testing.T) {
	options := optionsWith(farmFiles())
	sim := load(t, options)
	step(t, sim, 2)
	must(t, giveAll(sim.World()))
	wantAllApplied(t, sim, options)
}

func TestAWrongCommandChangesNothing(t *testing.T) {
	text := map[string]expr.Value{"food": expr.TextOf("corn")}
	refuse := func(w *ecs.World) error {
		wantError(t, w.Set(9, "food", expr.NumberOf(1)), "no NPC with the id 9")
		wantError(t, w.Set(1, "fod", expr.NumberOf(1)), `did you mean "food"?`)
		wantError(t, w.Set(1, "fed", expr.False), "has no need or var")
		wantError(t, w.Set(1, "food", text["food"]), "holds only numbers")
		wantError(t, w.Add(1, "food", math.NaN()), "NaN")
		wantError(t, w.Send(1, "boo", ecs.ID(77).Value()), "stands for nothing")
		wantError(t, w.Spawn("hem", geom.Vec{}, nil), `did you mean "hen"?`)
		wantError(t, w.Spawn("hen", geom.V(math.Inf(1), 0), nil), "is no point")
		wantError(t, w.Spawn("hen", geom.Vec{}, text), "holds only numbers")
		wantError(t, w.Kill(-1, ""), "no NPC with the id -1")
		_, err := w.Get(1, "nothing")
		wantError(t, err, "has no value")
		return nil
	}
	sim, untouched := load(t, optionsWith(farmFiles(), once(ecs.PhaseThink, refuse))), load(t, optionsWith(farmFiles()))
	must(t, refuse(sim.World()))
	wantError(t, sim.World().Add(1, "friend", 1), "cannot add to friend")
	step(t, sim, 3)
	if step(t, untouched, 3); sim.Hash() != untouched.Hash() {
		t.Error("a refused command has changed the run")
	}
}

func TestASpawnThatCannotStartIsTakenBack(t *testing.T) {
	files := farmFiles()
	files["fox.lua"].Data = []byte(`return npc { vars = { size = 1 }, needs = { meals = "size * 10" } }`)
	sim := load(t, optionsWith(files))
	before := sim.Hash()
	for range 2 {
		_, err := sim.Spawn("fox", geom.V(1, 1), map[string]expr.Value{"size": expr.TextOf("big")})
		wantError(t, err, "where a number is needed")
	}
	if sim.Hash() != before || len(sim.Inputs()) > 0 || sim.World().Find("fox-1") != 0 {
		t.Error("the refused spawn has left something behind")
	}
	if id, err := sim.Spawn("fox", geom.V(1, 1), nil); err != nil || id != 5 || sim.World().Name(id) != "fox-1" {
		t.Errorf("the next spawn is %d: %v", id, err)
	}
	step(t, sim, 2)
	expect(t, sim, "count(fox) == 2")
}

func TestTheWorldIsNotForJobsNorForNew(t *testing.T) {
	misuse := once(ecs.PhaseMove, func(w *ecs.World) error {
		return w.Each(&ecs.Job{Run: func(a *ecs.Agent, _, _ int) {
			wantError(t, w.Kill(1, ""), "use the Agent")
			wantError(t, a.Kill(1, ""), "call its Bind")
		}})
	})
	early := ecs.AddedSystem{Name: "early", New: func(w *ecs.World) ecs.System {
		wantError(t, w.Spawn("hen", geom.Vec{}, nil), "has not started")
		return ecs.SystemFunc(func(*ecs.World) error { return nil })
	}}
	sim := load(t, optionsWith(farmFiles(), misuse, early))
	step(t, sim, 3)
	expect(t, sim, "count(hen) == 3")
}

func TestAJobReadsOthersAsTheTickBeganIfItSaysSo(t *testing.T) {
	var food expr.Value
	reader := once(ecs.PhaseMove, func(w *ecs.World) error {
		hens, row := w.Locate(1)
		hens.Needs[row].Values[0] = 1
		return w.With(4, func(a *ecs.Agent) { food, _ = a.Get(1, "food") })
	})
	wantError(t, load(t, optionsWith(farmFiles(), reader)).Run(1), "raise its Reads")
	reader.Reads = ecs.ReadsAll
	if step(t, load(t, optionsWith(farmFiles(), reader)), 2); food.Number() != 50 {
		t.Errorf("it read %v", food.Number())
	}
}

func TestValuesFromAnotherSimAreMatchedByName(t *testing.T) {
	from := load(t, optionsWith(farmFiles()))
	friends, err := from.Eval("{ rex, pond }")
	must(t, err)
	must(t, from.Set(1, "friend", friends))
	hen, err := from.NPC("hen-1")
	must(t, err)
	values := map[string]expr.Value{"friend": hen.Values["friend"]}

	files := farmFiles()
	files["farm.yaml"].Data = []byte("places: { pond: { at: [1, 1] }, barn: { at: [9, 9] } }\nnpcs: [{ script: fox.lua, name: rex }, { script: hen.lua, count: 0 }]")
	to := load(t, optionsWith(files))
	_, err = to.Spawn("hen", geom.V(2, 2), values)
	must(t, err)
	expect(t, to, "hen.friend[1] == rex and hen.friend[2] == pond")

	files["farm.yaml"].Data = bytes.ReplaceAll([]byte(farm), []byte("pond"), []byte("lake"))
	_, err = load(t, optionsWith(files)).Spawn("hen", geom.V(2, 2), values)
	wantError(t, err, `a place called "pond" from another simulation`)
}
