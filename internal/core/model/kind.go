package model

import (
	"image"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/draw"
)

// Kind is a compiled script: all that its NPCs have in common.
type Kind struct {
	Name  string
	File  string
	Index int // in Scene.Kinds
	// Bases has the scripts that File extends, nearest first.
	Bases []string
	// Tags has the other names that it answers to. In Scene.Names each is a group of kinds.
	Tags []string
	// Group has this kind alone. Its name in Scene.Names also stands for the kinds that have it as a tag.
	Group expr.Value
	// SpawnOrigin is the index of the origin that spawned NPCs have.
	SpawnOrigin int

	Needs, Vars []*expr.Variable
	// Components has a variable for each component that a Go program has added, nameless if the script hides it. An NPC has a slot
	// for each after its vars, which holds what scripts have written until that is stored in the component.
	Components []*expr.Variable
	Computed   []Named
	// Groups has the script's own groups, in the order written.
	Groups []expr.Value
	// Chooses has the kinds and groups that its expressions name.
	Chooses []*Group
	// Fields has everything that can be read of one of its NPCs, built-ins such as x included.
	Fields map[string]*expr.Expr
	// Builtin has the function behind each of Fields that is a built-in, or that an extension has added.
	Builtin map[string]*ecs.Function
	// Added has those of Builtin that an extension has added, perhaps in place of a built-in.
	Added []string

	Body   Body
	Senses Perception
	Look   Look
	Dies   *expr.Expr // nil if it does not
	// DiesIsPure is whether evaluating Dies leaves no trace.
	DiesIsPure bool
	// OnDeath is nil, or runs as one dies.
	OnDeath *expr.Expr
	// Thing is nil for a kind of NPC.
	Thing *Thing
	// On has the handlers of messages. A handler finds its message in ecs.Context.Message.
	On    map[string]*expr.Expr
	Brain *decide.Program
	// Motions has the steering of each state and action, by node id; nil for those that have none.
	// It is nil itself if none has.
	Motions []*Motion
	// Gatherings has the sums over neighbours that its behaviours share.
	Gatherings []*Gathering

	// Hears has the messages that it handles or asks about. With HearsAll, a function may ask about any.
	Hears    map[string]bool
	HearsAll bool
	// CallsFunctions is whether it has Lua functions that were not translated into expressions.
	CallsFunctions bool

	// Reads has what its script reads of other NPCs during a tick, by the index of their kind.
	Reads []Reads
	// Sighted has the kinds whose Reads have Sight.
	Sighted []*Kind
	// RecordsSightOf has those of Chooses for which the sightings of a tick are what `sees` would find as it begins.
	RecordsSightOf []*Group
	// Copied is what anybody reads of its own NPCs during a tick, and so what is copied as each tick begins.
	Copied Parts
}

// Body is a kind's `body`. Turn is 0 for no limit.
type Body struct{ Speed, Force, Radius, Turn, Solid, Priority *expr.Expr }

// Perception is a kind's `senses`.
type Perception struct{ Range, Angle, Memory, Delay *expr.Expr }

// Look is a kind's `look`. What the script left out is zero.
type Look struct {
	Color  draw.Color
	Shape  string
	Sprite image.Image
}

// Is reports whether name is the kind's, or one of its tags.
func (k *Kind) Is(name string) bool { return k.Name == name || slices.Contains(k.Tags, name) }

// Script names the kind's file, and those that it extends.
func (k *Kind) Script() string {
	return strings.Join(append([]string{k.File}, k.Bases...), ", which extends ")
}

// HasOwn reports whether its script declares a value of that name, which then hides any built-in.
func (k *Kind) HasOwn(name string) bool { return k.Fields[name] != nil && k.Builtin[name] == nil }

// VarSlots returns the length of an NPC's [ecs.Vars].
func (k *Kind) VarSlots() int { return len(k.Vars) + len(k.Components) }

// Variables returns the needs and then the vars.
func (k *Kind) Variables() []*expr.Variable {
	return append(k.Needs[:len(k.Needs):len(k.Needs)], k.Vars...)
}

// Variable returns the need, var or component of that name, or nil.
func (k *Kind) Variable(name string) *expr.Variable {
	for _, list := range [...][]*expr.Variable{k.Needs, k.Vars, k.Components} {
		for _, v := range list {
			if v.Name == name && name != "" {
				return v
			}
		}
	}
	return nil
}

// VariableNames lists the needs and vars, to suggest one for a misspelled name.
func (k *Kind) VariableNames() []string {
	var names []string
	for _, v := range k.Variables() {
		names = append(names, v.Name)
	}
	return names
}

// Remembers reports whether what the kind sees must be recorded, because it lasts or comes late.
func (k *Kind) Remembers() bool { return !isZero(k.Senses.Memory) || k.Lags() }

// Lags reports whether the kind may have a reaction delay.
func (k *Kind) Lags() bool { return !isZero(k.Senses.Delay) }

func isZero(x *expr.Expr) bool {
	v, constant := x.Constant()
	return constant && v.Number() == 0
}

// MaybeSolid reports whether its NPCs can ever be solid.
func (k *Kind) MaybeSolid() bool {
	solid, constant := k.Body.Solid.Constant()
	return !constant || solid.Truthy()
}
