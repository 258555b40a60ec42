package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// MaxTyped is how many letters a field takes.
const MaxTyped = 300

// Field is a line of text that a click opens for editing. Enter, Tab or a click elsewhere enters what was typed,
// and Escape leaves the field as it was.
type Field struct {
	ID         string
	Rect       geom.Rect
	Text, Hint string // the hint shows while the text is empty
	Align      Align
	Color      draw.Color // of its outline and text, if it is to stand out
	// Enter is given the new text, if that differs from what the field had when it was opened.
	// It is called outside the frame's widgets, so before a click elsewhere does anything.
	Enter func(typed string)
}

// Entry is a field as it was when it was opened, and what has been typed into it.
type Entry struct {
	Field
	Typed string
}

func (e Entry) enter() {
	if e.Typed != e.Text {
		e.Enter(e.Typed)
	}
}

// Clipboard is the system's.
type Clipboard interface {
	Read() string
	Write(text string)
}

// editing is the state of the text field that has the keyboard.
type editing struct {
	Field    // as it was opened; its ID is "" if none is open
	text     []rune
	caret    int
	selected bool // all of the text, which typing then replaces
}

func startEditing(f Field) editing {
	return editing{Field: f, text: []rune(f.Text), caret: len([]rune(f.Text)), selected: true}
}

// Fields is the fields of a frame, in order.
type Fields []Field

// Index returns where the field with an ID is, or -1.
func (all Fields) Index(id string) int {
	return slices.IndexFunc(all, func(f Field) bool { return f.ID == id })
}

// Next returns the field to which Tab leads from one of them, or Shift+Tab.
func (all Fields) Next(id string, backward bool) Field {
	step := 1
	if backward {
		step = len(all) - 1
	}
	return all[(all.Index(id)+step)%len(all)]
}

// Fields returns those that can be clicked in this frame, each with the part of its rectangle that is visible.
func (k *Kit) Fields() Fields { return k.fields }

// Field draws a field.
func (k *Kit) Field(f Field) {
	r, inner := f.Rect, Inset(f.Rect, 7, 0)
	if !k.deaf && k.Shows(r) {
		f.Rect = geom.Rect{Min: k.clip.Clamp(r.Min), Max: k.clip.Clamp(r.Max)}
		k.fields = append(k.fields, f)
	}
	if k.Clicked("field "+f.ID, r) && k.edit.ID != f.ID && !k.In.EditsFields {
		k.edit = startEditing(f)
	}
	if k.edit.ID == f.ID {
		k.List.Rect(r, 4, draw.Style{Fill: Sunken, Stroke: Accent})
		k.drawEditing(inner)
		return
	}
	style := draw.Style{Fill: Sunken, Stroke: f.Color}
	if k.Over(r) && f.Color == 0 {
		style.Stroke = Rule.Shade(0.15)
	}
	k.List.Rect(r, 4, style)
	if f.Text == "" {
		k.Text(inner, f.Hint, Body, Dim.Fade(0.8), f.Align)
	}
	k.Text(inner, f.Text, Body, cmp.Or(f.Color, Bright), f.Align)
}

// typeIntoField gives the frame's keys to the open field, and to nothing else.
func (k *Kit) typeIntoField() {
	struck := k.In.Struck
	k.edit.apply(k.In)
	k.In.Struck, k.In.Repeating, k.In.Typed = nil, nil, nil
	here := k.fields.Index(k.edit.ID)
	switch {
	case slices.Contains(struck, "escape"):
		k.edit = editing{}
	case here < 0, slices.Contains(struck, "enter"), k.In.Pressed && !k.fields[here].Rect.Contains(k.In.Mouse):
		k.closeField()
	case slices.Contains(struck, "tab"):
		next := k.fields.Next(k.edit.ID, slices.Contains(k.In.Held, "shift"))
		k.closeField()
		k.edit = startEditing(next)
	}
}

func (k *Kit) closeField() {
	entry := Entry{k.edit.Field, string(k.edit.text)}
	k.edit = editing{}
	entry.enter()
}

func (e *editing) apply(in Input) {
	has := func(key string) bool { return slices.Contains(in.Held, key) || slices.Contains(in.Struck, key) }
	if has("meta") || has("control") && !has("alt") { // with Alt it is AltGr, which types
		e.obeyCommands(in)
		return
	}
	for _, key := range in.Repeating {
		switch key {
		case "backspace":
			e.erase(e.caret-1, e.caret)
		case "delete":
			e.erase(e.caret, e.caret+1)
		case "left":
			e.move(e.caret - 1)
		case "right":
			e.move(e.caret + 1)
		case "home":
			e.move(0)
		case "end":
			e.move(len(e.text))
		}
	}
	e.insert(in.Typed)
}

// obeyCommands acts on the letters that are struck with Ctrl or Cmd.
func (e *editing) obeyCommands(in Input) {
	for _, key := range in.Struck {
		switch key {
		case "a":
			e.caret, e.selected = len(e.text), true
		case "c":
			in.Clipboard.Write(string(e.text))
		case "x":
			in.Clipboard.Write(string(e.text))
			e.erase(0, len(e.text))
		case "v":
			e.insert([]rune(strings.Join(strings.Fields(in.Clipboard.Read()), " ")))
		}
	}
}

func (e *editing) move(to int) { e.caret, e.selected = min(max(to, 0), len(e.text)), false }

func (e *editing) erase(from, to int) {
	if e.selected {
		from, to = 0, len(e.text)
	}
	from, to = max(from, 0), min(to, len(e.text))
	e.text, e.caret, e.selected = slices.Delete(e.text, from, to), from, false
}

func (e *editing) insert(letters []rune) {
	if len(letters) > 0 {
		e.erase(e.caret, e.caret)
		letters = letters[:min(len(letters), max(MaxTyped-len(e.text), 0))]
		e.text, e.caret = slices.Insert(e.text, e.caret, letters...), e.caret+len(letters)
	}
}

// drawEditing shows the stretch of the text that holds the caret.
func (k *Kit) drawEditing(r geom.Rect) {
	e, first := &k.edit, 0
	for first < e.caret && k.Measure(string(e.text[first:e.caret]), Body) > r.Size().X-12 {
		first++
	}
	before := k.Measure(string(e.text[first:e.caret]), Body)
	if e.selected {
		k.Fill(geom.R(r.Min.X-1, r.Center().Y-8, before+2, 16), 2, Accent.Fade(0.35))
	}
	k.Text(r, string(e.text[first:]), Body, Bright, Left)
	k.Fill(geom.R(r.Min.X+before, r.Center().Y-8, 1.5, 16), 0, Accent)
}
