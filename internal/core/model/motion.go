package model

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// Motion is how a state or an action moves, besides its `go`. What the script left out is nil.
type Motion struct {
	Speed, Face *expr.Expr
	Steer       []Steer
}

// Steer is one entry of an action's `steer`.
type Steer struct {
	Name                   string
	Weight, Priority, When *expr.Expr
	// Force is the behaviour's [ecs.Force], for the NPC of an Env.
	Force func(e *expr.Env, body *steer.Body) (force geom.Vec, active bool)
	Guard bool // as in its ecs.Behaviour
	// Gathering and React are set if Force only reacts to the sums over neighbours. It can then be worked out for many NPCs at once.
	Gathering *Gathering
	React     Reaction
}

// Reaction is a force that follows from the sums over an NPC's neighbours within a radius.
type Reaction func(body *steer.Body, near *space.Neighbours, radius float64) (force geom.Vec, active bool)

// Gathering describes the sums over each NPC's neighbours that a kind's flocking behaviours share.
type Gathering struct {
	Index int // among those of all kinds
	Among *Group
	// Radius is a shared number, and Personal the share of it within which neighbours push.
	Radius   *expr.Expr
	Personal float64
}
