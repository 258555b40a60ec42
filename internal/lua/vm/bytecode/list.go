package bytecode

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/luanum"
)

// spreads reports whether e gives all its values when it ends a list.
func spreads(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// pushResults pushes count values, or many, of a call or of "...".
func (b *builder) pushResults(e ast.Expr, count int) {
	defer b.leave(b.enter(e))
	if call, ok := e.(*ast.FuncCallExpr); ok {
		b.pushCall(call, count)
		return
	}
	if b.proto.IsVarArg == 0 {
		b.fail(`"..." is used in a function that does not take it; add "..." to the function's parameters`)
	}
	b.usesDots = true
	b.emit(lua.OP_VARARG, b.reserve(max(count, 0)), count+1, 0)
}

func (b *builder) pushCall(e *ast.FuncCallExpr, results int) {
	base := b.free
	var callee *Name
	if e.Func != nil {
		b.push(e.Func)
		callee = b.name(e.Func)
	} else {
		b.reserve(1)
		receiver := b.push(e.Receiver)
		callee = &Name{Kind: Method, Text: e.Method, Owner: b.name(e.Receiver)}
		b.emit(lua.OP_GETTABLE, base, receiver, b.constantOperand(lua.LString(e.Method)), callee.Owner)
		b.free = receiver + 1
	}
	at := b.call(base, results, b.pushAll(e.Args), callee)
	if callee != nil { // for gopher-lua's "bad argument" messages
		b.proto.DbgCalls = append(b.proto.DbgCalls, lua.DbgCall{Name: "'" + callee.Text + "'", Pc: at})
	}
}

// pushAll pushes every value of a list, and reports whether their number is known only when it runs.
func (b *builder) pushAll(list []ast.Expr) (openEnded bool) {
	for i, e := range list {
		if i == len(list)-1 && spreads(e) {
			b.pushResults(e, many)
			return true
		}
		b.push(e)
	}
	return false
}

// pushExactly evaluates a list, and cuts it or pads it with nil to count values.
func (b *builder) pushExactly(list []ast.Expr, count int) {
	end := b.free + count
	for i, e := range list {
		if i == len(list)-1 && spreads(e) {
			b.pushResults(e, max(count-i, 0))
		} else {
			b.push(e)
		}
	}
	if b.free < end {
		b.emit(lua.OP_LOADNIL, b.reserve(end-b.free), end-1, 0)
	}
	b.free = end
}

// crowded is how many registers may be in use before a constructor stores what it has so far,
// which leaves room for the constructors inside it.
const crowded = 60

func (b *builder) pushTable(e *ast.TableExpr) int {
	constructor := &Constructor{File: b.file, Line: e.Line(), Lines: map[lua.LValue]int{}}
	batch := &Batch{Constructor: constructor, First: true}
	base := b.pushConstant(b.filler(batch))
	openEnded := false
	for i, field := range e.Fields {
		if b.free > crowded && len(batch.Entries) > 0 {
			b.call(base, 1, false)
			batch = &Batch{Constructor: constructor}
			b.move(b.reserve(1), base)
			b.emit(lua.OP_LOADK, base, b.constant(b.filler(batch)), 0)
		}
		entry := b.entry(constructor, field)
		if entry.Key == nil {
			b.push(field.Key)
		}
		if field.Key == nil && i == len(e.Fields)-1 {
			openEnded = b.pushAll([]ast.Expr{field.Value})
		} else {
			b.push(field.Value)
		}
		entry.Spread = openEnded
		batch.Entries = append(batch.Entries, entry)
	}
	batch.Last = true
	b.call(base, 1, openEnded)
	return base
}

func (b *builder) filler(batch *Batch) lua.LValue {
	fill := b.runtime.Fill(batch)
	b.info.Batches[fill] = batch
	return fill
}

// entry adds a field to a constructor, and refuses a key that it already has.
func (b *builder) entry(constructor *Constructor, field *ast.Field) Entry {
	var entry Entry
	if field.Key == nil {
		constructor.Items++
		entry = Entry{Key: lua.LNumber(constructor.Items), Line: field.Value.Line()}
	} else {
		constructor.Fields++
		entry = Entry{Key: b.literal(field.Key), Line: field.Key.Line()}
	}
	if entry.Key == nil {
		return entry
	}
	if first, taken := constructor.Lines[entry.Key]; taken {
		b.line = entry.Line
		advice := "remove one"
		if entry.Key == lua.LNumber(1) && constructor.Items > 0 {
			advice += `, or in decide write the branch for 1 as ["1"]`
		}
		b.fail("%s is given twice in this table, first on line %d; %s", keyText(entry.Key), first, advice)
	}
	constructor.Lines[entry.Key] = entry.Line
	return entry
}

func keyText(key lua.LValue) string {
	switch key := key.(type) {
	case lua.LString:
		return strconv.Quote(string(key))
	case lua.LNumber:
		return "item " + luanum.Format(float64(key))
	}
	return key.String()
}
