package save

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// types numbers the types of values. Add only at the end.
var types = []expr.Type{expr.Nil, expr.Bool, expr.Number, expr.Text, expr.Table, expr.Point, expr.NPC, expr.Place, expr.Route, expr.Group}

// shortText is the longest text that is written each time, which is cheaper than looking it up.
const shortText = 24

func (c *coder) value(v *expr.Value) {
	if c.mode == reading {
		*v = c.readValue(0)
	} else {
		c.writeValue(*v)
	}
}

func (c *coder) writeValue(v expr.Value) {
	sort := v.Type()
	switch choice(c, &sort, types, "a value"); sort {
	case expr.Nil:
	case expr.Bool:
		c.flag(v.Truthy())
	case expr.Number:
		x := v.Number()
		c.number(&x)
	case expr.Point:
		p := v.Point()
		c.vec(&p)
	case expr.Text, expr.Table:
		c.writeShared(v)
	default:
		c.require(c.exists(v), "a target")
		c.bytes = binary.AppendUvarint(c.bytes, uint64(v.Index()))
	}
}

// writeShared writes a value's number if it has one, or else 0 and its contents. Whether equal values
// are one and the same must not show in a hash, so there each stands as the digest of its contents.
func (c *coder) writeShared(v expr.Value) {
	if isShort(v) {
		c.bytes = append(c.bytes, 0)
		c.writeContents(v)
		return
	}
	number, known := c.valueNumbers[v]
	if c.mode == hashing && !known {
		start := len(c.bytes)
		c.writeContents(v)
		number, known = xxh3.Hash(c.bytes[start:]), true
		c.bytes, c.valueNumbers[v] = c.bytes[:start], number
	}
	if c.bytes = binary.AppendUvarint(c.bytes, number); !known {
		c.writeContents(v)
		c.valueNumbers[v] = uint64(len(c.valueNumbers) + 1)
	}
}

func isShort(v expr.Value) bool { return v.Type() == expr.Text && len(v.Text()) <= shortText }

func (c *coder) writeContents(v expr.Value) {
	if text := v.Text(); v.Type() == expr.Text {
		c.text(&text)
		return
	}
	c.count(len(v.Entries()), 2)
	c.require(c.fits(v), "a table")
	for _, entry := range v.Entries() {
		c.require(isKey(entry.Key), "a table")
		c.writeValue(entry.Key)
		c.writeValue(entry.Value)
	}
}

// readValue reads a value that is inside as many tables as depth says.
func (c *coder) readValue(depth int) (v expr.Value) {
	var sort expr.Type
	switch choice(c, &sort, types, "a value"); sort {
	case expr.Nil:
	case expr.Bool:
		v = expr.BoolOf(c.flag(false))
	case expr.Number:
		var x float64
		c.number(&x)
		v = expr.NumberOf(x)
	case expr.Point:
		p := v.Point()
		c.vec(&p)
		v = expr.PointOf(p)
	case expr.Text, expr.Table:
		v = c.readShared(sort, depth)
	case expr.Group:
		var i int
		index(c, &i, c.of.groups, "a target")
		v = expr.RefOf(sort, i)
	default:
		var i int
		integer(c, &i, math.MaxInt32, "a target")
		v = expr.RefOf(sort, i)
		c.require(c.exists(v), "a target")
	}
	return v
}

func (c *coder) readShared(sort expr.Type, depth int) (v expr.Value) {
	var number int
	if integer(c, &number, len(c.values), "a value"); number > 0 {
		c.require(c.values[number-1].Type() == sort, "a value")
		return c.values[number-1]
	}
	if sort == expr.Table {
		v = c.readTable(depth)
	} else {
		var text string
		c.text(&text)
		v = expr.TextOf(text)
	}
	if !isShort(v) {
		c.values = append(c.values, v)
	}
	return v
}

func (c *coder) readTable(depth int) expr.Value {
	const part = "a table"
	c.require(depth <= expr.MaxDepth, part)
	var entries []expr.Entry
	for range c.count(0, 2) {
		key, value := c.readValue(depth+1), c.readValue(depth+1)
		c.require(isKey(key), part)
		entries = append(entries, expr.Entry{Key: key, Value: value})
	}
	table := expr.TableOf(entries)
	c.require(c.fits(table), part)
	return table
}

func isKey(v expr.Value) bool {
	return v.Type() != expr.Nil && v.Type() != expr.Table && !math.IsNaN(v.Number())
}

// fits bounds a table. One that holds another many times over is small in a save, and large to whatever walks it.
func (c *coder) fits(table expr.Value) bool {
	return table.Depth() <= expr.MaxDepth+1 && table.Size() <= max(c.w.Scene.Limits.Stored, expr.MaxSize)
}

// exists reports whether the world has, or has had, an NPC, place, route or group.
func (c *coder) exists(v expr.Value) bool {
	switch i := v.Index(); v.Type() {
	case expr.NPC:
		return i <= math.MaxInt32 && c.w.Exists(ecs.ID(i))
	case expr.Place:
		return i >= 0 && i < len(c.w.Places)
	case expr.Route:
		return i >= 0 && i < len(c.w.Scene.Routes)
	case expr.Group:
		return i >= 0 && i < len(c.w.Scene.Groups)
	}
	return false
}
