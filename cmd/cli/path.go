package cli

import (
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/output"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/systems/nav"
)

type pathCommand struct {
	Scene     string        `arg:"" help:"A scene, a map, or the name of a bundled scene."`
	From      string        `placeholder:"A" help:"The start: x,y, a place or a node of the graph."`
	To        string        `placeholder:"B" help:"The goal, likewise."`
	Algorithm nav.Algorithm `default:"auto" help:"auto, astar or dijkstra."`
	Radius    float64       `placeholder:"R" help:"The radius of the body that is to pass."`
	For       string        `placeholder:"KIND" help:"Search the ground as this kind or NPC finds it."`
	PNG       string        `name:"png" placeholder:"FILE" help:"Draw the path, and what the search looked at."`
	wallsFlag
	Scen  string `placeholder:"FILE" help:"Time the rows of a Moving AI scenario file, and check their costs."`
	Every int    `default:"1" placeholder:"N" help:"With --scen, take only every Nth row."`
	JSON  bool   `name:"json" help:"Print JSON."`
}

func (*pathCommand) Help() string {
	return "Examples:\n\n" +
		"\tterrarium path castle --from gate --to treasure --png castle.png\n" +
		"\tterrarium path towns --from Ashford --to Farport --algorithm dijkstra\n" +
		"\tterrarium path arena.map --scen arena.map.scen"
}

func (p *pathCommand) Run(c *console) error {
	switch {
	case p.Scen == "" && (p.From == "" || p.To == ""):
		return usageError("path needs both --from and --to, or else --scen")
	case p.Scen != "" && p.From+p.To+p.PNG != "":
		return usageError("--scen does not go with --from, --to or --png")
	case p.Every < 1:
		return usageError("--every must be at least 1")
	case !(p.Radius >= 0) || math.IsInf(p.Radius, 1):
		return usageError("--radius must be a number, 0 or more")
	}
	ground, err := loadGround(c, p.Scene, p.For)
	if err != nil {
		return err
	}
	if p.Scen != "" {
		return p.runScenario(c, ground)
	}
	return p.runOne(c, ground)
}

type pathReport struct {
	Found    bool         `json:"found"`
	Why      string       `json:"why,omitempty"` // if there is no way
	Cost     *float64     `json:"cost"`
	Expanded int          `json:"expanded"`
	Points   [][2]float64 `json:"points"`
	Walk     [][2]float64 `json:"walk"`
	Nodes    []string     `json:"nodes"`
}

func (p *pathCommand) runOne(c *console, g *ground) error {
	from, err := g.locate("--from", p.From)
	if err != nil {
		return err
	}
	to, err := g.locate("--to", p.To)
	if err != nil {
		return err
	}
	drawing, err := p.claimPNG(c, g)
	if err != nil {
		return err
	}
	q := nav.Query{From: from.at, To: to.at, Algorithm: p.Algorithm, Radius: p.Radius, Walk: true, Record: p.PNG != ""}
	finder := g.finder(q)
	start := time.Now()
	result := g.find(finder, q, from, to)
	took := time.Since(start)

	if drawing != nil {
		drawn := picture.NewSearch(q, result, g.Graph != nil).Image(g.scene, g.Grid, p.layers())
		if err := drawing.Replace(func(file io.Writer) error { return png.Encode(file, drawn) }); err != nil {
			return err
		}
	}
	answer := pathReport{
		Found: result.Found, Cost: costOf(result), Expanded: result.Expanded,
		Points: pairs(result.Points), Walk: pairs(result.Walk), Nodes: []string{},
	}
	if !result.Found {
		answer.Why = result.Failure.String()
	}
	for _, node := range result.Nodes {
		answer.Nodes = append(answer.Nodes, g.Graph.Nodes()[node].Name)
	}
	if p.JSON {
		return c.JSON(answer)
	}
	ends := report.Printable("from " + p.From + " to " + p.To)
	if !result.Found {
		_, err = fmt.Fprintf(c.Out, "There is no way %s, since %s.\n", ends, answer.Why)
		return err
	}
	stops, unit := answer.Nodes, "node"
	if len(stops) == 0 {
		unit = "cell"
		for _, point := range result.Points {
			stops = append(stops, showPoint(point))
		}
	}
	_, err = fmt.Fprintf(c.Out, "The cheapest way %s costs %.6g:\n  %s\nThe search by %v expanded %s in %.3f ms.\n", ends, result.Cost,
		report.Printable(strings.Join(stops, " -> ")), p.Algorithm, report.Counted(result.Expanded, unit), milliseconds(took))
	return err
}

// claimPNG compiles the scripts before it replaces a file, because only they tell which sprites the scene has.
func (p *pathCommand) claimPNG(c *console, g *ground) (*output.File, error) {
	if _, err := os.Stat(p.PNG); err == nil {
		_, _ = compile.Load(g.files, g.scene.File, c.compileOptions()) // what is wrong in a script does not concern a path
	}
	return output.NewGuard(g.files.Paths()...).Claim("--png", p.PNG)
}

// costOf returns a path's cost, or nil if there is no way.
func costOf(result nav.Result) *float64 {
	if !result.Found {
		return nil
	}
	return &result.Cost
}

func pairs(points []geom.Vec) [][2]float64 {
	all := make([][2]float64, len(points))
	for i, p := range points {
		all[i] = [2]float64{p.X, p.Y}
	}
	return all
}

func showPoint(p geom.Vec) string { return fmt.Sprintf("%.8g,%.8g", p.X, p.Y) }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
