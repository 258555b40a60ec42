package systems

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/steer"
)

// steering works out the force on each NPC.
//
// It reads Position, Velocity and Brain, and writes Steering, Heading, Memory, PathRequest and Progress.
type steering struct {
	controls *state.Controls
	tuning   *state.Tuning

	job     core.Job
	traits  []motionTraits // by kind
	batches []*flockBatch  // by worker
}

// motionTraits is what can be told beforehand of how a kind moves.
type motionTraits struct {
	// goes is whether it has any `go`.
	goes bool
	// inTheOpen is whether its bodies are alike, and meet neither walls nor each other.
	inTheOpen bool
	// plain tells, by node, which have no motion but a `go` to the very middle of a goal.
	plain []bool
	// allPlain is whether every node is.
	allPlain bool
	// flocks tells, by node, whose motions a flockBatch can steer. It is nil if there is none.
	flocks []bool
}

func traitsOf(w *core.World) []motionTraits {
	traits := make([]motionTraits, len(w.Scene.Kinds))
	for i, k := range w.Scene.Kinds {
		g := &traits[i]
		g.goes, g.inTheOpen = travels(k), sameBodies(k) && !k.MaybeSolid() && w.Grid == nil && w.Graph == nil
		for id, n := range k.Brain.Nodes {
			g.plain = append(g.plain, n == nil || n.Action == nil || n.Action.Within == nil && (k.Motions == nil || k.Motions[id] == nil))
		}
		g.allPlain = !slices.Contains(g.plain, false)
		if sameBodies(k) && slices.ContainsFunc(k.Motions, flocks) {
			for _, m := range k.Motions {
				g.flocks = append(g.flocks, flocks(m))
			}
		}
	}
	return traits
}

func newSteering(w *core.World) *steering {
	s := &steering{controls: ark.GetResource[state.Controls](w.Ark), tuning: ark.GetResource[state.Tuning](w.Ark), traits: traitsOf(w)}
	s.job = core.Job{Run: s.run, Grain: lightGrain}
	if w.Grid != nil || slices.ContainsFunc(w.Scene.Kinds, func(k *model.Kind) bool { return k.Motions != nil }) {
		s.job.Grain = 2 * heavyGrain
	}
	return s
}

func (s *steering) Update(w *core.World) error {
	for len(s.batches) < w.Workers() {
		s.batches = append(s.batches, &flockBatch{})
	}
	return w.Each(&s.job)
}

func (s *steering) run(a *agent.Context, from, to int) {
	a.Bind(from)
	traits, body := &s.traits[a.Kind.Index], &a.Body
	loadLimits(a, body)
	speed := a.Measure(a.Kind.Body.Speed)
	inBatches := len(s.controls.ByNPC) == 0 && !s.tuning.NoShortcuts
	for ; from < to; from += expr.BatchSize {
		end := min(from+expr.BatchSize, to)
		rows := expr.FirstRows(end - from)
		if inBatches && traits.inTheOpen && (traits.goes || traits.allPlain) {
			body.Speed = speed
			rows = steerPlainly(a, body, traits, from, end)
		}
		if rows == 0 {
			continue
		}
		if !traits.goes || traits.flocks != nil {
			s.steerRows(a, from, end, rows, speed, inBatches)
			continue
		}
		// Those who do alike are steered one after another, which the CPU can foresee. Those with a goal come last, when it has loaded.
		chasing, going := sortByGoal(a.Table.Path[from:end])
		prefetchGoals(a, from, rows&(chasing|going))
		for _, alike := range [...]expr.Rows{^(chasing | going), going, chasing} {
			tryRows(a, from, rows&alike, func(rows expr.Rows) { s.steerRows(a, from, end, rows, speed, inBatches) })
		}
	}
}

// steerRows steers some of the rows from one up to another. Speed is that of all, if they have the same bodies.
func (s *steering) steerRows(a *agent.Context, from, to int, rows expr.Rows, speed float64, inBatches bool) {
	same, traits, body := sameBodies(a.Kind), &s.traits[a.Kind.Index], &a.Body
	for ; rows != 0; rows = rows.Rest() {
		row := from + rows.First()
		if inBatches && traits.flocks != nil {
			if node := onlyMotion(a, row, traits.goes); traits.flocks[node] {
				end := row + 1
				for end < to && onlyMotion(a, end, traits.goes) == node {
					end++
				}
				body.Speed = speed
				s.batches[a.Worker.Index].steer(a, body, a.Kind.Motions[node], row, end)
				rows &^= expr.FirstRows(end-from) >> 1
				continue
			}
		}
		a.Bind(row)
		if !same {
			loadLimits(a, body)
			speed = a.Measure(a.Kind.Body.Speed)
		}
		loadState(a, body, speed)
		steerOne(a, body, s.controls.ByNPC, nil)
	}
}

// sameBodies reports whether all NPCs of a kind have the same limits.
func sameBodies(k *model.Kind) bool {
	return k.Body.Speed.Shared() && k.Body.Force.Shared() && k.Body.Radius.Shared() && k.Body.Turn.Shared()
}

// loadState fills in where the bound NPC's body is and how it moves, and its top speed.
func loadState(a *agent.Context, body *steer.Body, speed float64) {
	t := a.Table
	body.Pos, body.Vel, body.Heading, body.Speed = t.Position[a.Row], t.Velocity[a.Row], t.Heading[a.Row], speed
}

// loadLimits fills in what a body has besides its state and top speed.
func loadLimits(a *agent.Context, body *steer.Body) {
	limits := &a.Kind.Body
	body.Force, body.Radius, body.Turn, body.Tick = a.Measure(limits.Force), a.Measure(limits.Radius), a.Measure(limits.Turn), 1/a.Rate
}

// steerOne writes the bound NPC's Steering. If pulls is not nil, it lists there what went into the force.
func steerOne(a *agent.Context, body *steer.Body, controls map[ecs.ID]ecs.Control, pulls *[]Pull) {
	w, out := a.World, &a.Table.Steering[a.Row]
	out.Route, out.Facing, out.Exact, out.Settled = 0, false, true, false
	if len(controls) > 0 {
		if control, steered := controls[a.ID()]; steered {
			out.Speed = underfoot(a.Grid(), body)
			out.Force = explain(pulls, "player", body, obey(a, body, control))
			return
		}
	}

	var speed, face *expr.Expr
	steers := false
	if motions := a.Kind.Motions; motions != nil {
		for i := range a.Slots { // outermost first
			m := motions[a.Slots[i].Node]
			if m == nil {
				continue
			}
			if steers = steers || len(m.Steer) > 0; m.Speed != nil {
				speed = m.Speed
			}
			if m.Face != nil {
				face = m.Face
			}
		}
	}
	if speed != nil {
		body.Speed = a.Measure(speed)
	}
	out.Speed = underfoot(a.Grid(), body)
	switch {
	case steers:
		out.Force, out.Exact = blend(a, body, pulls)
	case a.Table.Path[a.Row].Goal.Type != expr.Nil:
		out.Force, out.Exact = travel(a, body, false)
		explain(pulls, "go", body, out.Force)
	default:
		out.Force = explain(pulls, "brake", body, steer.Brake(body))
	}
	if face != nil {
		if target := a.Ask.Choose(face.Target(&a.Env), false, face.Pos); target.Truthy() {
			body.Face(w.Space.Toward(body.Pos, a.Ask.Locate(target)))
			a.Table.Heading[a.Row], out.Facing = body.Heading, true
		}
	}
}

// underfoot scales the body's top speed by the terrain's, and returns it.
func underfoot(grid *nav.Grid, body *steer.Body) float64 {
	if grid != nil {
		body.Speed = float64(body.Speed * grid.Speed(body.Pos))
	}
	return body.Speed
}
