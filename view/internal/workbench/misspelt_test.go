package workbench

import (
	"testing"
	"testing/fstest"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/spec"
)

type aiming struct{}

func (aiming) Enter(*decide.Run, *decide.Node)              {}
func (aiming) Tick(*decide.Run, *decide.Node) decide.Status { return decide.Running }

func TestTheStateOfAGoNodeIsNoMisspelling(t *testing.T) {
	aim := decide.Kind{Form: spec.Form{Name: "aim"}, Build: func(*decide.Builder, *spec.Table) decide.Logic { return aiming{} }}
	sim, err := terrarium.Load("s.yaml", terrarium.Options{
		Extensions: []terrarium.Extension{{Name: "x", Nodes: []decide.Kind{aim}}},
		FS: fstest.MapFS{
			"s.yaml": {Data: []byte("npcs: [{ script: a.lua }]")},
			"a.lua":  {Data: []byte(`return npc { brain = machine { state "fight" { brain = aim {} } } }`)},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for text, known := range map[string]bool{"fight/aim": true, "fight/ami": false} {
		if err := checkState(core.Of(sim.World()).Scene.Kinds, "self", text); (err == nil) != known {
			t.Errorf("%s: %v", text, err)
		}
	}
}
