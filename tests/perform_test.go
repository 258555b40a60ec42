package tests

import (
	"errors"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
)

const shooter = `vars = { ammo = 2, hits = 0, calm = false, last = false }, brain = machine {
	state "shoot" {
		perform = { "fire", target = "foe", power = "ammo + 1" }, takes = 0.5, timeout = 3, changes = { hits = "result.hits or 0" },
		exit = function(self) self.last = self.result end,
		to("rest", "done or calm"), to("sulk", "failed"),
	},
	state "rest" {}, state "sulk" {},
}`

var fires = terrarium.Options{Performs: []string{"fire"}}

func onlyRequest(t *testing.T, sim *terrarium.Sim) terrarium.Request {
	t.Helper()
	requests := sim.AppendRequests(nil)
	if len(requests) != 1 {
		t.Fatalf("after tick %d the requests are %+v", sim.Tick(), requests)
	}
	return requests[0]
}

func TestPerformWithoutAGame(t *testing.T) {
	tellTales(t, []tale{
		{name: "takes counts", hero: `brain = sequence { action "a" { perform = "fire", takes = 0.3 }, action "b" { perform = { "jump", high = 2 } }, action "c" {} }`,
			ticks: 6, log: "1+a 4-a 4+b 4-b 4+c"},
		{name: "it asks on arrival", hero: `vars = { n = 0 }, brain = action "a" { go = "stool", perform = "sit", changes = { n = 1 } }`,
			holds: []string{"2: n == 0 and not result", "20: n > 0"}},
		{name: "no name", hero: `brain = action "a" { perform = { power = 1 } }`,
			fails: `hero.lua:1: perform needs the name of what the game is to do; write perform = "fire", or with values perform = { "fire", target = "foe" }`},
		{name: "a value is checked", hero: `needs = { power = 1 }, brain = action "a" { perform = { "fire", by = "powr + 1" } }`,
			fails: `hero.lua:1: unknown name "powr"; did you mean "power"?`},
	})
}

func TestARequestWaitsForItsAnswer(t *testing.T) {
	sim := loadDuel(t, shooter, "", fires)
	steps(t, sim, 1)
	r := onlyRequest(t, sim)
	if r.NPC != me || r.Name != "fire" || r.Age != 0 || terrarium.IDOf(r.Values.Field("target")) != foe || r.Values.Field("power").Number() != 3 {
		t.Errorf("the request is %+v", r)
	}
	steps(t, sim, 10)
	sim, err := resumed(t, sim, terrarium.Options{FS: sim.FS()}).Reload()
	must(t, err)
	if expect(t, sim, "me.state == 'shoot'"); onlyRequest(t, sim).Age != 10 {
		t.Errorf("the request is %+v", onlyRequest(t, sim))
	}
	must(t, sim.Answer(r.Number, true, terrarium.ValueOf(terrarium.Values{"hits": terrarium.ValueOf(2)})))
	wantError(t, sim.Answer(r.Number, true, terrarium.Value{}), "answered already")
	sim = resumed(t, sim, terrarium.Options{})
	steps(t, sim, 2)
	expect(t, sim, "me.state == 'rest'", "me.hits == 2", "me.last.hits == 2")
	wantError(t, sim.Answer(r.Number, true, terrarium.Value{}), "no request")
}

func TestAnAnswerWakesABrainThatThinksSeldom(t *testing.T) {
	sim := loadDuel(t, "think = 100,"+shooter, "", fires)
	steps(t, sim, 5)
	must(t, sim.Answer(onlyRequest(t, sim).Number, true, terrarium.ValueOf(terrarium.Values{"hits": terrarium.ValueOf(2)})))
	steps(t, sim, 2)
	expect(t, sim, "me.state == 'rest'", "me.hits == 2")
}

func TestAFailedAnswerSaysWhy(t *testing.T) {
	sim, why := loadDuel(t, shooter, "", fires), ""
	steps(t, sim, 1)
	must(t, sim.Answer(1, false, terrarium.ValueOf("jammed")))
	steps(t, sim, 2)
	expect(t, sim, "me.state == 'sulk'", "me.hits == 0", "me.last == 'jammed'")

	sim = loadDuel(t, `brain = action "shoot" { perform = "fire" }`, "", fires)
	sim.Follow(me, func(e terrarium.Event) { why += e.Why.String() })
	steps(t, sim, 1)
	must(t, sim.Answer(1, false, terrarium.ValueOf("jammed")))
	if steps(t, sim, 1); !strings.Contains(why, "shoot failed: the game could not fire: 'jammed'") {
		t.Errorf("the reasons are %s", why)
	}
}

// What the game does for a request often makes the action's `when` false, or kills its target.
func TestAnAnsweredActionFinishes(t *testing.T) {
	sim := loadDuel(t, `vars = { ammo = 1, shots = 0 }, brain = selector {
		action "reload" { when = "ammo == 0" },
		action "shoot" { when = "ammo > 0", go = "foe", within = 9, perform = "fire", changes = { shots = 1 } } }`, "", fires)
	steps(t, sim, 2)
	r := onlyRequest(t, sim)
	must(t, errors.Join(sim.Set(me, "ammo", terrarium.ValueOf(0)), sim.Remove(foe), sim.Answer(r.Number, true, terrarium.Value{})))
	steps(t, sim, 3)
	expect(t, sim, "me.shots == 1", "me.state == 'reload'")
}

func TestTheGameHearsOnceOfARequestThatIsGivenUp(t *testing.T) {
	edit := func(from, to string) func(*terrarium.Sim) (*terrarium.Sim, error) {
		return func(sim *terrarium.Sim) (*terrarium.Sim, error) {
			maps.Copy(sim.FS().(fstest.MapFS), scripts("hero.lua", strings.Replace(shooter, from, to, 1)))
			return sim.Reload()
		}
	}
	for name, giveUp := range map[string]func(*terrarium.Sim) (*terrarium.Sim, error){
		"left": func(sim *terrarium.Sim) (*terrarium.Sim, error) {
			return sim, sim.Set(me, "calm", terrarium.ValueOf(true))
		},
		"removed":   func(sim *terrarium.Sim) (*terrarium.Sim, error) { return sim, sim.Remove(me) },
		"timed out": func(sim *terrarium.Sim) (*terrarium.Sim, error) { return sim, sim.Run(2.9) },
		"edited":    edit(`"fire"`, `"throw"`),
	} {
		sim := loadDuel(t, shooter, "", fires)
		steps(t, sim, 1)
		sim, err := giveUp(sim)
		must(t, err)
		steps(t, sim, 1)
		sim = resumed(t, sim, fires)
		if r := onlyRequest(t, sim); !r.GivenUp || r.Number != 1 {
			t.Errorf("%s: the request is %+v", name, r)
		}
		wantError(t, sim.Answer(1, true, terrarium.Value{}), "me has given up its request to fire")
		if steps(t, sim, 1); len(sim.AppendRequests(nil)) > 0 {
			t.Errorf("%s: it is listed again", name)
		}
	}
}

func TestARunGoesOnWithoutItsGame(t *testing.T) {
	sim := loadDuel(t, shooter, "", fires)
	steps(t, sim, 1)
	sim = resumed(t, sim, terrarium.Options{Performs: []string{}})
	steps(t, sim, 7)
	expect(t, sim, "me.state == 'rest'")
	wantError(t, loadDuel(t, shooter, "", terrarium.Options{Performs: []string{"fyre"}}).Warnings(), `the game does not perform "fire"`)
}
