package decide

import (
	"iter"
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// maxClaims is how many things one action can claim.
const maxClaims = 8

const cannotClaim = "%s is %s; only a place, an NPC, a thing or a point can be claimed"

// Claim is one thing that an action claims. Name is "" unless the script gave a table of names.
type Claim struct {
	Name   string
	Target *expr.Expr
}

// claimSet has a target for each of an action's claims.
type claimSet [maxClaims]ref

// claimChoice is the choice of an action's claims that is being made.
type claimChoice struct {
	node   *Node
	chosen claimSet
}

// buildTarget compiles claim and go. In the one that chooses the target, `target` is that of the action around.
func (a *Action) buildTarget(b *Builder, t *spec.Table) {
	n, claim := b.Node(), t.Get("claim")
	c := Context{Focus: FocusOn(n.Parent)}
	c.Focus.claimant = n
	add := func(name string, v spec.Value) {
		x := b.expr(v, expr.Target, c)
		if x.Type == expr.Route {
			b.Errorf(v.Pos, cannotClaim, x, x.Type)
		}
		a.Claims = append(a.Claims, Claim{name, x})
	}
	switch {
	case !claim.Given():
	case !claim.Made("") || len(claim.Table.Items) > 0 && claim.Table.Items[0].Type == spec.Number:
		add("", claim)
		c.Focus = FocusOn(n)
	case len(claim.Table.Items) > 0 || len(claim.Table.Fields) == 0:
		b.Errorf(claim.Pos, `each of several claims needs a name, as claim = { item = "wood", slot = "shelf" }`)
	case len(claim.Table.Fields) > maxClaims:
		b.Errorf(claim.Pos, "claim passes the limit of %d names", maxClaims)
	default:
		for _, field := range claim.Table.Fields {
			if name := field.Name(); field.Key.Type != spec.Text || name == "target" || name == "self" {
				b.Errorf(field.Pos, "%s cannot be the name of a claim; choose another, such as item", name)
			}
			add(field.Name(), field.Value)
		}
	}
	if len(a.Claims) > 0 {
		a.claimNotes = b.program.NewNotes(n, "claim")
		b.program.claimants = append(b.program.claimants, n)
	}
	if goal := t.Get("go"); goal.Given() {
		a.Go = b.expr(goal, expr.Target, c)
		a.goesTo = slices.IndexFunc(a.Claims, func(c Claim) bool { return a.Go.Name() == c.Name && c.Name != "" })
		if a.goesTo < 0 {
			a.goesTo = slices.IndexFunc(a.Claims, func(c Claim) bool {
				return a.Go.String() == c.Target.String() || c.Name == "" && a.Go.Name() == "target"
			})
		}
	}
}

// namesClaims reports whether the script gave the action's claims names.
func (a *Action) namesClaims() bool { return len(a.Claims) > 0 && a.Claims[0].Name != "" }

// The claims of an active action are at the stage in its slot, and the first is in its slot too, unless it is a point.
// The others are in its notes, after one number. For an action that is not active, that number is the stage of its bid,
// and the notes have all its claims.

// claimState returns how far the action has got with its claims, and what they are.
func (a *Action) claimState(frame []Slot, memory [][]float64, n *Node) (stage Stage, claims claimSet) {
	if a.claimNotes < len(memory) {
		if notes := memory[a.claimNotes]; len(notes) > 0 {
			stage = Stage(notes[0])
			for i, number := range notes[1:] {
				claims[i] = ref(number)
			}
		}
	}
	if s := &frame[n.Slot]; s.Node == n.ID {
		if stage = s.Stage; s.ClaimType != expr.Point {
			claims[0] = indexRef(s.Claim())
		}
	}
	return stage, claims
}

// showClaim writes the first thing that an active action has claimed or is asking for.
func (a *Action) showClaim(r *Run, n *Node) string {
	_, claims := a.claimState(r.Slots, r.Memory, n)
	return expr.Show(&r.Env, r.Program.target(claims[0]))
}

func (a *Action) setClaims(r *Run, n *Node, stage Stage, claims claimSet) {
	if s := &r.Slots[n.Slot]; r.Active(n) {
		s.Stage, s.ClaimType, s.ClaimID = stage, expr.Nil, 0
		if first := r.Program.target(claims[0]); first.Type() == expr.Point {
			s.ClaimType = expr.Point
		} else if first.Truthy() {
			s.ClaimType, s.ClaimID, claims[0] = first.Type(), int32(first.Index()), 0
		}
		stage = Entering
	}
	notes := r.Notes(a.claimNotes)
	if *notes = (*notes)[:0]; stage != Entering || claims != (claimSet{}) {
		*notes = append(*notes, float64(stage))
		for _, claim := range claims[:len(a.Claims)] {
			*notes = append(*notes, float64(claim))
		}
	}
}

// chooseClaims chooses a different target for each claim, in the order written; from a group, a member with room.
// lacking is the first claim that has no target with room, or -1.
func (a *Action) chooseClaims(r *Run, n *Node) (chosen claimSet, lacking int) {
	outer := r.choice
	defer func() { r.choice = outer }()
	r.choice, lacking = claimChoice{node: n}, -1
	for i, c := range a.Claims {
		target, _ := a.chooseClaim(r, n, i)
		if target.Type() == expr.Route {
			expr.Fail(c.Target.Pos, cannotClaim, c.Target, expr.Describe(&r.Env, target))
		}
		if lacking < 0 && (!target.Truthy() || !r.Actor.HasRoom(target)) {
			lacking = i
		}
		if r.choice.chosen[i] = r.Program.refTo(target); !target.Truthy() {
			break
		}
	}
	return r.choice.chosen, lacking
}

// wouldClaim is chooseClaims for an action that is not active, and that keeps to its bid if it has one.
func (a *Action) wouldClaim(r *Run, n *Node) (chosen claimSet, lacking int) {
	stage, bid := a.claimState(r.Slots, r.Memory, n)
	switch stage {
	case Entering:
		return a.chooseClaims(r, n)
	case Refused:
		return bid, 0
	}
	return bid, a.firstDead(r, bid)
}

// firstDead returns the index of the first claim that is on an NPC who has died, or -1.
func (a *Action) firstDead(r *Run, claims claimSet) int {
	return slices.IndexFunc(claims[:len(a.Claims)], func(claim ref) bool {
		target := r.Program.target(claim)
		return !r.Env.Current(target).Truthy() || r.Actor.IsTaken(target)
	})
}

// ask chooses the claims and asks for them. It asks also for a target that is full, since its holder may leave in
// this tick. It returns false if a claim has no target at all.
func (a *Action) ask(r *Run, n *Node) bool {
	chosen, _ := a.chooseClaims(r, n)
	if chosen[len(a.Claims)-1] == 0 {
		a.setClaims(r, n, Refused, claimSet{})
		return false
	}
	a.setClaims(r, n, Asking, chosen)
	r.Actor.AskClaim(n.ID)
	return true
}

// release gives up the claims of an action that is being left, or its bid.
func (a *Action) release(r *Run, n *Node) {
	if stage, claims := a.claimState(r.Slots, r.Memory, n); stage.holds() {
		for _, claim := range claims[:len(a.Claims)] {
			r.Actor.Release(r.Program.target(claim))
		}
	}
	*r.Notes(a.claimNotes) = (*r.Notes(a.claimNotes))[:0]
}

// Grant answers [Actor.AskClaim], in the settle phase: the action gets all of its claims, or none.
// If one is taken and comes from a group, Grant returns false without an answer; call [Run.GrantOthers] once
// all NPCs' first choices have been answered.
func (r *Run) Grant(node int32) (answered bool) {
	n := r.Program.Nodes[node]
	a := n.Action
	stage, claims := a.claimState(r.Slots, r.Memory, n)
	if stage != Asking { // the action was left in the tick in which it asked
		return true
	}
	r.choice = claimChoice{node: n}
	room := true
	for i, claim := range claims[:len(a.Claims)] {
		room = room && r.Actor.HasRoom(r.Program.target(claim))
		r.choice.chosen[i] = claim
	}
	r.choice = claimChoice{}
	if !room && slices.ContainsFunc(a.Claims, func(c Claim) bool { return c.Target.Group.Truthy() }) {
		return false
	}
	a.answer(r, n, claims, room)
	return true
}

// GrantOthers chooses again for an action that [Run.Grant] left without an answer, and answers it.
func (r *Run) GrantOthers(node int32) {
	n := r.Program.Nodes[node]
	stage, claims := n.Action.claimState(r.Slots, r.Memory, n)
	if stage != Asking {
		return
	}
	others, lacking := n.Action.chooseClaims(r, n)
	if lacking < 0 {
		claims = others
	}
	n.Action.answer(r, n, claims, lacking < 0)
}

func (a *Action) answer(r *Run, n *Node, claims claimSet, granted bool) {
	if !granted {
		a.setClaims(r, n, Refused, claims)
		return
	}
	for _, claim := range claims[:len(a.Claims)] {
		r.Actor.Take(r.Program.target(claim))
	}
	a.setClaims(r, n, Granted, claims)
}

// HasRoomIn completes [Actor.HasRoom], given whether the target is vacant: whether it has fewer claims than
// its capacity. A claim of the NPC's own counts as room, but not for an action that would run beside its holder.
func (r *Run) HasRoomIn(target expr.Value, vacant bool) bool {
	wanted, claimant := r.Program.refTo(target), r.choice.node
	if claimant != nil && slices.Contains(r.choice.chosen[:len(claimant.Action.Claims)], wanted) {
		return false
	}
	if vacant {
		return true
	}
	for holder, claim := range r.Program.Claims(r.Slots, r.Memory) {
		if claim == target && (claimant == nil || exclusive(holder, claimant)) {
			return true
		}
	}
	return false
}

// exclusive reports whether two nodes are never active together.
func exclusive(a, b *Node) bool {
	for ; a.Parent != nil; a = a.Parent {
		for other := b; other.Parent != nil; other = other.Parent {
			if other.Parent == a.Parent {
				return other != a && other.Slot == a.Slot
			}
		}
	}
	return false
}

// Claims yields each claim that an NPC with this frame and these notes holds, with the action that holds it.
func (p *Program) Claims(frame []Slot, notes [][]float64) iter.Seq2[*Node, expr.Value] {
	return func(yield func(*Node, expr.Value) bool) {
		for _, n := range p.claimants {
			a := n.Action
			if frame[n.Slot].Node != n.ID && (a.claimNotes >= len(notes) || len(notes[a.claimNotes]) == 0) {
				continue
			}
			stage, claims := a.claimState(frame, notes, n)
			for _, claim := range claims[:len(a.Claims)] {
				if stage.holds() && claim != 0 && !yield(n, p.target(claim)) {
					return
				}
			}
		}
	}
}

// claimed returns what an action's claim with that index stands for: what it has chosen, or would choose now.
func (r *Run) claimed(n *Node, index int) expr.Value {
	a := n.Action
	if r.candidate.node == n && index == a.goesTo {
		return r.candidate.target
	}
	if r.choice.node == n {
		return r.Program.target(r.choice.chosen[index])
	}
	if !r.Active(n) {
		chosen, _ := a.wouldClaim(r, n)
		return r.Env.Current(r.Program.target(chosen[index]))
	}
	if r.Slots[n.Slot].Stage == Entering { // `set` or `enter` asks, so the choice cannot wait until they are over
		a.choose(r, n)
	}
	_, claims := a.claimState(r.Slots, r.Memory, n)
	return r.Env.Current(r.Program.target(claims[index]))
}

// NamesClaim reports whether any action has a claim of that name.
func (p *Program) NamesClaim(name string) bool {
	return slices.ContainsFunc(p.claimants, func(n *Node) bool { return FocusOn(n).ClaimNamed(name) != nil })
}
