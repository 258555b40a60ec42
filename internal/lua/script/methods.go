package script

import (
	"cmp"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Method is something that a function can do with an NPC, and a string expression cannot.
type Method struct {
	Name, Doc string
	// Args and Result have LuaLS types.
	Args   []spec.Key
	Result string
	// Options are the keys of the last argument, if that is a table of options.
	Options []string

	// onAnyTarget lets a point or a place stand before the colon. The invocation is then on nobody.
	onOthers, onAnyTarget, onlyReads bool
	run                              func(m invocation)
}

var (
	nameArg    = spec.Key{Name: "name", Type: "string"}
	messageArg = spec.Key{Name: "message", Type: "string"}
)

// Methods lists them.
var Methods = []Method{
	{
		Name: "all", Doc: "The members of a kind or group as a list, in order of id; itself too, if it is one.",
		Args: []spec.Key{{Name: "kind", Type: "string"}}, Result: "Self[]", onlyReads: true, run: all,
	},
	{
		Name: "set", Doc: "Assigns a need or var; another's, or a point's ground value, at the end of the tick.", onOthers: true, onAnyTarget: true,
		Args: []spec.Key{nameArg, {Name: "value", Type: "any"}}, run: func(m invocation) { m.change(m.value(1), false) },
	},
	{
		Name: "add", Doc: "Adds to a need or var; another's, or a point's ground value, at the end of the tick.", onOthers: true, onAnyTarget: true,
		Args: []spec.Key{nameArg, {Name: "amount", Type: "number"}}, run: func(m invocation) { m.change(m.typed(1, expr.Number), true) },
	},
	{
		Name: "send", Doc: "Sends a message to an NPC. It arrives in the next tick at the earliest.", run: send,
		Options: []string{"data", "delay"},
		Args:    []spec.Key{{Name: "to", Type: "Whom"}, messageArg, {Name: "options", Type: "{ data: any, delay: number? }?"}},
	},
	{
		Name: "broadcast", Doc: "Sends a message to all others, or to those within a distance.", run: broadcast,
		Options: []string{"data", "delay", "within", "muffle"},
		Args:    []spec.Key{messageArg, {Name: "options", Type: "{ data: any, delay: number?, within: number?, muffle: number? }?"}},
	},
	{
		Name: "spawn", Doc: "Adds an NPC or a thing at the end of the tick, at a target or else here.", run: spawn,
		Options: agent.MotionOptions,
		Args: []spec.Key{{Name: "kind", Type: "string"}, {Name: "at", Type: "Whom?"}, {Name: "values", Type: "table?"},
			{Name: "motion", Type: "{ velocity: Self|number[]?, heading: number?, speed: number? }?"}},
	},
	{
		Name: "move", Doc: "Puts an NPC or a thing at a target, at rest, at the end of the tick.", onOthers: true, run: move,
		Args: []spec.Key{{Name: "to", Type: "Whom"}},
	},
	{
		Name: "paint", Doc: "Gives the cell at a target a terrain, at the end of the tick.", run: paint,
		Args: []spec.Key{{Name: "at", Type: "Whom"}, {Name: "terrain", Type: "string"}},
	},
	{Name: "die", Doc: "Dies at the end of the tick.", onOthers: true, run: die},
	{
		Name: "pick_up", Doc: "Picks up a thing at the end of the tick, unless another has by then.",
		Args: []spec.Key{{Name: "thing", Type: "Whom"}}, run: func(m invocation) { m.carry(true) },
	},
	{
		Name: "drop", Doc: "Puts down a thing at the end of the tick; without one, all that it carries.",
		Args: []spec.Key{{Name: "thing", Type: "Whom?"}}, run: func(m invocation) { m.carry(false) },
	},
	{Name: "say", Doc: "Shows a text over the NPC.", Args: []spec.Key{{Name: "text", Type: "string|number"}}, run: say},
}

// invocation is one call of a [Method].
type invocation struct {
	*worker
	method *Method
	call   *call
	agent  *agent.Context
	// receiver stands before the colon, and on is the NPC, the thing or the holder that it is.
	receiver expr.Value
	on       ecs.ID
	at       problem.Pos
}

// value returns an argument, counted from 0 after the NPC.
func (m invocation) value(arg int) expr.Value {
	if arg >= len(m.call.args) {
		return expr.Value{}
	}
	return m.call.args[arg]
}

func (m invocation) typed(arg int, want expr.Type) expr.Value {
	return m.check(m.method.Args[arg].Name, m.value(arg), want)
}

func (m invocation) check(name string, v expr.Value, want expr.Type) expr.Value {
	if v.Type() != want || !v.Equal(v) {
		expr.Fail(m.at, "in %s, %s must be %s, not %s", m.method.Name, name, want, expr.Describe(&m.agent.Env, v))
	}
	return v
}

func (m invocation) group(arg int) expr.Value {
	return m.check("kind", m.asGroup(m.agent, m.value(arg), m.at), expr.Group)
}

func all(m invocation) {
	m.call.list = m.agent.Ask.Members(m.call.list[:0], m.group(0))
}

func (m invocation) change(v expr.Value, add bool) {
	a, name := m.agent, m.typed(0, expr.Text).Text()
	if m.on == a.ID() && isShared(a.Scene, a.Kind, name) {
		m.on = ecs.Shared
	}
	switch {
	case m.on == 0:
		a.Do.Change(m.receiver, name, v, add, m.at)
	case m.on != a.ID():
		a.Do.Change(m.on.Value(), name, v, add, m.at)
	case add:
		m.ownVariable(m.call, name, m.at).Add(&a.Env, v.Number(), m.at)
	default:
		m.ownVariable(m.call, name, m.at).Set(&a.Env, v, m.at)
	}
}

// options returns the entries of the last argument, which must be nil or a table of the method's Options.
func (m invocation) options(what string) []expr.Entry {
	given, known := m.value(len(m.method.Args)-1), m.method.Options
	if given.Type() != expr.Nil {
		m.check(what, given, expr.Table)
	}
	for _, entry := range given.Entries() {
		if name := entry.Key.Text(); !slices.Contains(known, name) {
			expr.Fail(m.at, "%s has no option %s%s", m.method.Name, expr.Show(&m.agent.Env, entry.Key), problem.Suggest(name, known))
		}
	}
	return given.Entries()
}

// message reads a message's name from an argument, and its options from the next.
func (m invocation) message(arg int) (message ecs.Message, delay float64) {
	message = ecs.Message{Name: m.typed(arg, expr.Text).Text(), Within: math.Inf(1), Pos: m.at}
	for _, entry := range m.options("what follows the message") {
		switch name := entry.Key.Text(); name {
		case "data":
			message.Data = entry.Value
		case "delay":
			delay = m.check(name, entry.Value, expr.Number).Number()
		case "muffle":
			message.Muffled, message.Muffle = true, m.check(name, entry.Value, expr.Number).Number()
			if message.Muffle < 0 || message.Muffle > 1 {
				expr.Fail(m.at, "in %s, muffle must be from 0 to 1, not %s", m.method.Name, expr.ShowNumber(message.Muffle))
			}
		default:
			message.Within = max(m.check(name, entry.Value, expr.Number).Number(), 0)
		}
	}
	return message, delay
}

func send(m invocation) {
	to := m.agent.Ask.Choose(m.agent.AsChosen(m.agent.Caller, m.asTarget(m.agent, m.value(0), m.at)), false, m.at)
	message, delay := m.message(1)
	if to.Truthy() {
		message.To = ecs.IDOf(m.check("who it is for", to, expr.NPC))
		m.agent.Do.Send(message, delay)
	}
}

func broadcast(m invocation) {
	m.agent.Do.Send(m.message(0))
}

func spawn(m invocation) {
	a := m.agent
	kind, err := a.Scene.Spawnable(a.NameOf(m.group(0)))
	if err != nil {
		expr.Fail(m.at, "%v", err)
	}
	where, values := m.value(1), m.value(2)
	if where.Type() == expr.Nil {
		where = a.ID().Value()
	}
	if values.Type() != expr.Nil {
		m.typed(2, expr.Table)
	}
	motion, err := agent.MotionIn(m.options("what follows the values"), a.Table.Heading[a.Row])
	if err := cmp.Or(err, agent.CheckMotion(kind, motion)); err != nil {
		expr.Fail(m.at, "%v", err)
	}
	if where = a.Ask.Choose(a.AsChosen(a.Caller, where), false, m.at); where.Truthy() {
		a.Do.Spawn(kind, a.Ask.Locate(where), values, motion, m.at)
	}
}

func move(m invocation) {
	a := m.agent
	if a.KindOf(m.on).IsHolder() {
		m.vm.Raise("a place cannot move; make it a thing")
	}
	if len(m.call.args) == 0 {
		m.vm.Raise(`move needs a target, as self:move("home")`)
	}
	if to := a.Ask.Choose(a.AsChosen(a.Caller, m.asTarget(a, m.value(0), m.at)), false, m.at); to.Truthy() {
		a.Do.Move(m.on, a.Ask.Locate(to), m.at)
	}
}

func (m invocation) carry(pickUp bool) {
	a := m.agent
	if !pickUp && len(m.call.args) == 0 {
		for _, thing := range a.Ask.Load() {
			a.Do.Carry(a.ID(), thing, false, m.at)
		}
	} else if thing := a.Ask.ThingToCarry(m.asTarget(a, m.value(0), m.at), pickUp, m.at); thing.Truthy() {
		a.Do.Carry(a.ID(), ecs.IDOf(thing), pickUp, m.at)
	}
}

func paint(m invocation) {
	a, terrain := m.agent, m.typed(1, expr.Text).Text()
	if where := a.Ask.Choose(a.AsChosen(a.Caller, m.asTarget(a, m.value(0), m.at)), false, m.at); where.Truthy() {
		a.Do.Paint(a.Ask.Locate(where), terrain, m.at)
	}
}

func die(m invocation) {
	if m.agent.KindOf(m.on).IsHolder() {
		m.vm.Raise("a place cannot die; make it a thing")
	}
	m.agent.Do.Kill(m.on, "die() at "+m.at.String(), m.at)
}

func say(m invocation) {
	if v := m.value(0); v.Type() == expr.Number {
		m.agent.Do.Say(luanum.Format(v.Number()), m.at)
	} else {
		m.agent.Do.Say(m.typed(0, expr.Text).Text(), m.at)
	}
}
