// Package diagram draws a kind's brain as boxes and arrows, and writes those as Mermaid or DOT.
// It imports report, ecs and the packages below them.
package diagram

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/terrarium/terrarium/cmd/internal/report"
)

// Diagram is what both formats show. Its text is plain, on short lines without control characters.
type Diagram struct {
	title  string
	groups []*group // the first has no frame
	arrows []arrow
	boxes  int
}

// group is boxes in a frame.
type group struct {
	title string
	boxes []box
}

type box struct {
	id    string
	shape shape
	lines []string
}

type shape uint8

const (
	rounded shape = iota // a state or an action
	square               // a node that chooses among others
	fork                 // a decision
	pill                 // where arrows start
	slanted              // a rule
)

type arrow struct {
	from, to string
	lines    []string
	dashed   bool
}

func (d *Diagram) frame(title string) *group {
	g := &group{title: report.Printable(title)}
	d.groups = append(d.groups, g)
	return g
}

func (d *Diagram) box(in *group, s shape, texts ...string) (id string) {
	d.boxes++
	id = "n" + strconv.Itoa(d.boxes)
	in.boxes = append(in.boxes, box{id, s, wrap(texts...)})
	return id
}

func (d *Diagram) arrow(from, to, label string, dashed bool) {
	d.arrows = append(d.arrows, arrow{from, to, wrap(label), dashed})
}

// A line is broken at the first joint past shortLine characters, or else the first space past longLine.
// A box has at most maxLines, which keeps it within what Graphviz reads.
const (
	shortLine = 18
	longLine  = 60
	maxLines  = 40
)

// wrap turns texts into lines, and leaves out the empty ones.
func wrap(texts ...string) (lines []string) {
	for _, text := range texts {
		line := ""
		for word := range strings.FieldsSeq(report.Printable(text)) {
			if runes := []rune(word); len(runes) > longLine {
				word = string(runes[:longLine]) + "..."
			}
			joint := strings.HasSuffix(line, ",") || word == "and" || word == "or" || word == "then"
			if width := utf8.RuneCountInString(line); joint && width >= shortLine || width >= longLine {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimPrefix(line+" "+word, " ")
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) > maxLines {
		return append(lines[:maxLines], "...")
	}
	return lines
}

// direction is top to bottom, unless so many arrows leave one box that the diagram would be very wide.
func (d *Diagram) direction() string {
	leaving := map[string]int{}
	for _, a := range d.arrows {
		if leaving[a.from]++; leaving[a.from] > 4 {
			return "LR"
		}
	}
	return "TB"
}
