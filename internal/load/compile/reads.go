package compile

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/builtin"
	"github.com/terrarium/terrarium/systems/expr"
)

// This file records what each kind reads of which others, from which follows what is copied as a tick begins.

// read notes that an expression reads those parts of some kinds' NPCs during a tick.
func (s *scope) read(kinds []*kindCompiler, parts model.Parts) {
	if s.observing {
		return
	}
	for _, k := range kinds {
		if k.kind.Copied |= parts; s.of != nil {
			s.of.kind.Reads[k.kind.Index].Parts |= parts
		}
	}
}

// Reads notes what an extension has declared, which concerns every kind.
func (s *scope) Reads(what ecs.Reading) { s.read(s.kinds, model.PartsOf(what)) }

// readField notes that a value is read of those of the kinds that have it. The name "" stands for any.
func (s *scope) readField(kinds []*kindCompiler, name string) {
	if s.observing {
		return
	}
	for _, k := range kinds {
		parts, has := k.partsOf(name)
		if !has {
			continue
		}
		s.read([]*kindCompiler{k}, parts)
		for _, f := range s.added {
			if f.Bare && (f.Name == name || name == "") {
				s.Reads(f.Reads)
			}
		}
		if s.of != nil && name != "" {
			reads := &s.of.kind.Reads[k.kind.Index]
			if i, found := slices.BinarySearch(reads.Fields, name); !found {
				reads.Fields = slices.Insert(reads.Fields, i, name)
			}
		}
	}
}

// partsOf returns what it takes to read a value of the kind's NPCs, and whether they have it.
func (k *kindCompiler) partsOf(name string) (parts model.Parts, has bool) {
	switch own, f := k.own[name], k.reading.bare(name); {
	case own != nil && own.what == "needs":
		return model.BodyPart | model.NeedsPart, true
	case own != nil && own.what == "vars":
		return model.BodyPart | model.VarsPart, true
	case own == nil && f != nil && builtin.ReadsOnlyBody(name) && !k.isAdded(name):
		return model.BodyPart, true
	default:
		return model.AllParts, own != nil || f != nil || name == ""
	}
}

// readSightings notes that the NPC asks what it has seen of some kinds.
func (s *scope) readSightings(kinds []*kindCompiler) {
	if s.observing || s.of == nil {
		return
	}
	s.read(kinds, model.BodyPart)
	for _, k := range kinds {
		s.of.kind.Reads[k.kind.Index].Sight = !k.kind.IsHolder()
	}
}

// readArgument notes what a call reads through one argument: its targets' bodies are noted where they are compiled.
// Of is the kinds that the first argument may stand for, and name the argument's text, or "" if it is not known.
func (s *scope) readArgument(arg ecs.Arg, of []*kindCompiler, name string) {
	switch arg.Names {
	case ecs.NamesValue:
		s.read(of, model.BodyPart)
		s.readField(of, name)
	case ecs.NamesState:
		s.read(of, model.BodyPart|model.BrainPart)
	}
}

// mayBe returns the kinds of the NPCs that x may stand for as a target.
func (s *scope) mayBe(x *expr.Expr) []*kindCompiler {
	v, constant := x.Constant()
	switch {
	case constant && v.Type() == expr.Text:
		return s.mayBeCalled(v.Text())
	case constant || x.Type == expr.Bool || x.Type == expr.Number || x.Type == expr.Table:
		return nil
	case s.isSelf(x):
		return []*kindCompiler{s.of}
	}
	kinds, _ := s.kindsOf(x)
	return kinds
}

func (s *scope) isSelf(x *expr.Expr) bool {
	return x.Type == expr.NPC && x.Name() == "self" && s.of != nil && s.of.own["self"] == nil && !s.isAdded("self")
}

// mayBeCalled returns the kinds of the NPCs that a name may stand for, in the order of [agent.Questions.Lookup].
func (s *scope) mayBeCalled(name string) []*kindCompiler {
	if claim := s.context.Focus.ClaimNamed(name); claim != nil && !s.IsSceneName(name) && s.of.own[name] == nil {
		kinds, _ := s.kindsOf(claim)
		return kinds
	} else if claim != nil { // where a kind is wanted, the name keeps its other meaning
		return s.kinds
	}
	target, known := s.model.Names[name]
	if s.of != nil && s.of.own[name] != nil {
		own := s.of.own[name]
		target, known = own.group, own.group.Truthy() && own.meaning != nil
	} else if npc, isNPC := s.npcs[name]; isNPC && !known {
		target, known = s.model.Kind(npc.kind).Group, true
	}
	switch {
	case !known:
		return s.kinds
	case target.Type() != expr.Group:
		return nil
	}
	return s.kindsIn(target)
}

func (s *scope) kindsIn(group expr.Value) (kinds []*kindCompiler) {
	for _, k := range s.model.Groups[group.Index()].Kinds {
		kinds = append(kinds, s.kinds[k.Index])
	}
	return kinds
}

// recordsSightOf reports whether a group is some whole kinds of NPC that a kind has sightings of, at once and at one range and angle.
func recordsSightOf(k *model.Kind, g *model.Group) bool {
	return k.Remembers() && !k.Lags() && k.Senses.Range.Shared() && k.Senses.Angle.Shared() &&
		g.Where == nil && g.By == nil && !g.HasPlaces() && len(g.Around) == 0 &&
		!slices.ContainsFunc(g.Kinds, func(other *model.Kind) bool { return other.Thing != nil || !k.Reads[other.Index].Sight })
}

// completeReads adds what the systems read besides the scripts' expressions.
func (c *compiler) completeReads() {
	c.newScope(nil, "").Reads(c.SystemsRead)
	solid := slices.DeleteFunc(slices.Clone(c.kinds), func(k *kindCompiler) bool { return !k.kind.MaybeSolid() })
	for _, k := range solid {
		k.reading.read(solid, model.BodyPart)
	}
	for _, k := range c.kinds {
		if k.kind.Remembers() && !slices.ContainsFunc(k.kind.Reads, func(r model.Reads) bool { return r.Sight }) {
			k.reading.readSightings(c.kinds[:len(c.model.NPCKinds())]) // its memory can only be for a test or a game, which may ask about anybody
		}
		for i, reads := range k.kind.Reads {
			if reads.Sight {
				k.kind.Sighted = append(k.kind.Sighted, c.kinds[i].kind)
			}
		}
		for _, g := range k.kind.Chooses {
			if recordsSightOf(k.kind, g) {
				k.kind.RecordsSightOf = append(k.kind.RecordsSightOf, g)
			}
		}
		if k.kind.Brain.ReadsWhatItChanges() {
			k.reading.read(k.changed, model.AllParts)
		}
	}
	for _, k := range c.kinds {
		if k.kind.IsHolder() || k.kind.Copied != 0 && !k.kind.Body.Radius.Shared() { // a radius may need its values; a holder is copied only as it changes
			k.kind.Copied = model.AllParts
		}
	}
}
