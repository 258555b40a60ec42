package ecs

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/systems/steer"
)

// Force gives the acceleration that a behaviour wants for an NPC. It is not active when it has nothing to do,
// such as with no target; an NPC none of whose behaviours is active brakes. It must not change the body.
type Force func(a *Agent, body *steer.Body) (force geom.Vec, active bool)

// Behaviour is a steering behaviour that scripts can use.
type Behaviour struct {
	// Form lists the constructor's fields. Every behaviour has weight, priority and when as well.
	Form spec.Form
	// Guard is for a behaviour that only deflects, such as avoid. It does not keep an NPC moving whose other
	// behaviours are not active.
	Guard bool
	// Build reads t, which has been checked against Form.
	Build func(b BehaviourBuilder, t *spec.Table) Force
}

// BehaviourBuilder compiles the fields of a behaviour, for one action of one kind.
type BehaviourBuilder interface {
	// Expr compiles a constant, a string or a function. It returns nil for a field that was left out.
	Expr(v spec.Value, want expr.Type) *expr.Expr
	// Measure is Expr for a field that is a size, a speed or the like. It reports a constant below 0.
	Measure(t *spec.Table, key string) *expr.Expr
	// Notes sets aside a list of numbers in every NPC, and returns its index for Agent.Fixed.
	Notes() int
	// Reads declares that the behaviour looks at NPCs other than the positions of its targets.
	Reads(what Reading)
	Errorf(at expr.Pos, format string, args ...any)
}
