// Package pattern matches Lua 5.1's patterns and reports the work that it does, so that a caller can
// stop one that backtracks without end. It imports nothing else of Terrarium's.
package pattern

import (
	"fmt"
	"strings"
)

const (
	maxCaptures = 32
	deepest     = 5000 // choices that are open at once, of which each item of a pattern has at most one
	noMatch     = -1
)

// Host pays for a match, and hears of a bad pattern.
type Host interface {
	// Spend is told of steps of work. It may end the match by panicking.
	Spend(steps int)
	// Fail is for a malformed pattern, and Abort for one that passes a limit. They must not return.
	Fail(message string)
	Abort(message string)
}

// Capture is a part of the subject. For "()", which captures a position, End is [Position].
type Capture struct{ Start, End int }

// Special values of a capture's End.
const (
	Position   = -1
	unfinished = -2
)

// Matcher matches one pattern against one subject. A leading "^" is for the caller to deal with.
type Matcher struct {
	Host             Host
	Subject, Pattern string
	// Captures belong to the latest match.
	Captures []Capture
	depth    int
}

// At matches the pattern at an offset of the subject, and returns the offset after the match.
func (m *Matcher) At(start int) (end int, ok bool) {
	m.Captures = m.Captures[:0]
	if end = m.match(start, 0); end == noMatch {
		return 0, false
	}
	for _, capture := range m.Captures {
		if capture.End == unfinished {
			m.malformed(`a "(" has no ")"`)
		}
	}
	return end, true
}

func (m *Matcher) malformed(why string) {
	m.Host.Fail(fmt.Sprintf("malformed pattern %.40q: %s; to match one of ^$()%%.[]*+-? itself, put %% before it", m.Pattern, why))
}

// match matches the pattern from offset p on against the subject from offset s on.
func (m *Matcher) match(s, p int) int {
	if m.depth++; m.depth > deepest {
		m.Host.Abort(fmt.Sprintf("this pattern passes the limit of %d repeated parts; use a shorter one", deepest))
	}
	end := m.items(s, p)
	m.depth--
	return end
}

func (m *Matcher) items(s, p int) int {
	for s != noMatch {
		m.Host.Spend(1)
		switch rest := m.Pattern[p:]; {
		case rest == "":
			return s
		case rest == "$":
			if s < len(m.Subject) {
				return noMatch
			}
			return s
		case strings.HasPrefix(rest, "()"):
			return m.open(Capture{s, Position}, p+2)
		case rest[0] == '(':
			return m.open(Capture{s, unfinished}, p+1)
		case rest[0] == ')':
			return m.close(s, p+1)
		case strings.HasPrefix(rest, "%b"):
			s, p = m.balanced(s, rest[2:]), p+4
		case strings.HasPrefix(rest, "%f"):
			set := m.class(p + 2)
			s, p = m.frontier(s, set), p+2+len(set)
		case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
			s, p = m.again(s, int(rest[1])-'1'), p+2
		default:
			class := m.class(p)
			if p += len(class); p < len(m.Pattern) && strings.IndexByte("?*+-", m.Pattern[p]) >= 0 {
				return m.repeat(s, class, m.Pattern[p], p+1)
			}
			if !m.accepts(class, s) {
				return noMatch
			}
			s++
		}
	}
	return noMatch
}

// repeat matches class as often as the quantifier allows and the pattern from offset p on needs.
func (m *Matcher) repeat(s int, class string, quantifier byte, p int) int {
	if quantifier == '-' {
		for ; ; s++ {
			if end := m.match(s, p); end != noMatch || !m.accepts(class, s) {
				return end
			}
		}
	}
	least, count := 0, 0
	if quantifier == '+' {
		least = 1
	}
	for (quantifier != '?' || count == 0) && m.accepts(class, s+count) {
		count++
	}
	for ; count >= least; count-- {
		if end := m.match(s+count, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *Matcher) open(capture Capture, p int) int {
	if len(m.Captures) == maxCaptures {
		m.Host.Abort(fmt.Sprintf("this pattern passes the limit of %d captures; use fewer", maxCaptures))
	}
	m.Captures = append(m.Captures, capture)
	end := m.match(capture.Start, p)
	if end == noMatch {
		m.Captures = m.Captures[:len(m.Captures)-1]
	}
	return end
}

func (m *Matcher) close(s, p int) int {
	i := len(m.Captures) - 1
	for i >= 0 && m.Captures[i].End != unfinished {
		i--
	}
	if i < 0 {
		m.malformed(`a ")" has no "("`)
	}
	m.Captures[i].End = s
	end := m.match(s, p)
	if end == noMatch {
		m.Captures[i].End = unfinished
	}
	return end
}

// again matches the text of an earlier capture.
func (m *Matcher) again(s, index int) int {
	if index < 0 || index >= len(m.Captures) || m.Captures[index].End == unfinished {
		m.malformed(fmt.Sprintf("%%%d refers to no finished capture", index+1))
	}
	capture := m.Captures[index]
	if capture.End == Position {
		return noMatch
	}
	text := m.Subject[capture.Start:capture.End]
	m.Host.Spend(len(text) / 16)
	if !strings.HasPrefix(m.Subject[s:], text) {
		return noMatch
	}
	return s + len(text)
}

// balanced matches from an opening bracket to the one that closes it. brackets begins with the two.
func (m *Matcher) balanced(s int, brackets string) int {
	if len(brackets) < 2 {
		m.malformed("%b needs two characters after it")
	}
	if s == len(m.Subject) || m.Subject[s] != brackets[0] {
		return noMatch
	}
	for open := 1; s+1 < len(m.Subject); {
		m.Host.Spend(1)
		switch s++; m.Subject[s] {
		case brackets[1]:
			if open--; open == 0 {
				return s + 1
			}
		case brackets[0]:
			open++
		}
	}
	return noMatch
}

// frontier matches between a byte outside set and one inside it. Beyond the ends are zero bytes.
func (m *Matcher) frontier(s int, set string) int {
	if !strings.HasPrefix(set, "[") {
		m.malformed(`%f needs a "[" after it`)
	}
	var before, after byte
	if s > 0 {
		before = m.Subject[s-1]
	}
	if s < len(m.Subject) {
		after = m.Subject[s]
	}
	if inSet(set, before) || !inSet(set, after) {
		return noMatch
	}
	return s
}
