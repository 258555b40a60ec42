package ecs

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
)

// EffectType is what an [Effect] does.
type EffectType uint8

// The effects, and the fields that each uses.
const (
	Sets     EffectType = iota // Target's Variable becomes Value
	Adds                       // Value is added to Target's Variable
	Sends                      // Message
	Says                       // Value
	Claims                     // what is written in the brain's Slot
	Releases                   // Target
	Spawns                     // an NPC of the kind with index Slot at the point Target, with the table Value
	Dies                       // Value is the reason
)

// Effect is something that an NPC has done to the world, and that waits for the settle phase.
type Effect struct {
	Type          EffectType
	By            ID
	Slot, order   int32
	Target, Value expr.Value
	Variable      *expr.Variable
	Message       *Message
	Pos           expr.Pos
}

// Message is sent to one NPC or, if To is 0, to all others that are no farther than Within from From.
type Message struct {
	Name       string
	Data       expr.Value
	Sender, To ID
	Due        int32 // the tick in which it arrives
	From       geom.Vec
	Within     float64
	Pos        expr.Pos // where it was sent
}

func (a *Agent) do(e Effect) {
	if e.By = a.ID(); e.Message != nil {
		a.Ledger.Add(e.Message.size(), e.Pos)
	} else {
		a.Ledger.Add(e.Value.Size(), e.Pos)
	}
	if len(a.effects) == cap(a.effects) { // append grows a long list by small steps, and leaves much garbage
		a.effects = slices.Grow(a.effects, len(a.effects))
	}
	if a.effects = append(a.effects, e); len(a.effects) == a.told+effectsAtATime {
		a.checkQueued(&e)
	}
}

// effectsAtATime is how many effects an agent gathers before it tells the other workers.
const effectsAtATime = 4096

// checkQueued keeps a storm from filling the memory before the settle phase holds each sort to its own limit.
func (a *Agent) checkQueued(e *Effect) {
	w := a.World
	a.told += effectsAtATime
	if int(w.queued.Add(effectsAtATime))+len(w.Effects) <= w.Limits.Messages+w.Limits.Spawns+4*w.living+effectsAtATime {
		return
	}
	if e.Type == Spawns {
		expr.Fail(e.Pos, "spawning passes the limit of %d NPCs in one tick (limits: spawns)", w.Limits.Spawns)
	}
	expr.Fail(e.Pos, "more than the limit of %d messages and changes are sent to others in one tick (limits: messages)", w.Limits.Messages)
}

func (w *World) collect(a *Agent) {
	if a.told > 0 {
		w.queued.Add(int64(-a.told))
		a.told = 0
	}
	if len(a.effects)+len(a.events) == 0 {
		return
	}
	if len(w.Effects) == 0 && len(a.effects) > cap(w.Effects) {
		w.Effects, a.effects = a.effects, w.Effects
	}
	w.Effects, w.events = append(w.Effects, a.effects...), append(w.events, a.events...)
	a.effects, a.events = a.effects[:0], a.events[:0]
}

// SortEffects puts the waiting effects in order of NPC id, and each NPC's in the order in which it caused them.
func (w *World) SortEffects() {
	sorted := true
	for i := range w.Effects {
		w.Effects[i].order, sorted = int32(i), sorted && w.Effects[max(i-1, 0)].By <= w.Effects[i].By
	}
	if !sorted {
		slices.SortFunc(w.Effects, func(a, b Effect) int { return cmp.Or(cmp.Compare(a.By, b.By), cmp.Compare(a.order, b.order)) })
	}
}

// Finish hands what the agent has done over to the world. [World.Each] does that by itself.
func (a *Agent) Finish() { a.World.collect(a) }

// VariableOf returns an NPC's need or var of that name, and fails if it has none.
func (a *Agent) VariableOf(k *Kind, name string, at expr.Pos) *expr.Variable {
	v := k.Variable(name)
	if v == nil {
		expr.Fail(at, "%s has no need or var %q%s", k.Name, name, problem.Suggest(name, k.VariableNames()))
	}
	return v
}

// ChangeOther sets, or adds to, a value of an NPC at the end of the tick. With no target it does nothing.
func (a *Agent) ChangeOther(other expr.Value, name string, value expr.Value, add bool, at expr.Pos) {
	if other = a.Choose(other, false, at); !other.Truthy() {
		return
	}
	if other.Type() != expr.NPC {
		expr.Fail(at, "%s is not an NPC, so it has no %s to change", expr.Describe(&a.Env, other), name)
	}
	e := Effect{Type: Sets, Target: other, Value: value, Variable: a.VariableOf(a.World.Origin(IDOf(other)).Kind, name, at), Pos: at}
	if add {
		e.Type = Adds
	}
	a.do(e)
}

// Send sends a message, to arrive after delay seconds and in the next tick at the earliest.
// It fills in the message's Sender, From and Due.
func (a *Agent) Send(m Message, delay float64) {
	m.Sender, m.Due = a.ID(), max(a.After(delay), a.Now+1)
	if a.Table != nil {
		m.From = a.Position()
	}
	a.do(Effect{Type: Sends, Message: &m, Pos: m.Pos})
}

// Everywhere is the reach of a broadcast to all.
var Everywhere = math.Inf(1)

// Say shows a text over the NPC.
func (a *Agent) Say(text string, at expr.Pos) {
	a.do(Effect{Type: Says, Value: expr.TextOf(text), Pos: at})
}

// Die ends the NPC's life at the end of the tick.
func (a *Agent) Die(why string, at expr.Pos) {
	a.do(Effect{Type: Dies, Value: expr.TextOf(why), Pos: at})
}

// Spawn adds an NPC at the end of the tick. Values is nil, or a table of needs and vars.
func (a *Agent) Spawn(k *Kind, where geom.Vec, values expr.Value, at expr.Pos) {
	for _, entry := range values.Entries() {
		a.VariableOf(k, entry.Key.Text(), at)
	}
	a.do(Effect{Type: Spawns, Slot: int32(k.Index), Target: expr.PointOf(where), Value: values, Pos: at})
}
