package view

import (
	"runtime"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// keyName gives a key the name that scenes and the widgets know it by.
func keyName(key ebiten.Key) string {
	name := strings.ToLower(key.String())
	for _, prefix := range [...]string{"arrow", "digit", "numpad"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

// devices reads the mouse and the keyboard.
type devices struct {
	held float64 // seconds since the last key went down or repeated, less the wait for its first repeat
}

func (d *devices) read(density, seconds float64) ui.Input {
	_, wheel := ebiten.Wheel()
	if runtime.GOOS == "js" { // a browser reports pixels where a desktop reports notches
		wheel /= 100
	}
	in := ui.Input{
		Mouse:     geom.V(ebiten.CursorPositionF()).Scale(1 / density),
		Pressed:   inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:      ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Panning:   ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle),
		Wheel:     min(max(wheel, -3), 3),
		Typed:     ebiten.AppendInputChars(nil),
		Clipboard: systemClipboard{},
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		in.Struck = append(in.Struck, keyName(key))
	}
	for _, key := range inpututil.AppendPressedKeys(nil) {
		in.Held = append(in.Held, keyName(key))
	}
	const firstRepeat, nextRepeat = 0.4, 0.04 // seconds
	switch d.held += seconds; {
	case len(in.Struck) > 0:
		in.Repeating, d.held = in.Struck, -firstRepeat
	case d.held > nextRepeat:
		in.Repeating, d.held = in.Held, 0
	}
	return in
}
