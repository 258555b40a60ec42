package save_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/jsonvalue"
	"github.com/terrarium/terrarium/internal/save"
)

func FuzzFile(f *testing.F) {
	f.Add(saved(f, loadWorkshop(f)))
	f.Add([]byte("TERRARIUM SAVE\r\n\x01\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := save.Read(bytes.NewReader(data)); (file == nil) == (err == nil) {
			t.Fatalf("got %v and %v", file, err)
		}
	})
}

// FuzzState gets past the checksum: it overwrites a few bytes of a state, and wraps that in a well-formed file.
// The save must be refused, or else run, be shown and be saved again without a fault in Go.
func FuzzState(f *testing.F) {
	whole := saved(f, busyWorkshop(f))
	for at := range 20 {
		f.Add(uint16(at*397), []byte{byte(at)})
	}
	f.Fuzz(func(t *testing.T, at uint16, patch []byte) {
		sim, err := terrarium.Resume(bytes.NewReader(rewritten(t, whole, func(file *save.File) {
			copy(file.State[int(at)%len(file.State):], patch)
		})), extended)
		if err == nil {
			for npc := range sim.NPCs() {
				for _, v := range npc.Values {
					_, err = jsonvalue.Value{Value: v, World: core.Of(sim.World())}.MarshalJSON()
					check(t, err)
				}
			}
			if err = sim.Run(0.2); err == nil {
				saved(t, sim)
			}
		}
		if err != nil && strings.Contains(err.Error(), "fault in Go") {
			t.Fatal(err)
		}
	})
}
