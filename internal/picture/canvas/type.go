package canvas

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// phases is how many positions within a pixel a glyph may take, which keeps the spacing even.
const phases = 3

var typefaces = sync.OnceValue(func() map[bool]*opentype.Font {
	return map[bool]*opentype.Font{false: must(opentype.Parse(goregular.TTF)), true: must(opentype.Parse(gomedium.TTF))}
})

// must is for calls that can fail only if the fonts compiled into the program are damaged.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Type sets text in the Go fonts and remembers each glyph. The zero Type is ready to use.
type Type struct{ faces map[draw.Font]*face }

type face struct {
	font.Face
	letters map[rune]*letter
}

type letter struct {
	advance float64
	masks   [phases]*image.Alpha
}

func (t *Type) face(f draw.Font) *face {
	found := t.faces[f]
	if found == nil {
		if t.faces == nil {
			t.faces = map[draw.Font]*face{}
		}
		options := opentype.FaceOptions{Size: f.Size, DPI: 72}
		found = &face{must(opentype.NewFace(typefaces()[f.Bold], &options)), map[rune]*letter{}}
		t.faces[f] = found
	}
	return found
}

func (f *face) letter(r rune) *letter {
	found := f.letters[r]
	if found == nil {
		advance, _ := f.GlyphAdvance(r) // a letter that the font lacks is drawn as a box
		found = &letter{advance: float64(advance) / 64}
		f.letters[r] = found
	}
	return found
}

// Measure returns the width of a line of text.
func (t *Type) Measure(text string, f draw.Font) (width float64) {
	face := t.face(f)
	for _, r := range text {
		width += face.letter(max(r, ' ')).advance
	}
	return width
}

// Set calls place for each glyph of a line whose baseline starts at the given pixel. The mask belongs
// at its own bounds plus offset. It never changes, and the same glyph gives the same pointer.
func (t *Type) Set(text string, at geom.Vec, f draw.Font, place func(mask *image.Alpha, offset image.Point)) {
	face := t.face(f)
	for _, r := range text {
		r = max(r, ' ')
		letter := face.letter(r)
		if r != ' ' {
			x := math.Floor(at.X)
			phase := min(int((at.X-x)*phases), phases-1)
			if letter.masks[phase] == nil {
				letter.masks[phase] = face.rasterise(r, phase)
			}
			place(letter.masks[phase], image.Pt(int(x), int(math.Round(at.Y))))
		}
		at.X += letter.advance
	}
}

func (f *face) rasterise(r rune, phase int) *image.Alpha {
	bounds, shared, from, _, _ := f.Glyph(fixed.Point26_6{X: fixed.Int26_6(64 * phase / phases)}, r)
	mask := image.NewAlpha(bounds)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			_, _, _, cover := shared.At(from.X+x, from.Y+y).RGBA()
			// Unhinted strokes that straddle two pixels look faint unless their cover is lifted.
			mask.Pix[y*mask.Stride+x] = uint8(255*math.Pow(float64(cover)/0xffff, 0.8) + 0.5)
		}
	}
	return mask
}
