package picture

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
)

// Candidates go from the first of these colours to the second as they rank worse.
const bestColor, worstColor draw.Color = 0x14b866ff, 0x8a3ffcff

// drawCandidates shows the points of one of an NPC's groups. Members are squares, coloured by `by`, and the best has a frame.
// Those that fail `where` are dots.
func (p *Picture) drawCandidates(list *draw.List, a *agent.Context) {
	g := shownGroup(a)
	if g == nil {
		return
	}
	ranking, cell := a.Ask.Rank(g), a.Scene.Cells().Size
	for _, c := range ranking.ShutOut {
		if c.Target.Type() == expr.Point {
			list.Circle(c.Target.Point(), 0.07*cell, draw.Style{Fill: draw.Ink.Fade(0.35)})
		}
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, c := range ranking.Members {
		if math.Abs(c.Rank) <= math.MaxFloat64 {
			low, high = min(low, c.Rank), max(high, c.Rank)
		}
	}
	for i, c := range ranking.Members {
		if c.Target.Type() != expr.Point {
			continue
		}
		style := draw.Style{Fill: worstColor.Fade(0.6)}
		if c.Rank <= low {
			style.Fill = bestColor.Fade(0.6)
		} else if c.Rank < high {
			style.Fill = bestColor.Mix(worstColor, (c.Rank-low)/(high-low)).Fade(0.6)
		}
		if i == 0 {
			style = draw.Style{Fill: bestColor, Stroke: draw.Ink, Width: 2}
		}
		at := c.Target.Point()
		list.Rect(geom.Rect{Min: at, Max: at}.Grow(0.36*cell), 0.1*cell, style)
	}
}

// shownGroup returns the group of points that the innermost action chooses from, or else the script's first, or nil.
func shownGroup(a *agent.Context) *model.Group {
	var groups []expr.Value
	for _, slot := range slices.Backward(a.Slots) {
		if n := a.Program.Nodes[slot.Node]; n != nil && n.Action != nil {
			groups = append(groups, chosenFrom(n.Action)...)
		}
	}
	for _, group := range append(groups, a.Kind.Groups...) {
		if group.Truthy() && len(a.Scene.Groups[group.Index()].Around) > 0 {
			return a.Scene.Groups[group.Index()]
		}
	}
	return nil
}

// chosenFrom returns, for an action's `go` and each of its claims, the group that it names or else nil.
func chosenFrom(action *decide.Action) (groups []expr.Value) {
	if action.Go != nil {
		groups = append(groups, action.Go.Group)
	}
	for _, claim := range action.Claims {
		groups = append(groups, claim.Target.Group)
	}
	return groups
}
