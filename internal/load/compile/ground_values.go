package compile

import (
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// declareGroundValues gives the model their names, which scripts are checked against.
func (c *compiler) declareGroundValues() {
	for _, g := range c.scene.Ground {
		c.model.Ground = append(c.model.Ground, &model.GroundValue{Variable: expr.Variable{Name: g.Name, Pos: g.Pos, IsNeed: true}, Patches: g.Patches})
	}
}

func (c *compiler) compileGroundValues() {
	for i, written := range c.scene.Ground {
		g, s := c.model.Ground[i], c.newScope(nil, "ground "+written.Name)
		fixed := func(key string, v *scene.Value, usual float64) *expr.Expr {
			before := len(s.problems)
			x := s.groundSetting(v, usual)
			if !x.Shared() && len(s.problems) == before {
				s.Errorf(x.Pos, "the %s of a ground value may read only params, and %s reads more", key, x)
			}
			return x
		}
		share := func(key string, v *scene.Value) *expr.Expr {
			x := s.groundSetting(v, 0)
			if n, constant := x.Constant(); constant && (n.Number() < 0 || n.Number() > 1) {
				s.Errorf(x.Pos, "%s is a share, so it must be from 0 to 1, not %s", key, x)
			}
			return clamped(x, 0, 1)
		}
		start, low, high := fixed("value", written.Value, 0), fixed("min", written.Min, 0), fixed("max", written.Max, 100)
		g.Start, g.Min, g.Max = start, low, high
		c.checkBounds(&g.Variable, written.Value != nil)
		g.Start, g.Min, g.Max = bounded(start), bounded(low), bounded(high)
		g.Rate, g.Decay, g.Spread = bounded(s.groundSetting(written.Rate, 0)), share("decay", written.Decay), share("spread", written.Spread)
	}
}

func (s *scope) groundSetting(v *scene.Value, usual float64) *expr.Expr {
	if v == nil {
		return expr.Const(expr.NumberOf(usual)).Called(expr.ShowNumber(usual), expr.Pos{})
	}
	return s.Expr(describe(*v), expr.Number, decide.Context{})
}

// bounded keeps a number small enough that sums of it stay finite.
func bounded(x *expr.Expr) *expr.Expr { return clamped(x, -ecs.Largest, ecs.Largest) }

func clamped(x *expr.Expr, low, high float64) *expr.Expr {
	return expr.Numeric(func(e *expr.Env) float64 {
		n := x.Number(e)
		if math.IsNaN(n) {
			expr.Fail(x.Pos, "%s is NaN (not a number), as after 0 / 0; check its arithmetic", x)
		}
		return expr.Clamp(n, low, high)
	})
}

// startGroundValues gives every cell its starting values.
func startGroundValues(a *agent.Context) {
	for i, g := range a.Scene.Ground {
		g.Fill(ark.GetResource[state.GroundValues](a.World.Ark).Map(i).EditAll(), a.World.Grid, &a.Env)
	}
}

// GroundValue returns the index of a ground value, and reports a name that the scene lacks.
func (s *scope) GroundValue(name string, at problem.Pos) int {
	index, err := s.model.FindGroundValue(name)
	if err != nil && s.expected == nil {
		s.Errorf(at, "%v", err)
	}
	return index
}

// isPoint reports whether x gives a point if it gives anything: by its type, or as the `here` of a target.
func isPoint(x *expr.Expr) bool {
	s := x.Syntax()
	return x.Type == expr.Point || s != nil && s.Op == op.Index && s.Args[1].Value.Text() == "here" && x.Operand(0).Type.IsTarget()
}

// groundAdvice returns what to say of a ground value that is asked of an NPC, or "".
func (s *scope) groundAdvice(of, name string) string {
	if s.model.GroundValue(name) < 0 {
		return ""
	}
	return "; it is a ground value, so write " + of + "here." + name
}
