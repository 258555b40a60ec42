package decide

import (
	"container/heap"
	"encoding/binary"
	"math"

	"github.com/terrarium/terrarium/systems/expr"
)

// planner is the scratch space of a search for a plan.
type planner struct {
	nodes []searchNode
	open  []int32 // a heap of indices into nodes
	// last has, for each state's key, the node that last reached it.
	last map[string]int32
	key  []byte
}

// searchNode is a state that the search has reached. It has the same index as its state in Run.worlds.
type searchNode struct {
	before, child, length int32
	cost                  float64
	// beaten is whether its state has since been reached as cheaply, by a chain no longer.
	beaten bool
}

// maxNodesPerState bounds the memory of a search that keeps finding cheaper ways to the states that it knows.
const maxNodesPerState = 4

// search is Dijkstra's, over imagined states. It appends the cheapest chain, last step first, if there is one,
// and counts the steps imagined. It gives up when it knows as many different states as the limit. An allowance
// below the limit is a share of a tick's work, so then it also gives up after that many steps.
func (p *plan) search(r *Run, n *Node, allowance int, into []float64) (steps []float64, count int, gaveUp bool) {
	base := len(r.ranks)
	for _, child := range n.Children { // before the search, since an action's brain may search too
		first := rank{}
		if child.Action.foresees.brain && !r.CanPick(child) {
			first = unranked
		}
		r.ranks = append(r.ranks, first)
	}
	now, s, asFirst := r.present(), &r.planner, r.ranks[base:]
	r.ranks = r.ranks[:base]
	defer r.become(now)
	if clear(s.last); s.last == nil {
		s.last = map[string]int32{}
	}
	s.nodes, s.open = s.nodes[:0], s.open[:0]
	s.reach(searchNode{}, r.branch(now, 0), p.facts)
	for len(s.open) > 0 {
		at := s.take()
		from, state := s.nodes[at], r.worlds[at]
		if from.beaten {
			continue
		}
		if r.become(state); p.goal.Holds(&r.Env) {
			for ; at != 0; at = s.nodes[at].before {
				into = append(into, float64(s.nodes[at].child))
			}
			return into, count, gaveUp
		}
		if int(from.length) == p.depth {
			continue
		}
		for _, i := range p.useful {
			gaveUp = count == allowance && allowance < r.PlanLimit || max(len(s.last), len(s.nodes)/maxNodesPerState) > r.PlanLimit
			if r.become(state); gaveUp || at == 0 && asFirst[i] == unranked || !p.isCandidate(r, n, i) {
				continue
			}
			count++
			next := r.branch(state, len(s.nodes))
			if cost, possible := p.imagineStep(r, n.Children[i], next); possible {
				s.reach(searchNode{before: at, child: int32(i), length: from.length + 1, cost: from.cost + cost}, next, p.facts)
			}
		}
	}
	return into, count, gaveUp
}

// reach opens a node, unless its state is known to be reached as cheaply and with as much depth left.
func (s *planner) reach(to searchNode, state *imagined, facts []*expr.Variable) {
	s.key = appendNumbers(s.key[:0], float64(bit(state.moved)), state.at.X, state.at.Y)
	for _, v := range facts {
		if v.IsNeed {
			s.key = appendNumbers(s.key, state.needs[v.Index])
		} else {
			s.key = state.vars[v.Index].AppendBytes(s.key)
		}
	}
	for _, o := range state.others {
		s.key = appendNumbers(appendNumbers(s.key, float64(o.id)), o.needs...)
		for _, v := range o.vars {
			s.key = v.AppendBytes(s.key)
		}
	}
	for _, moved := range state.things {
		s.key = appendNumbers(s.key, float64(moved.ID), float64(bit(moved.Carried)), moved.At.X, moved.At.Y)
	}
	if index, seen := s.last[string(s.key)]; seen {
		known := &s.nodes[index]
		if known.cost <= to.cost && known.length <= to.length {
			return
		}
		known.beaten = to.cost <= known.cost && to.length <= known.length
	}
	index := int32(len(s.nodes))
	s.last[string(s.key)], s.nodes, s.open = index, append(s.nodes, to), append(s.open, index)
	heap.Fix(s, len(s.open)-1)
}

func appendNumbers(key []byte, numbers ...float64) []byte {
	for _, number := range numbers {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(number))
	}
	return key
}

// take removes the cheapest open node.
func (s *planner) take() int32 {
	cheapest := s.open[0]
	heap.Pop(s)
	return cheapest
}

// The planner is a [heap.Interface]. Push and Pop pass no values, which would each be allocated.

func (s *planner) Len() int      { return len(s.open) }
func (s *planner) Swap(i, j int) { s.open[i], s.open[j] = s.open[j], s.open[i] }
func (s *planner) Push(any)      {}

func (s *planner) Pop() any {
	s.open = s.open[:len(s.open)-1]
	return nil
}

// Less breaks ties in favour of the shorter chain, and then of what was listed first.
func (s *planner) Less(i, j int) bool {
	a, b := &s.nodes[s.open[i]], &s.nodes[s.open[j]]
	if a.cost != b.cost {
		return a.cost < b.cost
	}
	return a.length < b.length || a.length == b.length && s.open[i] < s.open[j]
}

// imagineStep plays an action through in the given state, which expressions must be reading, and returns its cost.
func (p *plan) imagineStep(r *Run, n *Node, state *imagined) (cost float64, possible bool) {
	a := n.Action
	given := r.number(a.cost, 0)
	if given < 0 || math.IsNaN(given) {
		expr.Fail(a.cost.Pos, "this cost is %s, and must be 0 or more", expr.ShowNumber(given))
	}
	r.apply(a.Set, false, p.changeOther)
	if a.Go != nil {
		goal := a.wouldGoTo(r, n)
		if !goal.Truthy() || !a.canGo(r, n, goal) {
			return 0, false
		}
		if cost, state.at = r.Actor.Journey(goal); math.IsInf(cost, 1) {
			return 0, false
		}
		state.moved = true
		r.become(state)
	}
	seconds := a.seconds(r)
	for _, c := range a.Rates { // needs' own rates are left out, or no two chains would ever meet in one state
		if amount := expr.NumberOf(float64(c.Value.Number(&r.Env) * seconds)); c.Own != nil {
			r.Store(&c, amount, true)
		} else if p.changeOther != nil {
			p.changeOther(r, &c, amount, true)
		}
	}
	r.apply(a.outcome, true, p.changeOther)
	if a.cost != nil {
		return given, true
	}
	return cost + seconds, true
}
