package agent

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// checkedCommands implements [ecs.Commands]. It checks what a Go program gives it, and then queues the same
// [Commands] as a script does.
type checkedCommands struct{ *Context }

var (
	errReadOnly = errors.New("a function that works out a value cannot give commands")
	errUnbound  = errors.New("the agent is bound to no NPC yet; call its Bind with the row first")
)

func (c checkedCommands) mayAct() error {
	switch {
	case c.ReadOnly:
		return errReadOnly
	case c.Row < 0:
		return errUnbound
	}
	return nil
}

func (c checkedCommands) mayActOn(npc ecs.ID) error {
	return cmp.Or(c.mayAct(), c.Roster.CheckAlive(npc))
}

// fitting returns a value as it can be stored in a kind's need or var.
func (c checkedCommands) fitting(k *model.Kind, name string, value expr.Value) (expr.Value, error) {
	v, err := findVariable(k, name)
	if err == nil {
		value, err = c.Import(value)
	}
	if err == nil && v.IsNeed && value.Type() != expr.Number {
		err = fmt.Errorf("%s is a need and holds only numbers, not %s", name, expr.Describe(&c.Env, value))
	}
	return value, err
}

func (c checkedCommands) change(npc ecs.ID, name string, value expr.Value, add bool) error {
	if err := c.mayActOn(npc); err != nil {
		return err
	}
	whole, _, isEntry := strings.Cut(name, ".")
	if v := c.KindOf(npc).Variable(whole); isEntry && (v == nil || v.IsNeed) {
		whole = name
	}
	value, err := c.fitting(c.KindOf(npc), whole, value)
	if err == nil {
		c.Do.Change(npc.Value(), name, value, add, expr.Pos{})
	}
	return err
}

func (c checkedCommands) Set(npc ecs.ID, name string, value expr.Value) error {
	return c.change(npc, name, value, false)
}

func (c checkedCommands) Add(npc ecs.ID, name string, amount float64) error {
	return c.change(npc, name, expr.NumberOf(amount), true)
}

func (c checkedCommands) Send(to ecs.ID, message string, data expr.Value) error {
	return c.SendFrom(0, to, message, data)
}

func (c checkedCommands) SendFrom(sender, to ecs.ID, message string, data expr.Value) error {
	data, err := c.Import(data)
	if err = cmp.Or(c.mayActOn(to), c.maySend(sender), err); err != nil {
		return err
	}
	m := ecs.Message{Name: message, Data: data, Sender: sender, To: to}
	if sender == 0 || sender == c.ID() {
		c.Do.Send(m, 0)
	} else {
		m.From = c.positionOf(sender)
		c.Do.post(m, 0)
	}
	return nil
}

// maySend checks an explicit sender, which may be 0.
func (c checkedCommands) maySend(sender ecs.ID) error {
	if sender == 0 {
		return nil
	}
	if err := c.Roster.CheckAlive(sender); err != nil || !c.KindOf(sender).IsHolder() {
		return err
	}
	return fmt.Errorf("%s cannot send, since it only holds values of the scene", c.Roster.Name(sender))
}

// positionOf returns where another NPC is: in a job, as the tick began.
func (c checkedCommands) positionOf(npc ecs.ID) geom.Vec {
	if c.clock.InJob {
		return c.Ask.Locate(npc.Value())
	}
	t, row := c.tables.Locate(npc)
	return t.Position[row]
}

func (c checkedCommands) Broadcast(message string, data expr.Value, from geom.Vec, options ecs.BroadcastOptions) error {
	data, err := c.Import(data)
	m := ecs.Message{Name: message, Data: data, Sender: options.Sender, From: from, Within: cmp.Or(options.Within, math.Inf(1))}
	if options.Muffle != nil {
		m.Muffled, m.Muffle = true, *options.Muffle
	}
	if !(m.Within > 0 && m.Muffle >= 0 && m.Muffle <= 1) {
		return fmt.Errorf("a broadcast needs a Within of 0 or more and a Muffle from 0 to 1, not %v and %v", options.Within, m.Muffle)
	}
	if err = cmp.Or(c.mayAct(), c.maySend(m.Sender), CheckPoint(from), err); err == nil {
		c.Do.post(m, 0)
	}
	return err
}

func (c checkedCommands) Move(npc ecs.ID, to geom.Vec) error {
	if err := cmp.Or(c.mayActOn(npc), CheckPoint(to)); err != nil {
		return err
	}
	if c.KindOf(npc).IsHolder() {
		return fmt.Errorf("%s cannot be moved, since it only holds values of the scene", c.Roster.Name(npc))
	}
	c.Do.Move(npc, to, expr.Pos{})
	return nil
}

func (c checkedCommands) Spawn(kind string, at geom.Vec, values map[string]expr.Value) error {
	return c.Launch(kind, at, values, ecs.Motion{})
}

func (c checkedCommands) Launch(kind string, at geom.Vec, values map[string]expr.Value, motion ecs.Motion) error {
	k := c.Scene.Kind(kind)
	if k == nil {
		var names []string
		for _, k := range c.Scene.Kinds {
			if !k.IsHolder() {
				names = append(names, k.Name)
			}
		}
		return fmt.Errorf("this scene has no kind %q%s", kind, problem.Suggest(kind, names))
	}
	if err := cmp.Or(c.mayAct(), CheckPoint(at), CheckMotion(k, motion)); err != nil {
		return err
	}
	var entries []expr.Entry
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value, err := c.fitting(k, name, values[name])
		if err != nil {
			return err
		}
		entries = append(entries, expr.Entry{Key: expr.TextOf(name), Value: value})
	}
	c.Do.Spawn(k, at, expr.TableOf(entries), motion, expr.Pos{})
	return nil
}

func (c checkedCommands) Kill(npc ecs.ID, reason string) error {
	if err := c.mayActOn(npc); err != nil {
		return err
	}
	if c.KindOf(npc).IsHolder() {
		return fmt.Errorf("%s cannot be removed, since it only holds values of the scene", c.Roster.Name(npc))
	}
	c.Do.Kill(npc, reason, expr.Pos{})
	return nil
}

func (c checkedCommands) PickUp(npc, thing ecs.ID) error { return c.carry(npc, thing, true) }

func (c checkedCommands) Drop(npc, thing ecs.ID) error { return c.carry(npc, thing, false) }

func (c checkedCommands) carry(npc, thing ecs.ID, pickUp bool) error {
	if err := cmp.Or(c.mayActOn(npc), c.mayActOn(thing)); err != nil {
		return err
	}
	switch name, carrier := c.Roster.Name, c.carried.Carrier(thing); {
	case npc.IsThing() || !thing.IsThing() || c.KindOf(thing).IsHolder():
		return fmt.Errorf("%s cannot carry %s; only an NPC can carry, and only a thing be carried", name(npc), name(thing))
	case !c.clock.Ticking && pickUp && carrier != 0 && carrier != npc:
		return fmt.Errorf("%s is carried by %s", name(thing), name(carrier))
	case !c.clock.Ticking && !pickUp && carrier != npc:
		return fmt.Errorf("%s does not carry %s", name(npc), name(thing))
	}
	c.Do.Carry(npc, thing, pickUp, expr.Pos{})
	return nil
}

func (c checkedCommands) Paint(at geom.Vec, terrain string) error {
	_, err := c.Scene.Terrain(terrain)
	if err = cmp.Or(c.mayAct(), CheckPoint(at), err); err == nil {
		c.Do.Paint(at, terrain, expr.Pos{})
	}
	return err
}

func (c checkedCommands) SetGroundValue(name string, at geom.Vec, value float64) error {
	return c.changeGround(name, at, value, false)
}

func (c checkedCommands) AddGroundValue(name string, at geom.Vec, amount float64) error {
	return c.changeGround(name, at, amount, true)
}

func (c checkedCommands) changeGround(name string, at geom.Vec, n float64, add bool) error {
	_, err := c.Scene.FindGroundValue(name)
	if err = cmp.Or(c.mayAct(), err, CheckPoint(at), checkStorable(expr.NumberOf(n))); err == nil {
		c.Do.Change(expr.PointOf(at), name, expr.NumberOf(n), add, expr.Pos{})
	}
	return err
}
