package workbench

import (
	"fmt"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

var upright, onItsSide = geom.V(390, 844), geom.V(844, 390)

func newPhone(t *testing.T, scene string, size geom.Vec) *user {
	t.Helper()
	u := newUser(t, scene)
	u.screen = geom.Rect{Max: size}
	u.touch()
	u.touch()
	return u
}

// touch lets a frame pass with fingers at these points.
func (u *user) touch(fingers ...geom.Vec) {
	u.Frame(ui.Input{Touch: true, Fingers: fingers}, u.screen, 1.0/60)
}

// swipe moves a finger, rests it and lifts it. With no way to go it taps.
func (u *user) swipe(from, by geom.Vec) {
	for i := range 20 {
		u.touch(from.Add(by.Scale(min(float64(i)/8, 1))))
	}
	u.touch()
	u.touch()
}

func (u *user) tap(text string) {
	u.t.Helper()
	u.swipe(u.find(text), geom.Vec{})
}

func TestEveryScreenHasRoomForTheMapTheTimelineAndTheNames(t *testing.T) {
	for _, size := range []geom.Vec{upright, onItsSide, {X: 360, Y: 560}, {X: 667, Y: 320}, {X: 768, Y: 1024}, {X: 1280, Y: 800}} {
		for _, scene := range []string{"", "ant", "fighter"} {
			u := newPhone(t, scene, size)
			for _, text := range u.reader.Read(u.paintWidgets).Texts {
				if text.At.X < 0 || text.At.X+u.reader.Measure(text.Text, ui.Small) > size.X {
					t.Errorf("%q at %v: %q is off the screen", scene, size, text.Text)
				}
			}
			if scene == "" {
				u.sees("ant", "castle")
				continue
			}
			if world := u.camera.Screen.Size(); world.X < 0.55*size.X || world.Y < 0.25*size.Y {
				t.Errorf("%s at %v: the map has %v", scene, size, world)
			}
			u.play(2)
			u.swipe(u.find("2.0 s").Add(geom.V(190, 0)), geom.V(-100, 0))
			if u.until("the tick sought", func() bool { return !u.timeline.seeking() }); u.sim.Tick() != 0 {
				t.Errorf("%s at %v: the timeline led to tick %d", scene, size, u.sim.Tick())
			}
		}
	}
}

func TestThePanelFoldsAwayUntilATabIsTapped(t *testing.T) {
	u := newPhone(t, "ant", upright)
	if u.swipe(geom.V(355, u.find("Scene").Y), geom.Vec{}); u.camera.Screen.Size().Y < 600 || u.frame().Shows("salary") {
		t.Errorf("the map has %v", u.camera.Screen)
	}
	u.tap("Scene")
	u.sees("salary")
}

func TestASwipeScrollsFromAnyWidgetAndChangesNothing(t *testing.T) {
	for _, size := range []geom.Vec{upright, onItsSide} {
		u := newPhone(t, "ant", size)
		hash, layers, panel := u.sim.Hash(), u.layers, u.layout.panel
		for y := panel.Min.Y + tabsHeight + 5; y < panel.Max.Y; y += 9 {
			for _, by := range []float64{-40, 40} {
				before := u.find("food_price").Y
				if u.swipe(geom.V(panel.Max.X-40, y), geom.V(4, by)); (u.find("food_price").Y-before)*by < 20*40 {
					t.Fatalf("a swipe from %v did not scroll", y)
				}
			}
		}
		if u.sim.Hash() != hash || u.layers != layers || u.kit.Typing() {
			t.Error("a swipe worked a widget")
		}
		slider := u.find("salary").Add(geom.V(60, 27))
		u.swipe(slider, geom.V(400, 4))
		u.expect("salary == 20")
	}
}

func TestASwipeInThePickerOpensNoScene(t *testing.T) {
	u := newPhone(t, "", geom.V(390, 300))
	u.swipe(u.find("castle"), geom.V(60, 0))
	u.swipe(u.find("castle"), geom.V(0, -190))
	if u.tap("garden"); u.Title() != "garden - Terrarium" {
		t.Errorf("the title is %q", u.Title())
	}
}

func TestAPinchZoomsAndMovesOrPaintsNothing(t *testing.T) {
	for _, tool := range []tool{inspecting, settingGoal, painting} {
		u := newPhone(t, "castle", upright)
		u.pointer.tool = tool
		hash, zoom, first := u.sim.Hash(), u.camera.Zoom, u.camera.ToScreen(geom.V(59.5, 22.5)) // on the treasure
		u.touch(first)
		first.X -= 30 // before the second finger is down
		u.touch(first)
		u.touch(first, first.Sub(geom.V(50, 0)))
		u.touch(first, first.Sub(geom.V(150, 0)))
		u.touch(first)
		if u.touch(); u.sim.Hash() != hash || u.camera.Zoom < 2.99*zoom || u.camera.Zoom > 3.01*zoom {
			t.Errorf("with tool %d the zoom went from %v to %v, or the run changed", tool, zoom, u.camera.Zoom)
		}
	}
}

func TestOneFingerMovesAndPaints(t *testing.T) {
	u := newPhone(t, "castle", upright)
	u.swipe(u.camera.ToScreen(geom.V(59.5, 22.5)), geom.V(-10*u.camera.Zoom, 0))
	u.expect("abs(treasure.x - 49.5) < 0.001")
	u.pointer.tool, u.pointer.terrain = painting, u.world.Grid.TerrainNamed("wall")
	u.swipe(u.camera.ToScreen(geom.V(30.5, 0.5)), geom.V(0, 44*u.camera.Zoom))
	u.play(1)
	u.expect("in_state(adventurer, 'stuck')")
}

func TestAFingerHasAButtonForEachOfThePlayersKeys(t *testing.T) {
	u := newPhone(t, "fighter", upright)
	u.pace.paused, u.pace.speed = false, 1e-9
	u.touch()
	u.sees("Tap to send challenger")
	if u.tap("kick"); fmt.Sprint(u.mail()) != "[kick to challenger]" {
		t.Errorf("the button sent %v", u.mail())
	}
}

func TestNoticesLeaveThePlayersHintFree(t *testing.T) {
	for _, size := range []geom.Vec{upright, onItsSide, {X: 1280, Y: 800}} {
		u := newPhone(t, "monster", size)
		u.tell("Look")
		if u.touch(); u.find("Look").Y+ui.LineHeight(ui.Body) > u.layout.hint.Min.Y || !u.layout.hint.Contains(u.find("Play to steer hunter")) {
			t.Errorf("at %v the notice is at %v, and the hint in %v", size, u.find("Look"), u.layout.hint)
		}
	}
}

func TestNoReasonIsCutOff(t *testing.T) {
	for _, scene := range terrarium.Bundled() {
		u := newUser(t, scene.Name)
		if u.world.Living() > 30 {
			continue
		}
		u.screen.Max.Y = 5000
		u.play(1)
		for range 2 { // a table, in braces, is a value and no reason
			u.press("tab")
			for _, text := range u.reader.Read(u.paintWidgets).Texts {
				if letters := []rune(text.Text); text.At.X > u.layout.panel.Min.X && len(letters) > 20 && letters[len(letters)-1] == '…' && letters[0] != '{' {
					t.Errorf("%s: %q", scene.Name, text.Text)
				}
			}
		}
	}
}
