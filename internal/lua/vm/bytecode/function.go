package bytecode

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Runtime holds the Go functions that compiled code calls.
type Runtime struct {
	Set       lua.LValue              // (object, key, value)
	SetCell   lua.LValue              // (cell, value), for a local of an enclosing function
	Concat    lua.LValue              // (a, b, ...) returns a .. b .. ...
	Mod, Pow  lua.LValue              // (a, b) returns the result
	LoopBound lua.LValue              // (value) returns it as a number, for a numeric "for"
	Closure   lua.LValue              // (function), just after it is made
	Arg       lua.LValue              // (...) returns the table "arg"
	Fill      func(*Batch) lua.LValue // gives the function that stores one batch
}

// Constructor describes one { ... } in the source.
type Constructor struct {
	File          string
	Line          int
	Items, Fields int                // how many entries have no key, and how many have one
	Lines         map[lua.LValue]int // the line of each entry whose key is known before it runs
}

// Batch is a run of a constructor's entries. Its function takes the table (unless the batch is the
// first, which makes it) and then each entry's value, and returns the table.
type Batch struct {
	*Constructor
	First, Last bool
	Entries     []Entry
}

// Entry is a field or list item.
type Entry struct {
	Key    lua.LValue // if nil, the key is passed before the value
	Line   int
	Spread bool // it takes all remaining values, at Key and the indices after it
}

// Function is what is known of a compiled function beyond its instructions.
type Function struct {
	File     string
	Expr     *ast.FunctionExpr     // as written, except that a method lists "self"
	Lines    []int                 // by instruction
	Operands map[int][]*Name       // by instruction: what the source calls each operand, or nil
	Batches  map[lua.LValue]*Batch // by the constant that stores each
	Upvalues []*Name
	Locals   []string        // the names of its parameters and locals
	Globals  map[string]bool // those that the whole file reads or writes
	Outer    *Function       // the function that it is written in, if any
}

// Of returns the description of a prototype that [Compile] made.
func Of(proto *lua.FunctionProto) *Function {
	return proto.Constants[0].(*lua.LUserData).Value.(*Function)
}

// Kind is a sort of name, in the words of Lua's error messages.
type Kind string

// The kinds.
const (
	Local   Kind = "local"
	Upvalue Kind = "upvalue"
	Global  Kind = "global"
	Field   Kind = "field"
	Method  Kind = "method"
)

// Name is a variable or field as the source spells it.
type Name struct {
	Kind     Kind
	Text     string
	Register int   // of a local
	InCell   bool  // of a local or upvalue: the value is item 1 of the table that it holds
	Owner    *Name // of a field or method, if the owner has a name
}

// Instruction is one instruction of the virtual machine.
type Instruction uint32

const (
	constantBit = 1 << 8    // marks a B or C as the index of a constant
	longestJump = 1<<17 - 1 // also the bias of a jump's offset
)

func instruction(op, a, b, c int) uint32 {
	return uint32(op)<<26 | uint32(a)<<18 | uint32(c)<<9 | uint32(b)
}

// Op returns one of gopher-lua's OP_ constants.
func (i Instruction) Op() int { return int(i >> 26) }

// A returns the first argument, a register.
func (i Instruction) A() int { return int(i >> 18 & 0xff) }

// B returns the second argument.
func (i Instruction) B() int { return int(i & 0x1ff) }

// C returns the third argument.
func (i Instruction) C() int { return int(i >> 9 & 0x1ff) }

// Bx returns the second and third arguments as one.
func (i Instruction) Bx() int { return int(i & 0x3ffff) }

// Offset returns how far a jump goes from the next instruction.
func (i Instruction) Offset() int { return i.Bx() - longestJump }

// Constant returns the index of the constant that an argument stands for, unless it is a register.
func Constant(argument int) (index int, ok bool) {
	return argument &^ constantBit, argument&constantBit != 0
}
