package maps

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Row is one line of a map that is written as text, a character to a cell.
type Row struct {
	Pos  problem.Pos
	Text string
}

var textTerrains = []Terrain{
	{Key: ".", Name: "ground"},
	{Key: "#", Name: "wall", Blocked: true},
}

// FromRows makes a map from the rows of a scene, which stand at at. Spaces after a row do not count, nor do
// empty rows at the start and end. The map is nil if there are problems.
func FromRows(rows []Row, at problem.Pos, options Options) (*Map, problem.List) {
	rows = trimRows(rows)
	if len(rows) == 0 {
		return nil, problem.List{at.Errorf("the map has no rows; write a line of characters for each")}
	}
	return fromRows(rows, usualWidth(rows), at, textTerrains, options)
}

func trimRows(rows []Row) []Row {
	var trimmed []Row
	end := 0
	for _, row := range rows {
		row.Text = strings.TrimRight(row.Text, " \t\n")
		if row.Text != "" {
			end = len(trimmed) + 1
		}
		if end > 0 {
			trimmed = append(trimmed, row)
		}
	}
	return trimmed[:end]
}

// usualWidth returns the width that most rows have, so that a ragged first row gets the blame itself.
func usualWidth(rows []Row) int {
	counts, usual := map[int]int{}, 0
	for _, row := range rows {
		if width := utf8.RuneCountInString(row.Text); width > 0 {
			if counts[width]++; counts[width] > counts[usual] {
				usual = width
			}
		}
	}
	return usual
}

func fromRows(rows []Row, width int, at problem.Pos, builtin []Terrain, options Options) (*Map, problem.List) {
	var problems problem.List
	for _, name := range slices.Concat(options.Walls, options.Ignore, []Name{options.Level}) {
		if name.Text != "" {
			return nil, problem.List{name.Pos.Errorf("a map of characters has no layers, classes or levels; say what each character is under terrain")}
		}
	}
	detail := max(options.Detail, 1)
	if !options.fits(width*detail, len(rows)*detail, at, &problems) {
		return nil, problems
	}
	m := &Map{Pos: at, Width: width, Height: len(rows), Detail: 1, Cells: make([]uint16, 0, width*len(rows))}
	m.Figures = Figures{Width: width, Height: len(rows), Tiles: width * len(rows), Detail: 1, Walls: []Mark{}}
	key := legend{builtin: builtin, problems: &problems, wide: map[rune]int{}}
	for _, terrain := range options.Terrains {
		character, size := utf8.DecodeRuneInString(terrain.Key)
		if size != len(terrain.Key) || character == ' ' {
			problems.Errorf(terrain.Pos, "terrain %q must be one character of the map, and not a space; give it a longer name with \"name\"", terrain.Key)
			continue
		}
		key.add(character, terrain)
	}
	for _, row := range rows {
		if len(problems) >= maxProblems {
			break
		}
		if length := utf8.RuneCountInString(row.Text); length != width {
			problems.Errorf(row.Pos, "this row is %d cells wide, but the map is %d; give every row the same width", length, width)
			continue
		}
		start := len(m.Cells)
		for _, character := range row.Text {
			entry := key.find(character)
			if entry == 0 && len(problems) < maxProblems {
				entry = key.meet(character, row.Pos, len(m.Cells)-start+1)
			}
			m.Cells = append(m.Cells, uint16(entry-1))
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	m.Terrains = key.terrains
	var counts [MaxTerrains]int
	for _, terrain := range m.Cells {
		counts[terrain]++
	}
	for i, terrain := range m.Terrains {
		if terrain.Blocked && counts[i] > 0 {
			m.Figures.Blocked, m.Figures.Walls = m.Figures.Blocked+float64(counts[i]), append(m.Figures.Walls, Mark{"terrain", terrain.Key})
		}
	}
	if detail > 1 {
		m.subdivide(detail)
	}
	return m, nil
}

// legend gives each character its terrain, as an index plus 1, so that 0 means a character not met before.
type legend struct {
	builtin  []Terrain
	terrains []Terrain
	ascii    [utf8.RuneSelf]int
	wide     map[rune]int
	problems *problem.List
}

func (l *legend) find(character rune) int {
	if character < utf8.RuneSelf {
		return l.ascii[character]
	}
	return l.wide[character]
}

func (l *legend) standard(character rune) (Terrain, bool) {
	for _, terrain := range l.builtin {
		if terrain.Key == string(character) {
			return terrain, true
		}
	}
	return Terrain{}, false
}

func (l *legend) add(character rune, terrain Terrain) int {
	if len(l.terrains) == MaxTerrains {
		l.problems.Errorf(terrain.Pos, "the map has more than the limit of %d terrains", MaxTerrains)
	}
	base, _ := l.standard(character)
	l.terrains = append(l.terrains, terrain.over(base).complete())
	if character < utf8.RuneSelf {
		l.ascii[character] = len(l.terrains)
	} else {
		l.wide[character] = len(l.terrains)
	}
	return len(l.terrains)
}

// meet adds a character that the scene does not list. An unknown one is added too, so that it is reported once.
func (l *legend) meet(character rune, at problem.Pos, column int) int {
	if _, ok := l.standard(character); !ok {
		advice := "add it to the scene's map.terrain"
		if character == ' ' || character == '\t' {
			advice = "line the rows up, and leave no gaps between cells"
		}
		l.problems.Errorf(at, "unknown map character %q in column %d of the row; %s", string(character), column, advice)
	}
	return l.add(character, Terrain{Pos: at, Key: string(character)})
}
