package maps

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

var inks = map[color.RGBA]string{
	{R: 255, A: 255}: "r", {G: 255, A: 255}: "g", {B: 255, A: 255}: "b", {R: 255, G: 255, B: 255, A: 255}: "w", {A: 255}: "k", {}: ".",
}

// sheetPNG returns a picture whose pixels are "rg" over "bw".
func sheetPNG() string {
	sheet := image.NewRGBA(image.Rect(0, 0, 2, 2))
	for c, ink := range inks {
		if i := strings.Index("rgbw", ink); i >= 0 {
			sheet.SetRGBA(i%2, i/2, c)
		}
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, sheet)
	return encoded.String()
}

// withSheet adds a tileset of one tile, which is that picture, and any more files.
func withSheet(m string, more ...string) *source.Set {
	return set(append(more, "m.tmx", m, "ts/t.tsx", `<tileset tilewidth="2" tileheight="2"><image source="a.png"/></tileset>`, "ts/a.png", sheetPNG())...)
}

func artMap(body string) string {
	return `<map width="2" height="1" tilewidth="2" tileheight="2"><tileset firstgid="1" source="ts/t.tsx"/>` + body + `</map>`
}

func artLayer(attributes, ids string) string {
	return `<layer width="2" height="1" ` + attributes + `><data encoding="csv">` + ids + `</data></layer>`
}

var artCases = [][3]string{
	{"plain, and flipped across", artLayer("", "1,2147483649"), "rggr/bwwb"},
	{"flipped down, and on the diagonal", artLayer("", "1073741825,536870913"), "bwrb/rggw"},
	{"turned right and left", artLayer("", "2684354561,1610612737"), "brgw/wgrb"},
	{"hidden", `<group visible="0">` + artLayer("", "1,1") + `</group>`, "..../...."},
	{"offset and tinted", artLayer(`offsetx="1" tintcolor="#ff0000"`, "1,0"), ".rk./.kr."},
	{"an object", `<objectgroup><object gid="1" x="0" y="2" width="4" height="2"/></objectgroup>`, "rrgg/bbww"},
	{"a turned object", `<objectgroup><object gid="1" x="2" y="0" width="2" height="2" rotation="90"/></objectgroup>`, "..br/..wg"},
	{"a repeated image", `<imagelayer repeatx="1" offsetx="1"><image source="ts/a.png" trans="ffffff"/></imagelayer>`, "grgr/.b.b"},
}

func inksOf(picture *image.RGBA) string {
	rows := make([]string, picture.Rect.Dy())
	for y := range rows {
		for x := range picture.Rect.Dx() {
			rows[y] += inks[picture.RGBAAt(x, y)]
		}
	}
	return strings.Join(rows, "/")
}

func TestArt(t *testing.T) {
	for _, c := range artCases {
		if got := inksOf(mustRead(t, withSheet(artMap(c[1])), "m.tmx").Art.Image(100)); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[2])
		}
	}
}

func TestArtIsBounded(t *testing.T) {
	art := mustRead(t, withSheet(strings.Replace(artMap(artLayer("", "1,1")), `width="2" height="1"`, `width="1000" height="100"`, 1)), "m.tmx").Art
	for most, want := range map[int]image.Point{5000: {2000, 200}, 1500: {1000, 100}, 300: {250, 25}} {
		if picture := art.Image(most); picture.Rect.Size() != want || picture.RGBAAt(0, 0).A == 0 {
			t.Errorf("at most %d: got %v, starting with %v", most, picture.Rect, picture.RGBAAt(0, 0))
		}
	}
}

func TestMissingImageIsAWarning(t *testing.T) {
	m, problems := Read(withSheet(artMap(`<imagelayer><image source="ts/b.png"/></imagelayer>`)), "m.tmx", problem.Pos{}, Options{MaxCells: testCells})
	if m == nil || problems.Error() != `m.tmx:1: warning: an image is left out: cannot find "ts/b.png"; did you mean "ts/a.png"?` {
		t.Errorf("got %v", problems)
	}
}
