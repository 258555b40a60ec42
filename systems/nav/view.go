package nav

import (
	"fmt"
	"slices"
)

// Opacity is whether a terrain stops sight.
type Opacity uint8

// The opacities.
const (
	OpaqueIfBlocked Opacity = iota
	Opaque
	Transparent
)

// OpacityOf returns [Opaque] or [Transparent].
func OpacityOf(opaque bool) Opacity {
	if opaque {
		return Opaque
	}
	return Transparent
}

// StopsSight reports whether the terrain is opaque.
func (t Terrain) StopsSight() bool {
	return t.Opacity == Opaque || t.Opacity == OpaqueIfBlocked && t.Blocked
}

// Rule is what a terrain is to one sort of body.
type Rule struct {
	Cost, Speed float64 // as in a [Terrain]
	Blocked     bool
	// Absent leaves out the obstacles that have the terrain. Ground that has it stays.
	Absent bool
}

// rule is a [Rule] and how obstacles lie on the terrain. A grid has one for each entry of its palette.
type rule struct {
	Rule
	// firm is whether an obstacle leaves such a cell as it is, unless it blocks it.
	firm bool
}

// maxViewCells is the most cells in all views of a grid together, and maxViews the most views.
const (
	maxViewCells = 8 * MaxCells
	maxViews     = 256
)

// Rules returns the grid's own rule for each terrain, in a new slice.
func (g *Grid) Rules() []Rule {
	rules := make([]Rule, len(g.rules))
	for i, r := range g.rules {
		rules[i] = r.Rule
	}
	return rules
}

// AddView adds a view of the grid for bodies with other rules, one for each terrain, and returns its number for
// [Grid.View]. Equal rules give the same number, and the grid's own give 0. The grid must not have been edited or cloned yet.
func (g *Grid) AddView(rules []Rule) (int, error) {
	if len(rules) != len(g.palette) {
		return 0, fmt.Errorf("there are %d rules for %d terrains", len(rules), len(g.palette))
	}
	own := slices.Clone(g.rules)
	for i, r := range rules {
		if err := (Terrain{Name: g.palette[i].Name, Cost: r.Cost, Speed: r.Speed, Blocked: r.Blocked}).check(); err != nil {
			return 0, err
		}
		own[i].Rule = r
	}
	if most := min(maxViews, maxViewCells/len(g.cells)); g.findView(own) < 0 && len(g.views)+2 > most { // the second is for its barriers
		return 0, fmt.Errorf("a grid of %d by %d cells has room for %d views", g.width, g.height, most)
	}
	number := g.viewWith(own)
	view := g.View(number)
	if view.landmarks.table == nil {
		view.planLandmarks()
	}
	g.addBarriers(view)
	return number, nil
}

// View returns the grid as the bodies of a view find it. View 0 is the grid itself. A view answers all that a grid does,
// has the same cells and terrain numbers, and follows the grid's edits. An edit of a view is one of the grid.
func (g *Grid) View(number int) *Grid { return g.views[number] }

// Sight returns the view whose walls are what is opaque.
func (g *Grid) Sight() *Grid { return g.views[g.sight] }

// barriers returns the view whose walls are those of g that are opaque too. Nobody reaches or shoots through them.
func (g *Grid) barriers() *Grid { return g.views[g.barrier] }

// HasSameRules reports whether two grids have equal terrains and equal views.
func (g *Grid) HasSameRules(other *Grid) bool {
	return slices.EqualFunc(g.views, other.views, func(a, b *Grid) bool {
		return slices.Equal(a.palette, b.palette) && slices.Equal(a.rules, b.rules)
	})
}

// addSight gives a new grid its views of what is opaque.
func (g *Grid) addSight() {
	rules := slices.Clone(g.rules)
	for i, t := range g.palette {
		rules[i].Blocked, rules[i].firm = t.StopsSight(), t.StopsSight()
	}
	g.sight = g.viewWith(rules)
	g.Sight().sight = g.sight
	g.addBarriers(g)
}

// addBarriers gives a view its barriers.
func (g *Grid) addBarriers(view *Grid) {
	rules := slices.Clone(view.rules)
	for i, t := range g.View(0).palette {
		rules[i].Blocked = rules[i].Blocked && t.StopsSight()
	}
	view.barrier = g.viewWith(rules)
}

func (g *Grid) findView(rules []rule) int {
	return slices.IndexFunc(g.views, func(v *Grid) bool { return slices.Equal(v.rules, rules) })
}

// viewWith returns the number of the view that has these rules, and makes it if there is none.
func (g *Grid) viewWith(rules []rule) int {
	if number := g.findView(rules); number >= 0 {
		return number
	}
	view := &Grid{
		frame: g.frame, base: g.base,
		palette: slices.Clone(g.View(0).palette), rules: rules, barrier: len(g.views), sight: g.sight,
	}
	for i, r := range rules {
		t := &view.palette[i]
		t.Cost, t.Speed, t.Blocked, t.Opacity = r.Cost, r.Speed, r.Blocked, OpacityOf(t.StopsSight())
	}
	view.build()
	return view.barrier
}

// cover draws an obstacle's terrain over a cell.
func (g *Grid) cover(cell *uint16, terrain uint16) {
	if under, over := &g.rules[*cell], &g.rules[terrain]; !over.Absent && (!under.firm || over.Blocked && !under.Blocked) {
		*cell = terrain
	}
}
