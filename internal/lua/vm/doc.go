// Package vm is gopher-lua made correct, bounded and repeatable. Of Terrarium it imports only
// problem, luanum and geom.
//
//   - [Compile] a file once, and share the [Chunk] among states. [ParseExpr] parses a string expression.
//   - Make a [State] for each worker, give it Go functions, [State.Run] the scripts and [State.Freeze] it.
//   - [State.Call] a script's functions. A Go function that Lua calls may use [State.Raise],
//     [State.Abort], [State.Charge] and [State.Caller].
//   - Fill a table with [State.Set] and read it with [RawGet] and [Metatable]: those of LTable mishandle large integer keys.
//   - [State.Where] and [State.WhereKey] tell where a table was written. [Source], [Upvalue] and [Global]
//     take a function apart.
//   - Package machine runs the same bytecode under the same budget, between [State.Enter] and [State.Leave].
//
// The parser, the virtual machine and the values are gopher-lua's. The code generator (package bytecode)
// and the standard library are ours: theirs give wrong answers, differ between CPUs and have no bounds.
package vm
