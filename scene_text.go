package terrarium

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/load/flow"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/expr"
)

// A [Scene] is written out as a scene file, so that it is checked, saved and reloaded as any other is. Each line ends
// in a comment with the Go field that it comes from, which takes the place of the line's number in messages.

// goSceneFile is the path of that file.
const goSceneFile = "(Go scene)"

// sceneWriter writes YAML in flow style. A part that is "" is left out.
type sceneWriter struct {
	bytes.Buffer
	// err is about the line being written.
	err      error
	problems Problems
}

func (s Scene) text() ([]byte, error) {
	w := &sceneWriter{}
	w.line("Size", "size:", flow.UnlessZero(s.Size, flow.Point))
	w.line("Edges", "edges:", flow.Text(s.Edges))
	w.line("Rate", "rate:", flow.UnlessZero(s.Rate, flow.Number))
	w.line("Day", "day:", flow.UnlessZero(s.Day, flow.Number))
	w.line("Hour", "hour:", flow.UnlessZero(s.Hour, flow.Number))
	w.WriteString("map:\n")
	w.line("Cell", "  cell:", flow.UnlessZero(s.Cell, flow.Number))
	w.line("Cell", "  grid:", flow.Flag(s.Cell != 0))
	w.line("Rows", "  rows:", flow.List(s.Rows, strconv.Quote))
	w.line("MapFile", "  file:", flow.Text(s.MapFile))
	w.line("Terrains", "  terrain:", flow.Table(s.Terrains, Terrain.text))
	section(w, "Obstacles", "obstacles", s.Obstacles, w.obstacle)
	w.line("Ground", "ground:", flow.Table(s.Ground, GroundValue.text))
	section(w, "Places", "places", s.Places, w.place)
	section(w, "Routes", "routes", s.Routes, Route.text)
	section(w, "NPCs", "npcs", s.NPCs, w.entry)
	section(w, "Things", "things", s.Things, w.entry)
	w.line("Tags", "tags:", flow.List(s.Tags, strconv.Quote))
	w.line("Params", "params:", flow.Table(s.Params, flow.Number))
	w.line("Shared", "shared:", w.values(s.Shared))
	w.line("Resources", "resources:", flow.Table(s.Resources, w.fields))
	w.line("Watches", "watch:", flow.Table(s.Watches, strconv.Quote))
	w.line("Limits", "limits:", flow.Table(s.Limits, strconv.Itoa))
	return w.Bytes(), w.problems.Err()
}

func (w *sceneWriter) line(field, key, value string) {
	if w.problems.Add(Pos{File: "Scene." + field}, w.err); value != "" {
		fmt.Fprintf(w, "%s %s # Scene.%s\n", key, value, field)
	}
	w.err = nil
}

// section writes a line for each item.
func section[T any](w *sceneWriter, field, key string, items []T, text func(T) string) {
	w.WriteString(key + ":\n")
	for i, item := range items {
		w.line(fmt.Sprintf("%s[%d]", field, i), " ", text(item))
	}
}

func (t Terrain) text() string {
	return flow.Fields("name", flow.Text(t.Name), "cost", flow.UnlessZero(t.Cost, flow.Number), "speed", flow.UnlessZero(t.Speed, flow.Number),
		"blocked", strconv.FormatBool(t.Blocked), "opaque", opacity(t.Opaque, t.SeeThrough))
}

func opacity(opaque, seeThrough bool) string {
	if seeThrough && !opaque {
		return "false"
	}
	return flow.Flag(opaque)
}

func (g GroundValue) text() string {
	return flow.Fields("value", flow.Number(g.Value), "min", flow.Number(g.Min), "max", flow.UnlessZero(g.Max, flow.Number),
		"rate", flow.Number(g.Rate), "decay", flow.Number(g.Decay), "spread", flow.Number(g.Spread))
}

func (r Route) text() string {
	return strconv.Quote(r.Name) + ": " + flow.Fields("points", flow.List(r.Points, flow.Point), "loop", flow.Flag(r.Loop), "radius", flow.UnlessZero(r.Radius, flow.Number))
}

func (w *sceneWriter) obstacle(o Obstacle) string {
	var key, shape string
	switch s := o.Shape.(type) {
	case Rect:
		key, shape = "rect", flow.Rect(s)
	case Circle:
		key, shape = "circle", flow.List([]float64{s.Center.X, s.Center.Y, s.Radius}, flow.Number)
	case Polygon:
		key, shape = "polygon", flow.List(s, flow.Point)
	}
	return "- " + flow.Fields(key, shape, "terrain", flow.Text(o.Terrain), "cost", flow.UnlessZero(o.Cost, flow.Number),
		"opaque", opacity(o.Opaque, o.SeeThrough), "open_to", flow.List(o.OpenTo, strconv.Quote), "when", flow.Text(o.When))
}

func (w *sceneWriter) place(p Place) string {
	var at, radius, bounds string
	switch s := p.Area.(type) {
	case Rect:
		bounds = flow.Rect(s)
	case Circle:
		at, radius = flow.Point(s.Center), flow.Number(s.Radius)
	default:
		w.err = errors.New("the Area of a place must be a Circle or a Rect")
	}
	return strconv.Quote(p.Name) + ": " + flow.Fields("at", at, "radius", radius, "rect", bounds, "kind", flow.Text(p.Kind),
		"capacity", flow.UnlessZero(p.Capacity, strconv.Itoa), "tags", flow.List(p.Tags, strconv.Quote), "values", w.values(p.Values))
}

func (w *sceneWriter) entry(e Entry) string {
	count := flow.UnlessZero(e.Count, strconv.Itoa)
	if e.Later && e.Count != 0 {
		w.err = errors.New("an entry is either for Later or has a Count")
	} else if e.Later {
		count = "0"
	}
	return "- " + flow.Fields("script", flow.Text(e.Script), "name", flow.Text(e.Name), "count", count, "at", flow.UnlessZero(e.At, flow.Point), "in", flow.UnlessZero(e.In, flow.Rect),
		"heading", flow.UnlessZero(e.Heading, flow.Number), "values", w.values(e.Values), "components", flow.Table(e.Components, w.fields),
		"tags", flow.List(e.Tags, strconv.Quote), "capacity", flow.UnlessZero(e.Capacity, strconv.Itoa))
}

// fields is values for a table that counts even if it is empty.
func (w *sceneWriter) fields(values Values) string { return cmp.Or(w.values(values), "{}") }

func (w *sceneWriter) values(values Values) string {
	return flow.Table(values, func(v Value) string {
		if v.Type() > expr.Number || math.IsInf(v.Number(), 0) {
			return strconv.Quote(w.expression(v))
		}
		return w.expression(v)
	})
}

var luaName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// expression writes a value as a script would.
func (w *sceneWriter) expression(v Value) string {
	switch n := v.Number(); {
	case v.Depth() > expr.MaxDepth || v.Size() > expr.MaxSize:
		w.err = fmt.Errorf("a value passes the limit of %d bytes, nested %d deep", expr.MaxSize, expr.MaxDepth)
	case v.Type() <= expr.Bool:
		return strconv.FormatBool(v.Truthy())
	case v.Type() == expr.Number && math.IsInf(n, 0):
		return flow.Number(math.Copysign(1, n)) + " * math.huge"
	case v.Type() == expr.Number && !math.IsNaN(n):
		return flow.Number(n)
	case v.Type() == expr.Text:
		return flow.LuaText(v.Text())
	case v.Type() == expr.Point && agent.CheckPoint(v.Point()) == nil:
		return "point(" + flow.Number(v.Point().X) + ", " + flow.Number(v.Point().Y) + ")"
	case v.Type() == expr.Table:
		return "{" + flow.Joined(v.Entries(), func(e expr.Entry) string { return "[" + w.expression(e.Key) + "] = " + w.expression(e.Value) }) + "}"
	case luaName.MatchString(v.Label()):
		return v.Label()
	default:
		w.err = errors.New("a value is NaN, or a target with no name that a script could write; set it after New")
	}
	return "false"
}

var goSceneLine = regexp.MustCompile(regexp.QuoteMeta(goSceneFile) + `:\d+`)

// nameFields puts the Go fields in place of the lines of a scene that was written from them.
func nameFields(problems Problems, text []byte) {
	lines := strings.Split(string(text), "\n")
	field := func(line int) string {
		if line < 1 || line > len(lines) || !strings.Contains(lines[line-1], " # ") {
			return "Scene"
		}
		return lines[line-1][strings.LastIndex(lines[line-1], " # ")+3:]
	}
	for _, p := range problems {
		if p.File == goSceneFile {
			p.Pos = Pos{File: field(p.Line)}
		}
		p.Message = goSceneLine.ReplaceAllStringFunc(p.Message, func(at string) string {
			line, _ := strconv.Atoi(at[len(goSceneFile)+1:]) // they are digits
			return field(line)
		})
	}
}

// filesOn returns the files of a run as they are on from today. A scene of Go values is not there, and is taken from before.
func filesOn(from fs.FS, before map[string][]byte) *source.Set {
	files := source.Of(from)
	if text, ok := before[goSceneFile]; ok {
		files.Put(goSceneFile, text)
	}
	return files
}
