package compile

import (
	"maps"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Script lets the linter look at one kind's script and the names in it. It is not for a scene that runs share.
// Its methods that check a name, such as CheckField, add to [Compiled.Problems].
type Script struct {
	*scope
	Kind *model.Kind
	// Table is what the script returned, merged with all that it extends.
	Table *spec.Table
}

// Complete reports whether every script was read, so that every kind has a brain.
func (c *Compiled) Complete() bool { return c.compiler.complete }

// Paints reports whether a function calls self:paint.
func (c *Compiled) Paints() bool { return c.compiler.paints }

// Problems returns the list of what loading has found, for the linter to add to.
func (c *Compiled) Problems() *problem.List { return &c.compiler.problems }

// Report returns [Compiled.Problems] as a user is to see them.
func (c *Compiled) Report() problem.List { return c.compiler.report() }

// Blame notes that the problems found until done is called arise in this script, whichever file they are in.
func (s Script) Blame() (done func()) { return s.blame(s.of.description) }

// Function returns the built-in or added function with that name, or nil.
func (c *Compiled) Function(name string) *ecs.Function { return c.compiler.functions[name] }

// Expected returns the names that a script from [LoadScript] needs from a scene, with where each is first used.
// It is nil for a scene.
func (c *Compiled) Expected() map[string]problem.Pos { return c.compiler.expected }

// Script returns a kind's script.
func (c *Compiled) Script(k *model.Kind) Script {
	s := c.compiler.newScope(c.compiler.kinds[k.Index], "")
	s.observing = true
	return Script{s, k, s.of.table}
}

// Own returns which of needs, vars, computed and groups has a name, or "", and what is written for it there.
func (s Script) Own(name string) (section string, v spec.Value) {
	if own := s.of.own[name]; own != nil {
		return own.what, own.Value
	}
	return "", v
}

// FieldRead is where a string expression reads a field.
type FieldRead struct {
	Of   *expr.Syntax
	Name string
	Pos  problem.Pos
}

// UncheckedFields lists the fields that loading could not check, since what they are read of may be a table.
func (s Script) UncheckedFields() []FieldRead { return s.of.unchecked }

// OwnNames lists the script's needs, vars, computed values and groups.
func (s Script) OwnNames() []string { return slices.Collect(maps.Keys(s.of.own)) }

// MayBeTarget reports whether a name is the scene's or a claim's, or may be that of a spawned NPC.
func (s Script) MayBeTarget(name string) bool {
	return s.Kind.Brain.NamesClaim(name) || s.IsSceneName(name) || numbered.MatchString(name)
}
