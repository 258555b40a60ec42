//go:build !js

package view

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// host is what the workbench is shown in: here a window, which adds nothing to Ebitengine's input.
type host struct{}

// newHost shrinks the window to fit its monitor.
func newHost() *host {
	const frame = 80 // room for a title bar and a task bar
	width, height := ebiten.WindowSize()
	if across, down := ebiten.Monitor().Size(); down > 0 && (across < width || down < height) {
		ebiten.SetWindowSize(min(width, across-frame), min(height, down-frame))
		ebiten.SetWindowPosition(frame/2, frame/2)
	}
	return &host{}
}

func (*host) usable(screen geom.Rect) geom.Rect { return screen }
func (*host) addInput(*ui.Input)                {}
func (*host) showFields(ui.Fields)              {}
func (*host) setTitle(title string)             { ebiten.SetWindowTitle(title) }
