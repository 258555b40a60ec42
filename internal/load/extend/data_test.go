package extend_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
)

type (
	Purse struct {
		Gold   int     `json:"gold,omitempty"`
		Secret float64 `json:"-"`
		Inner  struct {
			Note string `cbor:"-"`
		}
		Mood mood
	}
	// mood is a type whose own encoding would lose its value.
	mood int

	Grudge struct {
		Foe   ecs.ID
		Debts map[ecs.ID][]ecs.ID
	}
	Cooldown struct{ Timer, Max, Say float64 }
)

func (mood) MarshalBinary() ([]byte, error) { return nil, nil }

func with(name string, start any) terrarium.Extension {
	return terrarium.Extension{Name: name, Components: []ecs.Data{{Name: name, Start: start}}}
}

func componentOf[T any](sim *terrarium.Sim, name string) *T {
	w := sim.World()
	table, row := w.Locate(w.Find(name))
	if column := ecs.NewColumn[T](w.Ark).In(table); column != nil {
		return &column[row]
	}
	return nil
}

func twoKinds(scene, a, b string) fstest.MapFS {
	return fstest.MapFS{
		"s.yaml": {Data: []byte(scene)},
		"a.lua":  {Data: []byte("return npc { " + a + " }")}, "b.lua": {Data: []byte("return npc { " + b + " }")},
	}
}

const annAndBob = "npcs: [{ script: a.lua, name: ann }, { script: b.lua, name: bob }]"

func TestEveryFieldIsSavedAndHashedWhateverItsTags(t *testing.T) {
	sim := load(t, twoKinds(annAndBob, "components = { purse = {} }", ""), with("purse", Purse{Gold: 100}))
	purse := componentOf[Purse](sim, "ann")
	for _, change := range []func(){func() { purse.Gold = 0 }, func() { purse.Secret = 2 }, func() { purse.Inner.Note = "x" }, func() { purse.Mood = 3 }} {
		before := sim.Hash()
		change()
		snapshot, err := sim.Snapshot()
		if err != nil {
			t.Fatal(err)
		}
		twin, err := snapshot.Restore()
		if err != nil {
			t.Fatal(err)
		}
		if got := componentOf[Purse](twin, "ann"); *got != *purse || sim.Hash() == before {
			t.Errorf("%+v comes back as %+v, or has the hash from before", *purse, *got)
		}
	}
}

// The save is the first release's, of a purse that was emptied from 100 to 0.
func TestAFieldThatFormat1LeftOutAsZeroComesBackAsZero(t *testing.T) {
	type purse struct {
		Gold  int `json:"gold,omitempty"`
		Coins int `json:"pieces"`
	}
	sim, err := terrarium.ResumeFile("testdata/omitted.save", terrarium.Options{Extensions: []terrarium.Extension{with("purse", purse{100, 100})}})
	if err != nil {
		t.Fatal(err)
	}
	holds(t, sim, 0, "ann.gold == 0 and ann.coins == 7")
}

func reloaded(t *testing.T, sim *terrarium.Sim) *terrarium.Sim {
	t.Helper()
	next, err := sim.Reload()
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestReloadKeepsComponentsThatASystemAddedOrRemoved(t *testing.T) {
	files := twoKinds(annAndBob, "components = { curse = {} }", "")
	sim := load(t, files, with("curse", Curse{}))
	w, curses := sim.World(), ark.NewMap[Curse](sim.World().Ark)
	entity := func(id ecs.ID) ark.Entity {
		table, row := w.Locate(id)
		return table.Entity[row]
	}
	files["b.lua"].Data = []byte("return npc { components = { curse = { since = 1 } } }")
	holds(t, reloaded(t, sim), 0, "ann.curse and bob.since == 1")
	files["b.lua"].Data = []byte("return npc {}")
	curses.Remove(entity(1))
	curses.Add(entity(2), &Curse{Since: 5})
	holds(t, reloaded(t, sim), 0, "not ann.curse and bob.since == 5")
}

func TestIDsInComponentsNameTheSameNPCsAfterAReload(t *testing.T) {
	files := twoKinds("npcs: [{ script: a.lua, name: ann }, { script: b.lua, name: bob }, { script: b.lua, name: cy }]", "components = { grudge = {} }", "")
	sim := load(t, files, with("grudge", Grudge{}))
	*componentOf[Grudge](sim, "ann") = Grudge{Foe: 2, Debts: map[ecs.ID][]ecs.ID{1: {2, 3}, 3: {1}}}
	files["s.yaml"].Data = []byte("npcs: [{ script: b.lua, name: new }, { script: a.lua, name: ann }, { script: b.lua, name: bob }]")
	want := Grudge{Foe: 3, Debts: map[ecs.ID][]ecs.ID{2: {3, 0}}}
	if got := *componentOf[Grudge](reloaded(t, sim), "ann"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFieldHidesABuiltInOnlyWhereItIsAttached(t *testing.T) {
	const uses = `vars = { t = 0, m = 0 }, brain = action "act" { tick = function(self) self.t = self.timer end, set = { m = "max(1, 2)" }, %s }`
	sim := load(t, twoKinds(annAndBob,
		"components = { cooldown = { timer = 9 } },\n"+fmt.Sprintf(uses, `till = "timer + max > 99"`),
		fmt.Sprintf(uses, `enter = function(self) self:say("hi") end, till = "timer > 99"`)), with("cooldown", Cooldown{Max: 4}))
	holds(t, sim, 61, "ann.t == 9 and ann.timer == 9 and ann.max == 4 and ann.m == 2", "bob.t == 1 and bob.timer == 1 and bob.m == 2")
	warnings := sim.Warnings()
	if len(warnings) != 3 || !strings.Contains(warnings.Error(), "a.lua:1: warning: timer now means the timer of cooldown, and not the built-in") {
		t.Errorf("the warnings are %v", warnings)
	}
}
