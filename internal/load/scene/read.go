package scene

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/view/draw"
)

// The methods here, in numbers.go and in value.go read one node each. A nil node is a key that was not given, and yields the default.
// A wrong node adds a problem and yields a harmless value, so that reading goes on. what names the node in messages.

// fields is a table whose keys have been checked against a section.
type fields struct {
	section
	items []*node
}

// get returns the value of a key, or nil.
func (f fields) get(key string) *node {
	for _, item := range f.items {
		if item.key == key {
			return item
		}
	}
	return nil
}

// fields reads a table with fixed keys. A misspelled key is reported and then taken for its nearest spelling,
// so that one slip gives one message.
func (l *loader) fields(n *node, s section) (fields, bool) {
	f := fields{section: s}
	if n == nil || n.kind == empty {
		return f, true
	}
	if n.kind != table {
		l.errorf(n.pos, "%s is written as keys and values, such as { %s: ... }, not as %s", s.what, s.keys[0], n.describe())
		return f, false
	}
	var guessed []*node
	for _, item := range n.items {
		if slices.Contains(s.keys, item.key) {
			f.items = append(f.items, item)
			continue
		}
		advice := l.suggest(item.key, s.keys)
		if strings.Contains(item.key, ":") && item.kind == empty {
			advice = "; put a space after the colon"
		} else if nearest, ok := problem.Nearest(item.key, s.keys); ok {
			guess := *item
			guess.key = nearest
			guessed = append(guessed, &guess)
		}
		l.errorf(item.keyPos, "unknown key %q in %s%s", item.key, s.what, advice)
	}
	f.items = append(f.items, guessed...)
	return f, true
}

// entries reads a table whose keys are names that the user chose.
func (l *loader) entries(n *node, what string) []*node {
	if n == nil || n.kind == empty {
		return nil
	}
	if n.kind != table {
		l.errorf(n.pos, "%s must be names with a value each, as in \"name: ...\", not %s", what, n.describe())
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.items), func(item *node) bool {
		switch {
		case item.key == "":
			l.errorf(item.keyPos, "a name in %s is empty", what)
		case item.kind == empty && strings.HasSuffix(item.key, ")"):
			l.errorf(item.keyPos, "an expression is cut at its comma, before %q; put it in double quotes", item.key)
		default:
			return false
		}
		return true
	})
}

func (l *loader) list(n *node, what string) []*node {
	if n == nil || n.kind == empty {
		return nil
	}
	if n.kind != list {
		l.errorf(n.pos, "%s must be a list, with \"- \" before each item, not %s", what, n.describe())
		return nil
	}
	return n.items
}

// tuple reads a list of from least to most items. form shows how it is written.
func (l *loader) tuple(n *node, what, form string, least, most int) ([]*node, bool) {
	if n.kind == list && len(n.items) >= least && len(n.items) <= most {
		return n.items, true
	}
	advice := ""
	for i := 1; n.kind == list && len(n.items) > most && i < len(n.items) && advice == ""; i++ {
		if advice = decimalComma(n.items[i-1], n.items[i]); advice != "" {
			advice = "; perhaps " + advice
		} else if text := n.items[i-1].text; !n.items[i-1].quoted && strings.Count(text, "(") > strings.Count(text, ")") {
			advice = "; put an expression that has a comma in double quotes"
		}
	}
	l.errorf(n.pos, "%s must be %s, not %s%s", what, form, n.describe(), advice)
	return nil, false
}

// asBoolean returns n's value if it is true or false.
func (n *node) asBoolean() (value, ok bool) {
	value = strings.EqualFold(n.text, "true")
	return value, n.kind == scalar && !n.quoted && (value || strings.EqualFold(n.text, "false"))
}

func (l *loader) boolean(n *node, what string) bool {
	if n == nil {
		return false
	}
	value, ok := n.asBoolean()
	if !ok {
		l.errorf(n.pos, "%s must be true or false, without quotes, not %s", what, n.describe())
	}
	return value
}

// text reads a name or the like. It returns "" only for a nil or wrong node.
func (l *loader) text(n *node, what string) string {
	if n == nil {
		return ""
	}
	text := strings.TrimSpace(n.text)
	switch {
	case n.kind != scalar || text == "":
		l.errorf(n.pos, "%s must be text, not %s", what, n.describe())
	case len(text) > maxKeyPath:
		l.errorf(n.pos, "%s is longer than the limit of %d bytes", what, maxKeyPath)
	default:
		return text
	}
	return ""
}

func (l *loader) choice(n *node, what string, choices []string) string {
	text := l.text(n, what)
	if text != "" && !slices.Contains(choices, text) {
		l.errorf(n.pos, "unknown %s %q%s", what, text, l.suggest(text, choices))
		return ""
	}
	return text
}

func (l *loader) color(n *node) color.NRGBA {
	if n != nil && n.kind == empty {
		l.errorf(n.pos, `color has no value; put a colour such as "#80b060" in quotes, since # starts a comment`)
		return color.NRGBA{}
	}
	text := l.text(n, "color")
	parsed, ok := draw.ParseColor(text)
	if !ok && text != "" {
		l.errorf(n.pos, "unknown color %q%s", text, cmp.Or(l.suggest(text, draw.ColorNames()), `; write a name such as green, or "#rrggbb"`))
	}
	return parsed.NRGBA()
}
