package lint

import (
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// messages is what a scene's files tell of messages.
type messages struct {
	// sent has the messages that are sure to be sent, and heard those that something listens for.
	sent, heard []mention
	// maySend has what any call of send or broadcast names, on whatever object.
	maySend map[string]bool
	// sendsAny and hearsAny tell whether some name is worked out during the run.
	sendsAny, hearsAny bool
}

type mention struct {
	name string
	at   problem.Pos
}

// messageArg tells which argument of a method is the message that it sends.
var messageArg = map[string]int{"send": 1, "broadcast": 0}

// Heard returns the messages that a scene's scripts handle or ask about. They are not complete if a name is worked out during the run.
func Heard(compiled *compile.Compiled) (names []string, complete bool) {
	p := newLinter(compiled).readMessages()
	for _, m := range p.heard {
		names = append(names, m.name)
	}
	slices.Sort(names)
	return slices.Compact(names), !p.hearsAny
}

// readMessages finds all but the messages that functions are sure to send; see [scriptLinter.checkFunctions].
func (c *linter) readMessages() *messages {
	p := &messages{maySend: map[string]bool{}}
	for _, e := range c.Scene.NPCs {
		for _, key := range e.Keys {
			p.sent, p.maySend[key.Message] = append(p.sent, mention{key.Message, key.Pos}), true
		}
	}
	for _, k := range c.kinds {
		for _, field := range spec.Fields("on", k.Table.Get("on"), new(problem.List)) {
			p.heard = append(p.heard, mention{field.Name(), field.Pos})
		}
		k.eachSyntax(func(s *expr.Syntax, _ bool) {
			if i := c.heardArg(s.Name); s.Op == op.Call && i >= 0 && i < len(s.Args) {
				p.hear(s.Args[i].Value.Text(), s.Args[i].Op == op.Literal, s.Pos)
			}
		})
	}
	c.eachLuaNode(func(node luaast.Node, file string) { c.readCall(p, node, file) })
	return p
}

func (c *linter) readCall(p *messages, node luaast.Node, file string) {
	if get, ok := node.(*ast.AttrGetExpr); ok && c.heardArg(fieldIn(get)) >= 0 { // self.heard, to be called with anything
		p.hearsAny = true
	}
	call, ok := node.(*ast.FuncCallExpr)
	if !ok {
		return
	}
	if i, sends := messageArg[call.Method]; sends {
		name, literal := luaast.TextArg(call, i)
		p.maySend[name], p.sendsAny = true, p.sendsAny || !literal
	} else if i := c.heardArg(call.Method); i >= 0 {
		name, literal := luaast.TextArg(call, i)
		p.hear(name, literal, problem.Pos{File: file, Line: call.Line()})
	}
}

// heardArg returns which argument of a function is a message that it listens for, or -1.
func (c *linter) heardArg(function string) int {
	if f := c.Function(function); f != nil {
		return slices.IndexFunc(f.Args, func(arg ecs.Arg) bool { return arg.Names == ecs.NamesMessage })
	}
	return -1
}

func (p *messages) hear(name string, literal bool, at problem.Pos) {
	if literal {
		p.heard = append(p.heard, mention{name, at})
	}
	p.hearsAny = p.hearsAny || !literal
}

// checkMessages warns of messages that nobody handles. One that nobody sends may come from a test or a game,
// so it is reported only if it looks like a slip for one that is sent.
func (c *linter) checkMessages(p *messages) {
	var heard []string
	for _, m := range p.heard {
		heard = append(heard, m.name)
	}
	unhandled := map[string]bool{}
	for _, m := range p.sent {
		if unhandled[m.name] = !p.hearsAny && !slices.Contains(heard, m.name); !unhandled[m.name] {
			continue
		}
		advice := "; add it to a script's on, or test heard('" + m.name + "')"
		if _, near := problem.Nearest(m.name, heard); near {
			advice = problem.Suggest(m.name, heard)
		}
		c.problems.Warnf(m.at, "nobody handles the message %q%s", m.name, advice)
	}
	for _, m := range p.heard {
		meant, near := slipFor(m.name, slices.Collect(maps.Keys(p.maySend)))
		if near && !p.sendsAny && !p.maySend[m.name] && !unhandled[meant] {
			c.problems.Warnf(m.at, "nobody sends the message %q; did you mean %q?", m.name, meant)
		}
	}
}
