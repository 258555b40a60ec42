// Package report writes what a run did: its summary as text or JSON, the trace, the watches as CSV,
// and benchmarks. It imports the root package and those below it.
package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/jsonvalue"
	"github.com/terrarium/terrarium/systems/expr"
)

type npc struct {
	ID      ecs.ID                     `json:"id"`
	Name    string                     `json:"name"`
	Kind    string                     `json:"kind"`
	X       float64                    `json:"x"`
	Y       float64                    `json:"y"`
	VX      float64                    `json:"vx"`
	VY      float64                    `json:"vy"`
	Heading float64                    `json:"heading"`
	State   string                     `json:"state"`
	Values  map[string]jsonvalue.Value `json:"values"`
}

type thing struct {
	Name    string                     `json:"name"`
	Kind    string                     `json:"kind"`
	X       float64                    `json:"x"`
	Y       float64                    `json:"y"`
	Carrier string                     `json:"carrier,omitempty"`
	Values  map[string]jsonvalue.Value `json:"values"`
}

// JSONValues returns named values in the form that is written as JSON.
func JSONValues(w *core.World, values map[string]expr.Value) map[string]jsonvalue.Value {
	converted := make(map[string]jsonvalue.Value, len(values))
	for name, v := range values {
		converted[name] = jsonvalue.Value{Value: v, World: w}
	}
	return converted
}

type death struct {
	Name string  `json:"name"`
	Kind string  `json:"kind"`
	Time float64 `json:"time"`
}

type scriptError struct {
	NPC string `json:"npc"`
	terrarium.Pos
	Tick    int    `json:"tick"`
	Message string `json:"message"`
}

// JSON writes the state of a run as one JSON object. It goes NPC by NPC, so a large run needs no more memory.
// interrupted tells whether a signal has cut the run short.
func JSON(to io.Writer, sim *terrarium.Sim, interrupted bool) error {
	w := core.Of(sim.World())
	watches, err := sim.Watches()
	if err != nil {
		return err
	}
	watched := map[string]jsonvalue.Value{}
	for _, watch := range watches {
		watched[watch.Name] = jsonvalue.Value{Value: watch.Value, World: w}
	}
	out, comma := bufio.NewWriter(to), ""
	encoder := NewEncoder(oneLine{out})
	put := func(before string, v any) {
		fmt.Fprint(out, before)
		err = cmp.Or(err, encoder.Encode(v))
	}
	put(`{"tick":`, sim.Tick())
	put(`,"time":`, sim.Time())
	if interrupted {
		put(`,"interrupted":`, true)
	}
	put(`,"hash":`, sim.Hash())
	put(`,"params":`, sim.Params())
	put(`,"shared":`, JSONValues(w, sim.Shared()))
	put(`,"watch":`, watched)
	fmt.Fprint(out, `,"npcs":[`)
	for n := range sim.NPCs() {
		put(comma, npc{n.ID, n.Name, n.Kind, n.Position.X + 0, n.Position.Y + 0, n.Velocity.X + 0, n.Velocity.Y + 0, n.Heading + 0, n.State, JSONValues(w, n.Values)})
		comma = ","
	}
	fmt.Fprint(out, `],"things":[`)
	comma = ""
	for t := range sim.Things() {
		put(comma, thing{t.Name, t.Kind, t.Position.X + 0, t.Position.Y + 0, w.Name(t.Carrier), JSONValues(w, t.Values)})
		comma = ","
	}
	fmt.Fprint(out, `],"dead":[`)
	for i, d := range w.Dead {
		put(","[:min(i, 1)], deathOf(w, d))
	}
	fmt.Fprint(out, `],"errors":[`)
	failures, more := sim.Errors()
	for i, e := range failures {
		put(","[:min(i, 1)], scriptError{e.Name, e.Pos, e.Tick, e.Message})
	}
	if fmt.Fprint(out, "]"); more > 0 {
		put(`,"errors_omitted":`, more)
	}
	fmt.Fprintln(out, "}")
	return cmp.Or(err, out.Flush())
}

func deathOf(w *core.World, d state.Death) death {
	return death{w.Name(d.ID), w.Origin(d.ID).Kind.Name, float64(d.Tick) / w.Rate}
}

// oneLine drops the line end that an encoder writes after each value.
type oneLine struct{ io.Writer }

func (o oneLine) Write(value []byte) (int, error) {
	_, err := o.Writer.Write(bytes.TrimSuffix(value, []byte("\n")))
	return len(value), err
}

// NewEncoder returns an encoder whose JSON is safe to show on a terminal, and leaves < and > readable.
func NewEncoder(to io.Writer) *json.Encoder {
	encoder := json.NewEncoder(escaper{to})
	encoder.SetEscapeHTML(false)
	return encoder
}

// escaper escapes the control characters that JSON lets stand. An encoder writes each value whole.
type escaper struct{ io.Writer }

func (e escaper) Write(value []byte) (int, error) {
	var escaped []byte
	rest := value
	for {
		i := bytes.IndexFunc(rest, func(r rune) bool { return r > '~' && steers(r) })
		if i < 0 {
			break
		}
		r, size := utf8.DecodeRune(rest[i:])
		escaped, rest = fmt.Appendf(append(escaped, rest[:i]...), `\u%04x`, r), rest[i+size:]
	}
	if escaped != nil {
		rest = append(escaped, rest...)
	}
	_, err := e.Writer.Write(rest)
	return len(value), err
}
