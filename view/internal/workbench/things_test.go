package workbench

import (
	"os"
	"testing"
)

func TestThingsPlacesAndSharedValuesAreShownAndEdited(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"s.yaml": "shared: { mood: 3 }\nobstacles: [{ rect: [1, 30, 2, 2] }]\nplaces: { stall: { at: [10, 20], values: { price: 7 } }, shed: { at: [50, 30] } }\n" +
			"npcs: [{ script: ann.lua, name: ann, at: [10, 10] }]\nthings: [{ script: crate.lua, at: [20, 10] }]",
		"crate.lua": `return thing { needs = { amount = 5 }, dies = "amount <= 0" }`,
		"ann.lua":   `return npc { brain = sequence { action "fetch" { claim = "crate", go = "crate", picks_up = "target" }, action "bring" { go = "shed" } } }`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	u := newUser(t, "s.yaml")
	u.sees("1 NPC, 1 thing")
	u.enter("mood", "mood + 1")
	u.clickAt(u.onScreen("stall"))
	u.sees("a place at 10.0, 20.0")
	u.enter("price", "9")
	u.play(0.5)
	u.clickAt(u.onScreen("crate-1"))
	u.enter("amount", "2")
	u.expect("mood == 4", "stall.price == 9", "crate.amount == 2")
	u.play(3)
	u.sees("picked up by ann")
	u.edit("crate.lua", "amount = 5", "amount = 5, weight = 8")
	u.sees("weight")
	u.press("tab")
	u.click("crate-1")
	u.enter("amount", "0")
	u.play(0.1)
	u.sees("dead", "1 NPC")
	u.rewind(0)
	u.sees("crate.lua at 20.0, 10.0")
}
