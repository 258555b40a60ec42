// Package why follows one NPC or thing through a run, and then tells what it is doing, why, and what it waits for.
// It imports report, the root package and those below them.
package why

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/jsonvalue"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// Account is the answer to "why?", in the shape of the command's JSON.
type Account struct {
	NPC   string  `json:"npc"`
	Kind  string  `json:"kind"`
	Tick  int     `json:"tick"`
	Time  float64 `json:"time"`
	Alive bool    `json:"alive"`
	// Interrupted tells that a signal stopped the run before the moment that was asked about.
	Interrupted bool `json:"interrupted,omitempty"`
	// Extends has the files that its script extends, nearest first.
	Extends []string `json:"extends,omitempty"`
	// State and Values are, for the dead, the last that it had.
	State  string                     `json:"state"`
	Values map[string]jsonvalue.Value `json:"values"`
	// Shared has the scene's shared values.
	Shared map[string]jsonvalue.Value `json:"shared,omitempty"`
	// At is where a thing or a place is, and Carrier who carries the thing. Carrying has what an NPC carries.
	At       []float64 `json:"at,omitempty"`
	Carrier  string    `json:"carrier,omitempty"`
	Carrying []string  `json:"carrying,omitempty"`
	// ClaimedBy has the NPCs that hold a claim on it.
	ClaimedBy []string `json:"claimed_by,omitempty"`
	// Workings tells how each value comes about that fuzzy rules or a function work out.
	Workings map[string]string `json:"workings"`
	// Why is the reason for the innermost state or action, for its idling, or for its death.
	Why string `json:"why"`
	// Doing has the choice of each active state and action, outermost first.
	Doing []Decision `json:"doing"`
	// Idle has the reasons why it, or a part of its brain, does nothing.
	Idle    []Decision `json:"idle"`
	Waiting []Wait     `json:"waiting"`
	// Groups explains what each of its script's groups stands for now.
	Groups []Group `json:"groups"`
	// History has the last things that it decided or that befell it, oldest first.
	History []Decision `json:"history"`

	valueNames, sharedNames []string
	isThing                 bool
}

// Decision is one event, with the values as they were then.
type Decision struct {
	Tick int32   `json:"tick"`
	Time float64 `json:"time"`
	// Event is enter, rule, message, perform, path (only when there was no way), pick_up, drop, spawn (of a thing), error, die or idle.
	Event string `json:"event"`
	What  string `json:"what"`
	Why   string `json:"why,omitempty"`
	// Ended is why the state or action was left, if it has been.
	Ended string `json:"ended,omitempty"`
	// Times, if not 0, is how often that happened in a row. The rest describes the last time.
	Times int `json:"times,omitempty"`
	// At is where the state or action is written.
	At      string   `json:"at,omitempty"`
	Options []Option `json:"options,omitempty"`
	// Groups, in Account.Doing, explains the choice of its targets, as things stood when it was entered.
	Groups []Group `json:"groups,omitempty"`
}

// Option is a choice that was weighed. It has either a score or the reason why it was barred.
type Option struct {
	Name   string   `json:"name"`
	Score  *float64 `json:"score,omitempty"`
	Barred string   `json:"barred,omitempty"`
	Picked bool     `json:"picked"`
}

// Witness follows an NPC.
type Witness struct {
	Kind *model.Kind

	sim  *terrarium.Sim
	name string
	id   ecs.ID // 0 until it is spawned
	// newest is the last NPC that was there before this tick.
	newest ecs.ID
	keep   int

	entered map[*decide.Node]ecs.Event
	ranked  map[*decide.Node][]ranking
	history []streak
	exit    ecs.Event // the last
	death   *ecs.Event
	// needs and vars are what it had after the last tick that it lived through.
	needs []float64
	vars  []expr.Value
}

// streak is the last of several like events in a row.
type streak struct {
	ecs.Event
	times int
	exit  decide.Reasons
}

func (s streak) isRepeatedBy(e ecs.Event) bool {
	return s.Type == e.Type && s.Node == e.Node && s.Text == e.Text && s.Other == e.Other && s.Thing == e.Thing && e.Type != "rule"
}

// Follow starts following an NPC, which may be one that is yet to be spawned, and keeps its last keep decisions.
// The name of a kind or a tag stands for its first NPC, and "" for the only one in the scene.
func Follow(sim *terrarium.Sim, name string, keep int) (*Witness, error) {
	name, kind, err := resolve(sim, name)
	if err != nil {
		return nil, err
	}
	f := &Witness{Kind: kind, sim: sim, name: name, keep: keep, entered: map[*decide.Node]ecs.Event{}, ranked: map[*decide.Node][]ranking{}}
	w := core.Of(sim.World())
	sim.Listen(f.hear)
	// Until the NPC is there, it may be any that is spawned. Nobody else's reasons are worked out.
	events := ark.GetResource[state.Events](w.Ark)
	events.Follows = func(id ecs.ID) bool { return id == f.id || f.id == 0 && id > f.newest }
	events.Entering = func(npc *expr.Env, n *decide.Node) {
		if a := agent.Of(npc); a.ID() == f.id {
			f.ranked[n] = rankTargets(a, n)
		}
	}
	f.Look()
	return f, nil
}

func resolve(sim *terrarium.Sim, name string) (string, *model.Kind, error) {
	w := core.Of(sim.World())
	if name == "" {
		var names []string
		for id := range min(w.LastID(), 8) {
			names = append(names, w.Name(id+1))
		}
		if len(names) == 1 {
			return names[0], w.Origin(1).Kind, nil
		}
		return "", nil, fmt.Errorf("the scene has %s, so name one with --npc: %s", report.Counted(w.Living(), "NPC"), strings.Join(append(names, "..."), ", "))
	}
	id, err := sim.Find(name)
	if err == nil {
		return name, w.Origin(id).Kind, nil
	}
	for _, k := range slices.Concat(w.Scene.NPCKinds(), w.Scene.ThingKinds()) {
		number, numbered := strings.CutPrefix(name, k.Name+"-")
		switch {
		case name == k.Name && len(w.Members(k)) > 0:
			return w.Name(w.Members(k)[0]), k, nil
		case name == k.Name:
			return name + "-1", k, nil
		case numbered && number != "" && strings.Trim(number, "0123456789") == "":
			return name, k, nil
		}
	}
	for id := range w.IDs() {
		if origin := w.Origin(id); origin.Is(name) && !origin.Kind.IsHolder() {
			return w.Name(id), origin.Kind, nil
		}
	}
	return "", nil, err
}

// Look is to be called after every tick. It reports whether the NPC has died.
func (f *Witness) Look() (dead bool) {
	w := core.Of(f.sim.World())
	if f.id == 0 {
		if f.id, f.newest = w.Find(f.name), w.LastID(); f.id == 0 {
			return false
		}
	}
	if !w.Alive(f.id) {
		return true
	}
	t, row := w.Locate(f.id)
	f.needs = append(f.needs[:0], t.Needs[row].Values...)
	if t.Vars != nil {
		f.vars = append(f.vars[:0], t.Vars[row].Values[:len(f.Kind.Vars)]...)
	}
	return false
}

// Holds evaluates a condition for the NPC. It is false until the NPC is spawned.
func (f *Witness) Holds(x *expr.Expr) (bool, error) {
	if f.id == 0 {
		return false, nil
	}
	v, err := core.Of(f.sim.World()).Eval(f.id, x)
	return v.Truthy(), err
}

func (f *Witness) hear(e ecs.Event) {
	switch id := cmp.Or(f.id, f.sim.World().Find(f.name)); {
	case id == 0 || e.NPC != id && e.Thing != id:
		return
	case e.Thing != 0, e.Type == "spawn" && id.IsThing():
	case e.Type == "enter":
		f.entered[e.Node] = e
	case e.Type == "exit":
		f.left(e)
		return
	case e.Type == "die":
		f.death = &e
	case e.Type != "rule" && e.Type != "message" && e.Type != "perform" && e.Type != "error" && (e.Type != "path" || e.Data.Truthy()):
		return
	}
	if n := len(f.history); n > 0 && f.history[n-1].isRepeatedBy(e) {
		f.history[n-1] = streak{Event: e, times: f.history[n-1].times + 1}
		return
	}
	f.history = append(f.history, streak{Event: e, times: 1})
	f.history = f.history[max(len(f.history)-f.keep, 0):]
}

func (f *Witness) left(e ecs.Event) {
	f.exit = e
	for i := len(f.history) - 1; i >= 0; i-- {
		if s := &f.history[i]; s.Type == "enter" && s.Node == e.Node {
			s.exit = e.Why
			return
		}
	}
}

// Account tells how things stand with the NPC now.
func (f *Witness) Account() (*Account, error) {
	w := core.Of(f.sim.World())
	if f.id == 0 {
		_, err := f.sim.Find(f.name)
		return nil, fmt.Errorf("after %s s %w", expr.ShowNumber(f.sim.Time()), err)
	}
	k := f.Kind
	a := &Account{
		NPC: f.name, Kind: k.Name, Extends: k.Bases, Tick: f.sim.Tick(), Time: f.sim.Time(), Alive: w.Alive(f.id), valueNames: k.VariableNames(),
		Values: map[string]jsonvalue.Value{}, Workings: map[string]string{},
		Doing: []Decision{}, Idle: []Decision{}, Waiting: []Wait{}, Groups: []Group{}, History: []Decision{}, isThing: f.id.IsThing(),
	}
	if w.Scene.Shared != nil {
		a.Shared, a.sharedNames = report.JSONValues(w, f.sim.Shared()), w.Scene.Shared.VariableNames()
	}
	for _, s := range f.history {
		d := f.decision(s.Event)
		d.Ended = f.decision(ecs.Event{Why: s.exit}).Why
		if s.times > 1 {
			d.Times = s.times
		}
		a.History = append(a.History, d)
	}
	if !a.Alive {
		f.obituary(a, k)
		return a, nil
	}
	npc, err := f.sim.NPC(f.name)
	if err != nil {
		return nil, err
	}
	a.Kind, a.Values = npc.Kind, report.JSONValues(w, npc.Values)
	a.Carrier, a.Carrying, a.ClaimedBy = w.Name(w.Carried().Carrier(f.id)), w.Names(w.Carried().Loads[f.id]), w.Names(w.Claimants(f.id))
	if a.isThing {
		a.At = []float64{npc.Position.X, npc.Position.Y}
	}
	for _, computed := range k.Computed {
		a.valueNames = append(a.valueNames, computed.Name)
	}
	return a, w.With(f.id, func(agent *agent.Context) {
		for _, n := range k.Brain.Actions(nil, agent.Slots) {
			entry, heard := f.entered[n]
			if !heard {
				entry = ecs.Event{Type: "enter", Tick: agent.Slots[n.Slot].Since, Node: n, State: n.Path, Why: decide.Reasons{{Text: "it was entered before the recording began"}}}
			}
			d := f.decision(entry)
			d.Groups = groupsOnEntry(agent, n, f.ranked[n])
			a.Doing, a.Why = append(a.Doing, d), d.Why
		}
		for _, computed := range k.Computed {
			if computed.Detail != nil {
				a.Workings[computed.Name] = agent.Explain(computed.Expr)
			}
		}
		if agent.IsHalted(f.id, state.Frozen) {
			a.Why = "it is frozen, after an error in its script"
			a.Idle = append(a.Idle, Decision{Tick: w.Tick, Time: a.Time, Event: "idle", What: "idle", Why: a.Why})
			return
		}
		idle := agent.Idle()
		if len(a.Doing) == 0 && f.exit.Node != nil && f.exit.Tick == w.Tick && !agent.Active(k.Brain.Root) { // its brain has just ended
			idle = append(slices.Clone(f.exit.Why), idle...)
		}
		for _, reason := range idle {
			a.Idle = append(a.Idle, f.decision(ecs.Event{Type: "idle", Tick: w.Tick, Why: decide.Reasons{reason}}))
			a.Why = a.Idle[0].Why
		}
		a.State, a.Waiting, a.Groups = npc.State, waits(agent), groupsNow(agent)
	})
}

func (f *Witness) obituary(a *Account, k *model.Kind) {
	if f.death != nil {
		a.State, a.Why = f.death.State, f.decision(*f.death).Why
	}
	for i, need := range f.needs {
		a.Values[k.Needs[i].Name] = jsonvalue.Value{Value: expr.NumberOf(need), World: core.Of(f.sim.World())}
	}
	for i, v := range f.vars {
		a.Values[k.Vars[i].Name] = jsonvalue.Value{Value: v, World: core.Of(f.sim.World())}
	}
}

func (f *Witness) decision(e ecs.Event) Decision {
	w := core.Of(f.sim.World())
	d := Decision{Tick: e.Tick, Time: float64(e.Tick) / w.Rate, Event: e.Type}
	reasons := e.Why
	switch e.Type {
	case "enter":
		d.What, d.At = e.State, e.Node.Spec.Pos.String()
	case "rule":
		d.What, reasons = "rule "+decide.Reason{Rule: e.Text, Match: e.Why[0].Match}.Headline(), decide.Reasons{{Condition: e.Why[0].Condition}}
	case "message":
		if d.What = "heard " + e.Text; e.Other != 0 {
			d.What += " from " + w.Name(e.Other)
		}
	case "perform":
		if d.What = "asked the game to " + e.Text; len(e.Data.Entries()) > 0 {
			d.What += " " + expr.Show(&w.Agent(0).Env, e.Data)
		}
	case "path":
		d.What = "found no way to " + e.Text
	case "pick_up", "drop":
		verb := map[string]string{"pick_up": "picked up", "drop": "dropped"}[e.Type]
		if d.What = verb + " " + w.Name(e.Thing); f.id == e.Thing {
			d.What = verb + " by " + w.Name(e.NPC)
		}
	case "spawn":
		if d.What = "appeared"; e.Other != 0 {
			d.What = "spawned by " + w.Name(e.Other)
		}
	case "die":
		d.What = "died"
	case "error":
		d.What, reasons = "its script failed", decide.Reasons{{Text: e.Text}}
	case "idle":
		d.What = "idle"
	}
	var headlines []string
	for _, reason := range reasons {
		headlines = append(headlines, reason.Headline())
		for _, o := range reason.Options {
			option := Option{Name: o.Name, Barred: o.Barred, Picked: o.Picked}
			if o.Barred == "" && math.Abs(o.Score) <= math.MaxFloat64 {
				option.Score = &o.Score
			}
			d.Options = append(d.Options, option)
		}
	}
	d.Why = strings.Join(headlines, "; ")
	return d
}
