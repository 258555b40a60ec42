package lint_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

type aiming struct{}

func (aiming) Enter(*decide.Run, *decide.Node)              {}
func (aiming) Tick(*decide.Run, *decide.Node) decide.Status { return decide.Running }

func TestATypedComparisonThatCanNeverHoldIsRefused(t *testing.T) {
	aim := decide.Kind{Form: spec.Form{Name: "aim"}, Build: func(*decide.Builder, *spec.Table) decide.Logic { return aiming{} }}
	sim, err := terrarium.Load("s.yaml", terrarium.Options{
		Extensions: []terrarium.Extension{{Name: "x", Nodes: []decide.Kind{aim}}},
		FS: fstest.MapFS{
			"s.yaml":     {Data: []byte("map: { rows: ['..', '.#'] }\ntags: [exit]\nnpcs: [{ script: archer.lua, name: bob }, { script: chief.lua }]")},
			"archer.lua": {Data: []byte(`return npc { vars = { order = false }, brain = machine { state "fight" { brain = aim {} } } }`)},
			"chief.lua":  {Data: []byte(`return npc { extends = "archer", brain = action "rule" {} }`)},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	scene := compile.Of(core.Of(sim.World()))
	for text, want := range map[string]string{
		"state == 'fight/aim'":                          "",
		"state == 'fight/ami'":                          `did you mean "aim"?`,
		"time > 1 and 'sleep' ~= bob.state":             `there is no state or action "sleep"`,
		"bob.state == 'rule'":                           `there is no state or action "rule"`,
		"archer.state == 'rule'":                        "",
		"nearest(archer).kind == 'cheif'":               `did you mean "chief"?`,
		"nearest(exit).kind == 'exit'":                  "",
		"here.terrain == 'wal'":                         `did you mean "wall"?`,
		"order.state == 'open' or order.kind == 'milk'": "",
	} {
		_, err := lint.Observe(scene, scene.Model.Kind("archer"), text, expr.Bool, expr.Pos{})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAWatchThatCanNeverHoldGetsAWarning(t *testing.T) {
	problems := lint.Scene(source.Recorded(map[string][]byte{
		"s.yaml": []byte("npcs: [{ script: a.lua, name: bob }]\nwatch:\n  in: bob.state == 'hom'"),
		"a.lua":  []byte(`return npc { brain = action "home" {} }`),
	}), "s.yaml", compile.Options{}).Problems
	if got, want := problems.Error(), `s.yaml:3: warning: there is no state or action "hom"; did you mean "home"?`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
