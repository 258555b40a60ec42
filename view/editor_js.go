package view

import (
	"fmt"
	"syscall/js"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// editor lays one of the browser's own text boxes over the field that is being edited. That brings a phone's
// keyboard, the clipboard and input methods.
type editor struct {
	box, canvas js.Value
	fields      ui.Fields // of the last frame
	open        ui.Field  // as it was opened; its ID is "" if none is
	entries     []ui.Entry
}

// editorStyle has type of 16 px, since an iPhone zooms in on any that is smaller.
const editorStyle = `display: none; position: absolute; box-sizing: border-box; padding: 0 6px; outline: none;
	border: 1px solid #%06x; border-radius: 4px; background: #%06x; color: #%06x; font: 16px system-ui, sans-serif`

func newEditor(canvas js.Value) *editor {
	document := js.Global().Get("document")
	e := &editor{box: document.Call("createElement", "input"), canvas: canvas}
	for name, value := range map[string]string{
		"style":     fmt.Sprintf(editorStyle, uint32(ui.Accent>>8), uint32(ui.Sunken>>8), uint32(ui.Bright>>8)),
		"maxlength": fmt.Sprint(ui.MaxTyped), "enterkeyhint": "done",
		"autocomplete": "off", "autocorrect": "off", "autocapitalize": "off", "spellcheck": "false",
	} {
		e.box.Call("setAttribute", name, value)
	}
	document.Get("body").Call("appendChild", e.box)
	listen(e.box, "keydown", e.hearKey)
	listen(e.box, "blur", func(js.Value) {
		if !document.Get("activeElement").Equal(e.box) { // it stays active while another tab or window is in front
			e.close()
		}
	})
	return e
}

// openAt opens the field, if any, on which a press began and ended.
func (e *editor) openAt(from, to geom.Vec) {
	for _, f := range e.fields {
		if f.Rect.Contains(from) && f.Rect.Contains(to) {
			e.begin(f)
		}
	}
}

func (e *editor) begin(f ui.Field) {
	e.enter()
	e.open = f
	e.box.Set("value", f.Text)
	e.box.Set("ariaLabel", f.ID)
	e.box.Get("style").Set("display", "block")
	e.place(f)
	e.box.Call("focus")
	e.box.Call("select")
}

// place puts the box over a field, with room for an expression.
func (e *editor) place(f ui.Field) {
	const forValue, forCondition = 150, 260 // points
	r, align := f.Rect, "left"
	if f.Align == ui.Right {
		r.Min.X, align = min(r.Min.X, r.Max.X-forValue), "right"
	} else {
		r.Max.X = max(r.Max.X, min(r.Min.X+forCondition, e.canvas.Get("clientWidth").Float()))
	}
	style := e.box.Get("style")
	style.Set("textAlign", align)
	for name, points := range map[string]float64{"left": r.Min.X, "top": r.Min.Y, "width": r.Size().X, "height": r.Size().Y} {
		style.Set(name, fmt.Sprintf("%.0fpx", points))
	}
}

func (e *editor) hearKey(event js.Value) {
	if event.Get("isComposing").Bool() {
		return
	}
	switch event.Get("key").String() {
	case "Escape":
		e.open = ui.Field{}
		e.canvas.Call("focus")
	case "Enter":
		e.canvas.Call("focus")
	case "Tab":
		e.begin(e.fields.Next(e.open.ID, event.Get("shiftKey").Bool()))
	default:
		return
	}
	event.Call("preventDefault")
}

// enter hands over what has been typed into the open field, if there is one.
func (e *editor) enter() {
	if e.open.ID != "" {
		e.entries, e.open = append(e.entries, ui.Entry{Field: e.open, Typed: e.box.Get("value").String()}), ui.Field{}
	}
}

func (e *editor) close() {
	e.enter()
	e.box.Get("style").Set("display", "none")
}

// follow takes in a frame's fields. The box moves with its field, and closes when that is gone.
func (e *editor) follow(fields ui.Fields) {
	if e.fields = append(e.fields[:0], fields...); e.open.ID == "" {
		return
	}
	if i := fields.Index(e.open.ID); i >= 0 {
		e.place(fields[i])
	} else {
		e.canvas.Call("focus")
		e.close()
	}
}
