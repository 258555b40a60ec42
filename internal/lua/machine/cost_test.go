package machine_test

import (
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/internal/lua/machine"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

const looped = `
local long, list, worn, names = ("x"):rep(400), {}, {}, {}
for i = 1, 60 do list[i], worn["k" .. i], names[long .. i] = 61 - i, i, i end
for i = 2, 60 do worn["k" .. i] = nil end
local class = { __len = error, __add = function() return 1 end, __call = function() end, __eq = function() end }
local heir = { k = 1 }
for _ = 1, 9 do heir = setmetatable({}, { __index = heir }) end
local function pass(...) return ... end
local function short(a) return a end
return function()
  local t, gappy, object, other, text, x = {}, { [9] = 1 }, setmetatable({}, class), setmetatable({}, class), long, 2
  for i = 1, 500 do %s end
end`

// Each operation runs alone, so that what is charged too much for another cannot hide what is charged too little for it.
func TestTheMachineChargesAtLeastWhatTheInterpreterDoes(t *testing.T) {
	for body := range strings.Lines(`x = i + 1
		x = i % 3
		x = i ^ 3
		x = math.sin(i)
		x = math.atan2(i, 2)
		x = math.fmod(1e90, i)
		x = math.random(i)
		x = short(short(i))
		x = "7" + i
		x = i .. i .. i
		x = text .. i
		x = text == long
		x = text < long
		x = names[text]
		x = heir.k
		x = heir[text]
		x = heir[i]
		x = gappy[i]
		x = gappy[text]
		x = object + 1
		x = object == other
		x = #object
		x = text:upper()
		x = {}
		x = { i, i, i, i, i, i, i, i, k = i }
		x = { nil, nil, nil, nil, nil, nil, nil, i }
		x = { unpack(list) }
		x = setmetatable({ [5] = 1 }, class)
		x = function() return i, t, gappy, text, long, list, worn end
		x = table.concat(list, ", ")
		object(i)
		pass(pass(pass(pass(unpack(list)))))
		t[i] = i
		t[i * 6] = i
		t[501 - i] = i
		t[text] = i
		t[-i], t[-i] = nil, i
		t[i] = i if i > 257 then t[i], t[i - 1] = nil, nil t[512] = 1 t[512] = nil end
		table.insert(t, 1, i)
		table.insert(t, i) table.insert(t, i) table.remove(t, 1)
		t = { unpack(list) } table.sort(t)
		t = { unpack(list) } table.sort(t, function(a, b) return a > b end)
		for _ in ipairs(list) do end
		for _ in pairs(list) do end
		for _ in pairs(names) do break end
		for _ in pairs(worn) do end
		x = next(names)
		t[-i] = 1 t[-i] = nil x = next(t)
		repeat x = x + 1 until x % 9 == 0`) {
		state := vm.New(vm.Options{Instructions: 1e12, Memory: 1e12, Random: func() float64 { return 0.5 }})
		chunk, err := vm.Compile("a.lua", fmt.Sprintf(looped, body))
		if err != nil {
			t.Fatal(err)
		}
		fn, err := state.Run(chunk)
		if state.Freeze(); err == nil {
			_, err = state.Call(fn)
		}
		if err != nil {
			t.Fatal(body, err)
		}
		instructions, bytes := state.Spent()
		state.Enter()
		machine.New(state, nil).Call(fn.(*lua.LFunction), machine.Nil, machine.Nil)
		if i, b := state.Spent(); i < instructions || b < bytes {
			t.Errorf("%s is charged %d instructions and %d bytes, and in the interpreter %d and %d", strings.TrimSpace(body), i, b, instructions, bytes)
		}
	}
}
