package view

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/internal/picture/canvas"
	"github.com/terrarium/terrarium/view/internal/viewtest"
)

// Glance is what a test learns of the window.
type Glance struct {
	viewtest.Frame
	Mouse  geom.Vec
	Down   bool
	Tick   int
	Hash   string
	Params map[string]float64
	NPCs   map[string]geom.Vec
	// Unlike is the share of the pixels that differ plainly from the same frame painted without a display.
	Unlike float64
}

// Spy has the window answer each question after its next frame. A question says whether to compare pixels.
func Spy(questions <-chan bool, answer func(Glance)) {
	runGame = func(g ebiten.Game) error {
		return ebiten.RunGame(&spied{game: g.(*game), questions: questions, answer: answer})
	}
}

type spied struct {
	*game
	reader    viewtest.Reader
	questions <-chan bool
	answer    func(Glance)
}

func (s *spied) Draw(screen *ebiten.Image) {
	if s.game.Draw(screen); s.bench == nil || len(s.questions) == 0 {
		return
	}
	glance := Glance{
		Frame: s.reader.Read(s.bench.Paint), Mouse: geom.V(ebiten.CursorPositionF()),
		Down: ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft), NPCs: map[string]geom.Vec{},
	}
	if sim, _ := s.bench.Result(); sim != nil {
		glance.Tick, glance.Hash, glance.Params = sim.Tick(), sim.Hash(), sim.Params()
		for npc := range sim.NPCs() {
			glance.NPCs[npc.Name] = npc.Position
		}
	}
	if <-s.questions {
		glance.Unlike = s.unlike(screen)
	}
	s.answer(glance)
}

func (s *spied) unlike(screen *ebiten.Image) float64 {
	shown := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(shown.Pix)
	c := canvas.New(shown.Rect.Dx(), shown.Rect.Dy(), s.density)
	c.Clear(picture.Backdrop)
	s.bench.Paint(c.Paint)
	count := 0
	for i, want := range c.Image().Pix {
		if max(want, shown.Pix[i])-min(want, shown.Pix[i]) > 48 {
			count++
		}
	}
	return float64(count) / float64(len(shown.Pix))
}
