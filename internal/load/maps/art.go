package maps

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/terrarium/terrarium/ecs/geom"
)

const (
	// maxPainted and maxSprites cap, in pixels, the work and the memory of drawing one picture.
	maxPainted = 1 << 28
	maxSprites = 1 << 26
	// leastCharge is what drawing or keeping anything counts for, however small it is.
	leastCharge = 4
)

// Art is the picture of a Tiled map or an LDtk level. It does not change, and is safe for concurrent use.
type Art struct {
	bounds     image.Rectangle // in tiles
	tileSize   image.Point
	background color.NRGBA
	order      string
	tilesets   []tilesetUse
	layers     []*layer
}

// Image draws the visible layers and tile objects into a new image that covers exactly the map. It has the
// tiles' own resolution unless a side would then be longer than most pixels. Where there is no art it has the
// map's background colour, or else is transparent. Past a fixed amount of drawing, the rest is left out.
func (a *Art) Image(most int) *image.RGBA {
	most = max(most, 1)
	cells := a.bounds.Size()
	p := painter{Art: a, sprites: map[spriteKey]*image.RGBA{}}
	p.cell = image.Pt(max(min(a.tileSize.X, most/cells.X), 1), max(min(a.tileSize.Y, most/cells.Y), 1))
	if a.tileSize.X == a.tileSize.Y {
		p.cell = image.Pt(min(p.cell.X, p.cell.Y), min(p.cell.X, p.cell.Y))
	}
	p.stride = (max(cells.X, cells.Y)-1)/most + 1
	p.scale = geom.V(float64(p.cell.X)/float64(a.tileSize.X), float64(p.cell.Y)/float64(a.tileSize.Y)).Scale(1 / float64(p.stride))
	p.out = image.NewRGBA(image.Rect(0, 0, (cells.X*p.cell.X-1)/p.stride+1, (cells.Y*p.cell.Y-1)/p.stride+1))
	draw.Draw(p.out, p.out.Rect, image.NewUniform(a.background), image.Point{}, draw.Src)
	for _, l := range a.layers {
		if !l.hidden {
			p.tiles(l)
			p.objects(l)
			p.backdrop(l)
		}
	}
	return p.out
}

// painter is the state of drawing one picture.
type painter struct {
	*Art
	out *image.RGBA
	// A cell is this many of out's pixels, a whole number so that no seams show. Where that would be
	// less than one, only every stride-th cell is drawn.
	cell   image.Point
	stride int
	scale  geom.Vec // from the map's pixels to out's

	sprites       map[spriteKey]*image.RGBA
	painted, kept int
}

// place returns where a point of a layer is in the picture.
func (p *painter) place(l *layer, at geom.Vec) geom.Vec {
	origin := geom.V(vec(p.bounds.Min).Scale(float64(p.tileSize.X)).X, vec(p.bounds.Min).Scale(float64(p.tileSize.Y)).Y)
	at = at.Add(l.offset).Sub(origin)
	return geom.V(at.X*p.scale.X, at.Y*p.scale.Y)
}

func round(v geom.Vec) image.Point {
	return image.Pt(int(min(max(math.Round(v.X), -MaxNumber), MaxNumber)), int(min(max(math.Round(v.Y), -MaxNumber), MaxNumber)))
}

// scaled returns a size in the map's pixels as one in the picture's.
func (p *painter) scaled(size geom.Vec) image.Point {
	return round(geom.V(max(size.X*p.scale.X, 1), max(size.Y*p.scale.Y, 1)))
}

// stamp draws a sprite with its top left corner at at.
func (p *painter) stamp(sprite *image.RGBA, at image.Point) {
	if area := sprite.Rect.Add(at); p.afford(area) {
		draw.Draw(p.out, area, sprite, image.Point{}, draw.Over)
	}
}

// afford counts the work of painting an area, and reports whether it is within the limit.
func (p *painter) afford(area image.Rectangle) bool {
	if p.painted > maxPainted {
		return false
	}
	size := area.Intersect(p.out.Rect).Size()
	p.painted += max(size.X*size.Y, leastCharge)
	return true
}

// cellSprite is a tile that is ready to draw, with its place from the top left corner of its cell.
type cellSprite struct {
	image *image.RGBA
	shift image.Point
}

func (p *painter) cellSprite(g gid, l *layer, opacity float64) cellSprite {
	ref := findTile(p.tilesets, g)
	from, part := ref.picture()
	if part.Empty() {
		return cellSprite{}
	}
	box := ref.inCell(g, l.grid).box
	key := spriteKey{from, part, p.scaled(box.Size()), g - g.plain(), l.tint.times(color.NRGBA{}, opacity)}
	foot := geom.V(box.Min.X, box.Max.Y-float64(p.tileSize.Y)).Add(l.offset) // from the cell's bottom left corner
	return cellSprite{p.sprite(key), round(stretch(foot, p.scale)).Add(image.Pt(0, p.cell.Y-key.size.Y))}
}

// looseTiles draws the tiles of a layer that does not keep to the map's grid.
func (p *painter) looseTiles(l *layer) {
	put := func(t placedTile) {
		if s := p.cellSprite(t.gid, l, float64(t.opacity)); s.image != nil {
			p.stamp(s.image, round(stretch(vec(t.at), p.scale)).Add(s.shift))
		}
	}
	for _, t := range l.placed {
		put(t)
	}
	if l.placed == nil {
		for at, g := range l.tiles {
			put(placedTile{at, g, 1})
		}
	}
}

func (p *painter) tiles(l *layer) {
	if l.placed != nil || l.grid != p.tileSize {
		p.looseTiles(l)
		return
	}
	ready := map[gid]cellSprite{}
	leftward, upward := strings.HasPrefix(p.order, "left"), strings.HasSuffix(p.order, "up")
	for _, c := range l.chunks {
		for y := range span(c.bounds.Min.Y, c.bounds.Max.Y, upward) {
			for x := range span(c.bounds.Min.X, c.bounds.Max.X, leftward) {
				g, cell := c.at(x, y), image.Pt(x, y).Sub(p.bounds.Min)
				if g == 0 || cell.X%p.stride != 0 || cell.Y%p.stride != 0 {
					continue
				}
				s, ok := ready[g]
				if !ok {
					s = p.cellSprite(g, l, 1)
					ready[g] = s
				}
				if s.image != nil {
					p.stamp(s.image, image.Pt(cell.X/p.stride*p.cell.X, cell.Y/p.stride*p.cell.Y).Add(s.shift))
				}
			}
		}
	}
}

// span yields the numbers from low up to high, or the same ones backward.
func span(low, high int, backward bool) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := low; i < high; i++ {
			n := i
			if backward {
				n = high - 1 - (i - low)
			}
			if !yield(n) {
				return
			}
		}
	}
}

func (p *painter) objects(l *layer) {
	objects := slices.Clone(l.objects)
	if !l.byIndex {
		slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Compare(a.at.Y, b.at.Y) })
	}
	for _, o := range objects {
		from, part := o.tile.picture()
		if o.hidden || part.Empty() {
			continue
		}
		box := o.drawn().box
		sprite := p.sprite(spriteKey{from, part, p.scaled(box.Size()), o.flips, l.tint.times(color.NRGBA{}, o.opacity)})
		if sprite == nil {
			continue
		}
		turn := geom.Direction(o.degrees)
		corner := p.place(l, o.inLayer(box.Min))
		reach := sprite.Rect.Dx() + sprite.Rect.Dy()
		if o.degrees == 0 {
			p.stamp(sprite, round(corner))
		} else if area := (image.Rectangle{round(corner), round(corner)}).Inset(-reach); area.Overlaps(p.out.Rect) && p.afford(area) {
			draw.ApproxBiLinear.Transform(p.out, f64.Aff3{turn.X, -turn.Y, corner.X, turn.Y, turn.X, corner.Y}, sprite, sprite.Rect, draw.Over, nil)
		}
	}
}

// backdrop draws an image layer.
func (p *painter) backdrop(l *layer) {
	if l.image == nil {
		return
	}
	size := p.scaled(vec(l.image.Bounds().Size()))
	sprite := p.sprite(spriteKey{from: l.image, part: l.image.Bounds(), size: size, tint: l.tint})
	if sprite == nil {
		return
	}
	first := round(p.place(l, geom.Vec{}))
	last := first
	if l.repeatX {
		first.X, last.X = first.X%size.X-size.X, p.out.Rect.Dx()
	}
	if l.repeatY {
		first.Y, last.Y = first.Y%size.Y-size.Y, p.out.Rect.Dy()
	}
	for y := first.Y; y <= last.Y && p.painted <= maxPainted; y += size.Y {
		for x := first.X; x <= last.X; x += size.X {
			p.stamp(sprite, image.Pt(x, y))
		}
	}
}
