package tune

import (
	"context"
	"math"

	"github.com/terrarium/terrarium/cmd/internal/sweep"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/expr"
)

// checkpoints is how many times during a run the margins are measured.
const checkpoints = 64

// Outcome is what one run gave.
type Outcome struct {
	// Error is the script error that ended the run, if any. All else is then unknown.
	Error string
	Wants []Verdict
	// Met tells whether all wants held.
	Met     bool
	Margins []float64
	// Score is NaN if there is none, or it is no finite number. NoScore then tells why.
	Score   float64
	NoScore string
}

// Verdict is how a want stood at the end of a run.
type Verdict struct {
	Held bool
	// Why is the want with its values, as "count(ant) (0) == 1", or the error that it gave.
	Why string
}

// goal is the wants and the score, which may be nil, compiled for a run.
type goal struct {
	wants   []*expr.Expr
	margins []margin
	score   *expr.Expr
}

func (t *Tuning) compile(r *sweep.Runner) (g goal, err error) {
	for _, source := range t.Wants {
		want, err := r.Compile(sweep.Expression{Flag: "--want", Source: source, Type: expr.Bool})
		if err != nil {
			return g, err
		}
		g.wants, g.margins = append(g.wants, want), append(g.margins, marginsOf(want, true)...)
	}
	if t.Score != "" {
		flag := "--minimize"
		if t.Maximize {
			flag = "--maximize"
		}
		g.score, err = r.Compile(sweep.Expression{Flag: flag, Source: t.Score, Type: expr.Number})
	}
	return g, err
}

// measure does one run. A script error is an outcome like any other, so the only error is that of ctx.
func (t *Tuning) measure(ctx context.Context, r *sweep.Runner, settings sweep.Settings) (Outcome, error) {
	var g goal
	err := r.Start(settings)
	if err == nil {
		g, err = t.compile(r)
	}
	w, histories := core.Of(r.Sim.World()), make([][]float64, len(g.margins))
	for parts, part := min(max(t.Ticks, 1), checkpoints), 1; part <= parts && err == nil; part++ {
		if err = r.RunTo(ctx, t.Ticks*part/parts, nil); err == nil {
			w.Batch(func() {
				for i, m := range g.margins {
					histories[i] = append(histories[i], m(w))
				}
			})
		}
	}
	if err != nil {
		return Outcome{Error: err.Error(), Score: math.NaN()}, ctx.Err()
	}
	o := Outcome{Met: true}
	for _, history := range histories {
		o.Margins = append(o.Margins, overTime(history))
	}
	for _, want := range g.wants {
		verdict := verdictOn(w, want)
		o.Wants, o.Met = append(o.Wants, verdict), o.Met && verdict.Held
	}
	o.Score, o.NoScore = scoreOf(w, g.score)
	return o, nil
}

func verdictOn(w *core.World, want *expr.Expr) (v Verdict) {
	if err := w.With(0, func(a *agent.Context) { v = Verdict{want.Holds(&a.Env), want.Explain(&a.Env)} }); err != nil {
		return Verdict{Why: err.Error()}
	}
	return v
}

func scoreOf(w *core.World, x *expr.Expr) (score float64, whyNone string) {
	if x == nil {
		return math.NaN(), ""
	}
	switch err := w.With(0, func(a *agent.Context) { score = x.Number(&a.Env) }); {
	case err != nil:
		return math.NaN(), err.Error()
	case !(math.Abs(score) <= math.MaxFloat64):
		return math.NaN(), x.String() + " is " + expr.ShowNumber(score)
	}
	return score, ""
}
