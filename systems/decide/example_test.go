package decide_test

import (
	"fmt"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var cooldownKind = decide.Kind{
	Form: spec.Form{
		Name: "cooldown", Doc: "Runs its node, but not again until some seconds after that has ended.", Items: "Node",
		Keys: []spec.Key{{Name: "seconds", Type: "Number", Doc: "How long to wait."}},
	},
	Build: func(b *decide.Builder, t *spec.Table) decide.Logic {
		if b.Children(t); len(t.Items) > 1 {
			b.Errorf(t.Items[1].Pos, "cooldown holds one node; put these in a sequence")
		}
		return cooldown{seconds: b.Required(t, "seconds", expr.Number), ready: b.Notes()}
	},
}

// cooldown is shared by all NPCs. Each keeps the tick at which it is ready in its notes.
type cooldown struct {
	seconds *expr.Expr
	ready   int
}

func (cooldown) Enter(*decide.Run, *decide.Node) {}

func (c cooldown) Tick(r *decide.Run, n *decide.Node) decide.Status {
	ready, child := r.Fixed(c.ready, 1), n.Children[0]
	if r.Current(n) < 0 {
		if float64(r.Now) < ready[0] || !r.CanPick(child) {
			return decide.Running
		}
		r.Because(decide.Reason{Node: n, Text: "it has cooled down"})
		r.Switch(n, 0)
	}
	status := r.Tick(child)
	if status != decide.Running {
		ready[0] = float64(r.After(c.seconds.Number(&r.Env)))
	}
	return status
}

// First lets a selector pass over the node while it cools down, or while its child cannot start.
func (c cooldown) First(r *decide.Run, _ *decide.Node) (child int, ok bool) {
	return 0, float64(r.Now) >= r.Fixed(c.ready, 1)[0]
}

func (c cooldown) Waiting(r *decide.Run, n *decide.Node) decide.Reason {
	return decide.Reason{Node: n, Text: fmt.Sprintf("it cools down until %.1f s", r.Fixed(c.ready, 1)[0]/r.Rate)}
}

func load(script string) (*terrarium.Sim, error) {
	return terrarium.Load("scene.yaml", terrarium.Options{
		FS:         fstest.MapFS{"scene.yaml": {Data: []byte("npcs: [{ script: mage.lua }]")}, "mage.lua": {Data: []byte(script)}},
		Extensions: []terrarium.Extension{{Name: "cooldowns", Nodes: []decide.Kind{cooldownKind}}},
	})
}

func ExampleKind() {
	_, err := load(`return npc { brain = cooldown { secnds = 2, action "cast" {} } }`)
	fmt.Println(err)

	sim, err := load(`return npc { brain = cooldown { seconds = 2, action "cast" { takes = 1 } } }`)
	if err != nil {
		panic(err)
	}
	sim.Listen(func(e ecs.Event) {
		if e.Type == "enter" {
			fmt.Printf("%.1f s: %s, because %s\n", sim.Time(), e.State, e.Why)
		}
	})
	if err := sim.Run(5); err != nil {
		panic(err)
	}
	if err := sim.World().With(1, func(a *ecs.Agent) { fmt.Println("now", a.Idle()) }); err != nil {
		panic(err)
	}
	// Output:
	// mage.lua:1: cooldown has no field "secnds"; did you mean "seconds"?
	// mage.lua:1: cooldown needs seconds = ...
	// 0.0 s: cast, because it has cooled down
	// 3.0 s: cast, because it has cooled down
	// now it cools down until 6.0 s
}

func ExampleReason() {
	sim, err := load(`return npc {
		needs = { mana = 20 },
		brain = best {
			action "cast" { score = 9, when = "mana >= 50" },
			action "rest" { score = "100 - mana" },
			action "read" { score = 30 },
		},
	}`)
	if err != nil {
		panic(err)
	}
	sim.Listen(func(e ecs.Event) {
		for _, reason := range e.Why {
			fmt.Println(reason.Node.Kind, "picks", reason.Headline())
			for _, option := range reason.Options {
				fmt.Println(option.Picked, option)
			}
		}
	})
	if err := sim.Step(); err != nil {
		panic(err)
	}
	// Output:
	// best picks the highest score
	// false cast is out: it needs mana (20) >= 50
	// true rest 80
	// false read 30
}
