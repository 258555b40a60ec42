package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/terrarium/terrarium/internal/base/problem"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text returns a file as UTF-8, with "\n" for every line end and no byte order mark. The file is UTF-8, or
// UTF-16 with a byte order mark. Other bytes give a [problem.Problem] at their line; other errors are those of [Set.Bytes].
func (s *Set) Text(name string) (text string, err error) {
	err = s.Decode(name, func(data []byte) (err error) {
		text, err = decodeText(name, data)
		return err
	})
	return text, err
}

func decodeText(name string, data []byte) (string, error) {
	// Left to BOMOverride, a UTF-8 mark would turn the bad bytes after it into U+FFFD unnoticed.
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", problem.Pos{File: Clean(name)}.Errorf("this file is not text; save it as UTF-8")
	}
	text := string(data)
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
		return text, nil
	}
	at := problem.Pos{File: Clean(name)}
	for line := range strings.Lines(text) {
		if at.Line++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			break
		}
	}
	return "", at.Errorf("this line has bytes that are not UTF-8 text; save the file as UTF-8")
}
