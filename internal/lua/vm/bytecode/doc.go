// Package bytecode turns gopher-lua's syntax tree into instructions for gopher-lua's virtual machine.
// Of Terrarium it imports only problem and luanum.
//
// It stands in for lua.Compile, which gets ordinary Lua wrong in many ways (a, b = b, a leaves both
// equal) and takes quadratic time. It emits a plain subset of the instructions:
//
//   - What must be counted, checked or worked out differently (making and writing to tables, "..",
//     "%" and "^") is a call to a Go function of the [Runtime], held as a constant.
//   - A closure copies the locals that it uses. One that is also assigned to lives in a cell, a table of
//     one item, and the closure copies the cell. No upvalue is ever left open, so leaving a block needs no care.
//   - Globals are fields of a table, which is the chunk's only upvalue.
//   - A prototype's "line" for an instruction is the instruction's index, since that is the only way to
//     learn it from the machine. [Function] has the real lines.
package bytecode
