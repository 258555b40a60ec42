package extend_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

type Bag struct {
	Load    float64
	MaxSize int
	Label   string
	Items   []string
	Prices  map[string]int
}

type Curse struct{ Since int }

type Market struct{ Open bool }

// trade fills bags, and in turn curses and frees whoever has one.
func trade(w *ecs.World) ecs.System {
	bags, curses := ark.NewFilter1[Bag](w.Ark), ark.NewMap[Curse](w.Ark)
	return ecs.SystemFunc(func(w *ecs.World) error {
		var owners []ark.Entity
		for query := bags.Query(); query.Next(); {
			bag := query.Get()
			bag.Load, bag.Items[0] = bag.Load+1, bag.Items[0]+"!"
			delete(bag.Prices, "salt")
			owners = append(owners, query.Entity())
		}
		for _, owner := range owners {
			if w.Tick%4 == 1 && !curses.Has(owner) {
				curses.Add(owner, &Curse{int(w.Tick)})
			} else if w.Tick%4 == 3 && curses.Has(owner) {
				curses.Remove(owner)
			}
		}
		return nil
	})
}

var trading = terrarium.Extension{
	Name: "trading",
	Components: []ecs.Data{
		{Name: "bag", Start: Bag{MaxSize: 3, Label: "plain", Items: []string{"rope"}, Prices: map[string]int{"salt": 2}}},
		{Name: "curse", Start: Curse{}},
	},
	Resources: []ecs.Data{{Name: "market", Start: Market{}}},
	Systems:   []ecs.AddedSystem{{Name: "trade", Phase: ecs.PhaseThink, New: trade}},
}

const scene = `resources: { market: { open: true } }
npcs:
  - { script: trader.lua, name: ann }
  - { script: trader.lua, name: bob, components: { bag: { max_size: 9, label: "'red'" } } }
  - { script: idler.lua, name: cy }
  - { script: idler.lua, name: di, components: { bag: {} } }`

func files(trader string) fstest.MapFS {
	return fstest.MapFS{
		"s.yaml":     {Data: []byte(scene)},
		"trader.lua": {Data: []byte(trader)},
		"idler.lua":  {Data: []byte(`return npc { brain = action "roam" { go = "somewhere()" } }`)},
	}
}

const trader = `return npc {
	components = { bag = { load = "weight * 2" } },
	vars = { weight = 5, first = "load", seen = 0 },
	brain = action "look" { go = "somewhere()", tick = function(self) self.seen = self.di.load + self.max_size end },
}`

func load(t *testing.T, files fstest.MapFS, extensions ...terrarium.Extension) *terrarium.Sim {
	t.Helper()
	sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files, Extensions: extensions})
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

func holds(t *testing.T, sim *terrarium.Sim, ticks int, conditions ...string) {
	t.Helper()
	if err := sim.Run(float64(ticks) / 60); err != nil {
		t.Fatal(err)
	}
	for _, condition := range conditions {
		if v, err := sim.Eval(condition); err != nil || !v.Truthy() {
			t.Errorf("at tick %d, not %s (%v)", sim.Tick(), condition, err)
		}
	}
}

func TestScriptsAndScenesAttachAndRead(t *testing.T) {
	sim := load(t, files(trader), trading)
	holds(t, sim, 0, "open", "ann.bag and bob.bag and di.bag and not cy.bag", "cy.load == 0 and cy.label == ''",
		"ann.load == 10 and ann.first == 10 and ann.max_size == 3 and ann.label == 'plain'",
		"bob.load == 10 and bob.max_size == 9 and bob.label == 'red'")
	holds(t, sim, 2, "bob.seen == 10", "sum(idler, 'load') == 2", "ann.curse and ann.since == 1 and not cy.curse")
	holds(t, sim, 1, "not ann.curse")
	if _, err := sim.Spawn("trader", geom.V(1, 1), map[string]expr.Value{"weight": expr.NumberOf(50)}); err != nil {
		t.Fatal(err)
	}
	holds(t, sim, 0, "sum(trader, 'load') == 126")
}

func TestSavesAndHashesHoldThem(t *testing.T) {
	for ticks := range 5 {
		sim := load(t, files(trader), trading)
		holds(t, sim, ticks)
		snapshot, err := sim.Snapshot()
		if err != nil {
			t.Fatal(err)
		}
		twin, err := snapshot.Restore()
		if err != nil {
			t.Fatal(err)
		}
		holds(t, sim, 30)
		holds(t, twin, 30)
		if sim.Hash() != twin.Hash() {
			t.Errorf("restoring at tick %d changes the run", ticks)
		}
		if ark.GetResource[Market](twin.World().Ark).Open = false; sim.Hash() == twin.Hash() {
			t.Error("the hash misses a resource")
		}
	}
}

func TestReloadKeepsThem(t *testing.T) {
	sim := load(t, files(trader), trading)
	holds(t, sim, 7)
	ark.GetResource[Market](sim.World().Ark).Open = false
	reloaded, err := sim.Reload()
	if err != nil {
		t.Fatal(err)
	}
	holds(t, reloaded, 0, "ann.load == 17 and di.load == 7 and not open")
}

func TestAnAdditionHidesABuiltIn(t *testing.T) {
	abs := ecs.Function{Name: "abs", Result: expr.Number, Call: func(ecs.Call) expr.Value { return expr.NumberOf(7) }}
	sim := load(t, files(`return npc { computed = { n = function(self) return self:abs() end } }`), trading,
		terrarium.Extension{Name: "odd", Functions: []ecs.Function{abs}})
	holds(t, sim, 0, "abs() == 7", "ann.n == 7")
}

func TestFaultsAreErrors(t *testing.T) {
	system := func(update ecs.SystemFunc) []ecs.AddedSystem {
		return []ecs.AddedSystem{{Name: "bad", New: func(*ecs.World) ecs.System { return update }}}
	}
	data := func(name string, start any) []ecs.Data { return []ecs.Data{{Name: name, Start: start}} }
	for want, e := range map[string]terrarium.Extension{
		"must be a struct, not int": {Components: data("n", 3)},
		"a type of your own":        {Components: data("n", ecs.Position{})},
		"field secret":              {Resources: data("n", struct{ secret int }{})},
		"it holds a *int":           {Resources: data("n", struct{ P []*int }{})},
		"declared twice":            {Resources: data("n", Market{})},
		"write bag.load or n.load":  {Components: data("n", struct{ Load int }{})},
		`the name "a b" must`:       {Components: data("a b", struct{}{})},
		"f has no Call":             {Functions: []ecs.Function{{Name: "f"}}},
		"s has no New":              {Systems: []ecs.AddedSystem{{Name: "s"}}},
		"not in a script: early":    {Systems: []ecs.AddedSystem{{Name: "s", New: func(*ecs.World) ecs.System { panic("early") }}}},
		"not in a script: late":     {Systems: system(func(*ecs.World) error { panic("late") })},
		"bad, in tick 1: no":        {Systems: system(func(*ecs.World) error { return errors.New("no") })},
		"query open":                {Systems: system(func(w *ecs.World) error { ark.NewFilter1[Bag](w.Ark).Query(); return nil })},
	} {
		e.Name = "faulty"
		sim, err := terrarium.Load("s.yaml", terrarium.Options{FS: files(trader), Extensions: []terrarium.Extension{trading, e}})
		if err == nil {
			err = sim.Step()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := terrarium.Load("s.yaml", terrarium.Options{FS: files("return npc {}")})
	if err == nil || !strings.Contains(err.Error(), "s.yaml:4: components come from a Go program") {
		t.Errorf("without the extension, got %v", err)
	}
}
