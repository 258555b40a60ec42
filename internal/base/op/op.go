// Package op names the operations of an expression's syntax. It imports nothing.
package op

// Op is what a node of syntax does with its arguments.
type Op uint8

// The operations, with the fields of expr.Syntax that they use. From Or on they are Lua's operators.
const (
	Literal   Op = iota // Value
	Name                // Name
	Call                // Name(Args...)
	Index               // Args[0][Args[1]]
	Construct           // a table; Args are keys and values in turn
	Or
	And
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Equal
	Unequal
	Concat
	Add
	Subtract
	Multiply
	Divide
	Modulo
	Not
	Negate
	Length
	Power
)

// atom is the precedence of what needs no brackets.
const atom = 9

var operators = [...]struct {
	symbol     string
	precedence int
}{
	Literal: {"", atom}, Name: {"", atom}, Call: {"", atom}, Index: {"", atom}, Construct: {"", atom},
	Or: {"or", 1}, And: {"and", 2},
	Less: {"<", 3}, LessOrEqual: {"<=", 3}, Greater: {">", 3}, GreaterOrEqual: {">=", 3},
	Equal: {"==", 3}, Unequal: {"~=", 3},
	Concat: {"..", 4}, Add: {"+", 5}, Subtract: {"-", 5}, Multiply: {"*", 6}, Divide: {"/", 6}, Modulo: {"%", 6},
	Not: {"not ", 7}, Negate: {"-", 7}, Length: {"#", 7}, Power: {"^", 8},
}

// Binary returns the operator of two operands that Lua writes as symbol.
func Binary(symbol string) Op {
	o := Or
	for o.Symbol() != symbol {
		o++
	}
	return o
}

// Symbol returns how Lua writes an operator.
func (o Op) Symbol() string { return operators[o].symbol }

// Precedence is higher for what binds more tightly.
func (o Op) Precedence() int { return operators[o].precedence }
