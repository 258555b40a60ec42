package workbench

import (
	"testing"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

func TestWhatIsTypedIsKeptWhereverTheNextClickGoes(t *testing.T) {
	u := newUser(t, "ant")
	u.typeInto("salary", "7")
	u.typeInto("food_price", "3")
	u.click("NPC")
	u.typeInto("money", "money + 11")
	u.click("Pause when…")
	u.write("time > 1")
	u.click("Scene")
	u.expect("salary == 7", "food_price == 3", "ant.money == 31")
	u.pace.paused = false
	u.waitFor("Paused, because time > 1")
}

func TestAFieldThatIsLeftUnchangedSetsNothing(t *testing.T) {
	u := newUser(t, "ant")
	u.press("tab")
	u.typeInto("food", "")
	u.play(4)
	u.click("Scene")
	u.expect("abs(ant.food - 68) < 0.001")
}

func TestTabGoesToTheNextField(t *testing.T) {
	u := newUser(t, "ant")
	first, second := u.world.Params.All[0].Name, u.world.Params.All[1].Name
	u.typeInto(first, "7")
	u.press("tab")
	u.write("8")
	u.press("enter")
	if u.expect(first+" == 7", second+" == 8"); u.selected != 0 {
		t.Error("Tab also selected an NPC")
	}
}

func TestAHostMayEditTheFields(t *testing.T) {
	u := newUser(t, "ant")
	field := u.Fields()[u.Fields().Index("param salary")]
	u.mouse = field.Rect.Center().Add(geom.V(1, 1))
	if u.do(ui.Input{Pressed: true, EditsFields: true}); u.kit.Typing() {
		t.Error("the field opened under the host's own")
	}
	u.do(ui.Input{EditsFields: true, Entries: []ui.Entry{{Field: field, Typed: "9"}}})
	u.expect("salary == 9")
}
