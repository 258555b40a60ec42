package systems

import (
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/prefetch"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
)

// effects applies the commands that wait, in order of NPC id. It leaves the kills for the deaths system.
//
// It writes the ground values, Needs, Vars and Brain, and the Position, Velocity and PathRequest of what is moved or carried.
// It creates NPCs and things.
type effects struct {
	pending  *state.Effects
	ledger   *expr.Ledger
	mail     *state.Mail
	speech   *state.Speech
	claims   *state.Claims
	entities *state.Entities
	carried  *state.Carried
	clock    *state.Clock
	solids   *state.Solids
	requests *state.Requests
	trails   *state.Trails
	// params is the environment of numbers that are the same for all.
	params expr.Env
	// losers is scratch space for grantClaims, and newborn for spawnAll.
	losers  []claimRequest
	newborn []int
}

func newEffects(w *core.World) *effects {
	return &effects{
		pending: ark.GetResource[state.Effects](w.Ark), ledger: ark.GetResource[expr.Ledger](w.Ark), mail: ark.GetResource[state.Mail](w.Ark),
		speech: ark.GetResource[state.Speech](w.Ark), claims: ark.GetResource[state.Claims](w.Ark), entities: ark.GetResource[state.Entities](w.Ark),
		carried: ark.GetResource[state.Carried](w.Ark), clock: ark.GetResource[state.Clock](w.Ark), solids: ark.GetResource[state.Solids](w.Ark),
		requests: ark.GetResource[state.Requests](w.Ark), trails: ark.GetResource[state.Trails](w.Ark), params: expr.Env{Shared: w.Params.Shared},
	}
}

func (s *effects) Update(w *core.World) error {
	if len(s.pending.Pending) > 0 {
		s.applyAll(w)
	}
	if len(s.carried.Loads) > 0 {
		s.moveCarried(w)
	}
	if s.ledger.Stale() {
		w.CountStored()
	}
	return nil
}

func (s *effects) applyAll(w *core.World) {
	s.pending.Sort()
	all := s.pending.Pending
	later := false // whether there is any that has yet to be applied
	for i := 0; i < len(all); i++ {
		failure := w.Agent(0).Catch(func() {
			for ; i < len(all); i++ {
				if count := s.addToNeeds(w, all[i:]); count > 0 {
					i += count - 1
					continue
				}
				later = later || all[i].Type == state.Claim || all[i].Type == state.Spawn || all[i].Type == state.Kill
				if s.apply(w, &all[i]); all[i].Type == state.Pay {
					s.pay(w, all[i:])
				}
			}
		})
		if failure != nil {
			s.blame(w, failure, all, i)
		}
	}
	if !later {
		s.pending.Pending = all[:0]
		return
	}
	s.grantClaims(w, all) // after all releases, so that room given up in this tick can be taken
	s.spawnAll(w, all)
	s.pending.Pending = slices.DeleteFunc(all, func(e state.Effect) bool { return e.Type != state.Kill })
}

// blame deals with a script error in applying one of the effects. At the line of a command it is the error of whoever gave that,
// whose commands that still wait are dropped. Elsewhere it is that of the NPC whose bounds or starting values were being worked out.
func (s *effects) blame(w *core.World, failure *problem.Problem, all []state.Effect, failed int) {
	by, first, end := all[failed].By, failed, failed
	for first > 0 && all[first-1].By == by {
		first--
	}
	for end < len(all) && all[end].By == by {
		end++
	}
	switch own := all[first:end]; {
	case by == 0 && (!s.clock.Ticking || failure.Pos == all[failed].Pos):
		panic(failure)
	case w.Alive(by) && slices.ContainsFunc(own, func(e state.Effect) bool { return e.Pos == failure.Pos }):
		for i := range own {
			own[i].Type = state.Dropped
		}
		w.Agent(by).Blame(failure)
	default:
		w.Blame(failure)
	}
}

// apply passes over NPCs that are gone, since a Go system may have removed an entity after the command was given.
func (s *effects) apply(w *core.World, e *state.Effect) {
	switch {
	case e.Type == state.Set && exists(w, e):
		s.ledger.Add(-e.Value.Size(), e.Pos) // it is counted again where it is stored
		e.Variable.Set(valuesOf(w, e), e.Value, e.Pos)
	case e.Type == state.Add && exists(w, e):
		e.Variable.Add(valuesOf(w, e), e.Value.Number(), e.Pos)
	case e.Type == state.Send:
		if limit := w.Scene.Limits.Messages; len(s.mail.Messages) >= limit {
			w.Agent(e.By) // so that the error names it
			panic(e.Pos.LimitErrorf("more than the limit of %d messages are on their way (limits: messages)", limit))
		}
		s.mail.Messages = append(s.mail.Messages, e.Message)
	case e.Type == state.Say && w.Alive(e.By):
		s.speech.ByNPC[e.By] = state.Utterance{Text: e.Value.Text(), Tick: w.Tick}
		w.Agent(e.By).Tell(ecs.Event{Type: "say", Text: e.Value.Text()})
	case e.Type == state.PickUp || e.Type == state.Drop:
		s.carry(w, e)
	case e.Type == state.Paint:
		s.pending.Paints = append(s.pending.Paints, *e)
	case e.Type == state.Move && w.Alive(ecs.IDOf(e.Target)):
		s.move(w.Agent(ecs.IDOf(e.Target)), e.Value.Point())
	case e.Type == state.Perform && w.Alive(e.By):
		s.request(w, e)
	case e.Type == state.Release:
		s.claims.Release(e.Target)
	}
}

// addToNeeds applies the commonest effect without binding a context. It applies as many of the first as it can, and returns how many.
// The NPCs lie anywhere in memory, so it finds several in loops that are short enough for the CPU to fetch them all at once.
func (s *effects) addToNeeds(w *core.World, all []state.Effect) (count int) {
	var needs [32]*ecs.Needs
	for ; count < min(len(all), len(needs)) && addsToPlainNeed(&all[count]); count++ {
		t, row := w.Locate(ecs.IDOf(all[count].Target))
		if t == nil {
			break
		}
		needs[count] = &t.Needs[row]
		prefetch.Of(needs[count])
	}
	for _, own := range needs[:count] {
		prefetch.All(own.Values)
	}
	for i, own := range needs[:count] {
		v := all[i].Variable
		own.Values[v.Index] = expr.Clamp(own.Values[v.Index]+all[i].Value.Number(), v.Min.Number(&s.params), v.Max.Number(&s.params))
	}
	return count
}

// addsToPlainNeed reports whether an effect adds a finite number to an NPC's need whose bounds are the same for all.
func addsToPlainNeed(e *state.Effect) bool {
	v, id := e.Variable, ecs.IDOf(e.Target)
	return e.Type == state.Add && v.IsNeed && id != 0 && !id.IsThing() && v.Min.Shared() && v.Max.Shared() && math.Abs(e.Value.Number()) <= math.MaxFloat64
}

// exists reports whether what holds an effect's variable is still there.
func exists(w *core.World, e *state.Effect) bool {
	return e.Target.Type() == expr.Point || w.Alive(ecs.IDOf(e.Target))
}

// valuesOf returns the environment in which an effect's variable is read and written.
func valuesOf(w *core.World, e *state.Effect) *expr.Env {
	if e.Target.Type() == expr.Point {
		return w.Agent(0).EditCell(e.Variable, e.Target.Point())
	}
	return &w.Agent(ecs.IDOf(e.Target)).Env
}
