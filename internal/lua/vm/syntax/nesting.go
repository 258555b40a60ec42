package syntax

import (
	"strings"

	"github.com/yuin/gopher-lua/parse"
)

// deepestParse is far deeper than anything that compiles. It keeps the parser's own stack small, which
// grows by 256 bytes with each bracket, block or operator that waits for what follows it.
const deepestParse = 20_000

// overflows returns the line at which source would pass deepestParse, if it does.
func overflows(source string) (line int, ok bool) {
	if len(source) <= deepestParse {
		return 0, false
	}
	scanner := parse.NewScanner(strings.NewReader(source), "")
	waiting, floors := 0, []int{0} // floors has what was waiting just inside each open bracket or block
	for waiting <= deepestParse {
		token, err := scanner.Scan(&parse.Lexer{})
		if err != nil || token.Type == parse.EOF {
			return 0, false
		}
		line = token.Pos.Line
		switch top := len(floors) - 1; token.Type {
		case '(', '[', '{', parse.TFunction, parse.TDo, parse.TIf, parse.TRepeat:
			waiting++
			floors = append(floors, waiting)
		case ')', ']', '}', parse.TEnd, parse.TUntil:
			if top > 0 {
				waiting, floors = floors[top]-1, floors[:top]
			}
		case '#', '-', '^', parse.TNot, parse.T2Comma:
			waiting++
		case ',', ';', '=', parse.TThen:
			waiting = floors[top]
		}
	}
	return line, true
}
