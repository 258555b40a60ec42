package state

import (
	"slices"

	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// Params is the run's params.
type Params struct {
	// All is in the order of the scene's. Change a value only with [Params.Set].
	All []model.Param
	// Shared is the [expr.Env].Shared of every expression in the run.
	Shared []float64

	derived []func(*expr.Env) float64
	version int
}

func newParams(scene *model.Scene) *Params {
	p := &Params{All: slices.Clone(scene.Params), Shared: make([]float64, len(scene.Params)+len(scene.Derived)), derived: scene.Derived}
	p.derive()
	return p
}

// Set changes the param with that index, between ticks. Its slider grows to hold the value.
func (p *Params) Set(index int, value float64) {
	param := &p.All[index]
	param.Value, param.Min, param.Max = value, min(param.Min, value), max(param.Max, value)
	p.derive()
}

// Version changes whenever a param does. It is never 0.
func (p *Params) Version() int { return p.version }

// Rewound implements [Rewinder].
func (p *Params) Rewound() { p.version++ }

func (p *Params) derive() {
	p.version++
	for i, param := range p.All {
		p.Shared[i] = param.Value
	}
	env := &expr.Env{Shared: p.Shared}
	for i, compute := range p.derived {
		p.Shared[len(p.All)+i] = compute(env)
	}
}
