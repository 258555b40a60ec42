package geom

import "math"

// Vec is a point or a direction.
type Vec struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross is positive when w points clockwise of v on the screen.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len2 returns the squared length.
func (v Vec) Len2() float64 { return float64(v.X*v.X) + float64(v.Y*v.Y) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Len2()) }

// Dist returns the distance to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Perp returns v turned by 90 degrees, from +x toward +y.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Unit returns v at length 1, or the zero vector if v has no length.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Limit returns v, shortened to most if it is longer.
func (v Vec) Limit(most float64) Vec {
	if squared := v.Len2(); squared > most*most {
		return v.Scale(most / math.Sqrt(squared))
	}
	return v
}

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Scale(t)) }

// Rotate turns v by the angle of the unit vector by.
func (v Vec) Rotate(by Vec) Vec { return by.Scale(v.X).Add(by.Perp().Scale(v.Y)) }

// Degrees returns the direction of v, at least 0 and less than 360. +x is 0 and +y is 90.
func (v Vec) Degrees() float64 {
	degrees := float64(quickAtan2(v.Y, v.X) * (180 / math.Pi))
	if degrees < 0 {
		degrees += 360
	}
	if degrees >= 360 {
		return 0
	}
	return degrees
}

// Direction returns the unit vector that points at the given degrees. It is exact at multiples of 90.
func Direction(degrees float64) Vec {
	if !(math.Abs(degrees) < 360) {
		degrees = math.Mod(degrees, 360)
	}
	quarters := math.Round(degrees / 90)
	sin, cos := SinCos(float64((degrees - float64(quarters*90)) * (math.Pi / 180)))
	v := Vec{cos, sin}
	for range (int(quarters) + 4) & 3 {
		v = Vec{0 - v.Y, v.X}
	}
	return v
}

// NearestOnSegment returns the point between a and b that is nearest to v.
func (v Vec) NearestOnSegment(a, b Vec) Vec {
	along := b.Sub(a)
	squared := along.Len2()
	if squared == 0 {
		return a
	}
	return a.Add(along.Scale(min(max(v.Sub(a).Dot(along)/squared, 0), 1)))
}
