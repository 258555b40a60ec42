package script_test

import (
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
)

func TestPCallCatchesAMisuseOfSelf(t *testing.T) {
	for misuse, want := range map[string]string{
		`return self.fod`:                  `a has no value "fod"`,
		`self.fod = 1`:                     `a has no need or var "fod"`,
		`self.food = "x"`:                  "food is a need and holds only numbers",
		`self.t = print`:                   "a function cannot be stored",
		`self:distance("wel")`:             `there is no place, route, NPC, kind or group "wel"`,
		`self.bob:distance("well", {})`:    "is no target",
		`self:point(1, {})`:                "must be a number",
		`self:send("bob", "hi", { x = 1})`: "send has no option",
		`self:spawn("b", nil, { x = 1 })`:  `"x"`,
		`kept.x = 1`:                       "cannot be changed",
	} {
		scene := once(`self.t.n = 2 local ok, why for _ = 1, 2000 do ok, why = pcall(function() ` + misuse + ` end) end
			self.out = { why, ok, self:distance("bob") }`)
		if got := scene.after(2, "ann.out[1]"); !strings.HasPrefix(got, "a.lua:4: ") || !strings.Contains(got, want) || strings.Contains(got, "(NPC") {
			t.Errorf("%s: got %s", misuse, got)
		}
		if got := scene.after(2, "{ ann.out[2], ann.out[3], ann.t.n, ann.food, count(b) }"); got != "[false,5,2,70,1]" {
			t.Errorf("%s: afterwards %s", misuse, got)
		}
	}
}

func TestPCallCatchesNoLimitOfTheEngine(t *testing.T) {
	for body, want := range map[string]string{
		`while true do end`:                                 `"instructions"`,
		`self.out = ("x"):rep(5000)`:                        "limits: stored",
		`local t = {} t.t = t self.out = t`:                 "does it contain itself",
		`for _ = 1, 9000 do self:spawn("b") end`:            "limits: spawns",
		`for _ = 1, 9000 do self:send("bob", "hi") end`:     "limits: stored",
		`for _ = 1, 9000 do self.bob:add("health", -1) end`: "limits: messages",
		`self.t.n = "x" return self.twice`:                  "a.lua:3:",
		`return self.meddling`:                              "a.lua:3: this function only works out a value",
	} {
		scene := once(`pcall(function() ` + body + ` end)`)
		scene["s.yaml"] += "limits: { instructions: 1000000, stored: 4000, spawns: 5, messages: 5 }\n"
		_, err := scene.run(1, terrarium.Options{})
		wantError(t, err, want)
	}
}

func TestAVarKeepsLargeKeysAsLuaDoes(t *testing.T) {
	scene := files{"s.yaml": "npcs: [{ script: a.lua, name: ann }]\nlimits: { memory: 50000 }", "a.lua": `
		return npc { vars = { seen = { [9000] = 1, [70] = 2 }, out = false }, brain = action "a" { tick = function(self)
			self.seen[5000000 + #self.seen] = 3
			table.insert(self.seen, 4)
			self.out = { #self.seen, self.seen[9000], self.seen[70], self.seen[5000001], table.maxn(self.seen) }
		end } }`}
	if got, want := scene.after(3, "ann.out"), "[3,1,2,3,5000002]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The engine copies only what it finds that a script reads, so it must find a function wherever that is kept.
func TestAFunctionThatIsKeptOutOfTheWayMayReadOthers(t *testing.T) {
	for setUp, call := range map[string]string{
		`function string.ask(_, npc) return npc.bob.health end`:                                      `("x"):ask(self)`,
		`local t = setmetatable({ [99] = 1 }, { __call = function(_, n) return n.bob.health end })`:  `t(self)`,
		`local t = setmetatable({ [99] = 1 }, { __index = function(_, n) return n.bob.health end })`: `t[self]`,
		`local t = { [9999] = function(n) return n.bob.health end }`:                                 `t[9999](self)`,
		`local function ask(...) return arg[1].bob.health end`:                                       `select(2, pcall(ask, self))`,
	} {
		scene := files{"s.yaml": pair, "b.lua": bob, "a.lua": setUp + `
			return npc { vars = { out = 0 }, brain = action "a" { enter = function(self) self.out = ` + call + ` end } }`}
		if got := scene.after(1, "ann.out"); got != "50" {
			t.Errorf("%s: got %s", setUp, got)
		}
	}
}
