package workbench

import (
	"math"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// The sizes of the bars and the panel round the world, in points.
const topBarHeight, bottomBarHeight, panelWidth, tabsHeight = 48, 44, 324, 36

// layout is where the parts of the window are in this frame.
type layout struct {
	top, world, hint, bottom, panel geom.Rect

	// stacked is whether the panel is under the world, as on an upright phone. The run's buttons are then in the
	// bottom bar, and the panel can be folded down to its tabs.
	stacked, folded bool
	small           bool // whether the screen is a phone's, either way up
}

func (b *Workbench) layOut() {
	const leastWideWorld = 480
	l, size, room := &b.layout, b.screen.Size(), ui.Area{Rect: b.screen}
	l.stacked, l.small = size.X < 900 && size.Y > size.X, min(size.X, size.Y) < 480
	hint := 0.0
	if b.hasPlayer {
		hint = b.rowHeight(30)
	}
	l.top = room.Top(topBarHeight)
	switch side := math.Round(min(panelWidth, 0.38*size.X)); {
	case l.stacked:
		const bars = 2*bottomBarHeight - 4
		shared := room.Size().Y - bars - hint // by the world and the panel
		world := min(max(size.X*b.scene.Size.Y/b.scene.Size.X, 0.4*shared), 0.55*shared)
		if l.folded {
			world = shared - tabsHeight
		}
		l.panel = room.Bottom(math.Round(shared - world))
		l.bottom = room.Bottom(bars)
	case size.X-side < leastWideWorld:
		l.bottom = room.Bottom(bottomBarHeight)
		l.panel = room.Right(side)
	default:
		l.panel = room.Right(side)
		l.bottom = room.Bottom(bottomBarHeight)
	}
	l.hint = room.Bottom(hint)
	l.world = room.Rect
}

// rowHeight returns the height of a row of controls, which on a phone has room for a finger.
func (b *Workbench) rowHeight(usual float64) float64 {
	if b.layout.small {
		return usual + 6
	}
	return usual
}

// clickWord returns "click" or, on a touch screen, "tap".
func (b *Workbench) clickWord() string {
	if b.kit.In.Touch {
		return "tap"
	}
	return "click"
}
