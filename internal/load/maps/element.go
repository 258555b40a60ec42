package maps

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

const (
	maxDepth    = 64
	maxElements = 1_000_000
)

// element is a part of a Tiled file, with the names that the XML format gives things.
// The JSON format is brought into the same form, so that one reader serves both.
type element struct {
	pos        problem.Pos
	name       string
	attributes []attribute
	children   []*element
	// text is what stands inside it, from line textLine on.
	text     []byte
	textLine int
}

type attribute struct{ name, value string }

func (e *element) lookup(name string) (string, bool) {
	for _, a := range e.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

// get returns an attribute, or "" if there is none.
func (e *element) get(name string) string {
	value, _ := e.lookup(name)
	return value
}

// child returns the first child of this name, or nil.
func (e *element) child(name string) *element {
	for _, child := range e.children {
		if child.name == name {
			return child
		}
	}
	return nil
}

// parseElements reads a map, tileset, template or project in either format. root is which of these it must be.
func parseElements(file, text, root string) (*element, error) {
	var e *element
	var err error
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "<"):
		e, err = parseXML(file, text)
	case strings.HasPrefix(start, "{"):
		e, err = parseJSON(file, text, root)
	}
	if err == nil && (e == nil || e.name != root) {
		err = problem.Pos{File: file, Line: 1}.Errorf("this file is not a Tiled %s; save it from Tiled as XML or JSON", root)
	}
	return e, err
}

func tooMuch(at problem.Pos, depth, count int) error {
	switch {
	case depth > maxDepth:
		return at.Errorf("this is nested deeper than the limit of %d levels", maxDepth)
	case count > maxElements:
		return at.Errorf("the file has more than the limit of %d parts", maxElements)
	}
	return nil
}

func parseXML(file, text string) (*element, error) {
	if strings.Count(text, "=")-strings.Count(text, "gid=") > 8*maxElements { // the decoder holds all of a tag's attributes at once
		return nil, tooMuch(problem.Pos{File: file}, 0, maxElements+1)
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is UTF-8 by now, whatever the file declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	document := &element{}
	open := []*element{document}
	for count := 0; ; {
		line, _ := decoder.InputPos()
		at := problem.Pos{File: file, Line: line}
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			at.Line = syntax.Line
			return nil, at.Errorf("this is not well-formed XML (%s); save the file again from Tiled", syntax.Msg)
		} else if err != nil {
			return nil, at.Errorf("this is not a whole Tiled file; save it again from Tiled")
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{pos: at, name: token.Name.Local}
			for _, a := range token.Attr {
				e.attributes = append(e.attributes, attribute{a.Name.Local, a.Value})
			}
			open = append(open, e)
			if e.name == "tile" && (parent.name == "data" || parent.name == "chunk") {
				// There is one of these for each cell, so they are kept as comma-separated text.
				parent.text = append(append(append(parent.text, '0'), e.get("gid")...), ',')
			} else {
				parent.children = append(parent.children, e)
				count++
			}
			if err := tooMuch(at, len(open), count); err != nil {
				return nil, err
			}
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return parent, nil
			}
		case xml.CharData:
			if parent.textLine == 0 {
				parent.textLine = line
			}
			parent.text = append(parent.text, token...)
		}
	}
}
