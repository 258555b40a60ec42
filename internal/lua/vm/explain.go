package vm

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm/bytecode"
)

// explain turns what a call panicked with into the error that it returns.
func (s *State) explain(cause any) error {
	f, level := s.frame(0)
	switch cause := cause.(type) {
	case *lua.ApiError:
		message := lua.LVAsString(cause.Object)
		s.budget.instructions -= int64(textSteps(cause.Object)) // it may quote a long key
		if f.fn != nil {
			message = strings.TrimPrefix(message, fmt.Sprintf("%s:%d:", f.fn.Proto.SourceName, f.pc))
		}
		message = strings.TrimSpace(message)
		if limit := limitIn(message); limit != "" {
			return f.pos().PassedLimit(limit)
		}
		return Catchable(f.pos().Errorf("%s", f.reword(message, level == 0)))
	case runtime.Error:
	case error:
		return cause
	}
	return f.pos().Errorf("a Go function failed here: %v", cause)
}

// limitIn says which limit gopher-lua's message is about, or returns "".
func limitIn(message string) string {
	switch {
	case message == "stack overflow":
		return tooDeep
	case message == "registry overflow":
		return fmt.Sprintf("the calls in progress hold more than the limit of %d values; pass long lists as tables", maxStackValues)
	case strings.HasPrefix(message, "too many recursions"):
		return endlessChain
	}
	return ""
}

// reword says what gopher-lua's message means, and names the operand if an instruction was at fault.
// Within a pcall it keeps to Lua's own words, and gives no advice.
func (f frame) reword(message string, inInstruction bool) string {
	if !inInstruction || f.fn == nil {
		message, _, _ = strings.Cut(message, " with key '") // the key may be an address
		return message
	}
	switch i := f.instruction(); i.Op() {
	case lua.OP_GETTABLE:
		if object := f.argument(i.B()); metamethod(object, "__index") == lua.LNil {
			return f.blame("index", 0, object)
		}
		return "attempt to index something whose __index is neither a table nor a function"
	case lua.OP_CALL, lua.OP_TAILCALL:
		return f.blame("call", 0, f.argument(i.A()))
	case lua.OP_TFORLOOP:
		iterator := f.argument(i.A())
		if f.state.catching {
			return frame{}.blame("call", 0, iterator)
		} else if iterator.Type() == lua.LTTable {
			return `"for ... in" needs an iterator, not a table; put the table in pairs(...) or ipairs(...)`
		}
		return f.blame("loop over", 0, iterator)
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_UNM:
		if left := f.argument(i.B()); left.Type() != lua.LTNumber {
			return f.blame(doArithmetic, 0, left)
		}
		return f.blame(doArithmetic, 1, f.argument(i.C()))
	case lua.OP_LEN:
		return f.blame("get length of", 0, f.argument(i.B()))
	case lua.OP_LT, lua.OP_LE:
		return f.blameComparison(f.argument(i.B()), f.argument(i.C()))
	}
	return message
}

const (
	doArithmetic = "perform arithmetic on"
	endlessChain = "a chain of __index or __newindex tables passes the limit of 100; look for a table that inherits from itself"
)

// refuse ends the call because of an operand of the operator that is running.
func (s *State) refuse(action string, operand int, value lua.LValue) {
	f, _ := s.frame(0)
	s.Raise("%s", f.blame(action, operand, value))
}

// blame words a fault as Lua 5.1 does, and adds advice where a name has no value.
func (f frame) blame(action string, operand int, value lua.LValue) string {
	name := f.name(operand)
	if name == nil {
		return fmt.Sprintf("attempt to %s a %s value", action, value.Type())
	}
	message := fmt.Sprintf("attempt to %s %s (a %s value)", action, spell(name), value.Type())
	if value == lua.LNil && !f.state.catching {
		message += f.advise(name)
	}
	return message
}

func (f frame) blameComparison(left, right lua.LValue) string {
	if left.Type() == right.Type() && (left != lua.LNil || f.state.catching) {
		return fmt.Sprintf("attempt to compare two %s values", left.Type())
	}
	message := fmt.Sprintf("attempt to compare %s with %s", left.Type(), right.Type())
	for i, value := range []lua.LValue{left, right} {
		if name := f.name(i); name != nil && value.Type() != lua.LTNumber && !f.state.catching {
			message += fmt.Sprintf(": %s is a %s value", spell(name), value.Type())
			if value == lua.LNil {
				message += f.advise(name)
			}
			break
		}
	}
	return message
}

func spell(name *bytecode.Name) string {
	quoted := fmt.Sprintf("%.60q", name.Text)
	return fmt.Sprintf("%s '%s'", name.Kind, quoted[1:len(quoted)-1])
}

// advise says what to write in place of a name that has no value, if it can tell.
func (f frame) advise(name *bytecode.Name) string {
	full, scope := name.Text, lua.LValue(f.fn.Env)
	if name.Kind == bytecode.Field || name.Kind == bytecode.Method {
		if name.Owner == nil {
			return ""
		}
		full, scope = name.Owner.Text+"."+name.Text, f.value(name.Owner)
		for owner := name.Owner; owner != nil; owner = owner.Owner {
			if owner.Kind == bytecode.Global && f.value(owner) == lua.LNil { // as in io.stderr:write()
				full = owner.Text
			}
		}
	}
	if instead, ok := leftOut[full]; ok {
		return fmt.Sprintf("; %s is not available: %s", full, instead)
	}
	if name.Kind == bytecode.Local || name.Kind == bytecode.Upvalue {
		return ""
	}
	if nearest, ok := problem.Nearest(name.Text, f.namesLike(name, scope)); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if name.Kind == bytecode.Global {
		return `; define it above this line, or write "self." before a value of the NPC`
	}
	return ""
}

// namesLike returns the names that could stand where name does. scope is what it was looked for in.
func (f frame) namesLike(name *bytecode.Name, scope lua.LValue) []string {
	const longestName, maxNames = 60, 10_000 // comparing spellings is not charged to the budget
	var known []string
	if name.Kind == bytecode.Global {
		for function := bytecode.Of(f.fn.Proto); function != nil; function = function.Outer {
			known = append(known, function.Locals...)
		}
	}
	if scope.Type() == lua.LTString {
		scope = f.state.L.GetGlobal("string")
	}
	for _, table := range Ancestry(scope) {
		table.ForEach(func(key, _ lua.LValue) {
			if key, ok := key.(lua.LString); ok {
				known = append(known, string(key))
			}
		})
		if len(known) > maxNames {
			return nil
		}
	}
	return slices.DeleteFunc(known, func(other string) bool { return len(other) > longestName })
}
