package scene

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/maps"
)

// GroundValue is a number in every cell. A setting is nil if it was left out.
type GroundValue struct {
	Pos                                  problem.Pos
	Name                                 string
	Value, Min, Max, Rate, Decay, Spread *Value
	// Patches are the map's objects that have a property of this name, in the map's order.
	Patches []model.Patch
}

var luaName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// readGroundValues needs the size of the world and of its cells.
func (l *loader) readGroundValues(ground *node) {
	width, height := l.gridSize()
	for i, n := range l.entries(ground, "ground") {
		switch total := float64(i+1) * width * height; {
		case i == l.Limits.GroundValues:
			l.errorf(n.keyPos, "with %s the scene has %d ground values, but limits.ground_values is %d", n.key, i+1, i)
			return
		case l.sized && total > float64(l.Limits.GroundCells):
			l.errorf(n.keyPos, "with %s the ground values take %.0f cells, %.0f by %.0f each, but limits.ground_cells is %d; use fewer values or fewer cells",
				n.key, total, width, height, l.Limits.GroundCells)
			return
		case !luaName.MatchString(n.key):
			l.errorf(n.keyPos, "the name of the ground value %q must be made of letters, digits and _", n.key)
		case slices.Contains(agent.PlaceFields, n.key) || n.key == "set" || n.key == "add":
			l.errorf(n.keyPos, "%s means something else on a point or a place; give this ground value another name", n.key)
		default:
			g := l.groundValue(n)
			g.Patches = l.patchesOf(g.Name)
			l.Ground = append(l.Ground, g)
		}
	}
}

func (l *loader) patchesOf(name string) (patches []model.Patch) {
	if l.Map == nil {
		return nil
	}
	for _, patch := range l.Map.Patches {
		for _, p := range patch.Properties {
			if p.Name == name {
				value := l.within(scalarAt(p.Pos, p.Value), "the ground value "+strconv.Quote(name), -maps.MaxNumber, maps.MaxNumber, 0)
				patches = append(patches, model.Patch{Shape: maps.Transform(patch.Shape, l.tile, geom.Vec{}), Value: value})
			}
		}
	}
	return patches
}

func (l *loader) groundValue(n *node) GroundValue {
	g := GroundValue{Pos: n.keyPos, Name: n.key}
	if n.kind != table && n.kind != empty {
		g.Value = l.single(n, "the ground value "+strconv.Quote(n.key))
		return g
	}
	f, _ := l.fields(n, groundValueKeys)
	setting := func(key string) *Value { return l.single(f.get(key), key) }
	g.Value, g.Min, g.Max = setting("value"), setting("min"), setting("max")
	g.Rate, g.Decay, g.Spread = setting("rate"), setting("decay"), setting("spread")
	return g
}
