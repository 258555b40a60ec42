package decide

import (
	"testing"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var yes = expr.BoolOf(true)

func TestWhatKeepsANodeFromStarting(t *testing.T) {
	barred := action("x", text("when", "a"), number("score", 1))
	for want, n := range map[string]part{
		"it needs a (false)":                 barred,
		"to start it needs a (false)":        action("x", text("start", "a")),
		"it cannot spend 2 of gold (0)":      action("x", table("spends", number("gold", 2))),
		"nothing is free to claim":           action("x", text("claim", "bench")),
		"nothing is free to claim as second": action("x", table("claim", text("first", "stool"), text("second", "bench"))),
		"there is no a to go to":             action("x", text("go", "a")),
		"there is no way to sofa":            action("x", text("go", "sofa")),
		"x cannot start: it needs a (false)": node("sequence", action("outer", field("brain", node("loop", barred).value())), action("y")),

		"the selector has nothing to run (x is out: it needs a (false))": node("selector", barred),
		"the parallel has nothing to run (x is out: it needs a (false))": node("parallel", barred),
		"the machine has nothing to run (x is out: it needs a (false))":  node("machine", barred),
		"no action can be picked (x is out: it needs a (false))":         node("best", barred),
		"there is nothing to pick (x is out: it needs a (false))":        node("pick", barred),

		"": action("x", text("go", "a"), table("set", text("a", "sofa"))),
	} {
		f := newFake(t, n)
		f.claims[place("bench")], f.walled = 1, place("sofa")
		r, root := &f.run, f.run.Program.Root
		if got := r.describe(root, r.barTo(root)); got != want || r.CanPick(root) != (want == "") {
			t.Errorf("got %q and CanPick %v, want %q", got, r.CanPick(root), want)
		}
	}
}

func TestCanPickAsksAnActiveNodeOnlyForItsWhen(t *testing.T) {
	f := newFake(t, action("x", text("when", "not a"), text("start", "not b"), number("cooldown", 5)))
	f.expect(t, 1, "1+x")
	if f.set("b", yes); !f.run.CanPick(f.run.Program.Root) {
		t.Error("start or cooldown counts against a running node")
	}
	if f.set("a", yes); f.run.CanPick(f.run.Program.Root) {
		t.Error("when does not count")
	}
}

func TestTimers(t *testing.T) {
	f := newFake(t, node("selector", action("x", number("timeout", 0.2), number("cooldown", 0.3)), action("job")))
	f.expect(t, 9, "1+x 3-x 3+job 6-job 6+x 8-x 8+job")
}

func TestAPlanIsFoundBeforeItTakesOver(t *testing.T) {
	step := action("step", text("when", "a"), number("takes", 0.2), table("changes", flag("b")))
	f := newFake(t, node("selector", node("plan", text("goal", "b"), step), action("job")))
	f.expect(t, 3, "1+job")
	f.set("a", yes)
	f.expect(t, 3, "4-job 4+step 6-step")
}

// wrapper is an added node that runs its child.
type wrapper struct{}

func (wrapper) Enter(r *Run, n *Node)       { r.Switch(n, 0) }
func (wrapper) Tick(r *Run, n *Node) Status { return r.Tick(n.Children[0]) }

type openWrapper struct{ wrapper }

func (openWrapper) First(*Run, *Node) (int, bool) { return 0, true }

func wrapperKind(logic Logic, keys ...spec.Key) Kind {
	return Kind{Form: spec.Form{Name: "wrap", Items: "Node", Keys: keys}, Build: func(b *Builder, t *spec.Table) Logic {
		b.Children(t)
		return logic
	}}
}

func TestAddedNodes(t *testing.T) {
	around := func(parts ...part) part { return node("selector", node("wrap", parts...), action("job")) }
	t.Run("have the fields of all nodes", func(t *testing.T) {
		f := newFake(t, around(action("x"), number("timeout", 0.1), number("cooldown", 0.2)), wrapperKind(wrapper{}))
		f.expect(t, 4, "1+x 2-x 2+job 4-job 4+x")
	})
	t.Run("keep a field of their own that has such a name", func(t *testing.T) {
		f := newFake(t, around(action("x"), number("timeout", 0.1)), wrapperKind(wrapper{}, spec.Key{Name: "timeout"}))
		f.expect(t, 4, "1+x")
	})
	t.Run("are looked into if they are Starters", func(t *testing.T) {
		f := newFake(t, around(action("x", text("when", "a"), text("claim", "bench"))), wrapperKind(openWrapper{}))
		f.expect(t, 2, "1+job")
		f.set("a", yes)
		f.expect(t, 2, "4-job 4+x")
	})
}
