package nav

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// window is how many bits one load from a bitmap is sure to give.
const window = 56

// A bitmap has a bit for each cell, set where the cell is shut. A frame of set bits surrounds the
// cells, so a scan needs no test for the edge.
type bitmap struct {
	bytes         []byte
	width, height int
	stride        int // bits from one row to the next
}

func newBitmap(width, height int) bitmap {
	b := bitmap{width: width, height: height, stride: (width + 8) &^ 7}
	b.bytes = make([]byte, b.at(0, height+1)/8+16)
	for x := -1; x <= width; x++ {
		b.put(x, -1, true)
		b.put(x, height, true)
	}
	for y := range height {
		b.put(-1, y, true)
		b.put(width, y, true)
	}
	return b
}

// at returns the position of a cell's bit. The first 128 bits are there for loads that reach back.
func (b *bitmap) at(x, y int) int { return 128 + (y+1)*b.stride + x }

func (b *bitmap) has(x, y int) bool {
	p := b.at(x, y)
	return b.bytes[p>>3]>>(p&7)&1 != 0
}

func (b *bitmap) put(x, y int, on bool) {
	p := b.at(x, y)
	if on {
		b.bytes[p>>3] |= 1 << (p & 7)
	} else {
		b.bytes[p>>3] &^= 1 << (p & 7)
	}
}

// copyOf makes b equal to another bitmap, in its own memory.
func (b *bitmap) copyOf(other *bitmap) {
	bytes := append(b.bytes[:0], other.bytes...)
	*b = *other
	b.bytes = bytes
}

// keepOnly clears the bits that are not set in another bitmap of the same size.
func (b *bitmap) keepOnly(other *bitmap) {
	for i, bits := range other.bytes {
		b.bytes[i] &= bits
	}
}

// load returns the eight bytes from one on.
func (b *bitmap) load(i int) uint64 { return binary.LittleEndian.Uint64(b.bytes[i : i+8]) }

// ahead returns the bits from position p on, with p as the lowest.
func (b *bitmap) ahead(p int) uint64 {
	return b.load(p>>3) >> (p & 7)
}

// behind returns the bits up to position p, with p as the highest.
func (b *bitmap) behind(p int) uint64 {
	i := p >> 3
	return binary.LittleEndian.Uint64(b.bytes[i-7:i+1]) << (^p & 7)
}

// What a scan looks for, as a mask that turns it into a set bit.
const (
	shutCells uint64 = 0
	openCells uint64 = 1<<64 - 1
)

// next returns the first x of the wanted kind in row y from x up to end, or else end.
func (b *bitmap) next(wanted uint64, x, end, y int) int {
	for row := b.at(0, y); x < end; x += window {
		if n := bits.TrailingZeros64(b.ahead(row+x) ^ wanted); n < window {
			return min(x+n, end)
		}
	}
	return end
}

// runs yields the start and end of each stretch of the wanted kind in row y, from x up to end.
func (b *bitmap) runs(wanted uint64, x, end, y int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for {
			start := b.next(wanted, x, end, y)
			if start >= end {
				return
			}
			x = b.next(^wanted, start, end, y)
			if !yield(start, x) {
				return
			}
		}
	}
}

// anyIn reports whether any cell of the area is shut.
func (b *bitmap) anyIn(a area) bool {
	for x := a.x0; x < a.x1 && a.y0 < a.y1; x += window {
		if b.anyInWindow(b.at(x, a.y0), min(a.x1-x, window), a.y1-a.y0) {
			return true
		}
	}
	return false
}

// anyInWindow is anyIn for an area from position p that is no wider than a window, and has at least one row.
func (b *bitmap) anyInWindow(p, width, height int) bool {
	step := b.stride >> 3
	first, last := p>>3, p>>3+(height-1)*step
	// Most areas have up to four rows. Those at both ends are loaded without a branch, even if that is the same one several times.
	inward := min(step, last-first)
	found := b.load(first) | b.load(first+inward) | b.load(last-inward) | b.load(last)
	for i := first + 2*step; i < last-step; i += step {
		found |= b.load(i)
	}
	return found>>(p&7)<<((64-width)&63) != 0
}

// An area is the cells from (x0, y0) up to, but without, column x1 and row y1.
type area struct{ x0, y0, x1, y1 int }

func (a area) empty() bool { return a.x0 >= a.x1 || a.y0 >= a.y1 }

func (a area) size() int { return (a.x1 - a.x0) * (a.y1 - a.y0) }

func (a area) grow(n int) area { return area{a.x0 - n, a.y0 - n, a.x1 + n, a.y1 + n} }

func (a area) clip(b area) area {
	return area{max(a.x0, b.x0), max(a.y0, b.y0), min(a.x1, b.x1), min(a.y1, b.y1)}
}

func (a area) join(b area) area {
	if a.empty() {
		return b
	}
	return area{min(a.x0, b.x0), min(a.y0, b.y0), max(a.x1, b.x1), max(a.y1, b.y1)}
}

// within rounds v down and keeps it from 0 to most. It is safe for any v, and gives 0 for NaN.
func within(v float64, most int) int {
	if v >= float64(most) {
		return most
	}
	if v > 0 {
		return int(v)
	}
	return 0
}
