package decide

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// A brain larger than this is a script gone wrong, such as one node doubled again and again.
const (
	maxNodes = 10000
	maxDepth = 100
)

// Compiler turns what a script wrote into expressions, for one kind of NPC.
type Compiler interface {
	// Expr compiles a constant, a string or a function that is to give a value of the wanted type.
	Expr(v spec.Value, want expr.Type, c Context) *expr.Expr
	// Variable returns the need or var of that name. If there is none it reports that, and returns nil.
	Variable(name string, at expr.Pos) *expr.Variable
	// SharedHolder returns an expression for what holds the shared value of that name, or nil if the name is not one.
	SharedHolder(name string) *expr.Expr
	// Variables returns the needs and vars.
	Variables() []*expr.Variable
	// SplitKey parts a key with dots into whose value it is, "" for the NPC's own, and the rest:
	// "target.bag.wood" is "target" and "bag.wood" if bag is a table.
	SplitKey(key string) (owner, name string)
	// CheckOther reports an error if `of` can have no need or var of that name.
	CheckOther(of *expr.Expr, name string, at expr.Pos)
	// Sources returns what an expression, which may be nil, can read of the NPC itself.
	Sources(x *expr.Expr) Sources
	// Sift returns a function that appends the members of a group for which some conditions hold, in order of id.
	// The conditions find the member in that one of Env.Locals.
	Sift(group expr.Value, local int, conditions []*expr.Expr, at expr.Pos) func(e *expr.Env, into []expr.Value) []expr.Value
	// TickLength returns an expression for the seconds since the last turn.
	TickLength() *expr.Expr
	Problems() *spec.Problems
}

// Sources is what an expression can read of its own NPC, directly or through computed values and groups.
type Sources struct {
	Variables []*expr.Variable
	// Position is whether it may depend on where the NPC is.
	Position bool
	// Others is whether it may read the values of other NPCs.
	Others bool
	// Unknown is whether it calls a function, which may read anything.
	Unknown bool
}

// Context is where an expression stands.
type Context struct {
	Focus Focus
	// Locals are the names bound in Env.Locals.
	Locals []Local
	// Argument, if not nil, gives what a Lua function gets after self.
	Argument *expr.Expr
}

// Local is a bound name, and the kind or group that it stands for a member of.
type Local struct {
	Name  string
	Among expr.Value
}

// Builder builds a brain. It is handed to each [Kind] while its node is the one being built.
type Builder struct {
	compiler Compiler
	kinds    map[string]Kind
	program  *Program
	node     *Node
	depth    int
	// top is the highest slot used within the node being built.
	top int32
	// compiled has every expression so far, for telling what the nodes within a node read.
	compiled []*expr.Expr
}

// Build builds the brain that v describes. What is wrong with it goes to the compiler's problems.
func Build(v spec.Value, kinds []Kind, c Compiler) *Program {
	b := &Builder{compiler: c, kinds: map[string]Kind{}, program: &Program{Nodes: []*Node{nil}}}
	for _, kind := range kinds {
		b.kinds[kind.Form.Name] = kind
	}
	if v.Given() {
		b.program.Root = b.build(v, 0)
		b.program.Slots = int(b.top) + 1
	}
	return b.program
}

func (b *Builder) build(v spec.Value, slot int32) *Node {
	t := b.describe(v)
	n := &Node{ID: int32(len(b.program.Nodes)), Slot: slot, Kind: t.Maker, Spec: t, Parent: b.node}
	b.program.Nodes = append(b.program.Nodes, n)
	if n.Parent != nil {
		n.Path = n.Parent.Path
		n.Parent.Children = append(n.Parent.Children, n)
	}
	n.name(t.Name)

	outerTop := b.top
	b.node, b.top = n, slot
	b.depth++
	kind := b.kinds[t.Maker]
	form := kind.Form
	form.Keys = slices.Concat(form.Keys, NodeKeys(form))
	form.Check(t, b.Problems())
	n.Logic = kind.Build(b, t)
	if _, isRules := n.Logic.(*Rules); !n.IsState() && len(n.Children) == 0 && !isRules {
		n.name(n.Kind)
	}
	b.buildNodeKeys(kind.Form, t)
	n.last = int32(len(b.program.Nodes) - 1)
	b.depth--
	b.node, b.top = n.Parent, max(outerTop, b.top)
	return n
}

// name gives a node whose Path is its parent's a name, which may be empty.
func (n *Node) name(name string) {
	if n.Path != "" && name != "" {
		n.Path += "/"
	}
	n.Name, n.Path = name, n.Path+name
}

// describe returns the table of the node that v is. In place of anything else it gives an idle action.
func (b *Builder) describe(v spec.Value) *spec.Table {
	switch {
	case len(b.program.Nodes) > maxNodes || b.depth > maxDepth:
		b.Errorf(b.program.Nodes[1].Spec.Pos, "this brain passes the limit of %d nodes, nested %d deep", maxNodes, maxDepth)
	case v.Made(toForm.Name):
		b.Errorf(v.Pos, "to(...) belongs in a state, or directly in a machine")
	case v.Made(ruleForm.Name):
		b.Errorf(v.Pos, "%s belongs in rules { ... }", v)
	case v.Made(FuzzyForm.Name):
		b.Errorf(v.Pos, "fuzzy { ... } gives a number, and is no node; name it in computed, and use the name as a score, a speed or in a condition")
	case v.Type == spec.Tab && b.kinds[v.Table.Maker].Build != nil:
		return v.Table
	default:
		b.Errorf(v.Pos, `%s is not a node; write action "name" { ... }, or use %s`, v, strings.Join(slices.DeleteFunc(
			slices.Sorted(maps.Keys(b.kinds)), func(name string) bool { return name == "action" || name == "state" }), ", "))
	}
	return &spec.Table{Maker: "action", Pos: v.Pos}
}

// Node returns the node being built.
func (b *Builder) Node() *Node { return b.node }

// Child builds a child that never runs at the same time as its siblings.
func (b *Builder) Child(v spec.Value) *Node { return b.build(v, b.node.Slot+1) }

// ChildBeside builds a child that may run at the same time as those built before it.
func (b *Builder) ChildBeside(v spec.Value) *Node { return b.build(v, b.top+1) }

// Children builds each of t's items with [Builder.Child], and reports an error if there are none.
func (b *Builder) Children(t *spec.Table) {
	b.needItems(t)
	for _, item := range t.Items {
		b.Child(item)
	}
}

func (b *Builder) needItems(t *spec.Table) {
	if len(t.Items) == 0 {
		b.Errorf(t.Pos, "%s is empty; list what it chooses among", t.Maker)
	}
}

// Notes sets aside a list of numbers in every NPC, and returns its index for [Run.Notes] and [Run.Fixed].
func (b *Builder) Notes() int { return b.program.NewNotes(b.node, b.node.Kind) }

// Problems returns the list that takes what is wrong with the script, as package spec's functions want it.
func (b *Builder) Problems() *spec.Problems { return b.compiler.Problems() }

// Errorf reports an error.
func (b *Builder) Errorf(at expr.Pos, format string, args ...any) {
	b.Problems().Errorf(at, format, args...)
}

// FocusOn returns the focus of expressions in n: n itself, or the nearest state or action around it.
func FocusOn(n *Node) Focus {
	for n != nil && n.Action == nil {
		n = n.Parent
	}
	return Focus{node: n}
}

// Optional compiles an expression of the node being built, or returns nil if it was left out.
func (b *Builder) Optional(v spec.Value, want expr.Type) *expr.Expr {
	if !v.Given() {
		return nil
	}
	return b.expr(v, want, Context{Focus: FocusOn(b.node)})
}

func (b *Builder) expr(v spec.Value, want expr.Type, c Context) *expr.Expr {
	x := b.compiler.Expr(v, want, c)
	b.compiled = append(b.compiled, x)
	return x
}

// nonNegative is [Builder.Optional] for a number that must not be written as less than 0.
func (b *Builder) nonNegative(name string, v spec.Value) *expr.Expr {
	if v.Type == spec.Number && v.Number < 0 {
		b.Errorf(v.Pos, "%s must be 0 or more, not %s", name, v)
	}
	return b.Optional(v, expr.Number)
}

// Required compiles a field of t that must be there.
func (b *Builder) Required(t *spec.Table, name string, want expr.Type) *expr.Expr {
	if x := b.Optional(t.Get(name), want); x != nil {
		return x
	}
	b.Errorf(t.Pos, "%s needs %s = ...", t.Maker, name)
	return expr.Invalid()
}

// Hook compiles a field that must be a function, or returns nil if it was left out. Evaluating it calls the function.
func (b *Builder) Hook(v spec.Value) *expr.Expr { return b.hook(v, Context{Focus: FocusOn(b.node)}) }

func (b *Builder) hook(v spec.Value, c Context) *expr.Expr {
	if v.Type == spec.Function {
		return b.compiler.Expr(v, expr.Any, c)
	}
	if v.Given() {
		b.Errorf(v.Pos, "%s is not a function; write function(self) ... end", v)
	}
	return nil
}

// Flag reads a field that is true or false, and false if left out.
func (b *Builder) Flag(t *spec.Table, name string) bool {
	return b.flag(name, t.Get(name))
}

func (b *Builder) flag(name string, v spec.Value) bool {
	if v.Given() && v.Type != spec.Bool {
		b.Errorf(v.Pos, "%s must be true or false, not %s", name, v)
	}
	return v.Bool
}

// Count reads a field that is a whole number from 1 to most.
func (b *Builder) Count(t *spec.Table, name string, usual, most int) int {
	v := t.Get(name)
	if v.Type == spec.Number && v.Number >= 1 && v.Number <= float64(most) && v.Number == math.Floor(v.Number) {
		return int(v.Number)
	}
	if v.Given() {
		b.Errorf(v.Pos, "%s must be a whole number from 1 to %d, not %s", name, most, v)
	}
	return usual
}
