package tests

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// scripts returns files from names and contents. A script without a return is the inside of npc { ... }.
func scripts(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		if strings.HasSuffix(pair[0], ".lua") && !strings.HasPrefix(pair[1], "return ") {
			pair[1] = "return npc {" + pair[1] + "}"
		}
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// duel has the NPCs me and foe, 4 units apart, at ten ticks a second.
const duel = `{ size: [40, 20], rate: 10, places: { home: { at: [30, 10] } },
  npcs: [{ script: hero.lua, name: me, at: [10, 10] }, { script: brute.lua, name: foe, at: [14, 10] }] }`

const me, foe = terrarium.ID(1), terrarium.ID(2)

func loadDuel(t *testing.T, hero, brute string, options terrarium.Options) *terrarium.Sim {
	t.Helper()
	options.FS = scripts("scene.yaml", duel, "hero.lua", hero, "brute.lua", brute)
	sim, err := terrarium.Load("scene.yaml", options)
	must(t, err)
	return sim
}

func steps(t *testing.T, sim *terrarium.Sim, ticks int) {
	t.Helper()
	for range ticks {
		must(t, sim.Step())
	}
}

func resumed(t *testing.T, sim *terrarium.Sim, options terrarium.Options) *terrarium.Sim {
	t.Helper()
	var file bytes.Buffer
	must(t, sim.Save(&file))
	again, err := terrarium.Resume(&file, options)
	must(t, err)
	return again
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, want one with %q", err, part)
	}
}

func TestMessagesFromAGame(t *testing.T) {
	sim := loadDuel(t, `vars = { by = false, from = false, noise = 0 }, on = { hit = function(self, m) self.by, self.from = m.sender, m.at end },
		brain = action "listen" { tick = function(self) if self:heard("noise") then self.noise = self.noise + 1 end end }`, "", terrarium.Options{})
	must(t, sim.SendFrom(foe, me, "hit", terrarium.Value{}))
	must(t, sim.Broadcast("noise", terrarium.Value{}, geom.V(11, 10), terrarium.BroadcastOptions{Within: 2, Sender: foe}))
	steps(t, sim, 1)
	must(t, sim.Broadcast("noise", terrarium.Value{}, geom.V(11, 10), terrarium.BroadcastOptions{Sender: me}))
	steps(t, sim, 1)
	expect(t, sim, "me.by == foe", "me.from.x == 14", "me.noise == 1")
	err := sim.Send(me, "hti", terrarium.Value{})
	if wantError(t, err, `no script handles the message "hti"; did you mean "hit"?`); !errors.Is(err, terrarium.ErrUnknownMessage) {
		t.Error("it is not ErrUnknownMessage")
	}
	wantError(t, sim.Broadcast("bang", terrarium.Value{}, geom.V(1, 1), terrarium.BroadcastOptions{}), "no script handles")
	wantError(t, sim.SendFrom(9, me, "hit", terrarium.Value{}), "no NPC with the id 9")

	open := loadDuel(t, `vars = { word = "'a'" }, computed = { told = "heard(word)" }`, "", terrarium.Options{})
	must(t, open.Send(me, "anything", terrarium.Value{}))
}

// tracer is a node that notes its entries and exits in the var log.
type tracer struct{}

func (tracer) note(r *decide.Run, what string) {
	a := ecs.AgentOf(r)
	_ = a.Send(a.ID(), what, expr.Value{})
}

func (n tracer) Enter(r *decide.Run, _ *decide.Node)        { n.note(r, "in") }
func (n tracer) Exit(r *decide.Run, _ *decide.Node)         { n.note(r, "out") }
func (tracer) Tick(*decide.Run, *decide.Node) decide.Status { return decide.Running }

func TestAGoNodeHasAnExitAndShowsInTheState(t *testing.T) {
	extension := terrarium.Extension{Name: "x", Nodes: []decide.Kind{{
		Form: spec.Form{Name: "aim"}, Build: func(*decide.Builder, *spec.Table) decide.Logic { return tracer{} },
	}}}
	sim := loadDuel(t, `vars = { log = "''" }, on = { ["in"] = function(self) self.log = self.log .. "+" end, out = function(self) self.log = self.log .. "-" end },
		brain = machine { state "fight" { brain = aim {}, to("rest", "timer > 0.25") }, state "rest" {} }`, "",
		terrarium.Options{Extensions: []terrarium.Extension{extension}})
	var events []string
	sim.Follow(me, func(e ecs.Event) {
		if e.Type == "enter" || e.Type == "exit" {
			events = append(events, e.Type+" "+e.State)
		}
	})
	steps(t, sim, 2)
	expect(t, sim, "me.state == 'fight/aim'", "in_state(me, 'aim')", "me.log == '+'")
	steps(t, sim, 4)
	expect(t, sim, "me.state == 'rest'", "me.log == '+-'")
	if got, want := strings.Join(events, ", "), "enter fight, enter fight/aim, exit fight/aim, exit fight, enter rest"; got != want {
		t.Errorf("the events are %s, want %s", got, want)
	}
}

func TestAReloadLeavesAndEntersAGoNode(t *testing.T) {
	extension := terrarium.Extension{Name: "x", Nodes: []decide.Kind{{
		Form: spec.Form{Name: "aim"}, Build: func(*decide.Builder, *spec.Table) decide.Logic { return tracer{} },
	}}}
	const logs = `vars = { log = "''" }, on = { ["in"] = function(self) self.log = self.log .. "+" end, out = function(self) self.log = self.log .. "-" end }, `
	for edited, want := range map[string]string{
		`brain = machine { state "fight" { brain = aim {} } }`:                  "+-+",
		`brain = machine { state "rest" {}, state "fight" { brain = aim {} } }`: "+-+",
		`brain = machine { state "fight" {} }`:                                  "+-",
	} {
		files := scripts("scene.yaml", duel, "hero.lua", logs+`brain = machine { state "fight" { brain = aim {} } }`, "brute.lua", "")
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Extensions: []terrarium.Extension{extension}})
		must(t, err)
		steps(t, sim, 2)
		maps.Copy(files, scripts("hero.lua", logs+edited))
		sim, err = sim.Reload()
		must(t, err)
		steps(t, sim, 2)
		expect(t, sim, "me.log == '"+want+"'")
	}
}

const pacer = `vars = { n = 0 }, brain = parallel {
	loop { action "out" { go = "home" }, action "back" { go = "point(10, 10)" } },
	action "hum" { till = false },
	rules { rule "beat" { every = 1, changes = { n = 1 } } },
}`

func TestTrackedEventsAreThoseOfListenersWithoutReasons(t *testing.T) {
	sim, untracked := loadDuel(t, pacer, "", terrarium.Options{Track: true}), loadDuel(t, pacer, "", terrarium.Options{})
	var got, want []terrarium.Event
	untracked.Listen(func(e ecs.Event) {
		if e.Why, e.Node = nil, nil; e.Type != "path" {
			want = append(want, e)
		}
	})
	for tick := range 100 {
		if tick == 50 {
			must(t, errors.Join(sim.Remove(foe), untracked.Remove(foe)))
		}
		before, _ := sim.Body(me)
		must(t, errors.Join(sim.Step(), untracked.Step()))
		got = sim.AppendEvents(got)
		if after, _ := sim.Body(me); after.Previous != before.Position {
			t.Fatalf("in tick %d it went from %v, but Previous is %v", tick, before.Position, after.Previous)
		}
	}
	for i := range got {
		got[i].Node = nil
	}
	if !reflect.DeepEqual(got, want) || len(got) < 10 || sim.Hash() != untracked.Hash() {
		t.Errorf("the events are\n%v\nwant\n%v", got, want)
	}
	before, _ := sim.Body(me)
	must(t, errors.Join(sim.SetBody(me, geom.V(8, 8), terrarium.Motion{}), sim.SetBody(me, geom.V(9, 9), terrarium.Motion{}), sim.Step()))
	if after, _ := sim.Body(me); after.Previous != before.Position {
		t.Errorf("the game has moved it from %v, but Previous is %v", before.Position, after.Previous)
	}
	must(t, sim.MoveNPC(me, geom.V(3, 3)))
	if bodies := sim.AppendBodies(nil); len(bodies) != 1 || bodies[0].Previous != geom.V(3, 3) || !strings.HasSuffix(bodies[0].State, "/hum") {
		t.Errorf("the bodies are %+v", bodies)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	var (
		bodies []terrarium.Body
		events []terrarium.Event
		seen   int
	)
	allocations := alloctest.CountFrom(1, func() func() {
		sim := loadDuel(t, pacer, "", terrarium.Options{Track: true})
		return func() {
			for range 300 {
				_ = sim.SetBody(foe, geom.V(5, 5), terrarium.Motion{})
				_ = sim.Step()
				bodies, events = sim.AppendBodies(bodies[:0]), sim.AppendEvents(events[:0])
				seen += len(events)
			}
		}
	})
	if allocations > 0 || seen == 0 {
		t.Errorf("%v allocations, with %d events", allocations, seen)
	}
}

// Whatever a game's controller makes of the wanted velocity, the NPC gets round the walls.
func TestBodiesInTheGamesPhysicsFindTheirWay(t *testing.T) {
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 1))
		sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: scripts(
			"scene.yaml", `{ size: [30, 14], obstacles: [{ rect: [8, 0, 1, 10] }, { rect: [14, 3, 1, 11] }, { rect: [20, 0, 1, 12] }],
				places: { goal: { at: [27, 2] } }, npcs: [{ script: a.lua, count: 3, in: [1, 1, 5, 5] }] }`,
			"a.lua", fmt.Sprintf(`body = { solid = %v }, brain = machine { state "walk" { go = "goal", within = 2, to("there", "done") }, state "there" {} }`, seed%2 == 0),
		)})
		must(t, err)
		grip, pace, bodies := 0.3+0.7*random.Float64(), 0.6+0.6*random.Float64(), sim.AppendBodies(nil)
		for sim.Tick() < 3600 && slices.ContainsFunc(bodies, func(b terrarium.Body) bool { return b.State != "there" }) {
			for i := range bodies {
				b := &bodies[i]
				b.Velocity = b.Velocity.Lerp(b.Wanted, grip)
				b.Position, _ = sim.World().Grid.Move(b.Position, b.Velocity.Scale(pace/60), 0.4)
				must(t, sim.SetBody(b.ID, b.Position, terrarium.Motion{Velocity: b.Velocity}))
			}
			given := bodies[0]
			must(t, sim.Step())
			if bodies = sim.AppendBodies(bodies[:0]); bodies[0].Position != given.Position || bodies[0].Velocity != given.Velocity {
				t.Fatalf("seed %d: the engine has moved %+v to %+v", seed, given, bodies[0])
			}
		}
		expect(t, sim, "count_in(a, 'there') == 3")
	}
}

func TestReleaseUndoesSteerAndSetBody(t *testing.T) {
	sim := loadDuel(t, `brain = action "walk" { go = "home", stay = true }`, "", terrarium.Options{})
	must(t, errors.Join(sim.Steer(me, terrarium.Control{}), sim.SetBody(me, geom.V(5, 5), terrarium.Motion{Heading: geom.V(0, 2)}), sim.Run(1)))
	expect(t, sim, "me.x == 5", "me.controlled", "me.heading == 90")
	sim, err := resumed(t, sim, terrarium.Options{FS: sim.FS()}).Reload()
	must(t, errors.Join(err, sim.Run(1)))
	expect(t, sim, "me.x == 5")
	must(t, errors.Join(sim.Release(me), sim.Run(8)))
	expect(t, sim, "at(me, home)", "not me.controlled")
}
