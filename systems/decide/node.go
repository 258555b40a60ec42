package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/spec"
)

// Status is how a node is doing.
type Status uint8

// The statuses.
const (
	Running Status = iota
	Done
	Failed
)

func (s Status) String() string { return [...]string{"running", "done", "failed"}[s] }

// Logic is what a kind of node does. All NPCs of a kind share it, on many goroutines at once, so it keeps
// what it must remember in the node's [Slot] or in [Run.Notes].
type Logic interface {
	// Enter is called when the node becomes active, before its first Tick.
	Enter(r *Run, n *Node)
	// Tick is called once a tick while the node is active. When it returns Done or Failed, the parent leaves the
	// node, and with it whatever is active inside.
	Tick(r *Run, n *Node) Status
}

// Exiter is a [Logic] that has something to do when its node is left.
type Exiter interface {
	// Exit is called exactly once for each Enter, for whatever reason the node is left, the NPC's death included.
	// The nodes within it have been left by then, and its own slot is still there. A reload does not call it, and enters the node anew.
	Exit(r *Run, n *Node)
}

// Kind is a way of deciding: a constructor for scripts, and how to build the node that it describes.
type Kind struct {
	// Form lists the constructor's fields. Every node has those of [NodeKeys] as well, unless its form has
	// a field of the same name.
	Form spec.Form
	// Build reads t, which has been checked against Form. It is also called when that found mistakes, and must
	// not panic then: it reports more with [Builder.Errorf], and what it returns is never run.
	Build func(b *Builder, t *spec.Table) Logic
}

// Kinds returns the built-in ways of deciding.
func Kinds() []Kind {
	return []Kind{
		actionKind, stateKind, machineKind, decideKind, goalsKind, bestKind, planKind, rulesKind,
		sequenceKind, selectorKind, parallelKind, loopKind, pickKind,
	}
}

// Parts returns the constructors that make parts of nodes, and fuzzy logic.
func Parts() []spec.Form {
	return []spec.Form{toForm, ruleForm, FuzzyForm, rampForm, triangleForm, trapezoidForm, gaussianForm}
}

// Node is a node of a brain.
type Node struct {
	ID   int32 // its index in Program.Nodes, from 1
	Slot int32 // where it is in the frame while it is active; nodes that exclude each other share one
	// When, if not nil, must hold for the node to be picked and to stay.
	When *expr.Expr
	// Start, if not nil, must hold for the node to be picked, and is not asked again.
	Start *expr.Expr
	// Commit is whether no sibling takes over while it runs.
	Commit bool
	Logic  Logic
	// Action is the Logic of a state or an action, and nil in other nodes.
	Action *Action

	Kind     string // its constructor
	Name     string // of a state or an action; see IsState
	Path     string // the names from the root down to it, joined by "/"
	Spec     *spec.Table
	Parent   *Node
	Children []*Node
	// Label says when the parent picks it, such as "yes", if that is more than the parent's kind tells.
	Label string
	// Asks is what the node decides by, such as a decision's test, in words.
	Asks string
	// Test, if not nil, is that as an expression.
	Test *expr.Expr

	cooldown, timeout *timer
	weight            *expr.Expr
	// gated is whether it has conditions of its own for being entered.
	gated bool
	// last is the highest ID within it. Its own is the lowest.
	last int32
}

// IsState reports whether the node shows in an NPC's state, and has the events enter and exit. States and actions do. So does
// an added node that has a name or no children; the Name of the latter is its constructor's.
func (n *Node) IsState() bool { return n.Action != nil || n.Name != "" }

// contains reports whether other is n or within it.
func (n *Node) contains(other *Node) bool { return n.ID <= other.ID && other.ID <= n.last }

// Unconditional reports whether the node has no `when`, `start`, `cooldown` or `spends` that could keep it from
// being entered.
func (n *Node) Unconditional() bool { return !n.gated }

// CanFinish is false only for a node that is certain never to be done.
func (n *Node) CanFinish() bool {
	switch logic := n.Logic.(type) {
	case *Action:
		return logic.ends || len(logic.outcome) > 0 && logic.brain == nil || logic.tick != nil || logic.brain != nil && logic.brain.CanFinish()
	case *Machine, *Rules, *goals, *best:
		return false
	case *loop:
		return logic.times != nil
	case selector, pick, *decision:
		return slices.ContainsFunc(n.Children, (*Node).CanFinish)
	case sequence:
		return !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.CanFinish() })
	}
	return true
}

// CanFail is false only for a node that is certain never to fail once it is entered.
func (n *Node) CanFail() bool {
	if n.When != nil || n.timeout != nil {
		return true
	}
	switch logic := n.Logic.(type) {
	case *Action:
		return logic.Go != nil || len(logic.Claims)+len(logic.spends) > 0 || logic.Perform != nil || logic.tick != nil || logic.brain != nil && logic.brain.CanFail()
	case *Machine, *Rules, *goals, *best:
		return false
	}
	return true
}

// AlwaysRuns is true only for a node that is certain to be able to start, and never to fail or be passed over.
func (n *Node) AlwaysRuns() bool {
	if n.gated || n.CanFail() {
		return false
	}
	switch logic := n.Logic.(type) {
	case *Action:
		return logic.brain == nil || logic.works || logic.brain.AlwaysRuns()
	case *Machine:
		return slices.ContainsFunc(n.Children, (*Node).Unconditional)
	case *best:
		return slices.ContainsFunc(n.Children, (*Node).AlwaysRuns)
	}
	_, isRules := n.Logic.(*Rules)
	return isRules
}

// Title returns the node's name, or else its kind.
func (n *Node) Title() string {
	if n.Name != "" {
		return n.Name
	}
	return n.Kind
}

// Program is a whole brain.
type Program struct {
	Root  *Node   // nil for an NPC without a brain
	Nodes []*Node // by ID; the first is nil
	Slots int     // the length of a frame
	Notes int     // how many lists of notes an NPC needs
	// Cells tells which points count as one for a claim. Set it before a run that may claim any.
	Cells space.Cells
	// Think, if not nil, is the seconds between turns; see [Program.SetThink].
	Think *expr.Expr
	turns int // its notes

	wake      []wakeCondition // by ID
	bySlot    [][]*Node
	claimants []*Node // the actions that have claims
	endsLate  bool    // whether any action spends or performs; see Run.finishing
	// Owners says whose each list of notes is.
	Owners []NotesOwner
}

// NotesOwner is the node that keeps a list of notes, and what in it does: its own kind, or a steering behaviour.
type NotesOwner struct {
	Node *Node
	User string
}

// ReadsWhatItChanges reports whether the brain may read the values that its actions change in others: to tell whether it can
// afford them, or to imagine the change.
func (p *Program) ReadsWhatItChanges() bool {
	return slices.ContainsFunc(p.Nodes[1:], func(n *Node) bool {
		return n.Action != nil && len(n.Action.spends) > 0 || n.Kind == goalsKind.Form.Name || n.Kind == planKind.Form.Name
	})
}

// NewNotes sets aside one more list of numbers in every NPC, and returns its index for [Run.Notes].
func (p *Program) NewNotes(n *Node, user string) int {
	p.Owners = append(p.Owners, NotesOwner{n, user})
	p.Notes++
	return p.Notes - 1
}

// Actions appends the states and actions that are active in a frame, outermost first.
func (p *Program) Actions(into []*Node, frame []Slot) []*Node {
	for i := range frame {
		if n := p.Nodes[frame[i].Node]; n != nil && n.IsState() {
			into = append(into, n)
		}
	}
	return into
}

// StateNames holds the states that have to be put together, as within a parallel, so that each is allocated only once.
// The zero value is ready for use, by one goroutine at a time.
type StateNames struct {
	known  map[string]string
	joined []byte
}

// maxStateNames bounds a [StateNames], since a wide parallel has very many states.
const maxStateNames = 4096

// State joins the names of a frame's active states and actions with "/".
func (p *Program) State(frame []Slot) string { return (*StateNames)(nil).Of(p, frame) }

// Of is [Program.State].
func (names *StateNames) Of(p *Program, frame []Slot) string {
	var innermost *Node
	for i := range frame {
		if n := p.Nodes[frame[i].Node]; n != nil && n.IsState() {
			if innermost != nil && !innermost.contains(n) {
				return p.parallelState(frame, names)
			}
			innermost = n
		}
	}
	if innermost == nil {
		return ""
	}
	return innermost.Path
}

func (p *Program) parallelState(frame []Slot, names *StateNames) string {
	if names == nil {
		names = new(StateNames)
	}
	names.joined = names.joined[:0]
	for i := range frame {
		if n := p.Nodes[frame[i].Node]; n != nil && n.IsState() {
			names.joined = append(append(names.joined, '/'), n.Name...)
		}
	}
	state, known := names.known[string(names.joined[1:])]
	if !known {
		if names.known == nil || len(names.known) == maxStateNames {
			names.known = map[string]string{}
		}
		state = string(names.joined[1:])
		names.known[state] = state
	}
	return state
}

// InState reports whether a state or action with that name, or that path, is active in a frame.
func (p *Program) InState(frame []Slot, name string) bool {
	for i := range frame {
		if n := p.Nodes[frame[i].Node]; n != nil && n.IsState() && (n.Name == name || n.Path == name) {
			return true
		}
	}
	return false
}
