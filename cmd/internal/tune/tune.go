// Package tune searches for the params with which some conditions hold at the end of a scene's runs, and a score is best.
// It turns runs into margins and costs for package search, and shares its pool of runs with sweep.
package tune

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/terrarium/terrarium/cmd/internal/sweep"
	"github.com/terrarium/terrarium/cmd/internal/tune/search"
)

const (
	// MaxParams is the most params that can be searched at once.
	MaxParams = 12
	// MaxRuns is the largest budget.
	MaxRuns = 100_000
)

// Plan is what to search for.
type Plan struct {
	Params []Param
	// Wants are conditions that must hold at the end of every seed's run.
	Wants []string
	// Score is the number whose mean over the seeds is made least, or with Maximize greatest. It may be empty.
	Score    string
	Maximize bool
	// Seeds is how many each choice of params is run with, counting up from the scene's.
	Seeds int
	// Runs is the most runs in all, those on fresh seeds included.
	Runs int
}

// Validate reports what is wrong with the plan.
func (p *Plan) Validate() error {
	for i, param := range p.Params {
		if slices.ContainsFunc(p.Params[:i], func(other Param) bool { return other.Name == param.Name }) {
			return fmt.Errorf("%s is varied twice; leave out one", param.Name)
		}
	}
	switch {
	case len(p.Params) == 0:
		return fmt.Errorf("say which params to search, as --vary salary=0:20")
	case len(p.Params) > MaxParams:
		return fmt.Errorf("at most %d params can be searched at once, not %d; give the others with --set", MaxParams, len(p.Params))
	case len(p.Wants) == 0 && p.Score == "":
		return fmt.Errorf("say what should happen, with --want, --minimize or --maximize")
	case p.Seeds < 1 || p.Seeds >= MaxRuns:
		return fmt.Errorf("--seeds must be from 1 to %d", MaxRuns-1)
	case p.Runs <= p.Seeds || p.Runs > MaxRuns:
		return fmt.Errorf("--runs must be from %d, for each seed and a fresh one, to %d", p.Seeds+1, MaxRuns)
	}
	return nil
}

// freshSeeds returns how many of the runs check the answer: 10, or as many as there are seeds, but at most a tenth.
func (p *Plan) freshSeeds() int { return min(max(p.Seeds, 10), max(p.Runs/10, 1), p.Runs-p.Seeds) }

// AtOnce returns how many runs can go side by side in most rounds of the search.
func (p *Plan) AtOnce() int { return search.RoundSize(p.choices()) * p.Seeds }

// choices returns how many choices of params the budget allows.
func (p *Plan) choices() int { return (p.Runs - p.freshSeeds()) / p.Seeds }

func (p *Plan) names() (names []string) {
	for _, param := range p.Params {
		names = append(names, param.Name)
	}
	return names
}

// Tuning is a search of one scene.
type Tuning struct {
	Plan
	sweep.Pool
	// Known has outcomes that need not be run again, by the flags of the run.
	Known map[string]Outcome
	// Done has the runs so far, in a fixed order: the seeds of each trial, and at last the fresh seeds.
	Done []Run

	search  *search.Search
	margins int // how many a run has
}

// Run is one run and its outcome.
type Run struct {
	sweep.Settings
	Outcome
}

// Check reports the mistakes that would make every run fail. Call it before [Tuning.Run].
func (t *Tuning) Check() error {
	r, err := t.NewRunner(t.names()...)
	if err != nil {
		return err
	}
	g, err := t.compile(r)
	t.margins = len(g.margins)
	return err
}

// Run searches, and then runs the answer on fresh seeds. It hands each run to take, and stops when ctx is done.
func (t *Tuning) Run(ctx context.Context, take func(Run)) error {
	problem := search.Problem{HasCost: t.Score != "", Budget: t.choices()}
	for _, p := range t.Params {
		problem.Levels, problem.Start = append(problem.Levels, p.levels), append(problem.Start, p.levelOf(t.Scene.Params()[p.Name]))
	}
	t.search = search.New(problem)
	for points := t.search.Next(); len(points) > 0; points = t.search.Next() {
		first := len(t.Done)
		if err := t.runAll(ctx, points, 0, t.Seeds, take); err != nil {
			return err
		}
		var results []search.Result
		for runs := range slices.Chunk(t.Done[first:], t.Seeds) {
			results = append(results, t.resultOf(runs))
		}
		t.search.Add(points, results)
	}
	return t.runAll(ctx, []search.Point{t.search.Best().Point}, t.Seeds, t.freshSeeds(), take)
}

// runAll runs each point with some seeds, after skipping some.
func (t *Tuning) runAll(ctx context.Context, points []search.Point, skipped, seeds int, take func(Run)) error {
	do := func(ctx context.Context, r *sweep.Runner, i int) (run Run, err error) {
		run.Settings = sweep.Settings{Names: t.names(), Seed: t.Scene.World().Seed + uint64(skipped+i%seeds)}
		for j, level := range points[i/seeds] {
			run.Values = append(run.Values, t.Params[j].value(level))
		}
		var known bool
		if run.Outcome, known = t.Known[run.Flags()]; !known {
			run.Outcome, err = t.measure(ctx, r, run.Settings)
		}
		return run, err
	}
	return sweep.InOrder(ctx, &t.Pool, 0, len(points)*seeds, do, func(_ int, run Run) error {
		t.Done = append(t.Done, run)
		take(run)
		return nil
	})
}

// resultOf joins the runs of one trial: the worst of each margin, and the mean score. One more margin is unknown after
// a script error, so that the search avoids errors even if there are no wants.
func (t *Tuning) resultOf(runs []Run) search.Result {
	result := search.Result{Met: true, Cost: meanScore(runs), Margins: append(slices.Repeat([]float64{-maxMargin}, t.margins), 0)}
	for _, run := range runs {
		if run.Error != "" {
			return search.Result{Cost: math.NaN(), Margins: slices.Repeat([]float64{math.NaN()}, t.margins+1)}
		}
		result.Met = result.Met && run.Met
		for i, margin := range run.Margins {
			result.Margins[i] = max(result.Margins[i], margin)
		}
	}
	if t.Maximize {
		result.Cost = -result.Cost
	}
	return result
}

// meanScore is exact when all scores are the same, as those of a param are.
func meanScore(runs []Run) float64 {
	mean := 0.0
	for i, run := range runs {
		mean += float64(run.Score/float64(i+1)) - float64(mean/float64(i+1))
	}
	return mean
}

// trialRuns returns the runs of the search's ith trial.
func (t *Tuning) trialRuns(i int) []Run { return t.Done[i*t.Seeds:][:t.Seeds] }
