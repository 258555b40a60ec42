package vm

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/base/luanum"
)

// directive is one %... of a format, in parts.
type directive struct {
	flags, width, precision string // precision has its point
	verb                    byte
}

// directiveSyntax allows two digits of width and of precision, as Lua 5.1 does.
var directiveSyntax = regexp.MustCompile(`^([-+ #0]{0,5})([1-9]\d?)?(\.\d{0,2})?([cdiouxXeEfgGqs])`)

const directiveCost = 32

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func stringFormat(s *State) int {
	var out strings.Builder
	rest := s.text(1)
	for argument := 2; ; {
		plain, after, found := strings.Cut(rest, "%")
		s.write(&out, plain)
		if !found {
			return s.returnText(out.String())
		}
		if strings.HasPrefix(after, "%") {
			s.write(&out, "%")
			rest = after[1:]
			continue
		}
		parts := directiveSyntax.FindStringSubmatch(after[:min(len(after), 12)])
		if parts == nil {
			s.Raise("invalid option %.6q to 'format'; write %%d, %%s or the like of %%5.2f, with at most two digits each side, and %%%% for a percent sign", "%"+after)
		}
		text := s.formatArgument(directive{parts[1], parts[2], parts[3], parts[4][0]}, argument)
		s.Charge(directiveCost+len(text), 0)
		s.write(&out, text)
		rest = after[len(parts[0]):]
		argument++
	}
}

func (s *State) formatArgument(d directive, n int) string {
	switch d.verb {
	case 'c':
		return d.pad(string([]byte{byte(s.integer(n))}))
	case 'q':
		return `"` + quoter.Replace(s.text(n)) + `"`
	case 's':
		text := s.text(n)
		if d.precision != "" {
			most, _ := strconv.Atoi(d.precision[1:])
			text = text[:min(most, len(text))]
		}
		return d.pad(text)
	}
	s.Charge(directiveCost, 0)
	return d.formatNumber(s.number(n))
}

func (d directive) formatNumber(x float64) string {
	isFloat := strings.IndexByte("eEfgG", d.verb) >= 0
	switch {
	// What C makes of a number too large for an integer depends on the CPU.
	case math.IsNaN(x) || math.IsInf(x, 0) || !isFloat && math.Abs(x) >= 1<<63:
		return d.pad(luanum.Format(x))
	case isFloat:
		if d.precision == "" {
			d.precision = ".6"
		}
		return fmt.Sprintf(d.goFormat(d.verb), x)
	case d.verb == 'd' || d.verb == 'i':
		return fmt.Sprintf(d.goFormat('d'), int64(x))
	}
	unsigned := uint64(int64(x))
	d.flags = strings.NewReplacer("+", "", " ", "").Replace(d.flags)
	if unsigned == 0 {
		d.flags = strings.ReplaceAll(d.flags, "#", "")
	}
	if d.verb == 'u' {
		d.verb = 'd'
	}
	return fmt.Sprintf(d.goFormat(d.verb), unsigned)
}

func (d directive) goFormat(verb byte) string {
	return "%" + d.flags + d.width + d.precision + string(rune(verb))
}

// pad counts bytes, where package fmt counts characters.
func (d directive) pad(text string) string {
	width, _ := strconv.Atoi(d.width)
	blanks := strings.Repeat(" ", max(width-len(text), 0))
	if strings.Contains(d.flags, "-") {
		return text + blanks
	}
	return blanks + text
}
