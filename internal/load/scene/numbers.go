package scene

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/load/maps"
)

var (
	numberPattern    = regexp.MustCompile(`^[-+]?([0-9][0-9_]*\.?[0-9_]*|\.[0-9][0-9_]*)([eE][-+]?[0-9]+)?$`)
	notFinitePattern = regexp.MustCompile(`(?i)^[-+]?\.(inf|nan)$`)
)

// isNumber reports whether n is meant as a number, though it may be a wrong one.
func (n *node) isNumber() bool {
	return n.kind == scalar && !n.quoted &&
		(numberPattern.MatchString(n.text) || notFinitePattern.MatchString(n.text) || decimalCommaPattern.MatchString(n.text))
}

// finite reads any finite number.
func (l *loader) finite(n *node, what string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.ReplaceAll(n.text, "_", ""), 64)
	switch {
	case decimalCommaPattern.MatchString(n.text):
		l.errorf(n.pos, "%s", commaAdvice(n.text))
	case n.quoted && numberPattern.MatchString(n.text):
		l.errorf(n.pos, "%s must be a number, not text; take away the quotes", what)
	case !n.isNumber():
		l.errorf(n.pos, "%s must be a number, not %s", what, n.describe())
	case err != nil:
		l.errorf(n.pos, "%s must be a finite number, not %.40s", what, n.text)
	default:
		return value, true
	}
	return 0, false
}

// within reads a number from low to high.
func (l *loader) within(n *node, what string, low, high, usual float64) float64 {
	if n == nil {
		return usual
	}
	value, ok := l.finite(n, what)
	if ok && (value < low || value > high) {
		l.errorf(n.pos, "%s must be from %s to %s, not %.40s", what, plain(low), plain(high), n.text)
	} else if ok {
		return value
	}
	return usual
}

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// positive reads a length, a cost or the like, which must be above 0.
func (l *loader) positive(n *node, what string, usual float64) float64 {
	if n == nil {
		return usual
	}
	value, ok := l.finite(n, what)
	switch {
	case !ok:
	case value <= 0:
		l.errorf(n.pos, "%s must be above 0, not %.40s", what, n.text)
	case value > maps.MaxNumber:
		l.errorf(n.pos, "%s is %.40s, which is beyond the limit of %s", what, n.text, plain(maps.MaxNumber))
	default:
		return value
	}
	return usual
}

func (l *loader) whole(n *node, what string, low, high, usual int) int {
	value := l.within(n, what, float64(low), float64(high), float64(usual))
	if value != math.Floor(value) {
		l.errorf(n.pos, "%s must be a whole number, not %.40s", what, n.text)
		return usual
	}
	return int(value)
}

// numbers reads a list of coordinates. form shows how it is written, with a comma between each two.
func (l *loader) numbers(n *node, what, form string) ([]float64, bool) {
	count := strings.Count(form, ",") + 1
	items, ok := l.tuple(n, what, form, count, count)
	before := l.errors
	values := make([]float64, count)
	for i, item := range items {
		values[i] = l.within(item, "each part of "+what, -maps.MaxNumber, maps.MaxNumber, 0)
	}
	return values, ok && l.errors == before
}

func (l *loader) point(n *node, what string) (geom.Vec, bool) {
	v, ok := l.numbers(n, what, "[x, y]")
	return geom.V(v[0], v[1]), ok
}

func (l *loader) rect(n *node, what string) (geom.Rect, bool) {
	v, ok := l.numbers(n, what, "[x, y, width, height]")
	if ok && (v[2] <= 0 || v[3] <= 0) {
		l.errorf(n.pos, "the width and height of %s must be above 0; it is [x, y, width, height]", what)
		ok = false
	}
	return geom.R(v[0], v[1], v[2], v[3]), ok
}
