package report

import (
	"strings"

	"golang.org/x/text/width"
)

// Wrap makes text printable, and breaks it into lines of at most so many columns, between words where it can.
// Lines after the first are indented by hang.
func Wrap(text string, columns, hang int) (lines []string) {
	text = Printable(text)
	for indent := ""; ; indent = strings.Repeat(" ", hang) {
		end := fitting(text, columns-len(indent))
		if end == len(text) {
			return append(lines, indent+text)
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > hang {
			end = space
		}
		lines, text = append(lines, indent+strings.TrimRight(text[:end], " ")), strings.TrimLeft(text[end:], " ")
		if text == "" {
			return lines
		}
	}
}

// fitting returns how many bytes of text fit in so many columns of a terminal.
func fitting(text string, columns int) int {
	for i, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns--
		}
		if columns--; columns < 0 {
			return i
		}
	}
	return len(text)
}
