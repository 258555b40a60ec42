package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = library{
	"byte":    stringByte,
	"char":    stringChar,
	"find":    stringFind,
	"format":  stringFormat,
	"gmatch":  stringGmatch,
	"gsub":    stringGsub,
	"len":     func(s *State) int { return s.returnNumber(float64(len(s.text(1)))) },
	"lower":   changeCase('A', 'a'),
	"match":   stringMatch,
	"rep":     stringRep,
	"reverse": stringReverse,
	"sub":     stringSub,
	"upper":   changeCase('a', 'A'),
}

// position turns a position that may count from the end into one that counts from 1.
func position(at int, text string) int {
	if at < 0 {
		return max(at+len(text)+1, 0)
	}
	return at
}

// span returns the bytes of text from first to last, which count as in string.sub.
func span(text string, first, last int) string {
	first, last = max(position(first, text), 1), min(position(last, text), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(s *State) int {
	return s.returnText(span(s.text(1), s.integer(2), s.integerOr(3, -1)))
}

func stringByte(s *State) int {
	first := s.integerOr(2, 1)
	bytes := span(s.text(1), first, s.integerOr(3, first))
	s.chargeResults(len(bytes))
	for i := range len(bytes) {
		s.L.Push(lua.LNumber(bytes[i]))
	}
	return len(bytes)
}

func stringChar(s *State) int {
	bytes := make([]byte, s.L.GetTop())
	for i := range bytes {
		code := s.integer(i + 1)
		if code < 0 || code > 255 {
			s.L.ArgError(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return s.returnText(string(bytes))
}

// changeCase changes only the letters A to Z, as Lua does.
func changeCase(from, to byte) func(*State) int {
	return func(s *State) int {
		bytes := []byte(s.text(1))
		for i, c := range bytes {
			if c-from < 26 {
				bytes[i] = c - from + to
			}
		}
		return s.returnText(string(bytes))
	}
}

func stringRep(s *State) int {
	text, count := s.text(1), max(s.integer(2), 0)
	s.chargeText(int(min(int64(len(text))*int64(count), longestText+1)))
	return s.returns(lua.LString(strings.Repeat(text, count)))
}

func stringReverse(s *State) int {
	bytes := []byte(s.text(1))
	slices.Reverse(bytes)
	return s.returnText(string(bytes))
}
