package scene

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// parse turns the text of a scene file into nodes. It returns nil if there is nothing fit to read on.
func parse(file, text string, problems *problem.List) *node {
	if err := checkLines(file, text); err != nil {
		problems.Add(problem.Pos{File: file}, err)
		return nil
	}
	lines := strings.Split(text, "\n")
	if !tidy(file, lines, problems) {
		return nil
	}
	b := builder{file: file, problems: problems, anchors: map[string]*node{}, rows: liftRows(file, lines)}
	body, err := parseYAML(file, lines)
	if err != nil {
		problems.Add(problem.Pos{File: file}, err)
		return nil
	}
	root := b.build(body)
	if b.unfit {
		return nil
	}
	return root
}

// tidy takes out trailing spaces and tabs, over which the YAML library miscounts columns.
// It reports false if a tab is used as an indent, whose depth nobody can know.
func tidy(file string, lines []string, problems *problem.List) bool {
	started, isJSON := false, false
	for i, line := range lines {
		line = strings.TrimRight(line, " \t")
		content := strings.TrimLeft(line, " \t")
		if !started && content != "" && content[0] != '#' {
			started, isJSON = true, content[0] == '{'
		}
		if indent := line[:len(line)-len(content)]; !isJSON && strings.Contains(indent, "\t") && !strings.HasPrefix(content, "# ") {
			problems.Errorf(problem.Pos{File: file, Line: i + 1}, "this line is indented with a tab; YAML takes only spaces, here and in the rest of the file")
			return false
		}
		lines[i] = strings.ReplaceAll(line, "\t", " ")
	}
	return true
}

var (
	mapLine  = regexp.MustCompile(`^map:( +#.*)?$`)
	rowsLine = regexp.MustCompile(`^( +)rows: +\|[-+]?( +#.*)?$`)
)

// liftRows takes the map's block of rows out of lines and returns it, or nil if it is not written the usual way.
// The rows then do not count against the limits on YAML, and cost no more than their bytes. And a row
// of walls that is indented too little stays a row, where YAML would drop it as a comment.
func liftRows(file string, lines []string) *node {
	inMap := false
	for i, line := range lines {
		if line != "" && line[0] != ' ' && line[0] != '#' {
			inMap = mapLine.MatchString(line)
		}
		if !inMap {
			continue
		}
		if match := rowsLine.FindStringSubmatch(line); match != nil {
			return liftBlock(problem.Pos{File: file, Line: i + 2}, lines[i+1:], len(match[1]))
		}
	}
	return nil
}

// liftBlock takes out the first of lines that are indented more than their key, and leaves a stand-in.
func liftBlock(at problem.Pos, lines []string, keyIndent int) *node {
	var rows []string
	for i, line := range lines {
		row := strings.TrimLeft(line, " ")
		if row != "" && len(line)-len(row) <= keyIndent {
			break
		}
		rows = append(rows, row)
		lines[i] = strings.Repeat(" ", keyIndent+1) + "x"
	}
	if len(rows) == 0 {
		return nil
	}
	return &node{pos: at, kind: scalar, text: strings.Join(rows, "\n"), quoted: true, block: true, weight: 1}
}

func parseYAML(file string, lines []string) (body ast.Node, err error) {
	text := strings.Join(lines, "\n")
	if err := checkMarks(file, text); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // the library does that on some broken input
			body, err = nil, problem.Pos{File: file, Line: 1}.Errorf("this file is not valid YAML")
		}
	}()
	tokens := lexer.Tokenize(text)
	if err := checkTokens(file, tokens); err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return nil, explainSyntax(file, lines, syntax)
	} else if err != nil {
		return nil, problem.Pos{File: file, Line: 1}.Errorf("this file is not valid YAML")
	}
	for _, document := range parsed.Docs {
		if _, isDirective := document.Body.(*ast.DirectiveNode); document.Body == nil || isDirective {
			continue
		}
		if body != nil {
			at := problem.Pos{File: file, Line: document.Body.GetToken().Position.Line}
			return nil, at.Errorf("a second YAML document starts here; a file holds one scene, so remove the line ---")
		}
		body = document.Body
	}
	return body, nil
}

// syntaxAdvice gives the likely cause of a syntax error, from the look of its line. The first that matches counts.
var syntaxAdvice = []struct {
	line   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`\x{a0}`), `this line has a no-break space (U+00A0), as comes of copying from a web page; type an ordinary one`},
	{regexp.MustCompile(`color: +#`), `put the colour in quotes, since # starts a comment`},
	{regexp.MustCompile("^ *[*&!|>%@`\\[\\]{},?]:"), `put the character before the colon in quotes`},
	{regexp.MustCompile(`[{\[][^"']*\([^)"]*,`), `inside { } or [ ], put an expression that has a comma in double quotes`},
	{regexp.MustCompile(`: +'[^']*' *[^ ,}\]#]`), `put an expression that starts with a quote in double quotes`},
	{regexp.MustCompile(`^[ -]*\w+:[^ ]`), `put a space after the colon`},
	{regexp.MustCompile(`^[ -]*\w+ *=`), `write key: value, with a colon`},
	{regexp.MustCompile(``), `look at the indent, brackets and quotes here and just above`},
}

func explainSyntax(file string, lines []string, syntax yaml.Error) error {
	at := problem.Pos{File: file, Line: 1}
	if t := syntax.GetToken(); t != nil {
		at.Line = min(max(t.Position.Line, 1), len(lines))
	}
	advice := ""
	for _, rule := range syntaxAdvice {
		if rule.line.MatchString(lines[at.Line-1]) {
			advice = rule.advice
			break
		}
	}
	// Quoting turns any control character into an escape.
	cause := strings.Trim(strconv.Quote(syntax.GetMessage()), `"`)
	return at.Errorf("this is not valid YAML (%.100s); %s", cause, advice)
}
