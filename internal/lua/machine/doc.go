// Package machine compiles the functions of a frozen [vm.State] for a register machine whose values are
// not boxed, and whose tables and closures are reused from call to call.
//
// A call either gives exactly the interpreter's result, or panics with a [Stop]. The machine words no error, and has
// no rare features: it stops, and the caller undoes the call and repeats it in the interpreter. For the same reason it
// need not count as the interpreter does. It charges the state's budget at least as much (cost.go), so a call that
// stays within the budget here would there too.
//
// decode.go, optimize.go, inline.go and code.go turn the interpreter's bytecode into the machine's, and run.go runs that.
package machine
