// Package model is a compiled scene: kinds, brains, expressions and the map as loaded. Nothing in it changes once
// the compiler has returned it, so any number of runs share one.
package model

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// Scene is all that the runs of one scene have in common.
type Scene struct {
	Space     space.World
	Rate, Day float64 // ticks in a second; seconds in a day
	StartHour float64
	Limits    Limits
	Kinds     []*Kind
	Groups    []*Group
	// Queries has Groups, and those without a name that rules choose from.
	Queries  []*Group
	Origins  []*Origin
	Routes   []*Route
	Switches []Switch
	Watches  []Named
	Ground   []*GroundValue
	// Names has the places, routes, kinds and tags.
	Names map[string]expr.Value
	Graph *nav.Graph // nil unless `go` travels on one

	// Shared is the kind of the thing [ecs.Shared], whose vars are the shared values. It is nil if there are none.
	Shared *Kind
	// PlaceHolders has, for each place, the thing that holds its values, or 0.
	PlaceHolders []ecs.ID

	// Each run starts with a copy of these.
	Params []Param
	Places []ecs.Place
	Grid   *nav.Grid // nil if there is none

	// HasViews is whether any body finds other ground than the grid's own.
	HasViews bool
	// Derived computes the numbers that follow the params in [expr.Env].Shared, each from those before it.
	Derived []func(*expr.Env) float64
	// Gatherings is how many the kinds have together.
	Gatherings int
}

// Limits caps what a scene may use.
type Limits struct{ NPCs, Things, Births, Messages, Spawns, Turnover, PathWork, Join, Plan, Stored, Around int }

// Param is a number shared by the whole scene. Min and Max are the ends of its slider.
type Param struct {
	Name            string
	Value, Min, Max float64
}

// Route is a named line to follow.
type Route struct {
	Name   string
	Points []geom.Vec
	Loop   bool
	Radius float64
	Lane   *steer.Route
}

// Switch is an obstacle of the grid that is there only while When holds.
type Switch struct {
	Obstacle int
	When     *expr.Expr
}

// Named is an expression with a name: a computed value or a watch.
type Named struct {
	Name string
	*expr.Expr
}

// Param returns the index of the param with that name, or -1.
func (s *Scene) Param(name string) int {
	return slices.IndexFunc(s.Params, func(p Param) bool { return p.Name == name })
}

// Kind returns the kind with that name, or nil.
func (s *Scene) Kind(name string) *Kind {
	for _, k := range s.Kinds {
		if k.Name == name && !k.IsHolder() {
			return k
		}
	}
	return nil
}

// Spawnable returns the kind that a name spawns, or says why it spawns none.
func (s *Scene) Spawnable(name string) (*Kind, error) {
	if k := s.Kind(name); k != nil {
		return k, nil
	}
	if i := slices.IndexFunc(s.Kinds, func(k *Kind) bool { return k.Is(name) }); i >= 0 {
		return nil, fmt.Errorf("%s is not a kind in this scene, so it cannot be spawned; name one such as %q, or give the scene a script %[1]s.lua with count: 0",
			name, s.Kinds[i].Name)
	}
	return nil, fmt.Errorf("%s is not a kind of NPC, so it cannot be spawned", name)
}

// Lists reports whether a group lists the place with an index, unless that has been removed.
func (s *Scene) Lists(g *Group, index int, place *ecs.Place) bool {
	if index < len(s.Places) {
		return slices.Contains(g.Places, index)
	}
	return slices.Contains(g.PlaceKinds, place.Kind)
}

// IsPlaceKind reports whether a game can add places of a kind.
func (s *Scene) IsPlaceKind(name string) bool {
	group := s.Names[name]
	return group.Type() == expr.Group && slices.Contains(s.Groups[group.Index()].PlaceKinds, name)
}

// Performs returns all that the scripts ask of a game.
func (s *Scene) Performs() (all []*decide.Perform) {
	for _, k := range s.Kinds {
		all = append(all, k.Brain.Performs()...)
	}
	return all
}

// Cells returns the cells of the grid or, without one, cells of one unit.
func (s *Scene) Cells() space.Cells {
	if s.Grid == nil {
		return space.Cells{Size: 1}
	}
	return space.Cells{Size: s.Grid.CellSize()}
}

// KindOf returns the kind of a table's NPCs.
func (s *Scene) KindOf(t *ecs.Table) *Kind { return s.Kinds[t.Kind.Index] }

// Hour returns the hour of the day after so many seconds, from 0 up to 24.
func (s *Scene) Hour(time float64) float64 {
	return math.Mod(s.StartHour+math.Mod(time, s.Day)*24/s.Day, 24)
}

// Terrain returns the index of the terrain with that name in the grid's palette, or says why there is none.
func (s *Scene) Terrain(name string) (int, error) {
	if s.Grid == nil {
		return 0, errors.New("this scene has no cells to paint; give it a map or an obstacle")
	}
	if i := s.Grid.TerrainNamed(name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("this scene has no terrain %q%s", name, problem.Suggest(name, s.TerrainNames()))
}

// TerrainNames lists the names of the grid's terrains, each once.
func (s *Scene) TerrainNames() (names []string) {
	for _, t := range s.Grid.Palette() {
		names = append(names, t.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// TargetNames lists the places, routes, kinds and NPCs that have a name without a number, to suggest one for a misspelled name.
func (s *Scene) TargetNames() []string {
	names := slices.Collect(maps.Keys(s.Names))
	for _, origin := range s.Origins {
		if origin.Single {
			names = append(names, origin.Name)
		}
	}
	return names
}
