package workbench

import (
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/picture"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

const (
	// fewNPCs is how many of a scene's first NPCs have a history before they are selected.
	fewNPCs = 48
	// crowd is the most NPCs in a scene where all have their decisions noted.
	crowd = 500
	// maxSamples is the length of a plot.
	maxSamples = 240
	// maxDecisions is how many of an NPC's are shown.
	maxDecisions = 12
	// depth is how many times as much of an NPC's past is kept as is shown, for the sake of rewinding.
	depth = 10
)

// history is what the plots and the inspector show of the past. NPCs and values are known by name, so
// that it lasts through a reload.
type history struct {
	watches map[string]*series
	npcs    map[string]*past
	texts   []string // the watches' values, as of textsAt
	textsAt float64
	deaths  []death // the latest last
	legs    []leg   // of the trip, likewise
}

// past is one NPC's history.
type past struct {
	values    map[string]*series
	decisions []decision // the latest last
}

// decision is an event worth showing, in words.
type decision struct {
	tick int32
	what string
	why  decide.Reasons
}

// series is samples of one value. Those that are no number are NaN.
type series struct {
	ticks  []int32
	values []float64
	gap    int32 // the fewest ticks between two samples
}

func seriesIn(all map[string]*series, name string) *series {
	if all[name] == nil {
		all[name] = &series{}
	}
	return all[name]
}

// due reports whether it is time for a sample, which it is not while the past is replayed.
func (s *series) due(tick int32) bool {
	return len(s.ticks) == 0 || tick-s.ticks[len(s.ticks)-1] >= max(s.gap, 1)
}

func (s *series) add(tick int32, value expr.Value) {
	number := math.NaN()
	switch value.Type() {
	case expr.Number:
		number = value.Number()
	case expr.Bool:
		if number = 0; value.Truthy() {
			number = 1
		}
	}
	if s.due(tick) {
		s.ticks, s.values = append(s.ticks, tick), append(s.values, number)
	}
}

// thin drops every other sample once there are too many, so that the series goes on covering the whole run.
func (s *series) thin() {
	if len(s.ticks) <= maxSamples {
		return
	}
	half := (len(s.ticks) + 1) / 2
	for i := range half {
		s.ticks[i], s.values[i] = s.ticks[2*i], s.values[2*i]
	}
	s.ticks, s.values, s.gap = s.ticks[:half], s.values[:half], s.ticks[half-1]-s.ticks[half-2]
}

// upTo returns as many samples as a plot shows, the last of them not after a tick. The series may be nil.
func (s *series) upTo(tick int32) []float64 {
	if s == nil {
		return nil
	}
	end, _ := slices.BinarySearch(s.ticks, tick+1)
	return s.values[max(end-maxSamples, 0):end]
}

func (s *series) cutAt(tick int32) {
	kept, _ := slices.BinarySearch(s.ticks, tick+1)
	s.ticks, s.values = s.ticks[:kept], s.values[:kept]
}

// cutAt forgets what came after a tick.
func (h *history) cutAt(tick int32) {
	h.deaths, h.legs = h.deathsBy(tick), h.legsBy(tick)
	for _, s := range h.watches {
		s.cutAt(tick)
	}
	for _, p := range h.npcs {
		for _, s := range p.values {
			s.cutAt(tick)
		}
		p.decisions = p.decidedBy(tick)
	}
}

func (h *history) of(name string) *past {
	if h.npcs == nil {
		h.npcs = map[string]*past{}
	}
	if h.npcs[name] == nil {
		h.npcs[name] = &past{values: map[string]*series{}}
	}
	return h.npcs[name]
}

// sample notes the watches, the shared values and the NPCs', four times a simulated second.
// A value that a script fails to work out is left out: reporting errors is the run's job.
func (h *history) sample(w *core.World, selected ecs.ID) {
	if w.Tick%max(int32(w.Rate/4), 1) != 0 && h.watches != nil {
		return
	}
	if h.watches == nil {
		h.watches = map[string]*series{}
	}
	for _, watch := range w.Scene.Watches {
		if s := seriesIn(h.watches, watch.Name); s.due(w.Tick) {
			value, _ := w.Eval(0, watch.Expr)
			s.add(w.Tick, value)
			s.thin()
		}
	}
	for id := range min(w.LastID(), fewNPCs) {
		h.sampleNPC(w, id+1)
	}
	h.sampleNPC(w, ecs.Shared)
	if selected > fewNPCs {
		h.sampleNPC(w, selected)
	}
}

func (h *history) sampleNPC(w *core.World, id ecs.ID) {
	if !w.Alive(id) {
		return
	}
	values := h.of(w.Name(id)).values
	_ = w.With(id, func(a *agent.Context) {
		for _, v := range a.Kind.Variables() {
			s := seriesIn(values, v.Name)
			if s.add(w.Tick, v.Get(&a.Env)); len(s.ticks) > depth*maxSamples {
				s.ticks, s.values = s.ticks[1:], s.values[1:]
			}
		}
	})
}

// watchTexts gives the watches' present values. In a crowd that is costly, so they are kept for a moment.
func (b *Workbench) watchTexts() []string {
	h, w := &b.history, b.world
	if len(h.texts) == len(w.Scene.Watches) && w.Living()+w.LivingThings() > crowd && b.now < h.textsAt+0.5 {
		return h.texts
	}
	h.texts, h.textsAt = make([]string, len(w.Scene.Watches)), b.now
	for i, watch := range w.Scene.Watches {
		if err := w.With(0, func(a *agent.Context) { h.texts[i] = words(a, watch.Value(&a.Env)) }); err != nil {
			h.texts[i] = err.Error()
		}
	}
	return h.texts
}

// words shows a value briefly.
func words(a *agent.Context, value expr.Value) string {
	if value.Type() == expr.Number && !math.IsInf(value.Number(), 0) {
		return picture.Number(value.Number())
	}
	return expr.Show(&a.Env, value)
}
