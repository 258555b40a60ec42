package ui

import (
	"sort"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/view/draw"
)

// Align is where in its rectangle a line of text lies.
type Align float64

// The alignments.
const (
	Left   Align = 1
	Center Align = 0
	Right  Align = -1
)

// Text draws one line in r, cut short with an ellipsis if it does not fit. Pointing at it then shows it whole.
func (k *Kit) Text(r geom.Rect, text string, font draw.Font, color draw.Color, align Align) {
	width := r.Size().X
	if k.Measure(text, font) > width+0.5 {
		k.Tip(r, text)
		text = text[:k.fitting(text, font, width-k.Measure("…", font))] + "…"
	}
	at := r.Center().Sub(geom.V(float64(align)*width/2, 0))
	k.List.Label(draw.Label{Text: text, At: at, Align: geom.V(float64(align), 0), Font: font, Color: color})
}

// fitting returns the length of the longest start of text that fits in width.
func (k *Kit) fitting(text string, font draw.Font, width float64) int {
	const longestLine = 400 // bytes
	var starts []int
	for i := range text[:min(len(text), longestLine)] {
		starts = append(starts, i)
	}
	if len(text) <= longestLine {
		starts = append(starts, len(text))
	}
	tooWide := sort.Search(len(starts), func(i int) bool { return k.Measure(text[:starts[i]], font) > width })
	return starts[max(tooWide-1, 0)]
}

// AllLines is a number of lines that cuts short no text that is meant to be read.
const AllLines = 100

// Wrap breaks text into at most so many lines that fit in width, between words where it can.
// The last line takes whatever is left, for [Kit.Text] to cut short.
func (k *Kit) Wrap(text string, font draw.Font, width float64, most int) []string {
	var lines []string
	for text != "" && len(lines) < most-1 {
		line, _, _ := strings.Cut(text, "\n")
		if k.Measure(line, font) > width {
			end := k.fitting(line, font, width)
			if space := strings.LastIndexByte(line[:min(end+1, len(line))], ' '); space > 0 {
				end = space
			}
			if end == 0 { // not even one letter fits
				break
			}
			line = line[:end]
		}
		lines = append(lines, line)
		text = strings.TrimPrefix(strings.TrimPrefix(text[len(line):], " "), "\n")
	}
	if text != "" {
		lines = append(lines, text)
	}
	return lines
}

// Block wraps text to fit in a room, and returns its lines and the size that they take.
func (k *Kit) Block(text string, font draw.Font, room geom.Vec) (lines []string, size geom.Vec) {
	lines = k.Wrap(text, font, room.X, max(int(room.Y/LineHeight(font)), 1))
	for _, line := range lines {
		size = geom.V(min(max(size.X, k.Measure(line, font)), room.X), size.Y+LineHeight(font))
	}
	return lines, size
}

// LineHeight returns the distance between lines of a paragraph.
func LineHeight(font draw.Font) float64 { return font.Size + 5 }

// Paragraph draws text at the top of an area, in at most so many lines.
func (k *Kit) Paragraph(a *Area, text string, font draw.Font, color draw.Color, most int) {
	for _, line := range k.Wrap(text, font, a.Size().X, most) {
		k.Text(a.Top(LineHeight(font)), line, font, color, Left)
	}
}

// Section starts a part of a panel with a small heading.
func (k *Kit) Section(a *Area, title string) {
	a.Top(14)
	row := Area{a.Top(18)}
	font, title := draw.Font{Size: 11, Bold: true}, strings.ToUpper(title)
	k.Text(row.Left(min(k.Measure(title, font)+8, row.Size().X)), title, font, Dim, Left)
	k.Fill(geom.R(row.Min.X, row.Min.Y+9, row.Size().X, 1), 0, Rule)
	a.Top(6)
}
