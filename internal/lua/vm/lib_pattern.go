package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/lua/vm/pattern"
)

// search is a pattern being looked for in the text that is a function's first argument.
type search struct {
	pattern.Matcher
	state      *State
	anchored   bool
	start, end int // of the latest match
}

func (s *State) newSearch(canAnchor bool) *search {
	f := &search{state: s}
	f.Matcher = pattern.Matcher{Host: f, Subject: s.text(1), Pattern: s.text(2)}
	if canAnchor {
		f.Pattern, f.anchored = strings.CutPrefix(f.Pattern, "^")
	}
	return f
}

func (f *search) Spend(steps int)      { f.state.Charge(steps, 0) }
func (f *search) Abort(message string) { f.state.Abort("%s", message) }
func (f *search) Fail(message string)  { f.state.Raise("%s", message) }

// find looks for the first match at or after an offset.
func (f *search) find(from int) (found bool) {
	for f.start = from; f.start <= len(f.Subject); f.start++ {
		if f.end, found = f.At(f.start); found || f.anchored {
			break
		}
	}
	return found
}

// resume returns where to look for the next match: after this one, and never at the same place.
func (f *search) resume() int { return max(f.end, f.start+1) }

// capture counts from 0. In a pattern without captures, the whole match is the first.
func (f *search) capture(index int) lua.LValue {
	capture := pattern.Capture{Start: f.start, End: f.end}
	if index < len(f.Captures) {
		capture = f.Captures[index]
	} else if index > 0 {
		f.state.Raise("invalid capture index %%%d in the replacement; the pattern has fewer captures", index+1)
	}
	if capture.End == pattern.Position {
		return lua.LNumber(capture.Start + 1)
	}
	f.state.Charge(CallCost, textBytes)
	return lua.LString(f.Subject[capture.Start:capture.End])
}

func (f *search) captures(atLeast int) []lua.LValue {
	values := make([]lua.LValue, max(len(f.Captures), atLeast))
	for i := range values {
		values[i] = f.capture(i)
	}
	return values
}

// startOffset reads the third argument of find and match.
func (f *search) startOffset() int {
	return min(max(position(f.state.integerOr(3, 1), f.Subject)-1, 0), len(f.Subject))
}

func stringFind(s *State) int {
	s.Charge(textSteps(s.L.Get(2)), 0)
	plain := lua.LVAsBool(s.L.Get(4)) || !strings.ContainsAny(s.text(2), "^$*+?.([%-")
	f := s.newSearch(!plain)
	from := f.startOffset()
	if plain {
		at := strings.Index(f.Subject[from:], f.Pattern)
		if at < 0 {
			s.Charge((len(f.Subject)-from)/4, 0)
			return s.returns(lua.LNil)
		}
		s.Charge(at/4, 0)
		return s.returns(lua.LNumber(from+at+1), lua.LNumber(from+at+len(f.Pattern)))
	}
	if !f.find(from) {
		return s.returns(lua.LNil)
	}
	return s.returns(lua.LNumber(f.start+1), lua.LNumber(f.end)) + s.returns(f.captures(0)...)
}

func stringMatch(s *State) int {
	if f := s.newSearch(true); f.find(f.startOffset()) {
		return s.returns(f.captures(1)...)
	}
	return s.returns(lua.LNil)
}

func stringGmatch(s *State) int {
	f, from := s.newSearch(false), 0
	return s.returns(s.newIterator(func() int {
		if !f.find(from) {
			return 0
		}
		from = f.resume()
		return s.returns(f.captures(1)...)
	}))
}

func stringGsub(s *State) int {
	f, replacement := s.newSearch(true), s.L.Get(3)
	s.L.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	most := s.integerOr(4, len(f.Subject)+1)
	var out strings.Builder
	count, copied := 0, 0
	for from := 0; count < most && f.find(from); from = f.resume() {
		s.write(&out, f.Subject[copied:f.start])
		f.replace(&out, replacement)
		count, copied = count+1, f.end
		if f.anchored {
			break
		}
	}
	s.write(&out, f.Subject[copied:])
	return s.returnText(out.String()) + s.returnNumber(float64(count))
}

func (f *search) replace(out *strings.Builder, replacement lua.LValue) {
	s := f.state
	var value lua.LValue
	switch replacement.Type() {
	case lua.LTTable:
		key := f.capture(0)
		s.Charge(len(Ancestry(replacement))*(CallCost+textSteps(key)), 0)
		value = s.L.GetTable(replacement, key)
	case lua.LTFunction:
		value = s.call(replacement, f.captures(1)...)
	default:
		f.expand(out, s.Text(replacement))
		return
	}
	text, ok := s.toText(value)
	if lua.LVIsFalse(value) {
		text = f.Subject[f.start:f.end]
	} else if !ok {
		s.Raise("invalid replacement value (a %s); give text, a number, or false to keep the match", value.Type())
	}
	s.write(out, text)
}

// expand writes a replacement with its %0 to %9 filled in.
func (f *search) expand(out *strings.Builder, template string) {
	s := f.state
	for {
		plain, rest, _ := strings.Cut(template, "%")
		s.write(out, plain)
		switch {
		case rest == "":
			return
		case rest[0] == '0':
			s.write(out, f.Subject[f.start:f.end])
		case '1' <= rest[0] && rest[0] <= '9':
			s.write(out, s.Text(f.capture(int(rest[0]-'1'))))
		default:
			s.write(out, rest[:1])
		}
		template = rest[1:]
	}
}
