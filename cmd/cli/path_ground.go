package cli

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
)

// ground is the part of a scene that paths lead over: a world without scripts or NPCs.
type ground struct {
	ecs.World
	scene *scene.Scene
	files *source.Set
}

// loadGround reads the ground as it is at the start, for the kind or NPC named body unless that is "".
func loadGround(c *console, name, body string) (*ground, error) {
	from, file, err := terrarium.Locate(name)
	if err != nil {
		return nil, err
	}
	files := source.Of(from)
	s, problems := scene.Load(files, file)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	g := &ground{scene: s, files: files}
	if s.Edges == scene.Wrap {
		g.Space = space.World{Size: s.Size, Edges: space.Wrap}
	}
	if g.Grid, err = s.NavGrid(); err == nil && s.Map == nil {
		g.Graph, err = s.NavGraph()
	}
	if err != nil || body == "" && len(s.Things) == 0 && !slices.ContainsFunc(s.Obstacles, func(o scene.Obstacle) bool { return o.When != nil }) {
		return g, err
	}
	sim, err := terrarium.Load(name, c.baseOptions()) // only the scripts can tell which obstacles are there at the start
	if err != nil {
		return nil, err
	}
	if g.Grid = sim.World().Grid; body != "" {
		g.Grid, err = core.Of(sim.World()).GridFor(body)
	}
	return g, err
}

// A terminus is what --from or --to names.
type terminus struct {
	at   geom.Vec
	area geom.Shape // of a place
	node int        // of the graph, or -1
}

func (g *ground) locate(flag, text string) (terminus, error) {
	var names []string
	for _, place := range g.scene.Places {
		if place.Name == text {
			end := terminus{at: place.Center(), area: place.Area, node: -1}
			if g.Graph != nil {
				end.node = slices.IndexFunc(g.Graph.Nodes(), func(n nav.Node) bool { return n.Name == text })
			}
			return end, nil
		}
		names = append(names, place.Name)
	}
	file, size := problem.Pos{File: g.scene.File}, g.scene.Size
	at, ok := parsePoint(text)
	if !ok {
		return terminus{}, file.Errorf("%s %s is neither a point, such as 3,4, nor a place or a node%s", flag, text, problem.Suggest(text, names))
	}
	// On a grid, a point names the cell to its lower right, and there is none beyond the far edges.
	farEdge := g.Grid != nil && g.Graph == nil && (at.X == size.X || at.Y == size.Y)
	if g.scene.Edges != scene.Open && (farEdge || !(geom.Rect{Max: size}).Contains(at)) {
		if g.scene.Map != nil {
			file = g.scene.Map.Pos
		}
		return terminus{}, file.Errorf("%s %s is off the map, which runs from 0,0 up to %s", flag, text, showPoint(size))
	}
	return terminus{at: at, node: -1}, nil
}

func parsePoint(text string) (geom.Vec, bool) {
	first, second, _ := strings.Cut(text, ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	return geom.V(x, y), errX == nil && errY == nil && max(math.Abs(x), math.Abs(y)) <= ecs.Largest
}

// finder returns a finder for which no preparation is left to do.
func (g *ground) finder(q nav.Query) *nav.Finder {
	f := new(nav.Finder)
	if g.Grid != nil && g.Graph == nil {
		f.Prepare(g.Grid)
		if q.Algorithm == nav.Auto {
			g.Grid.Prepare(q.Radius)
		}
	}
	return f
}

// find searches between two ends. As with `go`, a path to a place may end anywhere inside it if it must.
func (g *ground) find(f *nav.Finder, q nav.Query, from, to terminus) nav.Result {
	if from.node >= 0 && to.node >= 0 { // by number, since two nodes may lie on one spot
		q.Walls = g.Grid
		return f.FindBetween(g.Graph, from.node, to.node, q)
	}
	switch area := to.area.(type) {
	case geom.Circle:
		q.Within, q.Outline.Radius = area.Radius, area.Radius
	case geom.Rect:
		q.Within, q.Inside = min(area.Size().X, area.Size().Y)/2, area
		q.Outline.Half = area.Size().Scale(0.5)
	}
	return g.FindPath(f, q)
}
