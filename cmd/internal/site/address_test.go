package site

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

// history is a Browser.
type history struct {
	entries []string
	at      int
	told    error
}

func (h *history) Query() string        { return h.entries[h.at] }
func (h *history) Push(query string)    { h.entries, h.at = append(h.entries[:h.at+1], query), h.at+1 }
func (h *history) Replace(query string) { h.entries[h.at] = query }
func (h *history) Tell(err error)       { h.told = err }

func TestTheAddressFollowsSlidersAndBackLeadsToThePicker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scenes, tab := opened(t), &history{entries: []string{""}}
		address, _ := Start(scenes, tab)
		expect := func(want string) {
			t.Helper()
			if got := fmt.Sprintf("%q", tab.entries); got != want {
				t.Fatalf("the history is %s; want %s", got, want)
			}
		}
		castle, err := scenes.Load("castle")
		must(t, err)
		ant, err := scenes.Load("ant")
		must(t, err)
		address.Switch(castle)
		address.Switch(ant)
		must(t, ant.SetParam("salary", 8)) // with no tick after it
		address.Switch(ant)
		expect(`["" "?scene=ant"]`)
		time.Sleep(time.Second)
		address.Switch(ant)
		expect(`["" "?scene=ant&salary=8"]`)

		if tab.at--; address.Switch(ant) != nil || address.Switch(nil) != nil {
			t.Fatal("Back did not lead to the picker")
		}
		if tab.at++; address.Switch(nil) != ant {
			t.Fatal("Forward did not lead to the run that was left")
		}
		address.Switch(nil)
		address.Switch(castle)
		expect(`["" "?scene=ant&salary=8" "" "?scene=castle"]`)
		if tab.at -= 2; address.Switch(castle).Params()["salary"] != 8 {
			t.Error("going back by two did not follow the link")
		}
	})
}

func TestAMisspeltParamIsToldOfAndTheRestOfTheLinkFollowed(t *testing.T) {
	tab := &history{entries: []string{"?scene=ant&salry=0&food_price=9"}}
	if _, sim := Start(opened(t), tab); sim.Params()["food_price"] != 9 || fmt.Sprint(tab.told) != `ant has no param "salry"; did you mean "salary"?` {
		t.Errorf("the params are %v, and the page says: %v", sim.Params(), tab.told)
	}
}
