package machine

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/luanum"
)

// This file has the operators in full. run.go has their common cases.

// metatableOf returns nil for a value that has none, or is a target.
func (m *Machine) metatableOf(v Value) *table {
	switch v.tag() {
	case tagTable:
		return m.table(v).metatable
	case tagText:
		return m.table(m.textMetatable)
	}
	return nil
}

func (m *Machine) metamethod(v Value, event string) Value {
	if metatable := m.metatableOf(v); metatable != nil {
		return metatable.get(m.text(event))
	}
	return Nil
}

// arithmetics has the operators that have two operands. As in the interpreter, + - * and / turn -0 into 0.
var arithmetics = [...]struct {
	event string
	apply func(a, b float64) float64
}{
	opAdd:      {"__add", func(a, b float64) float64 { return a + b + 0 }},
	opSubtract: {"__sub", func(a, b float64) float64 { return a - b + 0 }},
	opMultiply: {"__mul", func(a, b float64) float64 { return float64(a*b) + 0 }},
	opDivide:   {"__div", func(a, b float64) float64 { return float64(a/b) + 0 }},
	opModulo:   {"__mod", luanum.Mod},
	opPower:    {"__pow", geom.Pow},
}

func (m *Machine) arithmetic(o op, a, b Value) Value {
	if a.isNumber() && b.isNumber() {
		return Number(arithmetics[o].apply(a.float(), b.float()))
	}
	handler := m.metamethod(a, arithmetics[o].event)
	if handler == Nil {
		handler = m.metamethod(b, arithmetics[o].event)
	}
	require(handler.is(tagFunction) && (o < opModulo || !a.is(tagText) && !b.is(tagText)), fails)
	return m.callWith(handler, a, b)
}

func (m *Machine) negate(v Value) Value {
	if v.isNumber() {
		return Number(-v.float())
	}
	handler := m.metamethod(v, "__unm")
	require(handler.is(tagFunction), fails)
	return m.callWith(handler, v)
}

func (m *Machine) lengthOf(v Value) Value {
	if v.is(tagText) {
		return Number(float64(len(m.content(v))))
	}
	return Number(float64(m.length(m.table(v))))
}

// sharedHandler returns the metamethod that two tables both have, or nil.
func (m *Machine) sharedHandler(a, b Value, event string) Value {
	if handler := m.metamethod(a, event); handler.is(tagFunction) && handler == m.metamethod(b, event) {
		return handler
	}
	return Nil
}

// equal is == where a is no number.
func (m *Machine) equal(a, b Value) bool {
	if a.is(tagText) {
		m.chargeSampled(min(m.textCost(a), m.textCost(b)))
	} else if a != b && a.is(tagTable) && b.is(tagTable) {
		handler := m.sharedHandler(a, b, "__eq")
		return handler != Nil && m.callWith(handler, a, b).truthy()
	}
	return a == b
}

// less is <, or <= with orEqual.
func (m *Machine) less(a, b Value, orEqual bool) bool {
	switch {
	case a.isNumber() && b.isNumber():
		return a.float() < b.float() || orEqual && a.float() == b.float()
	case a.is(tagText) && b.is(tagText):
		m.chargeSampled(min(m.textCost(a), m.textCost(b)))
		return m.content(a) < m.content(b) || orEqual && a == b
	}
	event := "__lt"
	if orEqual {
		event = "__le"
	}
	handler := m.sharedHandler(a, b, event)
	require(handler != Nil && a.is(tagTable) && b.is(tagTable), fails)
	return m.callWith(handler, a, b).truthy()
}

// maxInherited is how many __index tables a lookup goes through.
const maxInherited = 20

// lookup reads a key of a table and of the tables that it inherits from. If an __index that is no table has
// the answer, it returns that as the handler, and the table that it belongs to as the value.
func (m *Machine) lookup(object, key Value) (value, handler Value) {
	for range maxInherited {
		t := m.table(object)
		if value = t.get(key); value != Nil || t.metatable == nil || t.metatable.index == Nil {
			return value, Nil
		}
		if !t.metatable.index.is(tagTable) {
			return object, t.metatable.index
		}
		object = t.metatable.index
	}
	return object, falseValue
}

// index is object[key], for anything but a target.
func (m *Machine) index(object, key Value) Value {
	if object.is(tagText) {
		object = m.table(m.textMetatable).index
	}
	t := m.table(object)
	if t.metatable == nil {
		if m.textCost(key) > 0 {
			m.charge(m.lookupCost(t, key), 0)
		}
		return t.get(key)
	}
	m.charge(m.lookupCost(t, key), 0)
	value, handler := m.lookup(object, key)
	if handler == Nil {
		return value
	}
	require(handler.is(tagFunction), fails)
	return m.callWith(handler, value, key)
}

// assign is object[key] = value.
func (m *Machine) assign(object, key, value Value) {
	if object.isTarget() {
		m.field(key).Write(object, value)
		return
	}
	t := m.table(object)
	require(t.metatable == nil || t.metatable.newIndex == Nil || t.get(key) != Nil, "uses __newindex")
	m.store(t, key, value)
}
