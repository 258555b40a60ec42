package report

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"time"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/lua/script"
)

// warmUp is the ticks before the clock starts, in which buffers grow to size. The peers' drivers have as many.
const warmUp = 3

// profiledTicks is the most ticks run afterwards with a clock around each script and Lua function,
// which would otherwise weigh on the totals.
const profiledTicks = 120

// maxFunctions is how many Lua functions are listed.
const maxFunctions = 10

// Bench is where a scene's time goes. Times are nanoseconds per agent and tick, unless they are named otherwise.
type Bench struct {
	Agents         int                `json:"agents"`
	Ticks          int                `json:"ticks"`
	Workers        int                `json:"workers"`
	NsPerAgentTick float64            `json:"ns_per_agent_tick"`
	AllocsPerTick  float64            `json:"allocs_per_tick"`
	BytesPerAgent  float64            `json:"bytes_per_agent"`
	LoadMs         float64            `json:"load_ms"`
	TickMedian     float64            `json:"tick_us_median"`
	TickP99        float64            `json:"tick_us_p99"`
	TickWorst      float64            `json:"tick_us_worst"`
	Systems        map[string]float64 `json:"systems"`
	// Scripts and Functions add up the time of all workers.
	Scripts   map[string]float64 `json:"scripts"`
	Functions []FunctionCost     `json:"functions"`
	Questions []QuestionCost     `json:"questions"`

	sim *terrarium.Sim
}

// FunctionCost is what one Lua function takes.
type FunctionCost struct {
	terrarium.Pos
	NsPerAgentTick float64 `json:"ns_per_agent_tick"`
	CallsPerTick   float64 `json:"calls_per_tick"`
	NsPerCall      float64 `json:"ns_per_call"`
	// Interpreted is the share of its calls that the interpreter ran, and Why the reason for one of them.
	Interpreted float64 `json:"interpreted"`
	Why         string  `json:"why,omitempty"`
}

func (f FunctionCost) runs() string {
	if f.Interpreted == 0 {
		return "compiled"
	}
	return fmt.Sprintf("%.0f%% interpreted; %s", math.Ceil(100*f.Interpreted), f.Why)
}

func settledMemory() (stats runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}

func per[N int64 | uint64 | time.Duration](amount N, count int) float64 {
	return math.Round(float64(amount)/float64(max(count, 1))*100) / 100
}

// Measure loads a scene and times that many of its ticks, which must be at least one.
func Measure(ctx context.Context, load func() (*terrarium.Sim, error), ticks int) (*Bench, error) {
	times := make([]time.Duration, ticks)
	empty, start := settledMemory(), time.Now()
	sim, err := load()
	if err != nil {
		return nil, err
	}
	w := core.Of(sim.World())
	b := &Bench{Agents: w.Living(), Ticks: ticks, Workers: w.Workers(), LoadMs: per(time.Since(start), 1e6), sim: sim}
	if _, err := timeTicks(ctx, sim, make([]time.Duration, warmUp)); err != nil {
		return nil, err
	}
	w.Schedule.Timed = true
	before := settledMemory()
	agentTicks, err := timeTicks(ctx, sim, times)
	if err != nil {
		return nil, err
	}
	var after runtime.MemStats
	runtime.ReadMemStats(&after)
	b.AllocsPerTick = per(after.Mallocs-before.Mallocs, ticks)
	b.BytesPerAgent = math.Round(per(max(int64(settledMemory().HeapAlloc-empty.HeapAlloc), 0), max(b.Agents, w.Living())))

	var total time.Duration
	for _, t := range times {
		total += t
	}
	slices.Sort(times)
	b.NsPerAgentTick, b.TickMedian, b.TickP99 = per(total, agentTicks), per(times[ticks/2], 1000), per(times[(ticks-1)*99/100], 1000)
	b.TickWorst = per(times[ticks-1], 1000)
	b.Questions = costliestQuestions(w, warmUp+ticks)
	b.Systems = map[string]float64{}
	for _, step := range w.Schedule.Steps {
		b.Systems[step.Name] = per(step.Spent, agentTicks)
	}
	return b, b.profile(ctx, times[:min(ticks, profiledTicks)])
}

func timeTicks(ctx context.Context, sim *terrarium.Sim, times []time.Duration) (agentTicks int, err error) {
	for i := 0; i < len(times) && err == nil; i++ {
		agentTicks += sim.World().Living()
		start := time.Now()
		err = sim.Step()
		times[i] = time.Since(start)
		if ctx.Err() != nil {
			return 0, errors.New("interrupted")
		}
	}
	return agentTicks, err
}

func (b *Bench) profile(ctx context.Context, times []time.Duration) error {
	w := core.Of(b.sim.World())
	functions := ark.GetResource[script.Run](w.Ark)
	w.Schedule.Profiled, functions.Profiling = true, true
	agentTicks, err := timeTicks(ctx, b.sim, times)
	b.Scripts, b.Functions = map[string]float64{}, []FunctionCost{}
	for _, k := range w.Scene.NPCKinds() {
		b.Scripts[k.Name] = per(w.Spent(k), agentTicks)
	}
	costs := functions.Profile()
	for _, c := range costs[:min(len(costs), maxFunctions)] {
		b.Functions = append(b.Functions, FunctionCost{
			c.Pos, per(c.Time, agentTicks), per(int64(c.Calls), len(times)), per(c.Time, c.Calls), per(int64(c.Interpreted), c.Calls), c.Why,
		})
	}
	return err
}

// Write writes the figures for a person to read.
func (b *Bench) Write(to io.Writer) error {
	t, w := NewTable(to), core.Of(b.sim.World())
	t.Row(fmt.Sprintf("%s: %s, %s, %s", b.sim.File(), Counted(b.Agents, "NPC"), Counted(b.Ticks, "tick"), Counted(b.Workers, "worker")))
	t.Row()
	t.Row("time", fmt.Sprintf("%.1f ns per NPC and tick", b.NsPerAgentTick))
	t.Row("a tick", fmt.Sprintf("%.1f µs at the median, %.1f µs at the 99th percentile, %.1f µs at worst", b.TickMedian, b.TickP99, b.TickWorst))
	t.Row("memory", fmt.Sprintf("%.0f bytes per NPC, %.2f allocations per tick", b.BytesPerAgent, b.AllocsPerTick))
	t.Row("loading", fmt.Sprintf("%.0f ms", b.LoadMs))
	t.Row()
	t.Row("SYSTEM", "NS", "SHARE")
	for _, step := range w.Schedule.Steps {
		t.Row(step.Name, fmt.Sprintf("%.1f", b.Systems[step.Name]), fmt.Sprintf("%.0f%%", 100*b.Systems[step.Name]/max(b.NsPerAgentTick, 0.01)))
	}
	t.Row()
	t.Row("SCRIPT", "NS", "NPCS")
	for _, k := range w.Scene.NPCKinds() {
		t.Row(k.File, fmt.Sprintf("%.1f", b.Scripts[k.Name]), fmt.Sprint(len(w.Members(k))))
	}
	if len(b.Functions) > 0 {
		t.Row()
		t.Row("LUA FUNCTION", "NS", "CALLS PER TICK", "NS PER CALL", "RUNS")
	}
	for _, f := range b.Functions {
		t.Row(f.String(), fmt.Sprintf("%.1f", f.NsPerAgentTick), fmt.Sprintf("%.2f", f.CallsPerTick), fmt.Sprintf("%.0f", f.NsPerCall), f.runs())
	}
	writeQuestions(t, b.Questions)
	return t.Flush()
}
