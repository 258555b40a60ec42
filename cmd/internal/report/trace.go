package report

import (
	"encoding/json"
	"io"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/jsonvalue"
	"github.com/terrarium/terrarium/systems/expr"
)

// Trace writes events, each as a line of JSON.
type Trace struct {
	encoder *json.Encoder
	// Err is the first error in writing.
	Err error
}

type event struct {
	Tick    int32            `json:"tick"`
	NPC     string           `json:"npc"`
	Event   string           `json:"event"`
	State   string           `json:"state"`
	Why     string           `json:"why,omitempty"`
	Thing   string           `json:"thing,omitempty"`
	Rule    string           `json:"rule,omitempty"`
	Message string           `json:"message,omitempty"`
	Perform string           `json:"perform,omitempty"`
	Text    *string          `json:"text,omitempty"`
	From    string           `json:"from,omitempty"`
	Data    *jsonvalue.Value `json:"data,omitempty"`
	To      string           `json:"to,omitempty"`
	For     string           `json:"for,omitempty"`
	Found   *bool            `json:"found,omitempty"`
	Cost    *jsonvalue.Value `json:"cost,omitempty"`
}

// NewTrace returns a trace that writes to to.
func NewTrace(to io.Writer) *Trace { return &Trace{encoder: NewEncoder(to)} }

// Write writes an event of a world.
func (t *Trace) Write(w *core.World, e ecs.Event) {
	line := event{Tick: e.Tick, NPC: w.Name(e.NPC), Event: e.Type, State: e.State, Why: e.Why.String(), Thing: w.Name(e.Thing)}
	if e.Other != 0 {
		line.From = w.Name(e.Other)
	}
	switch e.Type {
	case "rule":
		line.Rule = e.Text
	case "wait":
		line.For = e.Text
	case "say", "error":
		line.Text = &e.Text
	case "message":
		if line.Message = e.Text; e.Data.Type() != expr.Nil {
			line.Data = &jsonvalue.Value{Value: e.Data, World: w}
		}
	case "perform":
		line.Perform, line.Data = e.Text, &jsonvalue.Value{Value: e.Data, World: w}
	case "path":
		if line.To, line.Found = e.Text, new(e.Data.Truthy()); *line.Found {
			line.Cost = &jsonvalue.Value{Value: e.Data, World: w}
		}
	}
	if t.Err == nil {
		t.Err = t.encoder.Encode(line)
	}
}
