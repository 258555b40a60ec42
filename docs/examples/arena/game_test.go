package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bot plays from what is on the screen: it goes for the nearest enemy, circles it while it fires, and then takes the exit.
func bot(t *testing.T, g *game) input {
	hero, in := g.world.body(g.hero).Position, input{Aim: exit.Center}
	goal, nearest := exit.Center, math.Inf(1)
	for _, b := range g.bodies {
		if distance := b.Position.Dist(hero); g.isEnemy(b) && distance < nearest {
			goal, nearest = b.Position, distance
		}
	}
	in.Aim, in.Fire = goal, !g.Cleared && g.sim.World().Grid.Sight().Sees(hero, goal)
	in.Build = g.sim.Tick()%400 == 100
	if toward := goal.Sub(hero).Unit(); in.Fire && nearest < 7 {
		in.Move = toward.Perp().Scale(float64(g.sim.Tick()/90%2*2 - 1)).Add(toward.Scale((nearest - 6) / 2))
		return in
	}
	path, err := g.sim.FindPath(hero, goal, 0.4)
	check(t, err)
	for _, p := range path.Points {
		if in.Move = p.Sub(hero).Unit(); p.Dist(hero) > 0.25 {
			break
		}
	}
	return in
}

// playUntil has the bot play, and keeps it alive.
func playUntil(t *testing.T, g *game, done func() bool) {
	t.Helper()
	for ticks := 0; !done(); ticks++ {
		if ticks == 20000 {
			t.Fatalf("the bot is stuck on level %d, among %+v", g.Level, g.bodies)
		}
		check(t, errors.Join(g.sim.Set(g.hero, "health", terrarium.ValueOf(9)), g.play(bot(t, g))))
	}
}

func started(t *testing.T, scripts fs.FS, seed uint64) *game {
	t.Helper()
	g, err := newGame(scripts, seed)
	check(t, err)
	return g
}

// patched returns the scripts with some text in one of them replaced.
func patched(t *testing.T, file string, oldAndNew ...string) fs.FS {
	t.Helper()
	scripts := fstest.MapFS{}
	names, err := fs.Glob(builtInScripts(), "*.lua")
	check(t, err)
	for _, name := range names {
		data, err := fs.ReadFile(builtInScripts(), name)
		check(t, err)
		scripts[name] = &fstest.MapFile{Data: data}
	}
	edited := strings.NewReplacer(oldAndNew...).Replace(string(scripts[file].Data))
	if edited == string(scripts[file].Data) {
		t.Fatalf("the patch does not change %s", file)
	}
	scripts[file].Data = []byte(edited)
	return scripts
}

func value(t *testing.T, g *game, expression string) float64 {
	t.Helper()
	v, err := g.sim.Eval(expression)
	check(t, err)
	return v.Number()
}

// stateOf writes all of a game's state.
func stateOf(t *testing.T, g *game) string {
	actors := g.world.appendActors(nil)
	slices.SortFunc(actors, func(a, b actor) int { return int(a.Body.ID - b.Body.ID) })
	own, err := json.Marshal([]any{g.progress, actors})
	check(t, err)
	return g.sim.Hash() + string(own)
}

func TestTheDogFollowsThroughTheLevels(t *testing.T) {
	for seed := range uint64(2) {
		g, bites := started(t, builtInScripts(), seed), 0.0
		playUntil(t, g, func() bool {
			if g.Cleared {
				bites = value(t, g, "dog.bites")
			}
			return g.Level == 4
		})
		if got := value(t, g, "dog.bites"); got != bites || got == 0 || g.sim.World().Name(g.dog) != "rex" {
			t.Errorf("seed %d: the dog comes with %v bites of %v", seed, got, bites)
		}
		if g.problem != "" || len(g.sim.Warnings()) > 0 {
			t.Errorf("seed %d: %s %v", seed, g.problem, g.sim.Warnings())
		}
	}
}

func TestAPlayerWhoNeverFiresFalls(t *testing.T) {
	g := started(t, builtInScripts(), 1)
	for ticks := 0; ticks < 20000 && !g.isOver(); ticks++ {
		check(t, g.play(input{Move: bot(t, g).Move}))
	}
	if !g.isOver() {
		t.Error("the hero lives")
	}
	if check(t, g.rewind(1)); g.isOver() {
		t.Error("a rewind does not bring the hero back")
	}
}

func TestABrokenScriptCostsOnlyItsNPC(t *testing.T) {
	g := started(t, patched(t, "archer.lua", `face = "hero",`, `enter = function(self) self.gun.ammo = self.gun.shells + 1 end,`), 1)
	playUntil(t, g, func() bool { return g.problem != "" })
	if !strings.HasPrefix(g.problem, "archer.lua:") || value(t, g, "count(archer)") != 0 {
		t.Errorf("the problem is %s", g.problem)
	}
	check(t, g.save(io.Discard))
	playUntil(t, g, func() bool { return g.Level == 2 })
}

func TestASaveGoesOnAsTheGameDoes(t *testing.T) {
	g, loaded := started(t, builtInScripts(), 2), started(t, builtInScripts(), 9)
	playUntil(t, g, func() bool { return len(g.requests) > 0 && len(g.Crates) > 0 })
	var file bytes.Buffer
	saved := g.Level
	check(t, errors.Join(g.save(&file), loaded.load(&file)))
	for _, each := range []*game{g, loaded} {
		playUntil(t, each, func() bool { return each.Level > saved })
	}
	if stateOf(t, loaded) != stateOf(t, g) {
		t.Errorf("the loaded game is\n%s\nwant\n%s", stateOf(t, loaded), stateOf(t, g))
	}
}

func TestASaveOpensAfterAPatch(t *testing.T) {
	g := started(t, builtInScripts(), 2)
	playUntil(t, g, func() bool { return g.Level == 2 && value(t, g, "count_in(archer, 'shoot')") > 0 })
	var file bytes.Buffer
	later := started(t, patched(t, "archer.lua", `"shoot"`, `"loose"`, "components =", "vars = { nerve = 7 }, components ="), 9)
	check(t, errors.Join(g.save(&file), later.load(&file)))
	for _, kept := range []string{"dog.bites", "hero.x", "sum(archer, 'gun.ammo')", "sum(enemy, 'health')", "count(bolt)", "time"} {
		if got, want := value(t, later, kept), value(t, g, kept); got != want {
			t.Errorf("%s is %v, and was %v", kept, got, want)
		}
	}
	playUntil(t, later, func() bool { return value(t, later, "count_in(archer, 'loose') * mean(archer, 'nerve')") >= 7 })
	playUntil(t, later, func() bool { return later.Level == 3 })
}

func TestARollbackEqualsTheStraightRun(t *testing.T) {
	straight, rolled, random := started(t, builtInScripts(), 3), started(t, builtInScripts(), 3), rand.New(rand.NewPCG(3, 3))
	for straight.Level < 2 && !straight.isOver() {
		if random.IntN(20) == 0 && !rolled.Cleared { // it guesses some inputs wrongly, and takes them back
			guessed := 0
			for ; guessed < 1+random.IntN(90) && !rolled.isOver(); guessed++ {
				check(t, rolled.play(input{Move: geom.Direction(360 * random.Float64()), Aim: level.Center(), Fire: true, Build: true}))
			}
			check(t, rolled.rewind(guessed))
		}
		in := bot(t, straight)
		if check(t, errors.Join(straight.play(in), rolled.play(in))); stateOf(t, rolled) != stateOf(t, straight) {
			t.Fatalf("after tick %d the game is\n%s\nwant\n%s", straight.sim.Tick(), stateOf(t, rolled), stateOf(t, straight))
		}
	}
}

func TestARecordingReplaysWithoutTheGame(t *testing.T) {
	g := started(t, builtInScripts(), 4)
	playUntil(t, g, func() bool { return g.Level == 2 && g.Cleared })
	var file bytes.Buffer
	check(t, g.sim.SaveRecording(&file))
	replay, err := terrarium.Replay(&file, terrarium.Options{Extensions: []terrarium.Extension{extension}})
	for err == nil && replay.Tick() < replay.RecordedTicks() {
		err = replay.Step()
	}
	if check(t, err); replay.Hash() != g.sim.Hash() {
		t.Error("the replay ends otherwise")
	}
}

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"arena": main}) }

func TestADesignerNeedsNoGame(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		return os.CopyFS(env.WorkDir, os.DirFS("scripts"))
	}})
}
