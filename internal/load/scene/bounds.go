package scene

import (
	"strings"

	"github.com/goccy/go-yaml/token"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// The YAML library takes some hundred bytes for each token. Its time grows with the square of the keys in one
// indented table, of the documents and of the missing values, and at each "<" it copies the rest of the text.
// Its memory grows with the length of the keys that lead to each value. These limits are tested before it parses.
const (
	maxText    = 8 << 20 // bytes, besides the map's rows
	maxMarks   = 600_000
	maxDepth   = 32
	maxKeys    = 20_000
	maxCopied  = 200_000_000 // the count of "<" times the size
	maxKeyPath = 500         // bytes in the keys that lead to a value
	maxMissing = 500
	// maxWeight caps the values of a file with its aliases written out.
	maxWeight = 4_000_000
)

func checkLines(file, text string) error {
	if strings.Count(text, "\n") > maxMarks {
		return problem.Pos{File: file}.Errorf("the scene has more than the limit of %d lines", maxMarks)
	}
	return nil
}

// checkMarks bounds the tokens of a text by counting what can start one.
func checkMarks(file, text string) error {
	const advice = `; use "count" for many NPCs, and a map file for a large map`
	if len(text) > maxText {
		return problem.Pos{File: file}.Errorf("the scene is larger than the limit of %d MB"+advice, maxText>>20)
	}
	if most := maxCopied / (len(text) + 1); strings.Count(text, "<") > most {
		return problem.Pos{File: file}.Errorf("a scene of this size has a limit of %d \"<\" signs"+advice, most)
	}
	marks := 0
	for _, mark := range "\n,:-[]{}?&*!|>%@`\"'" {
		marks += strings.Count(text, string(mark))
	}
	if marks > maxMarks {
		return problem.Pos{File: file}.Errorf("the scene has more than the limit of %d lines and punctuation marks"+advice, maxMarks)
	}
	return nil
}

// level is a list or table that is open at some token.
type level struct {
	opener token.Type // "[", "{", or in an indented one "-" or ":"
	column int
	keys   int
	path   int  // bytes in the keys that lead to its present value
	keyed  bool // in "{": whether the present entry has had its colon
}

func (l *level) isFlow() bool {
	return l.opener == token.SequenceStartType || l.opener == token.MappingStartType
}

// outline follows the nesting of a file's tokens.
type outline struct {
	open    []level
	missing int
	pairs   int // of keys that share an indented table
	// awaited is the last token if it calls for a value: a colon or a dash.
	awaited *token.Token
}

func checkTokens(file string, tokens token.Tokens) error {
	o := outline{open: []level{{column: -1}}}
	for _, t := range tokens {
		if t.Type == token.CommentType {
			continue
		}
		o.follow(t)
		at, top := problem.Pos{File: file, Line: t.Position.Line}, o.open[len(o.open)-1]
		switch {
		case len(o.open) > maxDepth:
			return at.Errorf("this is nested deeper than the limit of %d levels", maxDepth)
		case o.pairs > maxKeys*(maxKeys-1)/2:
			return at.Errorf("the indented tables are too large: the limit is %d keys in one, or fewer in each of several; write this one between { and }", maxKeys)
		case top.path > maxKeyPath:
			return at.Errorf("the keys that lead here are longer than the limit of %d bytes", maxKeyPath)
		case o.missing > maxMissing:
			return at.Errorf("there are more than the limit of %d keys without a value, tags and documents", maxMissing)
		}
	}
	return nil
}

func (o *outline) follow(t *token.Token) {
	top := &o.open[len(o.open)-1]
	if o.awaited != nil && !top.isFlow() && t.Position.Line > o.awaited.Position.Line && t.Position.Column <= top.column &&
		(t.Type != token.SequenceEntryType || o.awaited.Type == token.SequenceEntryType) {
		o.missing++
	}
	switch t.Type {
	case token.SequenceStartType, token.MappingStartType:
		o.open = append(o.open, level{opener: t.Type, path: top.path})
	case token.CollectEntryType, token.SequenceEndType, token.MappingEndType:
		if o.awaited != nil || top.opener == token.MappingStartType && !top.keyed && t.Prev.Type != token.MappingStartType && t.Prev.Type != token.CollectEntryType {
			o.missing++
		}
		if top.keyed = false; t.Type != token.CollectEntryType && top.isFlow() {
			o.open = o.open[:len(o.open)-1]
		}
	case token.SequenceEntryType:
		o.enter(t.Type, t.Position.Column)
	case token.MappingValueType:
		key := t
		if t.Prev != nil {
			key = t.Prev
		}
		if !top.isFlow() || top.keyed {
			top = o.enter(t.Type, key.Position.Column)
			o.pairs += top.keys
			top.keys++
		}
		top.keyed, top.path = true, o.open[len(o.open)-2].path+len(key.Value)
	case token.DocumentHeaderType, token.DocumentEndType, token.DirectiveType, token.TagType, token.MappingKeyType:
		o.missing++
	}
	if t.Type == token.MappingValueType || t.Type == token.SequenceEntryType {
		o.awaited = t
	} else if t.Type != token.AnchorType && (t.Prev == nil || t.Prev.Type != token.AnchorType) {
		o.awaited = nil
	}
}

// enter makes the indented list or table at this column the innermost level.
func (o *outline) enter(opener token.Type, column int) *level {
	for {
		top := &o.open[len(o.open)-1]
		switch {
		case top.isFlow() || top.column < column || len(o.open) == 1,
			top.column == column && opener == token.SequenceEntryType && top.opener != opener:
			o.open = append(o.open, level{opener: opener, column: column, path: top.path})
			return &o.open[len(o.open)-1]
		case top.column == column && top.opener == opener:
			return top
		}
		o.open = o.open[:len(o.open)-1]
	}
}
