package tests

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
)

// caller calls the methods of a Sim with arguments that are sound, and then spoiled at random.
type caller struct {
	*rand.Rand
	t        *testing.T
	sim      *terrarium.Sim
	other    *terrarium.Sim
	snapshot *terrarium.Snapshot
}

func callerOptions() terrarium.Options {
	options := armed()
	options.Performs, options.Track = []string{"fire"}, true
	options.FS = scripts("crate.lua", `return thing { needs = { amount = 3 }, blocks = "amount > 5" }`, "guard.lua", `
		params = { pace = 3 }, needs = { food = 50 }, vars = { note = 0, twice = "note * 2" }, components = { gun = {} }, body = { speed = "clamp(pace, 1, 9)", solid = true },
		on = { hey = function(self, message) self.note = message.data end },
		brain = loop { action "rest" { claim = "bed", go = "bed", timeout = 1 }, action "shoot" { perform = "fire", timeout = 1, set = { note = "result" } } }`)
	return options
}

func newCaller(t *testing.T, seed uint64) *caller {
	scene := terrarium.Scene{
		Size: geom.V(20, 20), Rate: 10, Obstacles: []terrarium.Obstacle{{Shape: rect(9, 0, 1, 5)}}, Ground: map[string]terrarium.GroundValue{"scent": {}},
		Places: []terrarium.Place{{Name: "cot", Kind: "bed", Area: rect(0, 0, 20, 20), Capacity: 99, Values: terrarium.Values{"wear": terrarium.ValueOf(0)}}},
		NPCs:   []terrarium.Entry{{Script: "guard.lua", Name: "ann"}, {Script: "guard.lua", Count: 5}},
		Things: []terrarium.Entry{{Script: "crate.lua", Count: 4}}, Shared: terrarium.Values{"alarm": terrarium.ValueOf(false)},
	}
	c := &caller{Rand: rand.New(rand.NewPCG(seed, 18)), t: t, sim: newSim(t, scene, callerOptions()), snapshot: new(terrarium.Snapshot)}
	other, err := c.sim.Restart()
	must(t, errors.Join(err, other.Record(), other.Set(1, "food", terrarium.ValueOf(1)), c.sim.Record(), c.sim.SnapshotTo(c.snapshot)))
	c.other = other
	return c
}

func oneOf[T any](c *caller, choices ...T) T { return choices[c.IntN(len(choices))] }

// soundCalls has, for every method of Sim, arguments that are mostly right. A method that changes nothing has "reads" first.
func (c *caller) soundCalls() map[string][]any {
	const reads = readsOnly(true)
	npc, thing, at := terrarium.ID(1+c.IntN(6)), ecs.Shared+1+terrarium.ID(c.IntN(4)), geom.V(20*c.Float64(), 20*c.Float64())
	one, place, request := terrarium.ValueOf(1), oneOf(c, "hut", "den"), 1
	for _, r := range c.sim.AppendRequests(nil) {
		request = r.Number
	}
	carrier, carried := npc, thing
	for t := range c.sim.Things() {
		if t.Carrier != 0 {
			carrier, carried = t.Carrier, t.ID
		}
	}
	calls := map[string][]any{
		"Step": {}, "Run": {0.3}, "SetParam": {"pace", 2.0}, "Set": {npc, oneOf(c, "food", "note", "gun.ammo", "gun.level"), one},
		"SetGroundValue": {"scent", at, 1.0}, "AddGroundValue": {"scent", at, 1.0}, "MoveNPC": {oneOf(c, npc, thing), at}, "MovePlace": {"cot", geom.V(10, 10)},
		"Paint": {1, []image.Point{{3, 3}}}, "PaintAt": {at, "ground"}, "Steer": {npc, terrarium.Control{Goal: at, ToGoal: true}}, "Release": {npc},
		"Send": {npc, "hey", one}, "SendFrom": {thing, npc, "hey", one}, "Broadcast": {"hey", one, at, terrarium.BroadcastOptions{Within: 5, Muffle: new(0.5), Sender: npc}},
		"Spawn": {"guard", at, terrarium.Values{"note": one}}, "Launch": {"guard", at, terrarium.Values{"food": one}, terrarium.Motion{Velocity: at}},
		"Remove": {npc + 5}, "PickUp": {npc, thing}, "Drop": {carrier, carried}, "Answer": {request, true, one}, "SetBody": {npc, at, terrarium.Motion{Heading: at}},
		"AddPlace": {terrarium.Place{Name: place, Kind: "bed", Area: disc(at.X, at.Y)}}, "RemovePlace": {place},
		"AddObstacle": {disc(at.X, at.Y), "wall"}, "RemoveObstacle": {1 + c.IntN(3)}, "Bring": {c.other, at, []terrarium.ID{npc, thing}},
		"Apply": {c.other.Inputs()[0]}, "Recover": {npc, terrarium.Restart}, "Rewind": {c.snapshot}, "Replay": {c.snapshot},

		"Find": {reads, "ann"}, "NPC": {reads, "ann"}, "Get": {reads, npc, "gun.ammo"}, "Eval": {reads, "count(guard)"}, "EvalFor": {reads, npc, "food"},
		"GroundValue": {reads, "scent", at}, "FindPath": {reads, at, geom.V(1, 1), 0.4}, "FindPathFor": {reads, "guard", at, geom.V(1, 1), 0.4},
		"Body": {reads, npc}, "Ticks": {reads, 1.0}, "Listen": {reads, func(terrarium.Event) {}}, "Follow": {reads, npc, func(terrarium.Event) {}},
		"AppendBodies": {reads, []terrarium.Body{}}, "AppendEvents": {reads, []terrarium.Event{}}, "AppendRequests": {reads, []terrarium.Request{}},
		"SnapshotTo": {reads, c.snapshot}, "Save": {reads, io.Discard}, "SaveRecording": {reads, io.Discard}, "SaveFile": {reads, savePath("")},
	}
	for name := range strings.FieldsSeq(`Restart Reload Snapshot File Files FS Seconds Warnings World Tick Time Hash NPCs Things Shared Params Watches
		Inputs RecordedTicks Errors Record ForgetInputs`) {
		calls[name] = []any{reads}
	}
	return calls
}

type (
	readsOnly bool
	savePath  string
)

func (c *caller) number() float64 {
	return oneOf(c, 0, -1, 0.5, 7, 300, 1e11, -1e13, 1e300, math.Inf(1), math.Inf(-1), math.NaN(), 5e-324)
}

func (c *caller) value() terrarium.Value {
	deep := expr.ListOf()
	for range expr.MaxDepth + 1 {
		deep = expr.ListOf(deep)
	}
	target := expr.RefOf(oneOf(c, expr.NPC, expr.Place, expr.Route, expr.Group, expr.Any), oneOf(c, -1, 0, 1, 99, 1<<30, math.MaxInt32))
	return oneOf(c, terrarium.Value{}, expr.False, expr.NumberOf(c.number()), expr.TextOf("x"), expr.PointOf(geom.V(c.number(), 1)), deep, target,
		target.Labelled("nobody"), expr.ListOf(target, expr.NumberOf(c.number())), expr.TableOf([]expr.Entry{{Value: expr.False}}))
}

// spoil changes a value, or a part of it, to one that may be wrong.
func (c *caller) spoil(v reflect.Value) {
	set := func(to any) { v.Set(reflect.ValueOf(to)) }
	switch t := v.Type(); {
	case t == reflect.TypeFor[terrarium.Value]():
		set(c.value())
	case t == reflect.TypeFor[terrarium.ID]():
		v.SetInt(int64(oneOf(c, 0, -1, 7, 999, ecs.Shared, ecs.Shared+1, ecs.Shared+5, 1, math.MaxInt32, math.MinInt32)))
	case t == reflect.TypeFor[terrarium.Shape]():
		shape := reflect.New(reflect.TypeOf(oneOf[any](c, disc(1, 1), rect(1, 1, 2, 2), terrarium.Polygon{}))).Elem()
		if c.spoil(shape); c.IntN(5) > 0 {
			v.Set(shape)
		} else {
			v.SetZero()
		}
	case t == reflect.TypeFor[*terrarium.Sim]():
		set(oneOf(c, nil, c.sim))
	case t == reflect.TypeFor[*terrarium.Snapshot]():
		set(oneOf(c, nil, new(terrarium.Snapshot)))
	case t == reflect.TypeFor[io.Writer]():
		reader, closed := io.Pipe()
		must(c.t, reader.Close())
		if v.SetZero(); c.IntN(2) == 0 {
			set(closed)
		}
	case t == reflect.TypeFor[terrarium.Input](), t.Kind() == reflect.Func, t.Kind() == reflect.Slice && !slices.Contains(spoiledSlices, t.Elem()):
		v.SetZero()
	case t.Kind() == reflect.Struct:
		c.spoil(v.Field(c.IntN(t.NumField())))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		c.spoil(v.Elem())
	case t.Kind() == reflect.Slice:
		for range 1 + c.IntN(3) {
			v.Set(reflect.Append(v, reflect.Zero(t.Elem())))
			c.spoil(v.Index(v.Len() - 1))
		}
	case t == reflect.TypeFor[terrarium.Values]():
		set(terrarium.Values{oneOf(c, "food", "note", "gun", "gun.ammo", ""): c.value()})
	case t.Kind() == reflect.String:
		v.SetString(oneOf(c, "", " ", "nope", "ann", "cot", "bed", "crate", "food", "note.a", "food.a", "gun", "gun.", "gun.aim", "gun.mark", "alarm", "-", "guard--1", "\xff\x00", "1 +", "x"))
	case t.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanFloat():
		v.SetFloat(c.number())
	case v.CanInt():
		v.SetInt(oneOf[int64](c, -1, 0, 1, 99, math.MaxInt32, math.MinInt32))
	case v.CanUint():
		v.SetUint(uint64(c.IntN(256)))
	default:
		c.t.Fatalf("spoil has no wrong values for the type %v; add some", t)
	}
}

var spoiledSlices = []reflect.Type{reflect.TypeFor[terrarium.ID](), reflect.TypeFor[geom.Vec](), reflect.TypeFor[image.Point](), reflect.TypeFor[string]()}

// call calls a method, and returns its error.
func (c *caller) call(name string, sound []any, spoiled bool) (args []reflect.Value, err error) {
	method := reflect.ValueOf(c.sim).MethodByName(name)
	for i, arg := range sound {
		args = append(args, reflect.New(method.Type().In(i)).Elem())
		if _, isPath := arg.(savePath); isPath { // which must stay in the test's folder
			args[i].SetString(filepath.Join(c.t.TempDir(), map[bool]string{true: "missing"}[spoiled], "run.save"))
			spoiled = false
		} else {
			args[i].Set(reflect.ValueOf(arg))
		}
	}
	if spoiled && len(args) > 0 {
		c.spoil(args[c.IntN(len(args))])
	}
	if name == "Run" && args[0].Float() > 1 { // which is only long
		args[0].SetFloat(1)
	}
	defer func() {
		if failure := recover(); failure != nil {
			c.t.Fatalf("%s%v panics: %v\n%s", name, args, failure, debug.Stack())
		}
	}()
	call := method.Call
	if method.Type().IsVariadic() {
		call = method.CallSlice
	}
	for _, result := range call(args) {
		if result.Type() == reflect.TypeFor[error]() && !result.IsNil() {
			err = result.Interface().(error)
		}
	}
	return args, err
}

// Whatever a method is given, it does not panic. If it returns an error it has changed nothing: the hash is the same, and
// so is the end of a replay that has only the calls that succeeded. If it succeeds, the run can still go on and be saved.
func TestBadInputIsAnErrorThatChangesNothing(t *testing.T) {
	t.Parallel()
	succeeded, refused := map[string]bool{}, map[string]bool{}
	for seed := range max(mixedScenes()/4, 8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newCaller(t, seed).callMany(succeeded, refused) })
	}
	for method := range reflect.TypeFor[*terrarium.Sim]().Methods() {
		results := slices.Collect(method.Type.Outs())
		if canRefuse := method.Type.NumIn() > 1 && slices.Contains(results, reflect.TypeFor[error]()); !succeeded[method.Name] || canRefuse && !refused[method.Name] {
			t.Errorf("Sim.%s is not covered: it has succeeded %v, and been refused %v; see soundCalls", method.Name, succeeded[method.Name], refused[method.Name])
		}
	}
}

func TestAListenerCannotChangeTheRun(t *testing.T) {
	t.Parallel()
	c, calm, heard := newCaller(t, 1), newCaller(t, 1), 0
	c.sim.Listen(func(e terrarium.Event) {
		if e.Type != "perform" {
			return
		}
		heard++
		_, brought := c.other.Bring(c.sim, e.At, e.NPC)
		for i, err := range []error{c.sim.SetBody(e.NPC, e.At, terrarium.Motion{}), c.sim.Remove(e.NPC), c.sim.Step(), brought} {
			if err == nil || !strings.Contains(err.Error(), "in a listener") {
				t.Errorf("call %d returns %v", i, err)
			}
		}
	})
	steps(t, c.sim, 30)
	if steps(t, calm.sim, 30); heard == 0 || c.sim.Hash() != calm.sim.Hash() {
		t.Errorf("after %d requests the run is %x, and without the listener %x", heard, c.sim.Hash(), calm.sim.Hash())
	}
}

// callMany notes which methods have succeeded, and which have refused.
func (c *caller) callMany(succeeded, refused map[string]bool) {
	t := c.t
	names := slices.Sorted(maps.Keys(c.soundCalls()))
	for range 600 {
		name := oneOf(c, names...)
		sound := c.soundCalls()[name]
		reads := len(sound) > 0 && sound[0] == any(readsOnly(true))
		if reads {
			sound = sound[1:]
		}
		if len(sound) == 0 && reads && succeeded[name] && c.IntN(8) > 0 { // it has no input, and may be slow
			continue
		}
		before, inputs := c.sim.Hash(), len(c.sim.Inputs())
		args, err := c.call(name, sound, c.IntN(3) > 0)
		if (err != nil || reads) && c.sim.Hash() != before || err != nil && len(c.sim.Inputs()) != inputs {
			t.Fatalf("%s%v has changed the run, and returns %v", name, args, err)
		}
		if err != nil && (strings.Contains(err.Error(), "a fault in Go code") || len(sound) == 0) {
			t.Fatalf("%s%v returns %v", name, args, err)
		}
		if succeeded[name], refused[name] = succeeded[name] || err == nil, refused[name] || err != nil; name == "ForgetInputs" {
			must(t, c.sim.Record())
		}
	}
	c.checkReplay()
}

func (c *caller) checkReplay() {
	var file bytes.Buffer
	steps(c.t, c.sim, c.sim.RecordedTicks()-c.sim.Tick()+1)
	must(c.t, c.sim.SaveRecording(&file))
	replay, err := terrarium.Replay(&file, callerOptions())
	must(c.t, err)
	if steps(c.t, replay, c.sim.Tick()-replay.Tick()); replay.Hash() != c.sim.Hash() || resumed(c.t, c.sim, callerOptions()).Hash() != c.sim.Hash() {
		c.t.Fatal("a replay of the calls that succeeded, or a save, differs from the run")
	}
}
