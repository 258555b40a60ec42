package compile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/load/builtin"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/spec"
)

// Vocabulary is the words that scripts can use.
type Vocabulary struct {
	Functions  []ecs.Function
	Behaviours []ecs.Behaviour
	Nodes      []decide.Kind
	// Data has added components and resources. Functions has the names that read them.
	Data []*extend.Data
	// SystemsRead is the most that an added system reads of other NPCs.
	SystemsRead ecs.Reading
}

// Full returns the built-in vocabulary, but for the words that v hides, followed by v.
// A name from a component hides a built-in only in the scripts that attach it, and so is left out.
func (v Vocabulary) Full() Vocabulary {
	constructs := func(name string) bool {
		return slices.ContainsFunc(v.Behaviours, func(b ecs.Behaviour) bool { return b.Form.Name == name }) ||
			slices.ContainsFunc(v.Nodes, func(n decide.Kind) bool { return n.Form.Name == name })
	}
	added := slices.Clone(v.Functions)
	for _, d := range v.Data {
		for _, own := range d.Functions() {
			added = slices.DeleteFunc(added, func(f ecs.Function) bool { return f.Name == own.Name && !d.IsResource && isBuiltIn(f.Name) })
		}
	}
	functions := slices.DeleteFunc(builtin.Functions(), func(f ecs.Function) bool {
		return slices.ContainsFunc(added, func(other ecs.Function) bool { return other.Name == f.Name })
	})
	behaviours := slices.DeleteFunc(slices.Clone(builtin.Behaviours()), func(b ecs.Behaviour) bool { return constructs(b.Form.Name) })
	nodes := slices.DeleteFunc(decide.Kinds(), func(n decide.Kind) bool { return constructs(n.Form.Name) })
	return Vocabulary{append(functions, added...), append(behaviours, v.Behaviours...), append(nodes, v.Nodes...), v.Data, v.SystemsRead}
}

// isBuiltIn reports whether a built-in function, or a method of self, has that name.
func isBuiltIn(name string) bool {
	return slices.ContainsFunc(builtin.Functions(), func(f ecs.Function) bool { return f.Name == name }) ||
		slices.ContainsFunc(script.Methods, func(m script.Method) bool { return m.Name == name })
}

// Forms returns every constructor.
func (v Vocabulary) Forms() []spec.Form {
	forms := append([]spec.Form{npcForm, thingForm, aroundForm}, decide.Parts()...)
	for _, node := range v.Nodes {
		forms = append(forms, node.Form)
	}
	for _, behaviour := range v.Behaviours {
		forms = append(forms, behaviour.Form)
	}
	return forms
}

// VocabularyOf checks extensions, and returns the words that they add.
func VocabularyOf(extensions []ecs.Extension) (Vocabulary, error) {
	var v Vocabulary
	for _, e := range extensions {
		if e.Name == "" {
			return v, errors.New("an extension needs a Name")
		}
		if err := v.add(e); err != nil {
			return v, fmt.Errorf("the extension %s: %w", e.Name, err)
		}
	}
	var taken []string
	for _, f := range v.Functions {
		taken = append(taken, f.Name)
	}
	extend.Arrange(v.Data, taken, isBuiltIn)
	for _, d := range v.Data {
		v.Functions = append(v.Functions, d.Functions()...)
	}
	return v, nil
}

func (v *Vocabulary) add(e ecs.Extension) error {
	v.Functions, v.Behaviours, v.Nodes = append(v.Functions, e.Functions...), append(v.Behaviours, e.Behaviours...), append(v.Nodes, e.Nodes...)
	for i, declared := range slices.Concat(e.Components, e.Resources) {
		d, err := extend.NewData(declared, i >= len(e.Components))
		if err != nil {
			return err
		}
		if slices.ContainsFunc(v.Data, func(other *extend.Data) bool { return other.Type() == d.Type() }) {
			return fmt.Errorf("the type %v is declared twice", d.Type())
		}
		v.Data = append(v.Data, d)
	}
	var functions, constructors, data, systems names
	for _, f := range v.Functions {
		functions.add(f.Name, "Call", f.Call != nil)
	}
	for _, b := range v.Behaviours {
		constructors.add(b.Form.Name, "Build", b.Build != nil)
	}
	for _, n := range v.Nodes {
		constructors.add(n.Form.Name, "Build", n.Build != nil)
	}
	for _, d := range v.Data {
		if data.add(d.Name, "Start", true); !d.IsResource {
			functions.add(d.Name, "Start", true)
		}
	}
	for _, s := range e.Systems {
		v.SystemsRead = max(v.SystemsRead, s.Reads)
		systems.add(s.Name, "New, or a Phase that exists", s.New != nil && s.Phase <= ecs.PhaseSettle)
	}
	return errors.Join(functions.err, constructors.err, data.err, systems.err)
}

// names checks the things that share one set of names.
type names struct {
	taken []string
	err   error
}

var luaName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (n *names) add(name, needed string, complete bool) {
	switch {
	case !luaName.MatchString(name):
		n.err = fmt.Errorf("the name %q must be made of letters, digits and _", name)
	case slices.Contains(n.taken, name):
		n.err = fmt.Errorf("the name %s is given twice", name)
	case !complete:
		n.err = fmt.Errorf("%s has no %s", name, needed)
	}
	n.taken = append(n.taken, name)
}
