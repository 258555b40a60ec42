package compile

import (
	"maps"
	"slices"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/lua/translate"
	"github.com/terrarium/terrarium/systems/expr"
)

// dependence is what an expression reads, besides `it`, params, the time and the copy of the previous tick.
// It errs on the side of too much.
type dependence struct {
	// inputs has the asker's needs and vars that it reads.
	inputs []*expr.Variable
	// asker is whether it reads who the asker is, where it stands, or which way it faces.
	asker bool
	// volatile is whether it reads anything else that may change during a tick.
	volatile bool
	// outside is whether it reads anything at all but params and inputs, be it `it`, the time or the copy.
	outside bool
	// effects is whether evaluating it may leave a trace, so that it has to be evaluated exactly as written.
	effects bool
	// hears is whether it asks `heard`, which leaves a trace only for an NPC that has a message.
	hears bool
	// dice is whether it rolls any, which fall differently for each candidate and each call.
	dice bool
	// fields has the names that it reads as in `it.name`, and candidate is whether it may read `it` in any other way.
	fields    []string
	candidate bool
}

// isPure reports whether evaluating it never leaves a trace.
func (d dependence) isPure() bool { return !d.effects && !d.hears }

// isShared reports whether all who have the same values in some vars get the same result.
func (d *dependence) isShared() bool {
	return !d.asker && !d.volatile && d.isPure() && !slices.ContainsFunc(d.inputs, func(v *expr.Variable) bool { return v.IsNeed })
}

// The built-ins by what they read. Any other, such as path_cost, counts as having effects.
var (
	pureFunctions     = slices.AppendSeq([]string{"min", "max", "abs", "sqrt", "floor", "ceil", "clamp", "point"}, maps.Keys(translate.Library))
	worldFunctions    = slices.Concat(pureFunctions, []string{"time", "hour", "dt"})
	askerFunctions    = []string{"x", "y", "here", "heading", "self", "id", "name", "kind", "carrying", "carrier", "random", "often"}
	spatialFunctions  = []string{"distance", "bearing", "at", "reachable", "clear", "nearest", "sees", "last_seen"}
	summingFunctions  = []string{"count", "sum", "mean", "count_in"}
	volatileFunctions = []string{"state", "speed", "timer", "arrived", "done", "failed", "free", "progress", "controlled", "touching_wall", "sender", "result"}
)

// dependenceTracer follows an expression through all that it reads.
type dependenceTracer struct {
	*compiler
	dependence
	seen map[tracedExpr]bool
}

// reader is whose names an expression has: the asker's, or those of another NPC, as the previous tick left it.
type reader struct {
	*kindCompiler
	isOther bool
}

type tracedExpr struct {
	*expr.Expr
	reader
}

// whenCompiled has f called once all that an expression may read is known, unless there is an error by then.
func (c *compiler) whenCompiled(f func()) {
	c.later = append(c.later, func() {
		if c.problems.Err() == nil {
			f()
		}
	})
}

// readsOnlyOwn reports whether x reads nothing but params and the kind's own needs and vars.
func (k *kindCompiler) readsOnlyOwn(x *expr.Expr) bool {
	d := k.dependenceOf(x)
	return !d.outside && !d.effects
}

func (k *kindCompiler) dependenceOf(list ...*expr.Expr) dependence {
	t := dependenceTracer{compiler: k.compiler, seen: map[tracedExpr]bool{}}
	t.trace(reader{k, false}, list...)
	return t.dependence
}

func (t *dependenceTracer) trace(r reader, list ...*expr.Expr) {
	for _, x := range list {
		if x == nil || t.seen[tracedExpr{x, r}] {
			continue
		}
		t.seen[tracedExpr{x, r}] = true
		_, constant := x.Constant()
		switch s := x.Syntax(); {
		case constant || x.Shared():
		case s == nil:
			parts, known := t.madeOf[x]
			t.effects, t.candidate = t.effects || !known, true
			if f := t.translations[x]; f != nil && f.assumes != nil && !f.ofGroup { // it may be called after all, which takes an NPC
				t.asker = t.asker || !r.isOther
			}
			t.trace(r, parts...)
		case s.Op == op.Name:
			t.name(r, x)
		case s.Op == op.Call:
			t.call(r, s.Name, x.Operands())
		case s.Op == op.Index:
			t.index(r, x.Operands()[0], x.Operands()[1])
		default:
			t.trace(r, x.Operands()...)
		}
	}
}

// variableIn returns the need or var that x is the name of, or nil.
func (k *kindCompiler) variableIn(x *expr.Expr) *expr.Variable {
	if own := k.own[x.Name()]; own != nil && x.Type != expr.Target { // a target is a claim or a bound name that hides it
		return own.variable
	}
	return nil
}

func isLocal(x *expr.Expr) bool { return x.Name() != "" && x.Locals != 0 }

func (t *dependenceTracer) name(r reader, x *expr.Expr) {
	_, isNPC := t.npcs[x.Name()]
	own, v := r.own[x.Name()], r.variableIn(x)
	t.outside = t.outside || v == nil && (own == nil || own.what != "computed")
	switch {
	case isLocal(x):
		t.candidate = true
	case x.Type == expr.Place && own == nil, x.Type == expr.Route && own == nil:
	case v != nil:
		if !r.isOther && !slices.Contains(t.inputs, v) {
			t.inputs = append(t.inputs, v)
		}
	case own != nil && own.what == "computed":
		t.trace(r, own.meaning)
	case x.Group.Truthy():
		t.group(r, t.model.Groups[x.Group.Index()])
	case own == nil && t.model.SharedVariable(x.Name()) != nil:
	case isNPC:
		t.asker = t.asker || !r.isOther
	case r.hiding[x.Name()] != nil:
		t.effects = true
	default:
		t.call(r, x.Name(), nil)
	}
}

// group traces the choice of a member.
func (t *dependenceTracer) group(r reader, g *model.Group) {
	t.asker, t.volatile = t.asker || !r.isOther, t.volatile || len(g.Around) > 0
	t.trace(r, g.Where, g.By)
	for _, around := range g.Around {
		t.trace(r, around.Center, around.Radius)
	}
}

func (t *dependenceTracer) call(r reader, name string, args []*expr.Expr) {
	t.outside, t.dice = t.outside || !slices.Contains(pureFunctions, name), t.dice || name == "random" || name == "often"
	switch {
	case t.isAdded(name):
		t.effects = true
	case name == "heard":
		t.hears = true
		t.trace(r, args...)
	case (name == "dt" || name == "often") && !r.isOther && r.kind.Brain.Think != nil: // they differ within a turn
		t.volatile = true
		t.trace(r, args...)
	case slices.Contains(worldFunctions, name), r.isOther && (name == "state" || name == "speed"):
		t.trace(r, args...)
	case slices.Contains(askerFunctions, name):
		t.asker = t.asker || !r.isOther
		t.trace(r, args...)
	case slices.Contains(spatialFunctions, name):
		if len(args) == 1 || name != "distance" && name != "bearing" {
			t.asker = t.asker || !r.isOther
		}
		switch name {
		case "sees", "last_seen":
			t.trace(r, r.kind.Senses.Range, r.kind.Senses.Angle)
		case "at", "reachable":
			t.trace(r, r.kind.Body.Radius)
		}
		for _, arg := range args {
			t.target(r, arg, len(args) > 1)
		}
	case name == "in_state":
		t.target(r, args[0], true)
		t.trace(r, args[1:]...)
	case slices.Contains(summingFunctions, name):
		if name == "count" && len(args) > 1 {
			t.target(r, args[0], false)
		} else if !args[0].Group.Truthy() || r.own[args[0].Name()] != nil { // the asker may be a member, and is then read as it is now
			t.volatile = true
			t.target(r, args[0], true)
		}
		if t.trace(r, args[1:]...); name == "sum" || name == "mean" {
			t.field(args[1])
		}
	case slices.Contains(volatileFunctions, name):
		t.volatile = true
		for _, arg := range args {
			t.target(r, arg, true)
		}
	default:
		t.effects = true
	}
}

// target traces an argument that is a target. With closely, more than its position may be read of whoever is chosen or considered.
func (t *dependenceTracer) target(r reader, x *expr.Expr, closely bool) {
	t.trace(r, x)
	npc, isNPC := t.npcs[x.Name()]
	switch v, constant := x.Constant(); {
	case isLocal(x), x.Type == expr.Place, x.Type == expr.Route, x.Type == expr.Point:
	case constant:
		if v.Type() == expr.Text { // a name in quotes
			t.volatile = true
			t.effects = t.effects || r.own[v.Text()] != nil
		}
	case x.Group.Truthy():
		t.volatile = t.volatile || closely && r.own[x.Name()] != nil && !r.isOther
	case isNPC && r.own[x.Name()] == nil:
		t.volatile = t.volatile || closely && npc.kind == r.kind.Name && !r.isOther
	default: // it may be the asker, or the name of anything
		t.volatile = t.volatile || closely || x.Name() != "self" || r.own["self"] != nil
	}
}

func (t *dependenceTracer) index(r reader, of, key *expr.Expr) {
	t.outside = true
	if name, constant := key.Constant(); constant && isLocal(of) {
		if t.field(key); !slices.Contains(t.fields, name.Text()) {
			t.fields = append(t.fields, name.Text())
		}
		return
	}
	if t.trace(r, of, key); t.field(key) && !of.Group.Truthy() {
		t.target(r, of, true)
	}
}

// field traces the reading of another NPC's value, and reports whether any kind may have one of that name.
func (t *dependenceTracer) field(key *expr.Expr) (exists bool) {
	name, constant := key.Constant()
	if !constant {
		t.effects = true
		return true
	}
	for _, k := range t.kinds {
		other := reader{k, true}
		switch own := k.own[name.Text()]; {
		case k.kind.Fields[name.Text()] == nil:
			continue
		case k.hiding[name.Text()] != nil:
			t.effects = true
		case own == nil:
			t.call(other, name.Text(), nil)
		case own.group.Truthy():
			t.group(other, t.model.Groups[own.group.Index()])
		case own.variable == nil:
			t.trace(other, own.meaning)
		}
		exists = true
	}
	return exists
}
