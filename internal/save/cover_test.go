package save_test

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// Every exported field of the world, its resources and the components is state, unless it is listed here. So a new field fails
// the tests below until it is either saved, hashed, rewound and used by the workshop, or is listed with its reason.
var (
	notState = slices.Concat(
		// fixed by the files
		strings.Fields(`World.Space World.Rate World.Day World.Kinds World.Graph World.NPCs World.GroundReader World.Commands Kind Params.All.Name
			World.Places.Name World.Places.Kind World.Places.Node World.Places.Shape World.Places.Color`),
		// with no meaning between ticks, only for observers, or worked out from the rest
		strings.Fields(`Clock Tuning Effects Events Solids.GaveUp Params.Shared Steering Progress.Legs Entity`),
		// reached in other ways, and tested in TestTheHashSeesWhatReflectionCannot
		strings.Fields(`World.Ark World.Grid Identity`),
	)
	// neverChanged is written once, and so a snapshot may share it with the run.
	neverChanged = strings.Fields(`Mail.Messages Senses.Inbox.Message Roster.Dead Blockers.At`)
	// savedOnly follows from other state, or affects only what is shown.
	savedOnly = strings.Fields(`Claims Doomed.Kills.Reason Path.Slot Speech Params.All.Min Params.All.Max Faults.Log Faults.Omitted Mail.Messages.Pos Senses.Inbox.Message.Pos`)
)

func listed(path string, list []string) bool {
	return slices.ContainsFunc(list, func(entry string) bool { return strings.HasPrefix(path+".", entry+".") })
}

// leaf is one number, text or value of the state. set changes it in the world.
type leaf struct {
	path  string
	value reflect.Value
	set   func(reflect.Value)
}

// leavesOf lists a world's state, with NPCs in order of id. An empty list stands as one zero item.
func leavesOf(w *core.World) []leaf {
	var leaves []leaf
	holders := []reflect.Value{reflect.ValueOf(w.World).Elem()}
	for _, id := range ark.ResourceIDs(w.Ark) {
		if resource := reflect.ValueOf(w.Ark.Resources().Get(id)).Elem(); resource.Type().PkgPath() == reflect.TypeFor[state.Mail]().PkgPath() {
			holders = append(holders, resource)
		}
	}
	for _, holder := range holders {
		for field, value := range holder.Fields() {
			if field.IsExported() {
				leaves = appendLeaves(leaves, holder.Type().Name()+"."+field.Name, value, func() {})
			}
		}
	}
	for id := range w.IDs() {
		if !w.Alive(id) {
			continue
		}
		if solid := ark.GetResource[state.Solids](w.Ark).Of(id); solid != nil {
			leaves = appendLeaves(leaves, "Solid", reflect.ValueOf(solid), func() {})
		}
		table, row := w.Locate(id)
		for field, column := range reflect.ValueOf(table).Elem().Fields() {
			if field.IsExported() && column.Kind() == reflect.Slice && !column.IsNil() {
				leaves = appendLeaves(leaves, field.Name, column.Index(row), func() {})
			}
		}
	}
	return leaves
}

func appendLeaves(leaves []leaf, path string, v reflect.Value, store func()) []leaf {
	switch kind := v.Kind(); {
	case listed(path, notState):
	case kind == reflect.Pointer && v.IsNil(), kind == reflect.Slice && v.Len() == 0:
		return appendLeaves(leaves, path, reflect.New(v.Type().Elem()).Elem(), store)
	case kind == reflect.Pointer:
		return appendLeaves(leaves, path, v.Elem(), store)
	case kind == reflect.Slice:
		for i := range v.Len() {
			leaves = appendLeaves(leaves, path, v.Index(i), store)
		}
	case kind == reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			item := reflect.New(v.Type().Elem()).Elem()
			item.Set(v.MapIndex(key))
			leaves = appendLeaves(leaves, path, item, func() { v.SetMapIndex(key, item) })
		}
	case kind == reflect.Struct && v.Type() != reflect.TypeFor[expr.Value]():
		for field, value := range v.Fields() {
			leaves = appendLeaves(leaves, path+"."+field.Name, value, store)
		}
	default:
		return append(leaves, leaf{path, reflect.ValueOf(v.Interface()), func(to reflect.Value) { v.Set(to); store() }})
	}
	return leaves
}

func TestASaveHoldsEveryField(t *testing.T) {
	sim := busyWorkshop(t)
	compareLeaves(t, "resuming", leavesOf(core.Of(resumed(t, sim, extended).World())), leavesOf(core.Of(sim.World())))
}

func TestASnapshotHoldsEveryFieldAndSharesNone(t *testing.T) {
	sim := busyWorkshop(t)
	want, hash := leavesOf(core.Of(sim.World())), sim.Hash()
	snapshot, err := sim.Snapshot()
	check(t, err)
	for _, l := range want {
		if !listed(l.path, neverChanged) {
			l.set(reflect.Zero(l.value.Type()))
		}
	}
	restored, err := snapshot.Restore()
	check(t, err)
	compareLeaves(t, "restoring", leavesOf(core.Of(restored.World())), want)
	step(t, restored, 300)
	for name, rewound := range map[string]*terrarium.Sim{"undoing the zeroes": sim, "rewinding": restored} {
		check(t, rewound.Rewind(snapshot))
		if compareLeaves(t, name, leavesOf(core.Of(rewound.World())), want); rewound.Hash() != hash {
			t.Errorf("the hash differs after %s", name)
		}
	}
}

func compareLeaves(t *testing.T, after string, got, want []leaf) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("the state has %d values after %s, and had %d", len(got), after, len(want))
	}
	for i, was := range want {
		same := was.value.Equal(got[i].value)
		if v, ok := was.value.Interface().(expr.Value); ok {
			same = v.Equal(got[i].value.Interface().(expr.Value))
		}
		if !same {
			t.Errorf("%s is %v after %s, and was %v", was.path, got[i].value, after, was.value)
		}
	}
}

func TestTheHashSeesEveryField(t *testing.T) {
	sim := busyWorkshop(t)
	before, used := sim.Hash(), map[string]bool{}
	for _, l := range leavesOf(core.Of(sim.World())) {
		if used[l.path] = used[l.path] || !l.value.IsZero(); l.value.IsZero() {
			continue
		}
		l.set(reflect.Zero(l.value.Type()))
		if changed := sim.Hash() != before; changed == listed(l.path, savedOnly) {
			t.Errorf("after zeroing %s, that the hash changed is %v", l.path, changed)
		}
		l.set(l.value)
	}
	for _, path := range slices.Sorted(maps.Keys(used)) {
		if !used[path] {
			t.Errorf("%s is zero all over the workshop, so nothing tests it", path)
		}
	}
}

func TestTheHashSeesWhatReflectionCannot(t *testing.T) {
	sim := busyWorkshop(t)
	w := core.Of(sim.World())
	for name, change := range map[string]func(){
		"a painted cell": func() { w.Grid.Paint(2, 2, w.Grid.GroundAt(0, 0)) },
		"a ground value": func() { ark.GetResource[state.GroundValues](w.Ark).Map(0).Edit(25)[0]++ },
		"an obstacle":    func() { w.Grid.Switch(0, true) },
		"a dead NPC": func() {
			ark.GetResource[state.Entities](w.Ark).Recreate(w.Scene.Kinds[0].SpawnOrigin, w.NextNumber(w.Scene.Kinds[0].Name), false)
		},
		"a resource": func() { ark.GetResource[weather](w.Ark).Rain[1]++ },
		"a component": func() {
			table, row := w.Locate(1)
			ecs.NewColumn[coat](w.Ark).In(table)[row].Wear++
		},
		"the sign of zero": func() { // 1 / nails tells
			table, row := w.Locate(1)
			table.Needs[row].Values[1] = math.Copysign(table.Needs[row].Values[1], -1)
		},
	} {
		before := sim.Hash()
		if change(); sim.Hash() == before {
			t.Errorf("the hash does not see %s", name)
		}
	}
}
