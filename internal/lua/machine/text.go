package machine

import (
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/systems/expr"
)

// text is a string. Equal strings are one value.
type text struct {
	content  string
	exported expr.Value // nil until it is needed
}

const firstText = Nil + Value(tagText)<<32

// maxJoined is the longest text that the machine makes.
const maxJoined = 1 << 16

func (m *Machine) text(content string) Value {
	v, known := m.textIndex[content]
	if !known {
		v = tagged(tagText, len(m.texts))
		m.texts, m.textIndex[content] = append(m.texts, text{content: content}), v
		m.retained += 128 + len(content)
	}
	return v
}

func (m *Machine) content(v Value) string { return m.texts[v.index()].content }

// field returns the field of targets that a key names.
func (m *Machine) field(key Value) Field {
	if i := key - firstText; i < Value(len(m.fields)) && m.fields[i] != nil {
		return m.fields[i]
	}
	return m.newField(key)
}

func (m *Machine) newField(key Value) Field {
	require(key.is(tagText), fails)
	m.fields = append(m.fields, make([]Field, len(m.texts)-len(m.fields))...)
	m.fields[key.index()] = m.host.Field(m.content(key))
	return m.fields[key.index()]
}

// join returns texts and numbers as one text, with a separator between them.
func (m *Machine) join(parts []Value, separator string) Value {
	m.buffer = m.buffer[:0]
	for i, part := range parts {
		if i > 0 {
			m.buffer = append(m.buffer, separator...)
		}
		if part.isNumber() {
			m.buffer = append(m.buffer, luanum.Format(part.float())...)
		} else {
			require(part.is(tagText), "joins something that is neither text nor a number")
			m.buffer = append(m.buffer, m.content(part)...)
		}
		require(len(m.buffer) <= maxJoined, "makes a very long text")
	}
	m.charge(len(parts)*itemCost+len(m.buffer)/8, itemBytes+len(m.buffer))
	if v, known := m.textIndex[string(m.buffer)]; known { // which does not allocate
		return v
	}
	return m.text(string(m.buffer))
}
