package tests

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
)

// tale is a small run of the whole engine, at ten ticks a second, and what must happen in it.
// The NPC "me", of the kind hero, stands at home. If there is a script for it, "pal", a friend, stands 4 units to the right.
type tale struct {
	name string
	// hero and friend are the insides of npc { ... }, or whole scripts if they have a return at the start of a line.
	hero, friend string
	// cast replaces the scene's list of NPCs, and scene is added to its keys.
	cast, scene string
	files       map[string]string
	// holds are "tick: condition", asked of me after that tick; "tick pal: ..." and "tick scene: ..." ask others.
	holds []string
	// log, if given, is all of my events, as tick and name joined by + for enter, - for exit and ! for a rule.
	log string
	// whys are reasons that must be given, each as "event: reason", where the event is written as in log.
	whys []string
	// idle, if given, is why I do nothing at the end.
	idle string
	// ticks is how long it runs, if that is longer than the last of holds.
	ticks int
	// fails, if given, is the error that loading or running must end in, and warns a warning of loading.
	fails, warns string
}

const taleScene = `size: [100, 100]
rate: 10
places:
  home: { at: [10, 10] }
  shop: { at: [30, 10] }
  stool: { at: [10, 14], kind: seat }
  bench: { at: [10, 20], kind: seat }
`

// taleWall shuts the shop off from home.
const taleWall = "obstacles: [{ rect: [20, 0, 2, 100] }]"

func (c tale) fileSystem() fstest.MapFS {
	script := func(text string) *fstest.MapFile {
		if !strings.Contains("\n"+text, "\nreturn ") {
			text = "return npc {" + text + "}"
		}
		return &fstest.MapFile{Data: []byte(text)}
	}
	cast := "[{ script: hero.lua, name: me, at: home }]"
	if c.friend != "" {
		cast = "[{ script: hero.lua, name: me, at: home }, { script: friend.lua, name: pal, at: [14, 10] }]"
	}
	files := fstest.MapFS{
		"scene.yaml": {Data: []byte(taleScene + "npcs: " + strings.Join(strings.Fields(cmp.Or(c.cast, cast)), " ") + "\n" + c.scene)},
		"hero.lua":   script(c.hero), "friend.lua": script(c.friend),
	}
	for name, text := range c.files {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func tellTales(t *testing.T, tales []tale) {
	t.Parallel()
	for _, c := range tales {
		t.Run(c.name, func(t *testing.T) {
			switch err := c.tell(t); {
			case c.fails == "" && err != nil:
				t.Error(err)
			case c.fails != "" && (err == nil || err.Error() != c.fails):
				t.Errorf("the error is\n%v\nwant\n%s", err, c.fails)
			}
		})
	}
}

type taleCheck struct{ who, condition string }

func (c tale) checks() (byTick map[int][]taleCheck, last int) {
	byTick, last = map[int][]taleCheck{}, c.ticks
	for _, line := range c.holds {
		when, condition, _ := strings.Cut(line, ": ")
		number, who, _ := strings.Cut(when, " ")
		tick, err := strconv.Atoi(number)
		if err != nil {
			panic(err)
		}
		byTick[tick], last = append(byTick[tick], taleCheck{cmp.Or(who, "me"), condition}), max(last, tick)
	}
	return byTick, last
}

func (c tale) tell(t *testing.T) error {
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: c.fileSystem(), Workers: 1})
	if err != nil {
		return err
	}
	if got := sim.Warnings().Error(); got != c.warns {
		t.Errorf("the warnings are\n%s\nwant\n%s", got, c.warns)
	}
	var log []string
	whys := map[string]string{}
	sim.Follow(1, func(e ecs.Event) {
		if sign := map[string]string{"enter": "+", "exit": "-", "rule": "!"}[e.Type]; sign != "" {
			log = append(log, fmt.Sprint(e.Tick, sign, cmp.Or(e.Text, e.Node.Name)))
			whys[log[len(log)-1]] = e.Why.String()
		}
	})
	checks, last := c.checks()
	for {
		for _, check := range checks[sim.Tick()] {
			check.run(t, sim)
		}
		idle := taleIdle(t, sim)
		if sim.Tick() == last {
			if c.idle != "" && idle != c.idle {
				t.Errorf("it idles because\n%s\nwant\n%s", idle, c.idle)
			}
			break
		}
		if err := sim.Step(); err != nil {
			return err
		}
	}
	if got := strings.Join(log, " "); c.log != "" && got != c.log {
		t.Errorf("the log is\n%s\nwant\n%s", got, c.log)
	}
	for _, line := range c.whys {
		if event, want, _ := strings.Cut(line, ": "); whys[event] != want {
			t.Errorf("the reason for %s is\n%s\nwant\n%s\nin %v", event, whys[event], want, log)
		}
	}
	return retellUnobserved(t, sim)
}

func (c taleCheck) run(t *testing.T, sim *terrarium.Sim) {
	id, values := ecs.ID(0), ""
	if c.who != "scene" {
		npc, err := sim.NPC(c.who)
		if err != nil {
			t.Errorf("after tick %d: %v", sim.Tick(), err)
			return
		}
		id, values = npc.ID, fmt.Sprintf("in %q at %v with", npc.State, npc.Position)
		for name, v := range npc.Values {
			values += fmt.Sprintf(" %s=%v%s", name, v.Number(), v.Text())
		}
	}
	if v, err := sim.EvalFor(id, c.condition); err != nil || !v.Truthy() {
		t.Errorf("after tick %d, %s does not hold for %s %s (%v)", sim.Tick(), c.condition, c.who, values, err)
	}
}

func taleIdle(t *testing.T, sim *terrarium.Sim) (idle string) {
	if sim.World().Alive(1) {
		if err := core.Of(sim.World()).With(1, func(a *agent.Context) { idle = a.Idle().String() }); err != nil {
			t.Error(err)
		}
	}
	return idle
}

// retellUnobserved checks that neither asking why, nor a save and a resume halfway, changes the end.
func retellUnobserved(t *testing.T, told *terrarium.Sim) error {
	sim, err := told.Restart()
	for err == nil && sim.Tick() < told.Tick() {
		if err = sim.Step(); err == nil && sim.Tick() == told.Tick()/2 {
			var snapshot *terrarium.Snapshot
			if snapshot, err = sim.Snapshot(); err == nil {
				sim, err = snapshot.Restore()
			}
		}
	}
	if err == nil && sim.Hash() != told.Hash() {
		t.Error("it ends differently when nobody asks why and it is saved halfway")
	}
	return err
}
