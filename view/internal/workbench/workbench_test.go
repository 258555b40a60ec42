package workbench

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/internal/ui"
)

func TestThePickerOpensAScene(t *testing.T) {
	u := newUser(t, "")
	u.click("castle")
	if u.Title() != "castle - Terrarium" {
		t.Fatalf("the title is %q", u.Title())
	}
	if u.press("escape"); u.Title() != "Terrarium" {
		t.Errorf("the picker's title is %q", u.Title())
	}
	u.click("Back")
	u.press("pageup")
	u.sees("salary")
}

func TestSwitchIsToldWhatIsShownAndChoosesWhatIsNext(t *testing.T) {
	u := newUser(t, "ant")
	u.play(1)
	ant := u.sim
	castle, err := u.options.Load("castle")
	u.must(err)
	for next, words := range map[*terrarium.Sim]string{nil: "Pick a scene", ant: "1.0 s", castle: "treasure"} {
		var told *terrarium.Sim
		u.options.Switch = func(shown *terrarium.Sim) *terrarium.Sim { told = shown; return next }
		u.do(ui.Input{})
		if u.sees(words); told != next {
			t.Errorf("with %q on the screen it was told of another", words)
		}
	}
}

func TestAParamFollowsItsSliderAndItsField(t *testing.T) {
	u := newUser(t, "ant")
	u.slide("salary", 0.75)
	u.expect("abs(salary - 15) < 0.2")
	u.enter("food_price", "33.5")
	u.enter("pack_size", "1,5")
	u.sees(`pack_size takes a number, such as 2.5, and not "1,5"`)
	u.play(1)
	u.press("r")
	u.expect("time == 0", "food_price == 33.5", "pack_size == 3")
}

func TestPauseStepAndSpeed(t *testing.T) {
	u := newUser(t, "ant")
	u.write(".")
	if u.sim.Tick() != 1 {
		t.Fatalf("a step led to tick %d", u.sim.Tick())
	}
	u.write("-")
	u.sees("0.5×")
	u.press("space")
	start := u.now
	u.until("a simulated second", func() bool { return u.sim.Time() >= 1 })
	if took := u.now - start; took < 1.9 { // and more if the machine is busy
		t.Errorf("a second at half speed took %v s", took)
	}
	u.do(ui.Input{Struck: []string{"r"}, Held: []string{"control", "r"}})
	u.expect("time > 0")
}

func TestZoomKeepsThePointUnderTheMouseAndDraggingPans(t *testing.T) {
	u := newUser(t, "ant")
	whole, spot := u.camera, geom.V(30, 20)
	u.mouse = u.camera.ToScreen(spot)
	u.do(ui.Input{Wheel: 3})
	if u.camera.Zoom <= whole.Zoom || u.camera.ToScreen(spot).Dist(u.mouse) > 0.01 {
		t.Fatalf("the camera went from %v to %v", whole, u.camera)
	}
	u.drag(u.mouse, u.mouse.Add(geom.V(50, -30)))
	if u.camera.ToScreen(spot).Dist(u.mouse) > 0.01 {
		t.Fatalf("the ground slipped under the mouse")
	}
	u.press("tab")
	u.press("c")
	if u.play(1); u.camera.Center != u.npc("ant-1").Position {
		t.Errorf("the camera does not follow the ant")
	}
	if u.press("f"); u.camera != whole {
		t.Errorf("F gave %v; want %v", u.camera, whole)
	}
}

func TestTheInspectorSaysWhy(t *testing.T) {
	u := newUser(t, "ant")
	u.play(61)
	u.clickAt(u.onScreen("ant-1"))
	u.sees("ant-1: home", "BRAIN machine idle", "→ idle if food >= 80 or pantry <= 0", "must_eat: food (", ") < 40 and pantry (40) > 0")
	u.enter("money", "money * 0 + 7")
	u.expect("mean(ant, 'money') == 7")
	u.enter("money", "'lots'")
	u.sees("money is a need and holds only numbers")
}

func TestTheInspectorExplainsGroups(t *testing.T) {
	u := newUser(t, "race")
	u.press("tab")
	u.sees("GROUPS ahead nobody the nearest, teal, fails it.laps (0) >")
}

func TestTheInspectorShowsTheScoresOfThoseThatLost(t *testing.T) {
	u := newUser(t, "sims")
	u.play(1)
	u.press("tab")
	_, scores, _ := strings.Cut(u.frame().String(), "LAST DECISIONS")
	for _, option := range u.world.Origin(u.selected).Kind.Brain.Root.Children {
		if !strings.Contains(scores, option.Name) {
			t.Errorf("%s is not among %q", option.Name, scores)
		}
	}
}

func TestTheInspectorShowsCooldownsAndTimeouts(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"scene.yaml": "npcs: [{ script: a.lua }]",
		"a.lua": `return npc { brain = selector { action "shout" { start = "time < 1", takes = 0.5, cooldown = 5 },
			action "dig" { commit = true, timeout = 9 } } }`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	u := newUser(t, "scene.yaml")
	u.play(2)
	u.press("tab")
	u.sees("starts if time < 1", "ready in 3.5 s", "committed, 1.5 s of 9.0 s")
}

func TestNPCsAndPlacesCanBeDragged(t *testing.T) {
	u := newUser(t, "ant")
	u.clickAt(u.onScreen("ant-1"))
	u.drag(u.onScreen("ant-1"), u.camera.ToScreen(geom.V(20, 25)))
	u.drag(u.camera.ToScreen(geom.V(30, 40)), u.camera.ToScreen(geom.V(45, 30)))
	if at := u.npc("ant-1").Position; at.Dist(geom.V(20, 25)) > 1e-6 {
		t.Errorf("the ant is at %v", at)
	}
	u.play(6)
	u.expect("abs(work.x - 45) < 0.001", "abs(mean(ant, 'x') - 45) < 3")
}

func TestItPausesWhenAnExpressionComesTrueOrAStateIsEntered(t *testing.T) {
	u := newUser(t, "ant")
	u.press("tab")
	u.click("Pause when…")
	u.write("food < 69")
	u.press("enter")
	u.pace.speed, u.pace.paused = math.Inf(1), false
	u.waitFor("Paused, because food < 69")
	u.expect("time > 1.98 and time < 2.03")

	u.click("home") // in the brain
	u.press("space")
	u.waitFor("Paused, because ant-1 entered home")
	u.expect("time > 60 and time < 60.1")
}

func TestThePlayerIsSteeredByKeysAndClicksAndSentMessages(t *testing.T) {
	u := newUser(t, "guard")
	u.press("p")
	u.sees("Steer thief with the arrow keys")
	start := u.npc("thief").Position
	u.do(ui.Input{Held: []string{"d"}})
	u.pace.paused = true
	u.play(0.4)
	if way := u.npc("thief").Position.Sub(start); way.X < 0.3 || math.Abs(way.Y) > 0.01 {
		t.Errorf("D moved the thief by %v", way)
	}
	goal := start.Add(geom.V(0, 3))
	u.clickAt(u.camera.ToScreen(goal))
	u.play(3)
	if at := u.npc("thief").Position; at.Dist(goal) > 1 {
		t.Errorf("the thief is at %v, and was sent to %v", at, goal)
	}

	u = newUser(t, "fighter")
	u.pace.paused = false
	u.Frame(ui.Input{Struck: []string{"k"}}, u.screen, 0)
	if mail := u.mail(); len(mail) != 1 || mail[0] != "kick to challenger" {
		t.Errorf("K sent %v", mail)
	}
}

func TestTheAdventurersControls(t *testing.T) {
	u := newUser(t, "castle")
	u.play(0.1)
	u.sees("cells searched:", " ms")
	byAStar := u.trip.search.Summary()
	if u.click("Dijkstra"); u.trip.search.Summary() == byAStar || u.shownSearch() == nil {
		t.Errorf("Dijkstra gave %q, as A* did, or is not shown", u.trip.search.Summary())
	}
	texts := len(u.frame().Texts)
	if u.click("Grid and costs"); len(u.frame().Texts) < texts+1000 {
		t.Error("the grid shows no costs")
	}
	u.slide("pace", 1)
	u.play(12)
	u.expect("in_state(adventurer, 'rich')")

	u.clickAt(u.camera.ToScreen(geom.V(12.2, 22.2)))
	u.pace.paused = true
	u.play(8)
	u.expect("treasure.x == 12.5", "at(adventurer, treasure)")
	u.click("Walk again")
	u.expect("treasure.x == 12.5", "adventurer.x < 2")

	u.click("Next level")
	if u.expect("pace == 20"); u.name() != "garden" {
		t.Errorf("the next level is %s", u.name())
	}
}

func TestPaintedWallsTurnTheAdventurerBack(t *testing.T) {
	u := newUser(t, "castle")
	u.play(0.1)
	u.click("wall")
	u.drag(u.camera.ToScreen(geom.V(30.5, 0.5)), u.camera.ToScreen(geom.V(30.5, 44.5)))
	u.play(1)
	u.expect("in_state(adventurer, 'stuck')")
	u.sees("no way")
}

func TestTwoClicksSearchABareMap(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("m.map", []byte("type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@...@\n@@@@@\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, "m.map")
	u.clickAt(u.camera.ToScreen(geom.V(1.5, 1.5)))
	u.clickAt(u.camera.ToScreen(geom.V(3.5, 1.5)))
	u.sees("cost 2;", "goal start")
}

func TestLookingAtEverythingChangesNoRun(t *testing.T) {
	for _, scene := range terrarium.Bundled() {
		u := newUser(t, scene.Name)
		u.layers, u.trip.shown = ^picture.Layers(0), true
		for range 3 {
			u.press("tab")
			u.play(0.5)
			u.frame()
		}
		plain, err := terrarium.Load(scene.Name, terrarium.Options{})
		u.must(err)
		u.must(plain.Run(u.sim.Time()))
		if u.sim.Hash() != plain.Hash() {
			t.Errorf("%s runs differently when it is looked at", scene.Name)
		}
	}
}

func TestTheHelpCoversTheWindowUntilAClick(t *testing.T) {
	u := newUser(t, "ant")
	u.write("?")
	u.sees("Keys and mouse", "pause or play")
	u.slide("salary", 1)
	if u.expect("salary == 5"); u.frame().Shows("Keys and mouse") {
		t.Error("the help is still there")
	}
}
