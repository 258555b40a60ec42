package maps

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// The types here have the parts of LDtk's JSON schema (1.5.3) that are used. Names match in any letter case.

type ldtkDefinitions struct {
	Layers []struct {
		UID           int
		IntGridValues []struct {
			Value, GroupUID   int
			Identifier, Color string
		}
		IntGridValuesGroups []struct {
			UID        int
			Identifier string
		}
	}
	Tilesets []ldtkTileset
}

type ldtkTileset struct {
	UID, TileGridSize, Spacing, Padding, PxWid int
	RelPath                                    string
	EnumTags                                   []struct {
		EnumValueID string
		TileIDs     []int
	}
}

type ldtkLevel struct {
	Identifier, IID, ExternalRelPath, BgRelPath string
	PxWid, PxHei                                int
	BgColor                                     string `json:"__bgColor"`
	BgPos                                       *struct {
		CropRect         [4]float64
		Scale, TopLeftPx [2]float64
	} `json:"__bgPos"`
}

type ldtkLayer struct {
	Identifier                string  `json:"__identifier"`
	Type                      string  `json:"__type"`
	Width                     int     `json:"__cWid"`
	Height                    int     `json:"__cHei"`
	GridSize                  int     `json:"__gridSize"`
	Opacity                   float64 `json:"__opacity"`
	OffsetX                   int     `json:"__pxTotalOffsetX"`
	OffsetY                   int     `json:"__pxTotalOffsetY"`
	TilesetUID                int     `json:"__tilesetDefUid"`
	LayerDefUID               int
	Visible                   bool
	IntGridCsv                []uint16
	GridTiles, AutoLayerTiles []struct {
		Px, Src [2]int32
		F       int
		A       *float32
	}
}

type ldtkEntity struct {
	Identifier    string     `json:"__identifier"`
	Tags          []string   `json:"__tags"`
	Pivot         [2]float64 `json:"__pivot"`
	IID           string
	Px            [2]int32
	Width, Height int32
}

type ldtkField struct {
	Identifier string          `json:"__identifier"`
	Type       string          `json:"__type"`
	Value      json.RawMessage `json:"__value"`
}

// isLDtk reports whether JSON text is an LDtk project.
func isLDtk(text string) bool {
	return strings.Contains(text, `"jsonVersion"`) && strings.Contains(text, `"defs"`)
}

// jsonValue is a part of a file of valid JSON, and where it starts. Its zero value is a part that is missing.
type jsonValue struct {
	pos  problem.Pos
	text []byte
}

// checkJSON returns a syntax error at its line, if text has one. editor is the program that should have written it.
func checkJSON(file string, text []byte, editor string) error {
	if json.Valid(text) {
		return nil
	}
	at, err := problem.Pos{File: file, Line: 1}, json.Unmarshal(text, &struct{}{})
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at.Line += bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n"))
	}
	return at.Errorf("this is not valid JSON (%v); save the file again from %s", err, editor)
}

// openJSON reads an LDtk project or level file.
func (r *reader) openJSON(file string, namedAt problem.Pos) jsonValue {
	text, err := r.files.Text(file)
	if err == nil {
		err = checkJSON(file, []byte(text), "LDtk")
	}
	if r.problems.Add(namedAt, err); err != nil {
		return jsonValue{}
	}
	return jsonValue{problem.Pos{File: file, Line: 1}, []byte(text)}
}

// parts yields the members of an object with their keys, or the items of a list. Anything else has none.
func (v jsonValue) parts(yield func(string, jsonValue) bool) {
	decoder := json.NewDecoder(bytes.NewReader(v.text))
	opener, _ := decoder.Token()
	at, counted := v.pos, 0
	for (opener == json.Delim('{') || opener == json.Delim('[')) && decoder.More() {
		var key string
		if opener == json.Delim('{') {
			token, _ := decoder.Token()
			key, _ = token.(string)
		}
		var text json.RawMessage
		if decoder.Decode(&text) != nil {
			return
		}
		start := int(decoder.InputOffset()) - len(text)
		at.Line, counted = at.Line+bytes.Count(v.text[counted:start], []byte("\n")), start
		if !yield(key, jsonValue{at, text}) {
			return
		}
	}
}

func (v jsonValue) members() map[string]jsonValue {
	members := map[string]jsonValue{}
	for key, member := range v.parts {
		members[key] = member
	}
	return members
}

// decode fills in a struct from v, unless v is missing, and reports whether all is well.
func decode[T any](r *reader, v jsonValue, into *T) bool {
	if v.text == nil {
		return true
	}
	err := json.Unmarshal(v.text, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		at := v.pos
		at.Line += bytes.Count(v.text[:min(int(wrong.Offset), len(v.text))], []byte("\n"))
		r.errorf(at, "LDtk does not write this %.40s here; save the file again from LDtk", wrong.Value)
	}
	return err == nil
}
