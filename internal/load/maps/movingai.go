package maps

import (
	"math"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

var movingAITerrains = []Terrain{
	{Key: ".", Name: "ground"},
	{Key: "G", Name: "ground"},
	{Key: "S", Name: "swamp"},
	{Key: "@", Name: "wall", Blocked: true},
	{Key: "O", Name: "wall", Blocked: true},
	{Key: "#", Name: "wall", Blocked: true},
	{Key: "T", Name: "trees", Blocked: true},
	{Key: "W", Name: "water", Blocked: true},
	{Key: "1", Cost: 1}, {Key: "2", Cost: 2}, {Key: "3", Cost: 3},
	{Key: "4", Cost: 4}, {Key: "5", Cost: 5}, {Key: "6", Cost: 6},
	{Key: "7", Cost: 7}, {Key: "8", Cost: 8}, {Key: "9", Cost: 9},
}

func readMovingAI(file, text string, options Options) (*Map, problem.List) {
	at := problem.Pos{File: file}
	size := map[string]int{}
	for word := ""; word != "map"; {
		if text == "" {
			return nil, problem.List{at.Errorf(`the line "map" is missing; a Moving AI map begins with the lines "type octile", "height N", "width N" and "map"`)}
		}
		var line string
		line, text, _ = strings.Cut(text, "\n")
		at.Line++
		line = strings.TrimSpace(line)
		word = line
		if gap := strings.IndexAny(line, " \t"); gap >= 0 {
			word = line[:gap]
		}
		switch word {
		case "", "type", "map":
		case "width", "height":
			n, err := strconv.ParseInt(strings.TrimSpace(line[len(word):]), 10, 32)
			if err != nil || n < 1 {
				return nil, problem.List{at.Errorf("%s must be a whole number of cells, from 1 to %d", word, MaxSide)}
			}
			size[word] = int(n)
		default:
			return nil, problem.List{at.Errorf("unknown word %.20q before the rows%s", word, problem.Suggest(word, []string{"type", "height", "width", "map"}))}
		}
	}
	width, height := size["width"], size["height"]
	if width == 0 || height == 0 {
		return nil, problem.List{at.Errorf(`the size is missing; put the lines "height N" and "width N" before this one`)}
	}
	var problems problem.List
	if !options.fits(width, height, at, &problems) {
		return nil, problems
	}
	var rows []Row
	next := at
	for line := range strings.Lines(text) {
		next.Line++
		if line = strings.TrimRight(line, " \t\n"); line == "" {
			continue
		}
		if len(rows) == height {
			return nil, problem.List{next.Errorf("this row is one too many: the map's height is %d", height)}
		}
		rows = append(rows, Row{next, line})
	}
	if len(rows) < height {
		return nil, problem.List{next.Errorf("the map ends after %d rows, but its height is %d; is the file cut off?", len(rows), height)}
	}
	return fromRows(rows, width, at, movingAITerrains, options)
}

// Query is a row of a Moving AI scenario file: a search between two cells, and its best cost.
type Query struct {
	Pos problem.Pos
	// Width and Height are the size to which the map is to be scaled for this row. The ends are within it.
	Width, Height          int
	FromX, FromY, ToX, ToY int
	Cost                   float64
}

// ReadScenario reads a Moving AI scenario file. A row that states no size has the given one, which is the map's.
// The file's own column for the map's name is not used.
func ReadScenario(files *source.Set, file string, width, height int) ([]Query, error) {
	text, err := files.Text(file)
	if err != nil {
		return nil, err
	}
	var queries []Query
	var problems problem.List
	at := problem.Pos{File: source.Clean(file)}
	for line := range strings.Lines(text) {
		at.Line++
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "version") {
			continue
		}
		query, err := readQuery(line, at, width, height)
		queries = append(queries, query)
		if problems.Add(at, err); len(problems) >= maxProblems {
			break
		}
	}
	if len(queries) == 0 {
		problems.Errorf(problem.Pos{File: at.File}, "this scenario file has no rows")
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return queries, nil
}

func readQuery(line string, at problem.Pos, width, height int) (Query, error) {
	const longestRow = 4096
	var fields []string
	if len(line) <= longestRow {
		fields = strings.Fields(line)
	}
	if len(fields) < 9 {
		return Query{}, at.Errorf("a row needs 9 columns: bucket, map, width, height, start x, start y, goal x, goal y and cost")
	}
	fields = fields[len(fields)-7:] // the map's name may have spaces in it
	var n [6]int
	for i, name := range []string{"width", "height", "start x", "start y", "goal x", "goal y"} {
		value, err := strconv.ParseInt(fields[i], 10, 32)
		if err != nil {
			return Query{}, at.Errorf("the %s must be a whole number, not %.20q", name, fields[i])
		}
		n[i] = int(value)
	}
	if n[0] > 0 && n[1] > 0 {
		width, height = n[0], n[1]
	}
	for i, name := range []string{"start", "goal"} {
		if x, y := n[2+2*i], n[3+2*i]; x < 0 || y < 0 || x >= width || y >= height {
			return Query{}, at.Errorf("the %s (%d, %d) is off the map, which is %d by %d cells", name, x, y, width, height)
		}
	}
	cost, err := strconv.ParseFloat(fields[6], 64)
	if err != nil || math.IsNaN(cost) || math.IsInf(cost, 0) {
		return Query{}, at.Errorf("the cost must be a number, not %.20q%s", fields[6], commaAdvice(fields[6]))
	}
	return Query{Pos: at, Width: width, Height: height, FromX: n[2], FromY: n[3], ToX: n[4], ToY: n[5], Cost: cost}, nil
}

// commaAdvice returns the end of a message about text that is no number, if a decimal comma is the cause.
func commaAdvice(text string) string {
	pointed := strings.Replace(text, ",", ".", 1)
	if _, err := strconv.ParseFloat(pointed, 64); err != nil || pointed == text {
		return ""
	}
	return "; write a decimal point, not a decimal comma: " + pointed
}
