package view

import (
	"regexp"
	"syscall/js"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// host is what the workbench is shown in: here a page. It reads the touch screen itself, since Ebitengine
// misses a tap that falls between two frames, and a touch that the browser cancels.
type host struct {
	editor *editor
	screen geom.Rect
	touch  bool // whether the last thing to point was a finger
	// fingers has where they are, in the last frame and in the next ones: each that comes or goes has a frame of its own.
	fingers [][]geom.Vec

	pressedAt geom.Vec
	tapping   bool // whether the press may yet be a click or a tap
}

// listen calls a function with each event of a type, before those within the target get it.
func listen(target js.Value, event string, hear func(e js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(args[0])
		return nil
	}), true)
}

func pointOf(e js.Value) geom.Vec { return geom.V(e.Get("clientX").Float(), e.Get("clientY").Float()) }

func newHost() *host {
	window := js.Global()
	canvas := window.Get("document").Call("querySelector", "body > canvas:last-of-type")
	h := &host{editor: newEditor(canvas), fingers: [][]geom.Vec{nil}, touch: window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()}

	// Ebitengine takes every event that reaches its canvas away from the browser.
	for event, isBrowsers := range map[string]func(js.Value) bool{"keydown": isBrowsersKey, "mousedown": isBrowsersButton, "mouseup": isBrowsersButton} {
		listen(window, event, func(e js.Value) {
			if e.Get("target").Equal(canvas) && isBrowsers(e) {
				e.Call("stopPropagation")
			}
		})
	}
	for _, event := range []string{"touchstart", "touchmove", "touchend", "touchcancel"} {
		listen(canvas, event, h.hearTouch)
	}
	listen(canvas, "pointermove", func(e js.Value) { h.touch = h.touch && e.Get("pointerType").String() != "mouse" })
	listen(canvas, "mousedown", func(e js.Value) { h.touch, h.pressedAt, h.tapping = false, pointOf(e), e.Get("button").Int() == 0 })
	listen(canvas, "mouseup", func(e js.Value) { h.release(pointOf(e)) })
	return h
}

var browsersKeys = regexp.MustCompile(`^(F\d+|Alt|Meta|ContextMenu|PrintScreen|(Browser|Audio|Media|Launch|Zoom)\w+)$`)

// isBrowsersKey also counts Shift+Tab, so that the keyboard can leave the page. Ctrl alone may be a player's key.
func isBrowsersKey(e js.Value) bool {
	key := e.Get("key").String()
	chord := e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool() || e.Get("altKey").Bool() || key == "Tab" && e.Get("shiftKey").Bool()
	return chord && key != "Control" || browsersKeys.MatchString(key)
}

// isBrowsersButton reports whether it is a mouse's Back or Forward.
func isBrowsersButton(e js.Value) bool { return e.Get("button").Int() > 2 }

func (h *host) hearTouch(e js.Value) {
	var fingers []geom.Vec
	for i, touches := 0, e.Get("targetTouches"); i < touches.Length(); i++ {
		fingers = append(fingers, pointOf(touches.Index(i)))
	}
	at := pointOf(e.Get("changedTouches").Index(0))
	switch e.Get("type").String() {
	case "touchstart":
		h.pressedAt, h.tapping = at, len(fingers) == 1
	case "touchmove":
		h.tapping = h.tapping && at.Dist(h.pressedAt) <= ui.TapSlack
		if n := len(h.fingers); n > 1 && len(h.fingers[n-2]) == len(fingers) { // it replaces a move that no frame has had
			h.fingers = h.fingers[:n-1]
		}
	case "touchend":
		h.release(at)
	}
	h.touch, h.fingers = true, append(h.fingers, fingers)
}

// release opens a field that was clicked. A phone shows its keyboard only if that is done during the event.
func (h *host) release(at geom.Vec) {
	if h.tapping {
		h.editor.openAt(h.pressedAt, at)
	}
	h.tapping = false
}

// usable keeps the height that the screen had before a field was opened. Some browsers take the room
// for their keyboard from the page, and a new layout might have no place for the field.
func (h *host) usable(screen geom.Rect) geom.Rect {
	if h.editor.open.ID == "" || screen.Max.X != h.screen.Max.X {
		h.screen = screen
	}
	return h.screen
}

func (h *host) addInput(in *ui.Input) {
	if len(h.fingers) > 1 {
		h.fingers = h.fingers[1:]
	}
	in.Touch, in.Fingers = h.touch, h.fingers[0]
	in.EditsFields, in.Entries, h.editor.entries = true, h.editor.entries, nil
}

func (h *host) showFields(fields ui.Fields) { h.editor.follow(fields) }

func (*host) setTitle(title string) { js.Global().Get("document").Set("title", title) }
