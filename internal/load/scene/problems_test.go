package scene

import (
	"fmt"
	"strings"
	"testing"
)

const rows = "map:\n  rows: |\n"

// mistakes has scenes with one mistake each, and the line and start of its one message.
var mistakes = [][2]string{
	{"", "1: the scene is empty"},
	{"- a", "1: a scene is written as keys and values"},
	{"seed: 1\nplases: {}", `2: unknown key "plases" in a scene; did you mean "places"?`},
	{"npcs:\n  - sript: a.lua", `2: unknown key "sript" in an NPC; did you mean "script"?`},
	{"edges: wrapp", `1: unknown edges "wrapp"; did you mean "wrap"?`},
	{"seed: 1\nrate: 2\nseed: 3", `3: duplicate key "seed", which line 1 has too`},
	{"watch: { a: 1, \"a\": 2 }", `1: duplicate key "a"`},
	{"seed: 1\nseconds:\u00a05\nrate: 3", "2: this is not valid YAML (non-map value is specified); this line has a no-break space"},
	{"places:\n\thome: { at: [1, 1] }", "2: this line is indented with a tab"},
	{"places:\n  \thome: { at: [1, 1] }", "2: this line is indented with a tab"},
	{"seed: 1\n---\nseed: 2", "3: a second YAML document"},
	{"seed: 1\nabout: m\xf6kki", "2: this line has bytes that are not UTF-8"},
	{"seed: 1\nsize: [1, 2", "2: this is not valid YAML"},
	{"size: *big", "1: *big is an alias"},
	{"watch:\n  a: !dead x", "2: !dead is a YAML tag"},

	{"seconds: 1,5", "1: 1,5 has a decimal comma; write 1.5"},
	{"size: [1,5, 2,5]", "1: size must be [width, height], not a list of 4; perhaps 1,5 has a decimal comma; write 1.5"},
	{"places:\n  a: { at: [1,1], radius: 2,5 }", "2: 2,5 has a decimal comma"},
	{"npcs:\n  - script: a.lua\n    values:\n      food: -0,5", "4: -0,5 has a decimal comma"},
	{"day: .nan", "1: day must be a finite number"},
	{"params: { a: -.inf }", `1: the param "a" must be a finite number`},
	{"watch: { a: 1e999 }", `1: the watch "a" must be a finite number`},
	{"rate: inf", `1: rate must be a number, not "inf"`},
	{"rate: 0", "1: rate must be from 1 to 10000"},
	{`rate: "30"`, "1: rate must be a number, not text"},
	{"seed: -1", "1: seed must be a whole number"},
	{"size: [0, 5]", "1: the width and height in size must be above 0"},
	{"light: yes", "1: light must be true or false"},
	{"params: { a: { value: 5, max: 1 } }", `1: the param "a" has a value of 5, which is above its max of 1`},
	{"limits: { instructions: 1e15 }", "1: limits.instructions must be from 1 to"},

	{rows + "    ...\n    ..\n    ...", "4: this row is 2 cells wide, but the map is 3"},
	{rows + "\n    ....\n    ...\n    ...", "4: this row is 4 cells wide, but the map is 3"},
	{rows + "    ...\n\n    ...", "4: this row is 0 cells wide"},
	{rows + "    ...\n     ..\n    ...", "4: this row is 2 cells wide"},
	{rows + "    ...\n    .x.\n    xxx", `4: unknown map character "x" in column 2`},
	{"map:\n  rows: |2\n\n    ...\n    .x.", `5: unknown map character "x"`},
	{"map:\n  rows: [..,\n    .x]", `3: unknown map character "x"`},
	{"map:\n  rows:\n    ...\n    ...", `2: write "rows: |"`},
	{rows + "    ..\n  terrain:\n    \".\": { cost: 0 }", "5: cost must be above 0, not 0"},
	{rows + "    ..\n  terrain:\n    grass: { cost: 2 }", `5: terrain "grass" must be one character`},
	{rows + "    ..\n  terrain:\n    .:\n      color: #80b060", "6: color has no value; put a colour"},
	{rows + "    ..\n  terrain:\n    .: { color: gren }", `5: unknown color "gren"; did you mean`},
	{rows + "    ..\nsize: [9, 9]", "4: size is [9, 9], but the map is 2 by 1"},
	{rows + "    ...\nlimits: { cells: 2 }", "2: a map of 3 by 1 cells is too large: limits.cells is 2"},
	{"map:\n  file: gone.map\nnpcs: [{ script: a.lua, at: [500, 500] }]", `2: cannot find "gone.map"`},
	{"size: [1e6, 1e6]\nobstacles: [circle: [1, 1, 1]]", "1: the obstacles need a grid of 1000000 by 1000000 cells"},
	{"obstacles:\n  - { rect: [1, 1, 1, 1], cost: -2 }", "2: cost must be above 0, not -2"},
	{"obstacles:\n  - { cost: 2 }", "2: an obstacle needs exactly one of"},
	{"obstacles:\n  - polygon: [[0, 0], [1, 1]]", "2: polygon must be a list of at least 3 points"},
	{"obstacles:\n  - circle: [200, 1, 1]", "2: this obstacle is off the map"},

	{"places:\n  a: { at: [101, 1] }", `2: the place "a" at (101, 1) is off the map, which runs from (0, 0) to (100, 100)`},
	{"places:\n  a: [1, 1]\nnpcs: [{ script: b.lua, at: a }]", `2: the place "a" is written { at: [x, y] }`},
	{"places:\n  a: { at: [1, 1], shape: chesst }", `2: unknown shape "chesst"; did you mean "chest"?`},
	{"routes:\n  r:\n    points:\n      - [1, 1]\n      - [1, -1]", "5: the point (1, -1) is off the map"},
	{"graph:\n  nodes: { Ash: [1, 1], Oak: [2, 2] }\n  links:\n    - [Ash, Oka]", `4: unknown node "Oka"; did you mean "Oak"?`},
	{"graph:\n  nodes: { A: [1, 1], B: [2, 2] }\n  links:\n    - [A, B, 0]", "4: cost must be above 0"},
	{"graph:\n  nodes: { A: [1, 1], B: [2, 2] }\n  links:\n    - [A, B, 2,5]", "4: a link must be [from, to] or [from, to, cost], not a list of 4; perhaps 2,5 has"},

	{"npcs:\n  - { name: a }", "2: an NPC needs a script"},
	{"npcs:\n  - { script: ant }", `2: a script is a Lua file, and "ant" is not; did you mean "ant.lua"?`},
	{"npcs:\n  script: ant.lua", "2: npcs must be a list"},
	{"npcs:\n  - { script: a.lua, count: 1.5 }", "2: count must be a whole number"},
	{"npcs:\n  - { script: a.lua, count: 1e12 }", "2: with these the scene has 1000000000000 NPCs, but limits.npcs is"},
	{"npcs:\n  - { script: a.lua, at: [1, 200] }", "2: the start (1, 200) is off the map"},
	{"places: { home: { at: [1, 1] } }\nnpcs:\n  - { script: a.lua, in: hoem }", `3: unknown place "hoem"; did you mean "home"?`},
	{"npcs:\n  - { script: a.lua, values: { food: random(1, 2) } }", "2: an expression is cut at its comma"},
	{"npcs:\n  - { script: a.lua, velocity: [random(1, 2), 0] }", "2: velocity must be [x, y], not a list of 3; put an expression"},
	{"npcs:\n  - { script: a.lua, player: { spcae: punch } }", `2: unknown key of the keyboard "spcae"`},
	{"npcs:\n  - { script: a.lua, name: bob }\n  - { script: a.lua, name: bob }", `3: "bob" is the name of an NPC here, and of an NPC at s.yaml:2`},
	{"npcs:\n  - { script: a.lua, name: a }\n  - { script: a.lua, name: a }", `3: "a" is the name of an NPC here, and at s.yaml:2 too`},
	{"npcs:\n  - { script: a.lua, name: a-2 }\n  - { script: a.lua, count: 2 }", `2: "a-2" is the name of an NPC here, and of one of the numbered`},
	{"places: { ant: { at: [1, 1] } }\nnpcs: [script: ant.lua]", `2: "ant" is the name of a kind of NPC here, and of a place at s.yaml:1`},
	{"npcs:\n  - script: a/ant.lua\n  - script: b/ant.lua", `3: the scripts "a/ant.lua" and "b/ant.lua" would both be the kind "ant"`},
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		if _, problems := load(c[0]); len(problems) != 1 || !strings.HasPrefix(problems.Error(), "s.yaml:"+c[1]) {
			t.Errorf("%q\n got %v\nwant s.yaml:%s", c[0], problems, c[1])
		}
	}
}

func TestSyntaxAdvice(t *testing.T) {
	for text, want := range map[string]string{
		"watch: { a: mean(ant, 'food') }":       "put an expression that has a comma in double quotes",
		"watch:\n  a: 'red' == boss.team":       "put an expression that starts with a quote in double quotes",
		"map:\n  terrain:\n    @: { cost: 2 }":  "put the character before the colon in quotes",
		"map:\n  terrain:\n    *: { cost: 2 }":  "in quotes",
		"places:\n  a: { color: #fff }\nday: 1": "put the colour in quotes",
		"day: 1\nseed:2\nrate: 3":               "put a space after the colon",
	} {
		if _, problems := load(text); !strings.Contains(problems.Error(), want) {
			t.Errorf("%q gives %q, want %q", text, problems, want)
		}
	}
}

func TestEveryProblemAtOnce(t *testing.T) {
	s, problems := load("npcs:\n  - { script: a.lua, cuont: 2 }\nrate: fast\nrate: 2\n" + rows + "    ..\n    .x\n    .")
	var lines []int
	for _, p := range problems {
		lines = append(lines, p.Line)
	}
	if fmt.Sprint(lines) != "[2 3 4 8 9]" || len(s.NPCs) != 1 {
		t.Errorf("got %d NPCs and\n%v", len(s.NPCs), problems)
	}
}

func TestLinesAfterAwkwardYAML(t *testing.T) {
	for _, before := range []string{
		"about: >\n  a\n\n  b\n\n\n", "about: \"a\n\n  b\"\n", "about: a\n  b\n\n", "about: 'a\n  b'\n# c\n\n", "about: \"a\\\n  b\\n\"\n",
		"size: [\n  1, # wide\n\n  2\n]\n", "places:\n\n# none\n\n", "about: |+\n  a\n\n# c\n", "%YAML 1.2\n---\n", rows + "    ..\n\n\n",
	} {
		_, problems := load(before + "rate: 0\n")
		if want := strings.Count(before, "\n") + 1; len(problems) != 1 || problems[0].Line != want {
			t.Errorf("after %q, want line %d: %v", before, want, problems)
		}
	}
}

func TestLimitsOnInput(t *testing.T) {
	laughs, chain := "watch:\n  a0: &a0 [1]\n", "watch:\n  a0: &a0 [1]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("  a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
		chain += fmt.Sprintf("  a%d: &a%[1]d [*a%d]\n", i+1, i)
	}
	for _, c := range [][2]string{
		{laughs, "with its aliases written out"},
		{chain, "with its aliases written out"},
		{"size: &a [*a]", "no &a stands before it"},
		{"size: " + strings.Repeat("[", 10_000), "nested deeper than the limit"},
		{strings.Repeat("- ", 10_000) + "a", "nested deeper than the limit"},
		{strings.Repeat("a: ", 10_000) + "a", "nested deeper than the limit"},
		{"size: " + strings.Repeat("[", maxMarks+1), "lines and punctuation marks"},
		{"watch:\n" + numbered(maxKeys+1, "  a%d: 1\n"), "limit is 20000 keys"},
		{"about: " + strings.Repeat("<", 20_000), `"<" signs`},
		{"watch:\n" + numbered(1000, "  a%d:\n"), "keys without a value"},
		{"watch: {" + numbered(1000, "a%d, ") + "}", "keys without a value"},
		{"npcs:\n" + strings.Repeat("-\n", 1000), "keys without a value"},
		{strings.Repeat("---\n", 1000), "documents"},
		{strings.Repeat("k", 1000) + ": 1", "keys that lead here are longer"},
		{numbered(1000, "a%d: 1\n"), "there are more problems"},
		{"size: [4000, 4000]\nobstacles:\n" + strings.Repeat("- rect: [0, 0, 4000, 4000]\n", 100), "the obstacles cover more than the limit"},
	} {
		if _, problems := load(c[0]); problems.Err() == nil || !strings.Contains(problems.Error(), c[1]) || len(problems) > 2*maxProblems+1 {
			t.Errorf("%.40q gives %.300q, want %q", c[0], problems.Error(), c[1])
		}
	}
}

func FuzzScene(f *testing.F) {
	f.Add(everything, "")
	f.Add("map: { file: m.tmx, cell: 2 }", objectMap)
	f.Add(`{"size": [9, 9], "npcs": [{"script": "a.lua", "values": {"a": [1, true]}}]}`, "")
	for _, c := range mistakes {
		f.Add(c[0], "")
	}
	f.Fuzz(func(t *testing.T, text, tiled string) {
		s, problems := load(text, "m.tmx", tiled)
		for _, p := range problems {
			if p.File == "" || strings.Contains(p.Message, "%!") && !strings.Contains(text+tiled, "%!") {
				t.Fatalf("a poor message: %v", p)
			}
		}
		if problems.Err() != nil {
			return
		}
		if _, err := s.NavGraph(); err != nil {
			t.Fatal(err)
		}
		if width, height := s.gridSize(); width*height < 1<<16 {
			if _, err := s.NavGrid(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
