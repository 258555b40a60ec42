// Package flow writes values as YAML in flow style, on one line. The empty string stands for a value that is left out.
package flow

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
)

// Fields writes a table from keys and values in turn.
func Fields(keysAndValues ...string) string {
	var given []string
	for pair := range slices.Chunk(keysAndValues, 2) {
		if pair[1] != "" {
			given = append(given, pair[0]+": "+pair[1])
		}
	}
	return "{ " + strings.Join(given, ", ") + " }"
}

// Table writes a map in order of its keys, unless it is empty.
func Table[T any](items map[string]T, text func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	return "{ " + Joined(slices.Sorted(maps.Keys(items)), func(key string) string { return strconv.Quote(key) + ": " + text(items[key]) }) + " }"
}

// List writes a list, unless it is empty.
func List[T any](items []T, text func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + Joined(items, text) + "]"
}

// Joined writes items with commas between them.
func Joined[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

// UnlessZero writes a value, unless it is zero.
func UnlessZero[T comparable](value T, text func(T) string) string {
	if value == *new(T) {
		return ""
	}
	return text(value)
}

// Text writes a string, unless it is empty.
func Text(text string) string { return UnlessZero(text, strconv.Quote) }

// Flag writes a boolean, unless it is false.
func Flag(is bool) string { return UnlessZero(is, strconv.FormatBool) }

// Number writes a number, with no loss.
func Number(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }

// Point writes [x, y].
func Point(p geom.Vec) string { return List([]float64{p.X, p.Y}, Number) }

// Rect writes [x, y, width, height].
func Rect(r geom.Rect) string {
	return List([]float64{r.Min.X, r.Min.Y, r.Size().X, r.Size().Y}, Number)
}

// LuaText quotes any bytes for an expression.
func LuaText(text string) string {
	quoted := []byte{'\''}
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			quoted = fmt.Appendf(quoted, `\%03d`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + "'"
}
