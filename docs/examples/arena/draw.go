package main

import (
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view"
	"github.com/terrarium/terrarium/view/draw"
)

const screenWidth, screenHeight = 1122, 714

var (
	level  = geom.R(0, 0, columns, rows)
	camera = draw.Fit(level, geom.R(0, 0, screenWidth, screenHeight))
)

const (
	night, floor, stone, water      draw.Color = 0x14161fff, 0x2b2f3eff, 0x666d87ff, 0x27598aff
	paper, gold, blood, leaf, amber draw.Color = 0xf0ecdfff, 0xffd75eff, 0xf0524fff, 0x6fd08cff, 0xff9a3dff
)

// looks has each kind's figure, and its colour unless that is the figure's own.
var looks = map[string]struct {
	figure string
	tint   draw.Color
}{
	"hero": {"hero", 0x4aa3ffff}, "dog": {"dog", 0xe0a458ff}, "brute": {"ogre", 0}, "archer": {"bandit", 0xb04a8fff}, "warden": {"wizard", blood},
	"heart": {"heart", blood}, "star": {"star", gold},
}

// window shows a game. Nothing in it affects the play.
type window struct {
	*game
	renderer         view.Renderer
	inspector        view.Inspector
	list             draw.List
	rewinding        bool
	sparks           []spark
	notice           string
	updated, noticed time.Time
}

// spark is a ring that grows and fades, or a word that rises.
type spark struct {
	at    geom.Vec
	color draw.Color
	text  string
	age   float64 // from 0 to 1
}

func (w *window) makeSparks() {
	for i := range w.sparks {
		w.sparks[i].age += 0.03
	}
	w.sparks = slices.DeleteFunc(w.sparks, func(s spark) bool { return s.age >= 1 })
	for _, e := range w.events {
		switch {
		case e.Type == "die":
			w.sparks = append(w.sparks, spark{at: e.At, color: paper, age: 0.6})
		case e.Type == "message" && e.Text == "hit":
			w.sparks = append(w.sparks, spark{at: e.At, color: blood, age: 0.2})
		case e.Type == "say":
			w.sparks = append(w.sparks, spark{at: e.At, color: gold, text: e.Text})
		}
	}
	if w.problem != "" {
		w.notice, w.noticed, w.problem = w.problem, time.Now(), ""
	}
}

func (w *window) Layout(int, int) (int, int) { return screenWidth, screenHeight }

func (w *window) Draw(screen *ebiten.Image) {
	w.list.Reset()
	w.drawLevel()
	w.drawWarnings()
	between := min(time.Since(w.updated).Seconds()/tickLength, 1)
	if w.isStill() {
		between = 1
	}
	for _, b := range w.bodies {
		w.drawBody(b, between)
	}
	for _, s := range w.sparks {
		if s.text == "" {
			w.list.Circle(s.at, 0.8*s.age, draw.Style{Stroke: s.color.Fade(1 - s.age), Width: 4})
		} else {
			w.text(s.text, s.at.Sub(geom.V(0, 0.9+0.4*s.age)), 18, s.color)
		}
	}
	w.drawStatus()
	screen.Fill(night.NRGBA())
	w.renderer.DrawList(screen, &w.list, camera)
	w.inspector.Draw(screen)
}

func (w *window) drawLevel() {
	w.list.Rect(level, 0, draw.Style{Fill: floor})
	for y, row := range w.Rows {
		for x, terrain := range row {
			switch cell := boundsOf(image.Pt(x, y)); {
			case terrain == '#':
				w.list.Rect(cell.Grow(-0.03), 0.1, draw.Style{Fill: stone.Shade(0.04 * float64((x*7+y*3)%3))})
			case terrain == '~':
				w.list.Rect(cell.Grow(0.02), 0, draw.Style{Fill: water})
			case (x+y)%2 == 0:
				w.list.Rect(cell, 0, draw.Style{Fill: floor.Shade(0.02)})
			}
		}
	}
	for _, c := range w.Crates {
		w.list.Stamp(draw.FindFigure("crate"), boundsOf(c.Cell).Center(), geom.V(1, 0), 0.62, 0)
	}
	if w.Cleared {
		w.list.Circle(exit.Center, exit.Radius, draw.Style{Fill: leaf.Fade(0.25), Stroke: leaf, Width: 2})
		w.list.Stamp(draw.FindFigure("door"), exit.Center, geom.V(1, 0), 0.7, 0)
	}
}

// drawWarnings shows what the enemies are about to do.
func (w *window) drawWarnings() {
	for _, r := range w.requests {
		b, target := w.world.body(r.NPC), w.world.body(terrarium.IDOf(r.Values.Field("target")))
		if r.GivenUp || b == nil || b.Friendly || target == nil || r.Age >= w.windup(r) {
			continue
		}
		ready := float64(r.Age) / float64(w.windup(r))
		style := draw.Style{Stroke: amber.Fade(0.3 + 0.7*ready), Width: 2}
		w.list.Circle(b.Position, b.Radius+0.9*(1-ready)+0.2, style)
		style.Dash = 6
		w.list.Line(style, b.Position, b.Position.Add(target.Position.Sub(b.Position).Limit(4)))
	}
}

// drawBody draws a body so far on its way from the last tick to this one.
func (w *window) drawBody(b terrarium.Body, between float64) {
	at := b.Previous.Lerp(b.Position, between)
	if own := w.world.body(b.ID); own != nil && b.Kind == "bolt" {
		color := map[bool]draw.Color{true: gold, false: blood}[own.Friendly]
		w.list.Line(draw.Style{Stroke: color.Fade(0.4), Width: 5}, at, at.Sub(own.Velocity.Scale(0.04)))
		w.list.Circle(at, 0.14, draw.Style{Fill: color})
		return
	}
	size := 1.7 * max(radii[b.Kind], 0.25)
	w.list.Stamp(draw.FindFigure(looks[b.Kind].figure), at, b.Heading, size, looks[b.Kind].tint)
	if !w.isEnemy(b) {
		return
	}
	health, _ := w.sim.Get(b.ID, "health") // every enemy has it
	width := 0.35 * math.Sqrt(health.Number())
	w.list.Rect(geom.R(at.X-width/2, at.Y-size-0.2, width, 0.1), 0.05, draw.Style{Fill: blood})
	if b.State == "doze" {
		w.text("z", at.Add(geom.V(0.6, -0.7)), 13, paper.Fade(0.6))
	}
}

func (w *window) drawStatus() {
	health, _ := w.sim.Get(w.hero, "health") // it is 0 once the hero is dead
	for i := range 10 {
		tint := map[bool]draw.Color{true: blood, false: floor}[float64(i) < health.Number()]
		w.list.Stamp(draw.FindFigure("heart"), geom.V(0.7+0.8*float64(i), -0.5), geom.V(1, 0), 0.38, tint)
	}
	bites, _ := w.sim.Get(w.dog, "bites")
	w.text(fmt.Sprint("Level ", w.Level), geom.V(columns/2.0, -0.5), 20, paper)
	w.text(fmt.Sprint("Bites by Rex: ", bites.Number()), geom.V(columns-2.5, -0.5), 14, paper)
	help := "WASD moves  ·  mouse fires  ·  Space builds cover  ·  hold R to rewind  ·  F5 saves  ·  F9 loads  ·  F8 writes a recording  ·  Tab inspects"
	if time.Since(w.noticed) < 4*time.Second {
		help = w.notice
	}
	if w.inspector.Hidden { // it has a hint of its own there
		w.text(help, geom.V(columns/2.0, rows+0.5), 13, paper.Fade(0.8))
	}
	switch {
	case w.rewinding:
		w.list.Rect(level, 0, draw.Style{Fill: water.Fade(0.25)})
	case w.isOver():
		w.list.Rect(level, 0, draw.Style{Fill: night.Fade(0.6)})
		w.text(fmt.Sprintf("You fell on level %d. Hold R to take it back, or press Enter.", w.Level), level.Center(), 26, paper)
	}
}

func (w *window) text(text string, at geom.Vec, size float64, color draw.Color) {
	w.list.Label(draw.Label{Text: text, At: at, Font: draw.Font{Size: size, Bold: true}, Color: color})
}
