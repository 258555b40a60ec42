package systems

import (
	"slices"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

var partsOfPay = []state.EffectType{state.Spend, state.Transfer, state.Take, state.Give}

// pay answers the Pay effect that the list starts with. It applies all of its transfers if every spend is covered.
func (s *effects) pay(w *core.World, list []state.Effect) {
	request, count := &list[0], 1
	for ; count < len(list) && slices.Contains(partsOfPay, list[count].Type); count++ {
		s.ledger.Add(-list[count].Value.Size(), list[count].Pos) // it is counted again if it is stored
	}
	if !w.Alive(request.By) || !w.Agent(request.By).AwaitsPayment(request.Slot) {
		return
	}
	transfers := list[1:count]
	paid := covered(w, transfers) && s.canCarry(w, transfers)
	for i := range transfers {
		if e := &transfers[i]; paid && (e.Type == state.Take || e.Type == state.Give) {
			s.carry(w, e)
		} else if paid && exists(w, e) {
			transfer(valuesOf(w, e), e)
		}
	}
	w.Agent(request.By).AnswerPayment(request.Slot, paid)
}

// covered reports whether each value holds all that is spent from it.
func covered(w *core.World, transfers []state.Effect) bool {
	for i, e := range transfers {
		if e.Type != state.Spend {
			continue
		}
		amount := 0.0
		for _, earlier := range transfers[:i+1] {
			if earlier.Type == state.Spend && earlier.Target == e.Target && earlier.Variable.Name == e.Variable.Name {
				amount -= earlier.Value.Number()
			}
		}
		if !exists(w, &transfers[i]) || !decide.Covers(e.Variable, valuesOf(w, &transfers[i]), amount) {
			return false
		}
	}
	return true
}

func transfer(env *expr.Env, e *state.Effect) {
	switch v := e.Variable; {
	case e.Type == state.Spend: // rounding must not leave a hair less than nothing
		v.Set(env, expr.NumberOf(max(v.Get(env).Number()+e.Value.Number(), decide.Floor(v, env))), e.Pos)
	case e.Value.Type() == expr.Number:
		v.Add(env, e.Value.Number(), e.Pos)
	default:
		v.Set(env, e.Value, e.Pos)
	}
}
