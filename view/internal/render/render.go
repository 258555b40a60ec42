package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/draw"
)

// Renderer paints lists, and keeps the textures that they need. The zero Renderer is ready to use.
type Renderer struct{ painter painter }

// Paint paints what the camera sees of a list, with density pixels to a point.
func (r *Renderer) Paint(target *ebiten.Image, list *draw.List, camera draw.Camera, density float64) {
	p := &r.painter
	if p.atlas == nil {
		p.atlas, p.textures = newAtlas(p.flush), map[image.Image]*texture{}
	}
	p.whole, p.density, p.last = target, density, stamped{}
	list.Paint(p, camera)
	p.flush()
	p.passes++
	const patience = 240 // passes for which an unused texture is kept
	for source, t := range p.textures {
		if p.passes-t.used > patience {
			t.Deallocate()
			delete(p.textures, source)
		}
	}
}

// Measure returns the width of a line of text, in points.
func (r *Renderer) Measure(text string, font draw.Font) float64 {
	return r.painter.letters.Measure(text, font)
}

// painter implements draw.Painter.
type painter struct {
	whole, target *ebiten.Image // target is the part of whole that is inside the clip
	density       float64

	mesh     mesh
	batch    batch // what the mesh is to be drawn with
	atlas    *atlas
	textures map[image.Image]*texture
	passes   int
	letters  canvas.Type
	last     stamped
	pixels   []geom.Vec // scratch
}

type batch struct {
	texture *ebiten.Image
	filter  ebiten.Filter
}

type texture struct {
	*ebiten.Image
	used int // the last pass that drew it
}

// stamped remembers a stamp, since the next one is most often alike.
type stamped struct {
	figure  *draw.Figure
	tint    draw.Color
	squared float32 // its radius
	part    image.Rectangle
}

func (p *painter) flush() {
	if len(p.mesh.indices) > 0 {
		p.target.DrawTriangles32(p.mesh.vertices, p.mesh.indices, p.batch.texture, &ebiten.DrawTrianglesOptions{
			ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
			Filter:         p.batch.filter,
			DisableMipmaps: p.batch.texture == p.atlas.texture,
		})
	}
	p.mesh.vertices, p.mesh.indices = p.mesh.vertices[:0], p.mesh.indices[:0]
}

// use makes the mesh ready for triangles that are drawn with b.
func (p *painter) use(b batch) {
	const maxVertices = 1 << 17
	if b != p.batch || len(p.mesh.vertices) > maxVertices {
		p.flush()
		p.batch = b
	}
}

func (p *painter) useAtlas() { p.use(batch{p.atlas.texture, ebiten.FilterLinear}) }

func (p *painter) Clip(r geom.Rect) {
	p.flush()
	p.target = p.whole.SubImage(canvas.Pixels(r, p.density)).(*ebiten.Image)
}

// inPixels converts a path, and drops any point that repeats its neighbour.
func (p *painter) inPixels(points []geom.Vec, closed bool) []geom.Vec {
	const apart = 1e-6
	p.pixels = p.pixels[:0]
	for _, point := range points {
		point = point.Scale(p.density)
		if n := len(p.pixels); n == 0 || point.Sub(p.pixels[n-1]).Len2() > apart {
			p.pixels = append(p.pixels, point)
		}
	}
	if last := len(p.pixels) - 1; closed && last > 0 && p.pixels[0].Sub(p.pixels[last]).Len2() <= apart {
		return p.pixels[:last]
	}
	return p.pixels
}

func (p *painter) Fill(corners []geom.Vec, c draw.Color) {
	p.useAtlas()
	p.mesh.fill(p.inPixels(corners, true), shadeOf(c))
}

func (p *painter) Stroke(points []geom.Vec, closed bool, width float64, c draw.Color) {
	if points = p.inPixels(points, closed); len(points) >= 2 {
		p.useAtlas()
		p.mesh.stroke(points, closed, width*p.density, shadeOf(c))
	}
}

func (p *painter) Stamp(figure *draw.Figure, center, across, down geom.Vec, tint draw.Color) {
	squared := float32(across.Len2())
	if last := &p.last; figure != last.figure || tint != last.tint || squared > 1.01*last.squared || squared < 0.99*last.squared {
		*last = stamped{figure, tint, squared, p.atlas.sprite(canvas.SpriteFor(figure, tint, across.Len()*p.density))}
	}
	p.useAtlas()
	across, down = across.Scale(p.density*canvas.SpriteMargin), down.Scale(p.density*canvas.SpriteMargin)
	corner := center.Scale(p.density).Sub(across).Sub(down)
	p.mesh.quad(corner, across.Scale(2), down.Scale(2), p.last.part, veil(float32(tint&0xff)/0xff))
}

func (p *painter) Image(placed draw.Image) {
	t := p.textures[placed.Source]
	if t == nil {
		t = &texture{Image: ebiten.NewImageFromImage(placed.Source)}
		p.textures[placed.Source] = t
	}
	t.used = p.passes
	across, down := placed.Across.Scale(p.density), placed.Down.Scale(p.density)
	filter := ebiten.FilterNearest
	if placed.Smooth || across.Len() < float64(placed.Part.Dx()) {
		filter = ebiten.FilterLinear
	}
	p.use(batch{t.Image, filter})
	part := placed.Part.Sub(placed.Source.Bounds().Min)
	p.mesh.quad(placed.Origin.Scale(p.density), across, down, part, veil(float32(1-placed.Transparency)))
}

func (p *painter) Text(text string, at geom.Vec, font draw.Font, c draw.Color) {
	font.Size *= p.density
	p.last = stamped{} // a new glyph may make the atlas start again
	p.letters.Set(text, at.Scale(p.density), font, func(mask *image.Alpha, offset image.Point) {
		part, corner := p.atlas.glyph(mask), mask.Rect.Min.Add(offset)
		p.useAtlas()
		p.mesh.quad(geom.V(float64(corner.X), float64(corner.Y)), geom.V(float64(part.Dx()), 0), geom.V(0, float64(part.Dy())), part, shadeOf(c))
	})
}

func (p *painter) Measure(text string, font draw.Font) float64 {
	font.Size *= p.density
	return p.letters.Measure(text, font) / p.density
}
