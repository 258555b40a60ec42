package canvas

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"io"
	"math"
)

// GIF writes an animation that loops, one frame at a time. It holds two frames, however long it gets.
// Each frame stores only the pixels that changed, with a palette of its own.
type GIF struct {
	out      io.Writer
	previous *image.RGBA
	seconds  float64 // the length of the frames so far
	written  int     // the same in hundredths, as the file has it
	encoded  bytes.Buffer
	colors   quantiser
}

// NewGIF returns a GIF that writes to out.
func NewGIF(out io.Writer) *GIF { return &GIF{out: out} }

// Add appends a frame that shows for so many seconds. Frames are opaque, of one size, and start at (0, 0).
func (g *GIF) Add(frame *image.RGBA, seconds float64) error {
	if g.previous != nil && frame.Rect != g.previous.Rect {
		return errors.New("the frames of a GIF must all be of one size")
	}
	const shortest, longest = 2, math.MaxUint16 // browsers slow down any frame that is shorter
	g.seconds += seconds
	delay := min(max(int(math.Round(g.seconds*100))-g.written, shortest), longest)
	g.written += delay

	g.encoded.Reset()
	if err := gif.EncodeAll(&g.encoded, &gif.GIF{
		Image:    []*image.Paletted{g.changes(frame)},
		Delay:    []int{delay},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{Width: frame.Rect.Dx(), Height: frame.Rect.Dy()},
	}); err != nil {
		return err
	}
	// image/gif writes only whole files: a header, the frame and a one-byte trailer. They are spliced.
	const headerSize = 13
	file := g.encoded.Bytes()
	if g.previous == nil {
		const loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
		if _, err := io.WriteString(g.out, string(file[:headerSize])+loopForever); err != nil {
			return err
		}
		g.previous = image.NewRGBA(frame.Rect)
	}
	copy(g.previous.Pix, frame.Pix)
	_, err := g.out.Write(file[headerSize : len(file)-1])
	return err
}

// Close ends the file. It does not close the writer.
func (g *GIF) Close() error {
	if g.previous == nil {
		return errors.New("a GIF needs at least one frame")
	}
	_, err := io.WriteString(g.out, ";")
	return err
}

// changes returns the part of frame that differs from the one before, transparent where it is the same.
func (g *GIF) changes(frame *image.RGBA) *image.Paletted {
	changed := func(x, y int) (pixel [4]uint8, differs bool) {
		at := frame.PixOffset(x, y)
		pixel = [4]uint8(frame.Pix[at:])
		return pixel, g.previous == nil || pixel != [4]uint8(g.previous.Pix[at:])
	}
	g.colors.reset()
	low, high, count := frame.Rect.Max, image.Point{}, 0
	for y := range frame.Rect.Dy() {
		for x := range frame.Rect.Dx() {
			if pixel, differs := changed(x, y); differs {
				g.colors.count(pixel)
				count++
				low, high = image.Pt(min(low.X, x), min(low.Y, y)), image.Pt(max(high.X, x+1), y+1)
			}
		}
	}
	if high == (image.Point{}) {
		low, high = image.Point{}, image.Pt(1, 1)
	}
	colors := 255
	if count < frame.Rect.Dx()*frame.Rect.Dy()/40 { // a small change has few real colours, and would be mostly palette
		colors = 63
	}
	out := image.NewPaletted(image.Rectangle{Min: low, Max: high}, g.colors.palette(colors))
	for y := low.Y; y < high.Y; y++ {
		for x := low.X; x < high.X; x++ {
			if pixel, differs := changed(x, y); differs {
				out.SetColorIndex(x, y, g.colors.index(pixel))
			}
		}
	}
	return out
}
