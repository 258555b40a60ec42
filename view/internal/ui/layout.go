package ui

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Area is room that is handed out a strip at a time. Each method cuts a strip off one side and returns it.
type Area struct{ geom.Rect }

// Top cuts off the top. An area that is too short grows, which is how a scrolling one learns its height.
func (a *Area) Top(height float64) geom.Rect {
	strip := geom.R(a.Min.X, a.Min.Y, a.Size().X, height)
	a.Min.Y += height
	a.Max.Y = max(a.Max.Y, a.Min.Y)
	return strip
}

// Bottom cuts off the bottom.
func (a *Area) Bottom(height float64) geom.Rect {
	a.Max.Y -= height
	return geom.R(a.Min.X, a.Max.Y, a.Size().X, height)
}

// Left cuts off the left.
func (a *Area) Left(width float64) geom.Rect {
	a.Min.X += width
	return geom.R(a.Min.X-width, a.Min.Y, width, a.Size().Y)
}

// Right cuts off the right.
func (a *Area) Right(width float64) geom.Rect {
	a.Max.X -= width
	return geom.R(a.Max.X, a.Min.Y, width, a.Size().Y)
}

// Inset returns r with a margin taken off its sides, and another off its top and bottom.
func Inset(r geom.Rect, x, y float64) geom.Rect {
	return geom.Rect{Min: r.Min.Add(geom.V(x, y)), Max: r.Max.Sub(geom.V(x, y))}
}

// Column returns the ith of n columns of r, which have a gap between them.
func Column(r geom.Rect, i, n int, gap float64) geom.Rect {
	pitch := (r.Size().X + gap) / float64(n)
	return geom.R(math.Round(r.Min.X+float64(i)*pitch), r.Min.Y, math.Round(pitch-gap), r.Size().Y)
}

// Split hands out the top of an area as two columns side by side, and cuts off as much as the taller one takes.
func (a *Area) Split(leftWidth float64, contents func(left, right *Area)) {
	right := *a
	left := Area{right.Left(leftWidth)}
	contents(&left, &right)
	a.Top(max(left.Min.Y, right.Min.Y) - a.Min.Y)
}
