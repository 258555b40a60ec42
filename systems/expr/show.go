package expr

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	usualDigits = 3
	maxDigits   = 15
	maxEntries  = 8
	maxTextShow = 60
)

// Show writes a value for a person to read: numbers rounded, text quoted, targets by name.
func Show(e *Env, v Value) string { return show(e, v, usualDigits) }

// Describe writes a value with its type, for an error message.
func Describe(e *Env, v Value) string {
	if v.typ <= Bool {
		return Show(e, v)
	}
	if v.typ == NPC && v.Index() >= FirstThing {
		return "a thing (" + Show(e, v) + ")"
	}
	return v.typ.String() + " (" + Show(e, v) + ")"
}

// ShowNumber rounds n to three digits, or to a whole number if it has more before the point.
func ShowNumber(n float64) string { return showNumber(n, usualDigits) }

func showNumber(n float64, digits int) string {
	switch {
	case math.IsInf(n, 0):
		return strings.TrimPrefix(strings.Replace(strconv.FormatFloat(n, 'g', -1, 64), "Inf", "infinity", 1), "+")
	case math.Abs(n) >= 1e15 || n != 0 && math.Abs(n) < 1e-4:
		return strconv.FormatFloat(n, 'g', digits, 64)
	}
	return strconv.FormatFloat(rounded(n, digits)+0, 'f', -1, 64)
}

func rounded(n float64, digits int) float64 {
	whole := len(strconv.FormatFloat(math.Floor(math.Abs(n)), 'f', 0, 64))
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', max(digits, whole), 64), 64)
	return n
}

func show(e *Env, v Value, digits int) string {
	switch v.typ {
	case Nil:
		return "nil"
	case Bool:
		return strconv.FormatBool(v.Truthy())
	case Number:
		return showNumber(v.x, digits)
	case Text:
		return showText(v.Text())
	case Point:
		return "point(" + showNumber(v.x, digits) + ", " + showNumber(v.y, digits) + ")"
	case Table:
		return showTable(e, v)
	}
	if e == nil {
		return v.typ.String()
	}
	return e.Host.NameOf(v)
}

func showText(text string) string {
	if utf8.RuneCountInString(text) > maxTextShow {
		text = string([]rune(text)[:maxTextShow]) + "..."
	}
	quoted := strconv.Quote(text)
	if strings.ContainsAny(text, `'"`) {
		return quoted
	}
	return "'" + quoted[1:len(quoted)-1] + "'"
}

func showTable(e *Env, v Value) string {
	var parts []string
	isList := v.Len() == len(v.Entries())
	for _, entry := range v.Entries() {
		if len(parts) == maxEntries {
			parts = append(parts, "...")
			break
		}
		part := "{...}"
		if entry.Value.typ != Table {
			part = Show(e, entry.Value)
		}
		if identifier.MatchString(entry.Key.Text()) {
			part = entry.Key.Text() + " = " + part
		} else if !isList {
			part = "[" + Show(e, entry.Key) + "] = " + part
		}
		parts = append(parts, part)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
