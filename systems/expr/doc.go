// Package expr compiles a script's expressions, such as "food < 40 and pantry > 0", to Go closures.
// It knows no Ark and no Lua, and imports only geom, luanum, op and problem.
//
//   - [Value] is anything that an NPC can hold or compute.
//   - [Syntax] is a parsed expression, and [Compile] turns it into an [Expr], with names from a [Scope].
//   - An [Expr] is evaluated in an [Env]: one NPC's needs and vars. [Expr.Explain] tells why it came out so.
//     [Expr.Select] tests a condition for a [Batch] of NPCs.
//   - A [Variable] is a need or a var, and guards what is stored in it. A [Ledger] bounds what all vars hold together.
//
// An expression that goes wrong while it runs calls [Fail], which panics with a positioned error.
// The engine recovers that at the end of the NPC's turn and returns it.
package expr
