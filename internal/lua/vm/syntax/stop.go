package syntax

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// stop is how things stood when the parser gave up. The parser itself says only "syntax error".
type stop struct {
	failure      *parse.Error
	isExpression bool
	unreadable   bool      // the last token could not even be read
	last, before ast.Token // the token that was refused, and the one before it
	earlier      ast.Token // the one before those
	returnDepth  int       // one more than how much was open at a return whose block has not ended
	rest         string    // the source from the last token to the end of its line
	open         []ast.Token
	misaligned   *ast.Token // the first block whose closing word is indented less than its opening line
}

// closers gives what ends each kind of bracket or block, or the first part of a block.
var closers = map[int]string{
	'(': ")", '[': "]", '{': "}",
	parse.TFunction: "end", parse.TDo: "end", parse.TThen: "end", parse.TElse: "end",
	parse.TIf: "then", parse.TElseIf: "then", parse.TWhile: "do", parse.TFor: "do", parse.TRepeat: "until",
}

// replay scans source as far as the parser did.
func replay(source string, failure *parse.Error, isExpression bool) *stop {
	s := &stop{failure: failure, isExpression: isExpression}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n").Replace(source), "\n")
	scanner := parse.NewScanner(strings.NewReader(source), failure.Pos.Source)
	for {
		token, err := scanner.Scan(&parse.Lexer{})
		s.earlier, s.before, s.last, s.unreadable = s.before, s.last, token, err != nil
		if err != nil || token.Type == parse.EOF || scanner.Pos == failure.Pos || token.Pos == failure.Pos {
			break
		}
		s.track(token, lines)
	}
	if at := s.last.Pos; at.Line > 0 && at.Column > 0 {
		s.rest = lines[at.Line-1][at.Column-1:]
	}
	return s
}

func (s *stop) track(token ast.Token, lines []string) {
	if top, ok := s.innermost(); ok && token.Type != parse.TString {
		continuesIf := token.Type == parse.TElse || token.Type == parse.TElseIf
		if token.Str == closers[top.Type] || continuesIf {
			s.open = s.open[:len(s.open)-1]
			if s.returnDepth > len(s.open)+1 {
				s.returnDepth = 0
			}
			closesBlock := token.Type == parse.TEnd || token.Type == '}'
			if closesBlock && s.misaligned == nil && token.Pos.Column <= indent(lines[top.Pos.Line-1], token.Pos.Column) {
				s.misaligned = &top
			}
		}
	}
	if token.Type == parse.TReturn && s.returnDepth == 0 {
		s.returnDepth = len(s.open) + 1
	}
	if closers[token.Type] != "" {
		s.open = append(s.open, token)
	}
}

// indent counts the blanks at the start of line, up to most.
func indent(line string, most int) int {
	line = line[:min(most, len(line))]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func (s *stop) innermost() (ast.Token, bool) {
	if len(s.open) == 0 {
		return ast.Token{}, false
	}
	return s.open[len(s.open)-1], true
}
