package workbench

import (
	"maps"
	"slices"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// mail returns the messages that are on their way.
func (u *user) mail() (messages []string) {
	for _, m := range ark.GetResource[state.Mail](u.world.Ark).Messages {
		messages = append(messages, m.Name+" to "+u.world.Name(m.To))
	}
	return messages
}

func TestNoKeyOrClickForThePlayerDropsTheRestOfARunThatIsPaused(t *testing.T) {
	for _, scene := range terrarium.Bundled() {
		u := newUser(t, scene.Name)
		if u.player.id == 0 {
			continue
		}
		u.play(0.3)
		u.rewind(0.5)
		end, keys := u.timeline.end, u.world.Origin(u.player.id).Keys
		u.clickAt(u.camera.Screen.Min.Add(u.camera.Screen.Size().Scale(0.01)))
		for _, key := range append([]string{"left", "w"}, slices.Collect(maps.Keys(keys))...) {
			u.pace.paused = true
			u.Frame(ui.Input{Struck: []string{key}, Held: []string{key}}, u.screen, 0)
			if u.timeline.end != end || u.pace.paused != (key != "space") {
				t.Errorf("%s: after %s the run ends at tick %d, not %d, and paused is %v", scene.Name, key, u.timeline.end, end, u.pace.paused)
			}
		}
	}
}

func TestSteeringDuringAReplaySaysWhatIsDropped(t *testing.T) {
	u := newUser(t, "monster")
	u.play(5)
	u.rewind(0.2)
	u.press("space")
	u.press("space")
	u.sees("what came after 1.", "is dropped")
}

func TestKeysWithCtrlAreNotThePlayers(t *testing.T) {
	u := newUser(t, "fighter")
	u.pace.paused = false
	u.Frame(ui.Input{Struck: []string{"l", "d"}, Held: []string{"control", "l", "d"}}, u.screen, 0)
	if u.expect("not challenger.controlled"); len(u.mail()) > 0 {
		t.Errorf("Ctrl+L sent %v", u.mail())
	}
}
