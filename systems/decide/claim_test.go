package decide

import (
	"testing"

	"github.com/terrarium/terrarium/systems/expr"
)

// challenge returns a fake whose job has just been challenged by an action with a claim, and that has yet to settle.
func challenge(t *testing.T, claim, job part) *fake {
	f := newFake(t, node("selector", action("x", text("when", "a"), claim), job))
	f.expect(t, 2, "1+job")
	f.set("a", yes)
	f.think()
	return f
}

func (f *fake) expectClaims(t *testing.T, stool, bench, sofa int) {
	t.Helper()
	for i, want := range []int{stool, bench, sofa} {
		if got := f.claims[place(placeNames[i])]; got != want {
			t.Errorf("%s has %d claims, want %d", placeNames[i], got, want)
		}
	}
}

func TestAJobOutlastsARefusedBid(t *testing.T) {
	f := challenge(t, table("claim", text("p", "stool"), text("q", "bench")), action("job"))
	f.Take(place("bench"))
	f.settle()
	f.expect(t, 5, "")
	f.expectClaims(t, 0, 1, 0)
	f.claims[place("bench")] = 0
	f.expect(t, 2, "10-job 10+x")
	f.expectClaims(t, 1, 1, 0)
}

func TestABidThatLosesGetsAnotherMember(t *testing.T) {
	f := challenge(t, text("claim", "seat"), action("job"))
	f.Take(place("stool"))
	f.settle()
	f.expect(t, 1, "4-job 4+x")
	if target := f.run.Target(Focus{}); target != place("bench") {
		t.Errorf("it has %s", f.NameOf(target))
	}
}

func TestAClaimPassesFromAJobToItsChallenger(t *testing.T) {
	f := challenge(t, text("claim", "bench"), action("job", text("claim", "bench")))
	f.settle()
	f.expect(t, 3, "4-job 4+x")
	f.expectClaims(t, 0, 1, 0)
}

func TestStopGivesUpABid(t *testing.T) {
	f := challenge(t, text("claim", "bench"), action("job"))
	f.settle()
	f.run.Stop("it dies")
	f.settle()
	f.expectClaims(t, 0, 0, 0)
}

func TestSpendingWaitsForTheSettlePhase(t *testing.T) {
	for left, want := range map[float64]string{3: "1+buy 2-buy 2+eat", 1: "1+buy 2-buy 2+beg"} {
		f := newFake(t, node("selector", node("sequence", action("buy", table("spends", number("gold", 2))), action("eat")), action("beg")))
		f.set("gold", expr.NumberOf(3))
		f.think()
		f.set("gold", expr.NumberOf(left))
		f.settle()
		if f.expect(t, 2, want); f.run.Vars[2] != expr.NumberOf(1) {
			t.Errorf("of %v gold, %v is left", left, f.run.Vars[2].Number())
		}
	}
}

func TestARevisionKeepsClaimsAndTimers(t *testing.T) {
	cooling := action("rest", number("takes", 0.1), number("cooldown", 1))
	holding := action("x", table("claim", text("p", "stool"), text("q", "bench")), number("timeout", 0.5))
	old := newFake(t, node("selector", cooling, holding, action("job")))
	old.expect(t, 4, "1+rest 2-rest 3+x")

	f := newFake(t, node("selector", action("new", text("when", "a"), number("cooldown", 9)), cooling, holding, action("job")))
	revision := Revise(old.run.Program, f.run.Program)
	revision.Target, revision.Tick = func(v expr.Value) expr.Value { return v }, func(tick int32) int32 { return tick }
	f.run.Now = old.run.Now
	revision.Carry(&f.run, old.run.Slots, old.run.Memory)
	f.run.Reclaim(func(expr.Value) bool { return true })
	f.expectClaims(t, 1, 1, 0)
	f.expect(t, 8, "8-x 8+job 12-job 12+rest")
	f.expectClaims(t, 0, 0, 0)
}

func TestNotesThatDoNotFit(t *testing.T) {
	f := newFake(t, node("selector", node("sequence", flag("history"), action("x", table("claim", text("p", "stool"), text("q", "bench"))))))
	exists := func(v expr.Value) bool { return v.Type() == expr.Place && v.Index() < len(placeNames) }
	for user, lists := range map[string][][]float64{
		"claim": {{2, -1}, {2, -1, -9}, {6, -1, -2}}, "history": {{1}, {-1}}, "selector": {{2}, {9}},
	} {
		for i, owner := range f.run.Program.Owners {
			for _, list := range lists {
				notes := make([][]float64, len(f.run.Memory))
				if notes[i] = list; owner.User == user && f.run.Program.Fits(f.run.Slots, notes, exists) {
					t.Errorf("%v fits as the notes of %s", list, user)
				}
			}
		}
	}
}
