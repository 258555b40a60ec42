package expr

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/luanum"
	"github.com/terrarium/terrarium/internal/base/op"
)

// arithmetic works out at once what depends on constants alone, and shares what depends on params alone.
func arithmetic(o op.Op, operands []*Expr, scope Scope) *Expr {
	constant, shared := true, true
	for _, x := range operands {
		Want(x, Number, scope)
		constant, shared = constant && x.constant, shared && x.Shared()
	}
	compute := operation(o, operands[0], operands[len(operands)-1])
	if shared && constant {
		return Const(NumberOf(compute(nil)))
	}
	if shared {
		if index, ok := scope.Share(compute); ok {
			return SharedNumber(index)
		}
	}
	return Numeric(compute)
}

func operation(o op.Op, a, b *Expr) func(*Env) float64 {
	switch o {
	case op.Add:
		return func(e *Env) float64 { return a.Number(e) + b.Number(e) }
	case op.Subtract:
		return func(e *Env) float64 { return a.Number(e) - b.Number(e) }
	case op.Multiply:
		return func(e *Env) float64 { return a.Number(e) * b.Number(e) }
	case op.Divide:
		return func(e *Env) float64 { return a.Number(e) / b.Number(e) }
	case op.Modulo:
		return func(e *Env) float64 { return luanum.Mod(a.Number(e), b.Number(e)) }
	case op.Power:
		return func(e *Env) float64 { return geom.Pow(a.Number(e), b.Number(e)) }
	}
	return func(e *Env) float64 { return -a.Number(e) }
}
