package scenario

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium/systems/spec"
)

// Function describes something that a test can call. Args and Result have LuaLS types, among them TestScene,
// TestNPC and TestEvent, which has the fields [EventFields].
type Function struct {
	Name, Doc, Example string
	Args               []spec.Key
	Result             string
	// OnlyNPC is whether a method is not for a whole scene.
	OnlyNPC bool

	call func(s subject, a arguments) lua.LValue
}

// Globals are the functions of a test file.
var Globals = []Function{
	{
		Name: "test", Doc: "Declares a test. With { seeds = 5 } before its function, it runs with the seeds 1 to 5.",
		Args: []spec.Key{text("name"), {Name: "options", Type: "{ seeds: integer|integer[] }|fun()"}, {Name: "body", Type: "fun()?"}},
	},
	{
		Name: "scene", Doc: "Loads a file, relative to the test, or a bundled scene. The test answers the requests that game.performs names.", Result: "TestScene",
		Args: []spec.Key{text("name"), {Name: "params", Type: "table<string, number>?"}, {Name: "game", Type: "{ performs: string[] }?"}},
	},
}

func text(name string) spec.Key { return spec.Key{Name: name, Type: "string"} }

var (
	conditionAndSeconds = []spec.Key{text("condition"), {Name: "seconds", Type: "number?"}}
	targetArg           = spec.Key{Name: "target", Type: "string|table|TestNPC"}
	eventArg            = spec.Key{Name: "event", Type: `"spawn"|"die"|"enter"|"exit"|"path"|"wait"|"rule"|"message"|"say"|"pick_up"|"drop"|"perform"`}
)

// Methods are what a test can call on a scene, and on an NPC.
var Methods = []Function{
	{
		Name: "npc", Doc: "One NPC of the scene.", Example: `sim:npc("ant-1")`,
		Args: []spec.Key{text("name")}, Result: "TestNPC", call: subject.npc,
	},
	{
		Name: "thing", Doc: "One thing of the scene, or a place that has values.", Example: `sim:thing("crate-1")`,
		Args: []spec.Key{text("name")}, Result: "TestNPC", call: subject.npc,
	},
	{
		Name: "spawn", Doc: "Adds an NPC or a thing at a target, and returns it.", Example: `sim:spawn("crate", "home", { amount = 3 })`,
		Args: []spec.Key{text("kind"), targetArg, {Name: "values", Type: "table?"}, {Name: "motion", Type: "table?"}}, Result: "TestNPC", call: subject.spawn,
	},
	{
		Name: "paint", Doc: "Gives the cell at a target a terrain.", Example: `sim:paint({ 3, 4 }, "wall")`,
		Args: []spec.Key{targetArg, text("terrain")}, call: subject.paint,
	},
	{
		Name: "run", Doc: "Lets time pass.", Example: `sim:run(10)`,
		Args: []spec.Key{{Name: "seconds", Type: "number"}}, call: subject.run,
	},
	{
		Name: "get", Doc: "The value of an expression. A target comes as its name.", Example: `ant:get("food")`,
		Args: []spec.Key{text("expression")}, Result: "any", call: subject.get,
	},
	{
		Name: "check", Doc: "Fails unless a condition holds now.", Example: `ant:check("food > 0")`,
		Args: []spec.Key{text("condition")}, call: subject.check,
	},
	{
		Name: "eventually", Doc: "Runs until a condition holds, and returns the time.", Example: `ant:eventually("at(home)", 30)`,
		Args: conditionAndSeconds, Result: "number", call: subject.eventually,
	},
	{
		Name: "always", Doc: "Fails unless a condition holds after every tick: for some seconds, which it runs, or for the rest of the test.",
		Example: `ant:always("food > 0", 60)`, Args: conditionAndSeconds, call: subject.always,
	},
	{
		Name: "never", Doc: "The opposite of always.", Example: `ant:never("food <= 0", 60)`,
		Args: conditionAndSeconds, call: subject.never,
	},
	{
		Name: "expect", Doc: "Runs until an event, and returns it.", Example: `ant:expect("enter", "home", 30)`,
		Args:   []spec.Key{eventArg, {Name: "name", Type: "(string|number)?"}, {Name: "seconds", Type: "number?"}},
		Result: "TestEvent", call: subject.expect,
	},
	{
		Name: "events", Doc: "The events of a type so far.", Example: `ant:events("enter", "home")`,
		Args: []spec.Key{eventArg, {Name: "name", Type: "string?"}}, Result: "TestEvent[]", call: subject.list,
	},
	{
		Name: "set", Doc: "Sets a scene's param or shared value, or a need or var of an NPC, a thing or a place. Text is an expression.", Example: `ant:set("food", 10)`,
		Args: []spec.Key{text("name"), {Name: "value", Type: "number|boolean|string|table|TestNPC"}}, call: subject.set,
	},
	{
		Name: "send", Doc: "Sends the NPC a message, as a player's key does.", Example: `ant:send("hit", 30)`, OnlyNPC: true,
		Args: []spec.Key{text("message"), {Name: "data", Type: "(number|boolean|string|table|TestNPC)?"}}, call: subject.send,
	},
	{
		Name: "answer", Doc: "Answers the NPC's oldest request of that name, as the game would: done unless the outcome is \"failed\".",
		Example: `ant:answer("fire", "done", { hit = true })`, OnlyNPC: true, call: subject.answer,
		Args: []spec.Key{text("name"), {Name: "outcome", Type: `("done"|"failed")?`}, {Name: "result", Type: "(number|boolean|string|table|TestNPC)?"}},
	},
	{
		Name: "move", Doc: "Puts the NPC or thing at a target.", Example: `ant:move("home")`, OnlyNPC: true,
		Args: []spec.Key{targetArg}, call: subject.move,
	},
	{
		Name: "hold", Doc: "Takes over the NPC's steering, as a player who presses no key.", Example: `ant:hold()`, OnlyNPC: true,
		call: subject.hold,
	},
	{
		Name: "remove", Doc: "Ends the life of the NPC or thing now.", Example: `crate:remove()`, OnlyNPC: true,
		call: subject.remove,
	},
	{
		Name: "pick_up", Doc: "Has the NPC carry a thing.", Example: `ant:pick_up("crumb")`, OnlyNPC: true,
		Args: []spec.Key{{Name: "thing", Type: "string|TestNPC"}}, call: subject.pickUp,
	},
	{
		Name: "drop", Doc: "Has the NPC put down a thing; without one, all that it carries.", Example: `ant:drop()`, OnlyNPC: true,
		Args: []spec.Key{{Name: "thing", Type: "(string|TestNPC)?"}}, call: subject.drop,
	},
}

// EventFields are the fields of an event.
var EventFields = []spec.Key{
	{Name: "time", Type: "number", Doc: "Seconds since the start."},
	{Name: "npc", Type: "string", Doc: "Whom it happened to."},
	{Name: "name", Type: "string", Doc: "What it is about: a state, a kind, a rule, a message, a request, what was said, or where a path leads."},
	{Name: "state", Type: "string", Doc: "The state entered or left, with those around it; else the NPC's state then."},
	{Name: "why", Type: "string", Doc: "The reason."},
	{Name: "sender", Type: "string?", Doc: "Who sent the message, or spawned the NPC."},
	{Name: "thing", Type: "string?", Doc: "What was picked up or dropped."},
	{Name: "data", Type: "any", Doc: "A message's data, a request's values, or a path's cost."},
}
