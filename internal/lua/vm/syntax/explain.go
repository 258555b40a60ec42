package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// habits are spellings from other languages, and what Lua has for them.
var habits = []struct{ spelling, advice string }{
	{"!=", `write "~="`},
	{"!", `write "not"`},
	{"&&", `write "and"`},
	{"&", `write "and"`},
	{"||", `write "or"`},
	{"|", `write "or"`},
	{"~", `write "~=" or "not"`},
	{"?", `write "condition and this or that"`},
	{"+=", `write "x = x + 1"`},
	{"-=", `write "x = x - 1"`},
	{"*=", `write "x = x * 2"`},
	{"/=", `write "x = x / 2"`},
	{"++", `write "x = x + 1"`},
	{"**", `write "^"`},
	{"//", `a comment starts with "--", and whole division is floor(a / b)`},
	{"/*", `a comment starts with "--"`},
	{"===", `write "=="`},
	{"=>", `write ">="`},
	{"=<", `write "<="`},
	{"<>", `write "~="`},
}

var (
	valueStarts = []int{parse.TIdent, parse.TNumber, parse.TString, parse.TTrue, parse.TFalse, parse.TNil, parse.TFunction, parse.TNot, '{', '#'}
	valueEnds   = []int{parse.TIdent, parse.TNumber, parse.TString, parse.TTrue, parse.TFalse, parse.TNil, parse.TEnd, parse.T3Comma, ')', ']', '}'}
	blockEnds   = []int{parse.EOF, parse.TEnd, parse.TUntil, parse.TElse, parse.TElseIf, ')', ']', '}'}
)

// explain returns the line to blame, and what is wrong there.
func (s *stop) explain() (line int, message string) {
	line = s.last.Pos.Line
	if line <= 0 {
		line = max(s.before.Pos.Line, 1)
	}
	if message, ok := s.habit(); ok {
		return line, message
	}
	if s.unreadable {
		return line, s.explainUnreadable()
	}
	top, _ := s.innermost()
	afterValue := slices.Contains(valueEnds, s.before.Type)
	inBrackets := top.Type == '{' || top.Type == '('
	switch {
	case strings.HasPrefix(s.failure.Message, "ambiguous"):
		return line, `a line that starts with "(" could continue the call before it; join the lines, or put ";" between them`
	case s.failure.Message == "parse error" && !s.isExpression:
		return s.before.Pos.Line, fmt.Sprintf("%s does nothing by itself; check its spelling, and call it with (...) or assign to it with =", describe(s.before))
	case isKeyword(s.last) && strings.HasPrefix(strings.TrimLeft(s.rest[len(s.last.Str):], " \t"), "="), isKeyword(s.last) && s.before.Type == '.':
		return line, fmt.Sprintf(`%q is one of Lua's own words and cannot be a name; choose another, or write [%[1]q]`, s.last.Str)
	case s.last.Type == '=' && (closers[top.Type] == "then" || top.Type == parse.TWhile || s.isExpression && top.Type != '{'):
		return line, `"=" assigns, and cannot stand in a condition; to compare, write "=="`
	case top.Type == '{' && (s.last.Type == ':' || s.before.Type == ':' || s.earlier.Type == ':' && s.before.Type == parse.TIdent):
		return line, `a table's field is written name = value; write "=" in place of ":"`
	case !afterValue && s.last.Type == parse.EOF && (s.isExpression || len(s.open) == 0):
		return line, fmt.Sprintf("something is missing after %s; finish it or remove it", describe(s.before))
	case len(s.open) > 0 && slices.Contains(blockEnds, s.last.Type) && s.last.Str != closers[top.Type]:
		return s.explainUnclosed(top, line)
	case len(s.open) == 0 && slices.Contains(blockEnds, s.last.Type) && s.last.Type != parse.EOF:
		return line, fmt.Sprintf("%s has nothing to close; remove it, or add what it belongs to", describe(s.last))
	case afterValue && (closers[top.Type] == "then" || closers[top.Type] == "do"):
		return s.before.Pos.Line, fmt.Sprintf("%q is missing after %s; add it to finish the %q", closers[top.Type], describe(s.before), top.Str)
	case afterValue && inBrackets && (slices.Contains(valueStarts, s.last.Type) || s.last.Type == '['):
		return s.before.Pos.Line, fmt.Sprintf("a comma is missing between %s and %s; add it, or close the %q of line %d", describe(s.before), describe(s.last), top.Str, top.Pos.Line)
	case afterValue && s.isExpression && slices.Contains(valueStarts, s.last.Type):
		return line, fmt.Sprintf(`nothing joins %s and %s; put an operator such as "and" between them, or quote plain text as "'like this'"`, describe(s.before), describe(s.last))
	case afterValue && s.returnDepth == len(s.open)+1 && !s.isExpression:
		return line, fmt.Sprintf(`%s comes after a "return", which must be the last thing in its block; move it up`, describe(s.last))
	case s.before.Type == 0 || s.isExpression && s.before.Type == parse.TReturn:
		return line, fmt.Sprintf("it cannot start with %s; remove that, or put what is missing before it", describe(s.last))
	}
	return line, fmt.Sprintf("%s cannot follow %s; remove it, or add what is missing between them", describe(s.last), describe(s.before))
}

// habit looks for a foreign spelling at the last token, or one that began with the token before.
func (s *stop) habit() (string, bool) {
	joined := ""
	if at := s.before.Pos; s.before.Type != parse.TString && at.Line == s.last.Pos.Line && at.Column+len(s.before.Str) == s.last.Pos.Column {
		joined = s.before.Str + s.rest
	}
	for _, h := range habits {
		if strings.HasPrefix(s.rest, h.spelling) || strings.HasPrefix(joined, h.spelling) {
			return fmt.Sprintf("Lua has no %q; %s", h.spelling, h.advice), true
		}
	}
	return "", false
}

func (s *stop) explainUnreadable() string {
	switch s.failure.Message {
	case "unterminated string":
		return "this text has no closing quote; add it on the same line, or use [[ ... ]] for several lines"
	case "unterminated multiline string", "invalid multiline string":
		return `this long text is not closed; write it as [[ ... ]]`
	case "invalid multiline comment":
		return `this long comment is not closed; write it as --[[ ... ]]`
	case "illegal hexadecimal number":
		return `"0x" has no digits after it; write a number like 0xff`
	}
	character, _ := utf8.DecodeRuneInString(s.rest)
	if strings.ContainsRune("“”„‘’`´", character) {
		return fmt.Sprintf(`%c is not a quote that Lua knows; write " or '`, character)
	}
	return fmt.Sprintf("the character %q (%[1]U) can stand only in text or a comment; a name is made of A to Z, a to z, digits and _", character)
}

// explainUnclosed blames a block that was closed too far to the left, if there is one: it has taken
// the closing word of the block around it.
func (s *stop) explainUnclosed(top ast.Token, line int) (int, string) {
	if s.misaligned != nil && closers[s.misaligned.Type] == closers[top.Type] {
		top = *s.misaligned
	} else if s.last.Type != parse.EOF {
		return line, fmt.Sprintf("%s comes before the %q of line %d has its %q; add that first", describe(s.last), top.Str, top.Pos.Line, closers[top.Type])
	}
	return top.Pos.Line, fmt.Sprintf("this %q has no %q; add it", top.Str, closers[top.Type])
}

func isKeyword(token ast.Token) bool { return token.Type >= parse.TAnd && token.Type <= parse.TGoto }

func describe(token ast.Token) string {
	switch token.Type {
	case parse.EOF:
		return "the end"
	case parse.TString:
		return fmt.Sprintf("the text %.30q", token.Str)
	case '.':
		return `"."`
	}
	return fmt.Sprintf("%.40q", token.Str)
}
