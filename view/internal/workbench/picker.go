package workbench

import (
	"image"
	"math"
	"path"
	"slices"
	"sync/atomic"
	"time"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/view/draw"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// The size of a card's picture, in points. It is drawn with twice as many pixels.
const cardWidth, cardHeight = 232, 132

// picker is the page of scenes.
type picker struct {
	open     bool
	previews []atomic.Pointer[image.Image] // by scene
	begun    int                           // how many of them have been begun
	busy     atomic.Bool                   // with the last of those
}

// makePreviews begins the next preview once the last is done, so that the work stops when the picker closes.
func (p *picker) makePreviews(o Options) {
	if i := p.begun; i < len(o.Scenes) && p.busy.CompareAndSwap(false, true) {
		p.begun++
		go func() {
			defer p.busy.Store(false)
			if sim, err := o.Load(o.Scenes[i].Name); err == nil { // else picking it shows why not
				p.previews[i].Store(new(preview(sim)))
			}
		}()
	}
}

// preview runs a scene for a moment, and draws it.
func preview(sim *terrarium.Sim) image.Image {
	const simulated, patience = 4, 150 * time.Millisecond
	var err error
	for start := time.Now(); sim.Time() < simulated && time.Since(start) < patience && err == nil; {
		err = sim.Step()
	}
	return picture.Thumbnail(core.Of(sim.World()), 2*cardWidth, 2*cardHeight)
}

func (b *Workbench) drawPicker() {
	k, p := &b.kit, &b.picker
	if !k.In.Down { // a page has one thread, so a preview would hold up a swipe
		p.makePreviews(b.options)
	}
	if k.Struck("escape") && b.show != nil {
		p.open = false
	}
	const edge, leastWidth = 16, 480
	room := b.screen.Size().X - 2*edge
	gap, card := 16.0, geom.V(cardWidth, cardHeight+82)
	columns := max(1, min(int((room+gap)/(card.X+gap)), 6, len(b.options.Scenes)))
	width := max(float64(columns)*(card.X+gap)-gap, leastWidth)
	if room < leastWidth || b.screen.Size().Y < leastWidth { // a list, with each picture beside its words
		gap, columns, width = 10, max(1, int(room/310)), room
		card = geom.V(math.Floor((room+gap)/float64(columns)-gap), 104)
	}
	k.Fill(b.screen, 0, ui.Panel)
	k.Scroll("picker", b.screen, 0, func(page *ui.Area) {
		page.Rect = ui.Inset(page.Rect, math.Round((b.screen.Size().X-width)/2), 0)
		page.Top(gap + 8)
		b.drawPickerTitle(ui.Area{Rect: page.Top(48)})
		var row ui.Area
		for i := range b.options.Scenes {
			if i%columns == 0 {
				page.Top(gap)
				row = ui.Area{Rect: page.Top(card.Y)}
			}
			if at := row.Left(card.X); k.Shows(at) {
				b.drawCard(at, i)
			}
			row.Left(gap)
		}
		page.Top(24)
	})
}

func (b *Workbench) drawPickerTitle(row ui.Area) {
	k := &b.kit
	k.List.Stamp(draw.FindFigure("ant"), row.Left(44).Center(), geom.Direction(-40), 22, 0xe08a5cff)
	row.Left(10)
	if b.show != nil && k.Button(ui.Inset(row.Right(70), 0, 7), "Back", false) {
		b.picker.open = false
	}
	k.Text(row.Top(30), "Terrarium", ui.Title, ui.Bright, ui.Left)
	k.Text(row.Rect, "Pick a scene to watch.", ui.Body, ui.Dim, ui.Left)
}

func (b *Workbench) drawCard(r geom.Rect, index int) {
	k, info := &b.kit, b.options.Scenes[index]
	style := draw.Style{Fill: ui.Raised}
	if k.Over(r) {
		style.Stroke, style.Width = ui.Accent, 2
	}
	k.List.Rect(r, 8, style)
	card := ui.Area{Rect: ui.Inset(r, 6, 6)}
	var frame geom.Rect
	if r.Size().Y > cardHeight {
		frame = card.Top((cardWidth - 12) * cardHeight / cardWidth)
		card.Top(6)
	} else {
		frame = card.Left(math.Round(min(0.36*r.Size().X, 150)))
		card.Left(5)
	}
	k.Fill(frame, 0, ui.Sunken)
	if preview := b.picker.previews[index].Load(); preview != nil {
		size, part := frame.Size(), (*preview).Bounds()
		spare := max(0, part.Dx()-int(float64(part.Dy())*size.X/size.Y)) / 2
		part.Min.X, part.Max.X = part.Min.X+spare, part.Max.X-spare
		k.List.Image(draw.Image{Source: *preview, Part: part, Origin: frame.Min, Across: geom.V(size.X, 0), Down: geom.V(0, size.Y), Smooth: true})
	}
	card.Rect = ui.Inset(card.Rect, 5, 0)
	k.Text(card.Top(22), path.Base(info.Name), draw.Font{Size: 15, Bold: true}, ui.Bright, ui.Left)
	k.Paragraph(&card, info.About, ui.Small, ui.Dim.Shade(0.2), int(card.Size().Y/ui.LineHeight(ui.Small)))
	if k.Clicked("card "+info.Name, r) {
		b.pick(info.Name)
	}
}

func (b *Workbench) pick(name string) {
	if sim, err := b.options.Load(name); b.try(err) {
		b.open(sim)
	}
}

// listed returns the scene on show's place in the picker, or -1.
func (b *Workbench) listed() int {
	return slices.IndexFunc(b.options.Scenes, func(info terrarium.SceneInfo) bool {
		return info.Name == b.sim.File() || info.Name == b.name()
	})
}

// openNeighbour opens the scene that is so many after this one in the picker.
func (b *Workbench) openNeighbour(by int) {
	if scenes := b.options.Scenes; len(scenes) > 0 {
		b.pick(scenes[(max(b.listed()+by, -1)+len(scenes))%len(scenes)].Name)
	}
}

// nextLevel opens the next scene that has the same scripts as this one, with the params as they are here.
func (b *Workbench) nextLevel() {
	scenes, here := b.options.Scenes, b.listed()
	for i := here + 1; i < here+len(scenes); i++ {
		sim, err := b.options.Load(scenes[i%len(scenes)].Name)
		if err != nil || !slices.EqualFunc(core.Of(sim.World()).Scene.NPCKinds(), b.world.Scene.NPCKinds(), func(a, b *model.Kind) bool { return a.File == b.File }) {
			continue
		}
		params, before := b.world.Params.All, b.trip
		b.open(sim)
		b.trip.algorithm, b.trip.shown, b.trip.shownAt = before.algorithm, before.shown, b.now
		for _, param := range params {
			if b.world.Scene.Param(param.Name) >= 0 {
				b.try(sim.SetParam(param.Name, param.Value))
			}
		}
		return
	}
	b.tell("No other scene has the same NPC")
}
