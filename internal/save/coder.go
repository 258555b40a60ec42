package save

import (
	"encoding/binary"
	"fmt"
	"math"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/zeebo/xxh3"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// Hash returns 16 hexadecimal digits that stand for all that can affect a world's future, given its files.
// Call it between ticks.
func Hash(w *core.World) string {
	c := newCoder(w, hashing)
	c.hasher = xxh3.New()
	c.world()
	c.flush()
	return fmt.Sprintf("%016x", c.hasher.Sum64())
}

// Encode returns a world's state. Call it between ticks. It refuses a state that [Restore] would, which only
// a Go program that writes into the world can bring about.
func Encode(w *core.World) (encoded []byte, err error) {
	defer catchRefusal(&err)
	c := newCoder(w, writing)
	c.world()
	return c.bytes, nil
}

// Restore gives a state of that format version to a world that was made from the same files and has had no NPC yet.
// If it fails, the world is of no more use.
func Restore(w *core.World, encoded []byte, version int) error {
	return restore(w, encoded, version, false)
}

// Salvage is [Restore] for a world that was compiled with the state's outline. It drops what that has no place for.
func Salvage(w *core.World, encoded []byte, version int) error {
	return restore(w, encoded, version, true)
}

func restore(w *core.World, encoded []byte, version int, salvaging bool) (err error) {
	defer catchRefusal(&err)
	c := newCoder(w, reading)
	c.bytes, c.version, c.salvaging = encoded, version, salvaging
	c.world()
	c.require(len(c.bytes) == 0, "its length")
	w.CountStored()
	return nil
}

func catchRefusal(err *error) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		*err = cause.error
	default:
		panic(cause)
	}
}

// refusal is what the coder panics with when a state cannot belong to the world.
type refusal struct{ error }

type mode uint8

const (
	hashing mode = iota
	writing
	reading
)

// coder passes over a state in one direction. Each method takes a pointer to a part, which it fills in
// when reading and otherwise leaves alone.
type coder struct {
	mode
	// version is that of the format. It is [Version] unless an older save is being read.
	version   int
	salvaging bool
	w         *core.World
	claims    *state.Claims
	solids    *state.Solids
	bytes     []byte // written so far, or still to be read
	hasher    *xxh3.Hasher
	of        numberings

	// What several NPCs share is written once, and known by its number afterwards.
	messageNumbers map[*ecs.Message]int
	messages       []*ecs.Message
	valueNumbers   map[expr.Value]uint64 // when hashing, digests
	values         []expr.Value
}

func newCoder(w *core.World, m mode) *coder {
	return &coder{
		mode: m, version: Version, w: w, claims: ark.GetResource[state.Claims](w.Ark), solids: ark.GetResource[state.Solids](w.Ark),
		messageNumbers: map[*ecs.Message]int{}, valueNumbers: map[expr.Value]uint64{},
	}
}

func (c *coder) flush() {
	_, _ = c.hasher.Write(c.bytes) // it cannot fail
	c.bytes = c.bytes[:0]
}

// require refuses a state that is being read or written unless ok.
func (c *coder) require(ok bool, part string) {
	if !ok {
		c.refuse(part)
	}
}

func (c *coder) refuse(part string) {
	switch c.mode {
	case reading:
		panic(refusal{fmt.Errorf("this save is damaged: %s does not fit the scene and scripts in it; use another copy", part)})
	case writing:
		panic(refusal{fmt.Errorf("this run cannot be saved: %s does not fit its scene and scripts; look for Go code that writes it", part)})
	}
}

func (c *coder) take(count int) []byte {
	c.require(count <= len(c.bytes), "its length")
	taken := c.bytes[:count]
	c.bytes = c.bytes[count:]
	return taken
}

type whole interface {
	~int | ~int32 | ~uint8
}

// integer codes a whole number that is from 0 to most.
func integer[T whole](c *coder, n *T, most T, part string) {
	if c.mode != reading {
		c.require(*n >= 0 && *n <= most, part)
		c.bytes = binary.AppendUvarint(c.bytes, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.bytes)
	c.require(size > 0 && most >= 0 && value <= uint64(most), part)
	c.take(size)
	*n = T(value)
}

// varint codes any 64 bits, and returns them.
func (c *coder) varint(n uint64) uint64 {
	if c.mode != reading {
		c.bytes = binary.AppendUvarint(c.bytes, n)
		return n
	}
	n, size := binary.Uvarint(c.bytes)
	c.require(size > 0, "its length")
	c.take(size)
	return n
}

// count codes the length of a list whose items each take at least itemBytes, and returns it.
func (c *coder) count(length, itemBytes int) int {
	most := length
	if c.mode == reading {
		most = len(c.bytes) / itemBytes
	}
	integer(c, &length, most, "the length of a list")
	return length
}

// list codes a length, and makes a slice of it when reading. The caller codes the items.
func list[T any](c *coder, items *[]T, itemBytes int) []T {
	if length := c.count(len(*items), itemBytes); c.mode == reading && length > 0 {
		*items = make([]T, length)
	}
	return *items
}

// same codes a number that must be what the scene's files give.
func (c *coder) same(n, fromFiles int, part string) {
	integer(c, &n, fromFiles, part)
	c.require(n == fromFiles, part)
}

func (c *coder) tick(t *int32) { integer(c, t, math.MaxInt32, "a tick") }

func (c *coder) id(id *ecs.ID) {
	integer(c, id, math.MaxInt32, "an NPC's id")
	c.require(*id == 0 || c.w.Exists(*id), "an NPC's id")
}

// flag codes whether something is so, and returns it.
func (c *coder) flag(is bool) bool {
	var n uint8
	if is {
		n = 1
	}
	integer(c, &n, 1, "a flag")
	return n == 1
}

func (c *coder) bool(b *bool) {
	if is := c.flag(*b); c.mode == reading {
		*b = is
	}
}

func (c *coder) word(bits *uint64) {
	if c.mode == reading {
		*bits = binary.LittleEndian.Uint64(c.take(8))
	} else {
		c.bytes = binary.LittleEndian.AppendUint64(c.bytes, *bits)
	}
}

func (c *coder) number(x *float64) {
	bits := math.Float64bits(*x)
	if math.IsNaN(*x) { // its other bits depend on the CPU
		bits = 0x7ff8 << 48
	}
	if c.word(&bits); c.mode == reading {
		*x = math.Float64frombits(bits)
	}
}

// farthest is beyond where the fastest body gets in the longest run, and its square is finite.
const farthest = 1e30

func (c *coder) finite(x *float64) {
	c.number(x)
	c.require(math.Abs(*x) <= farthest, "a position or size")
}

func (c *coder) vec(v *geom.Vec) {
	c.finite(&v.X)
	c.finite(&v.Y)
}

func (c *coder) text(s *string) {
	if length := c.count(len(*s), 1); c.mode == reading {
		*s = string(c.take(length))
	} else {
		c.bytes = append(c.bytes, *s...)
	}
}
