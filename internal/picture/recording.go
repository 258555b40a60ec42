package picture

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

const (
	framesPerSecond = 20
	maxFrames       = 400
	maxStamps       = 2_000_000 // in all frames together, which bounds the memory for a large crowd
)

// Recording is an animated GIF in the making. A short run plays at its own pace, and a longer one is
// sped up to last at most 20 seconds. It keeps its frames as lists, and paints only those that are left.
type Recording struct {
	picture *Picture
	ground  string
	sheet   *sheet
	frames  []frame
	every   int32 // ticks from one frame to the next
	version uint64
}

type frame struct {
	tick       int32
	land, rest *draw.List // frames share their land until the grid changes
	clock      string
}

// NewRecording starts a recording with a frame of the world as it is. Ground is as in [Options].
func NewRecording(w *core.World, ground string) *Recording {
	r := &Recording{picture: New(w, nil), ground: ground, every: int32(max(1, math.Round(w.Rate/framesPerSecond)))}
	r.picture.shades = 4 // so that most frames have the light of the one before, and stay small
	r.sheet = newSheet(r.picture.stage.bounds(), filmSize)
	r.Frame(w)
	return r
}

// Frame is to be called after every tick. If the world is another than before, the recording starts again.
func (r *Recording) Frame(w *core.World) {
	if w != r.picture.world {
		*r = *NewRecording(w, r.ground)
		return
	}
	f := frame{tick: w.Tick}
	if last := len(r.frames) - 1; last >= 0 {
		if w.Tick-r.frames[last].tick < r.every {
			return
		}
		f.land = r.frames[last].land
	}
	if w.Grid != nil && w.Grid.Version() != r.version {
		f.land, r.version = nil, w.Grid.Version()
	}
	if f.land == nil {
		f.land = &draw.List{}
		r.picture.stage.follow(r.picture.world)
		r.picture.stage.drawLand(f.land, r.sheet.camera)
	}
	f.rest, f.clock = &draw.List{}, r.picture.Clock()
	if !r.picture.stage.scene.Light { // whole seconds leave the caption alone in most frames
		f.clock = fmt.Sprintf("%d s", int(w.Time()))
	}
	r.picture.drawOnLand(f.rest, r.sheet.camera, Options{Layers: Usual, Ground: r.ground})
	r.frames = append(r.frames, f)
	if count := len(r.frames); count > min(maxFrames, max(maxStamps/(w.Living()+len(r.picture.things)+1), 4)) && count%2 == 1 {
		for i := range count/2 + 1 {
			r.frames[i] = r.frames[2*i]
		}
		r.frames, r.every = slices.Delete(r.frames, count/2+1, count), 2*r.every
	}
}

// Encode writes the GIF.
func (r *Recording) Encode(out io.Writer) error {
	gif, c := canvas.NewGIF(out), r.sheet.canvas
	rate := r.picture.world.Rate
	speed := float64(r.every) / max(1, math.Round(rate/framesPerSecond))
	seconds := float64(r.every) / rate / speed
	land := make([]byte, len(c.Image().Pix))
	for i, f := range r.frames {
		if i == 0 || f.land != r.frames[i-1].land {
			c.Clear(Backdrop)
			c.Paint(f.land, r.sheet.camera)
			copy(land, c.Image().Pix)
		}
		copy(c.Image().Pix, land)
		c.Paint(f.rest, r.sheet.camera)
		if speed > 1 {
			f.clock += fmt.Sprintf("  (%g× speed)", speed)
		}
		if err := gif.Add(r.sheet.captioned(f.clock), seconds); err != nil {
			return err
		}
	}
	return gif.Close()
}
