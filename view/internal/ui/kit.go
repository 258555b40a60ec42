package ui

import (
	"math"
	"slices"
	"unicode"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// Input is what the person did since the last frame. Positions are in points.
//
// Keys have lower-case names: a letter or digit, "space", "enter", "escape", "left", "shift", "f1", ...
type Input struct {
	Mouse             geom.Vec
	Pressed, Down     bool // the left button went down; it is down
	Panning           bool // the right or middle button is down
	Wheel             float64
	Typed             []rune
	Struck, Repeating []string // keys that went down; those and the ones that repeat by being held
	Held              []string
	Clipboard         Clipboard // needed with Ctrl+C, Ctrl+V and Ctrl+X

	Seconds float64 // since the last frame
	// Touch is whether a touch screen is in use. Mouse, Pressed and Down are then worked out from Fingers.
	Touch   bool
	Fingers []geom.Vec
	// EditsFields is whether the host edits [Kit.Fields] itself, as a page does, and hands over the Entries.
	EditsFields bool
	Entries     []Entry
}

// Kit holds what widgets remember between frames. Set Measure before use.
type Kit struct {
	// Measure returns the width of a line of text.
	Measure func(text string, font draw.Font) float64
	// List is what the widgets drew, in points.
	List draw.List
	// In is this frame's input.
	In Input

	screen  geom.Rect
	clip    geom.Rect
	deaf    bool
	grabbed string // the widget that the mouse went down on, until it comes up
	gesture gesture
	edit    editing
	fields  Fields
	scrolls map[string]*scroll
	heights map[string]float64 // see IfVisible
	tip     string
	tipFor  geom.Rect
}

// Begin starts a frame.
func (k *Kit) Begin(in Input, screen geom.Rect) {
	k.List.Reset()
	if !k.In.Down {
		k.grabbed = ""
	}
	k.In, k.screen, k.clip, k.deaf, k.tip = in, screen, screen, false, ""
	if in.Touch {
		k.followFingers()
	} else {
		k.gesture = gesture{}
	}
	for _, entry := range in.Entries {
		entry.enter()
	}
	if k.Typing() {
		k.typeIntoField()
	}
	k.fields = k.fields[:0]
}

// End finishes a frame.
func (k *Kit) End() {
	if k.tip == "" || k.Typing() {
		return
	}
	room := k.screen.Grow(-10)
	lines, size := k.Block(k.tip, Small, geom.V(min(room.Size().X, 480), room.Size().Y))
	at := geom.V(k.tipFor.Center().X-size.X/2, k.tipFor.Max.Y+10)
	if k.In.Touch && k.tipFor.Min.Y > size.Y+30 || at.Y+size.Y > room.Max.Y { // a finger hides what is below it
		at.Y = k.tipFor.Min.Y - 10 - size.Y
	}
	at = geom.Rect{Min: room.Min, Max: room.Max.Sub(size)}.Clamp(at)
	box := Area{geom.R(math.Round(at.X), math.Round(at.Y), size.X, size.Y)}
	k.Fill(Inset(box.Rect, -7, -3), Corner, draw.Paper)
	for _, line := range lines {
		k.Text(box.Top(LineHeight(Small)), line, Small, draw.Ink, Left)
	}
}

// Deafen makes the widgets that follow ignore the mouse, as under a dialog, or heed it again.
func (k *Kit) Deafen(deaf bool) { k.deaf = deaf }

// Typing reports whether keys are going to a text field.
func (k *Kit) Typing() bool { return k.edit.ID != "" }

// Struck reports whether a key went down, and not in a text field.
func (k *Kit) Struck(key string) bool { return !k.Typing() && slices.Contains(k.In.Struck, key) }

// Repeats is like Struck, but is also true now and then while the key is held.
func (k *Kit) Repeats(key string) bool { return !k.Typing() && slices.Contains(k.In.Repeating, key) }

// Signed reports whether a punctuation mark was typed, and not in a text field. Keyboards differ in where those are.
func (k *Kit) Signed(sign string) bool {
	return !k.Typing() && slices.ContainsFunc(k.In.Typed, func(r rune) bool { return string(r) == sign && !unicode.IsLetter(r) })
}

// Held reports whether a key is down, and not in a text field.
func (k *Kit) Held(key string) bool { return !k.Typing() && slices.Contains(k.In.Held, key) }

// Over reports whether the mouse is free and on the visible part of r.
func (k *Kit) Over(r geom.Rect) bool {
	return (k.grabbed == "" || k.In.Pressed) && (!k.In.Touch || k.In.Down) && k.reaches(r)
}

func (k *Kit) reaches(r geom.Rect) bool {
	return !k.deaf && r.Contains(k.In.Mouse) && k.clip.Contains(k.In.Mouse)
}

// PointsAt reports whether the mouse, with no button down, or a finger rests on r.
func (k *Kit) PointsAt(r geom.Rect) bool { return k.Over(r) && !k.In.Down || k.restsOn(r) }

// Grab reports whether the mouse went down on r and has not come up before this frame.
// Of overlapping areas, the first to ask gets it.
func (k *Kit) Grab(id string, r geom.Rect) bool {
	if k.In.Pressed && k.grabbed == "" && k.Over(r) {
		k.grabbed = id
	}
	return k.grabbed == id
}

// Clicked reports whether the mouse, having gone down on r, came up on it, or a finger tapped it.
func (k *Kit) Clicked(id string, r geom.Rect) bool {
	return k.Grab(id, r) && !k.In.Down && r.Contains(k.In.Mouse) && !k.gesture.moved
}

// Tip shows a hint while r is pointed at. Of several, the last one shows.
func (k *Kit) Tip(r geom.Rect, text string) {
	if k.PointsAt(r) {
		k.tip, k.tipFor = text, r
	}
}

// Fill draws a rectangle with round corners.
func (k *Kit) Fill(r geom.Rect, corner float64, color draw.Color) {
	k.List.Rect(r, corner, draw.Style{Fill: color})
}

// Shows reports whether any of r is visible, so that a long list can skip the rest.
func (k *Kit) Shows(r geom.Rect) bool { return r.Max.Y > k.clip.Min.Y && r.Min.Y < k.clip.Max.Y }
