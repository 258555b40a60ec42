package model

import (
	"fmt"
	"math"

	"github.com/terrarium/terrarium/systems/expr"
)

// Group is a set to choose a target from: a kind of NPC, a kind of place, or one of a script's groups.
type Group struct {
	Name  string
	Kinds []*Kind
	// Places has those of the scene's own places that it lists. It also lists those that a game adds with one of PlaceKinds.
	// What it lists in a run is in state.PlaceIndex.
	Places     []int
	PlaceKinds []string
	Around     []*Around
	// Where filters the members and By ranks them, if not nil. Both find the member in the first of Env.Locals,
	// and belong to the script that declared the group.
	Where, By *expr.Expr
	// Local is another of Env.Locals in which they find it.
	Local int
	Query Query
}

// HasPlaces reports whether it lists any places, or may come to.
func (g *Group) HasPlaces() bool { return len(g.Places)+len(g.PlaceKinds) > 0 }

// Around lists points in a group: the centres of the cells within Radius of Center in which the NPC's body fits.
type Around struct {
	Center, Radius *expr.Expr
	Pos            expr.Pos
}

// AroundError tells why a radius is too large for `around`, if it is.
func (s *Scene) AroundError(radius float64) error {
	across := radius / s.Cells().Size
	if math.Pi*across*across <= float64(s.Limits.Around) {
		return nil
	}
	return fmt.Errorf("around, with a radius of %s, passes the limit of %d cells (limits: around); give it a radius of at most %g",
		expr.ShowNumber(radius), s.Limits.Around, math.Floor(100*s.Cells().Size*math.Sqrt(float64(s.Limits.Around)/math.Pi))/100)
}
