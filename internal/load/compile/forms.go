package compile

import (
	"slices"

	"github.com/terrarium/terrarium/systems/spec"
)

var npcForm = spec.Form{
	Name: "npc", Doc: "A kind of NPC. A script returns one.",
	Keys: []spec.Key{
		{Name: "extends", Type: "string", Doc: "The script that this one is a variant of, named as for require."},
		{Name: "params", Type: "table<string, number|ParamFields>", Doc: "Numbers shared by the whole scene. Each is a slider."},
		{Name: "tags", Type: "string[]|string", Doc: "Other names that it answers to. A tag works wherever a kind does."},
		{Name: "shared", Type: "table<string, Value>", Doc: "Vars that the whole scene has once."},
		{Name: "needs", Type: "table<string, Number|NeedFields>", Doc: "Numbers per NPC that drift, within bounds."},
		{Name: "vars", Type: "table<string, Value>", Doc: "Other memory per NPC."},
		{Name: "computed", Type: "table<string, Value|Fuzzy>", Doc: "Named expressions, worked out when read."},
		{Name: "groups", Type: "table<string, GroupFields>", Doc: "Named choices among NPCs, places or points."},
		{Name: "body", Type: "BodyFields", Doc: "How it moves."},
		{Name: "senses", Type: "SensesFields", Doc: "What it can see."},
		{Name: "look", Type: "LookFields", Doc: "How it is drawn."},
		{Name: "dies", Type: "Condition", Doc: "It dies at the end of a tick in which this holds."},
		{Name: "on", Type: "table<string, fun(self: Self, message: Message)>", Doc: "Handlers of messages, by name."},
		{Name: "on_death", Type: "Hook", Doc: "Called once as it dies, after its exit functions."},
		{Name: "components", Type: "table<string, table<string, Value>>", Doc: "Components that a Go program has added, each with its starting values."},
		{Name: "think", Type: "Number", Doc: "Seconds between its brain's turns. A message, an arrival or the end of an action gives it one at once."},
		{Name: "brain", Type: "Node", Doc: "How it decides."},
		{Name: "replaces", Type: "(Node|Rule)[]|Node|Rule", Doc: "Named nodes that take the place of the base's nodes of those names."},
		{Name: "adds", Type: "(Node|Transition|Rule)[]|Node|Transition|Rule", Doc: "Nodes and transitions to put first in the base's outermost node."},
	},
}

var thingForm = spec.Form{
	Name: "thing", Doc: "A kind of thing: an item, a store or a door, which has a position and values but no body or brain. A script returns one.",
	Keys: append(keysOf(npcForm, "extends", "params", "tags", "shared", "needs", "vars", "computed", "groups", "look", "dies", "on", "on_death"),
		spec.Key{Name: "radius", Type: "Number", Doc: "0.4 by default."},
		spec.Key{Name: "size", Type: "number[]|number", Doc: "Instead of a radius: the width and height of a rectangle, or the side of a square."},
		spec.Key{Name: "capacity", Type: "integer", Doc: "How many NPCs can claim it at once; 1 by default."},
		spec.Key{Name: "blocks", Type: "Condition", Doc: "While this holds, and nobody carries it, the cells under it are an obstacle."},
		spec.Key{Name: "open_to", Type: "string[]|string", Doc: "With blocks: the kinds and tags that it does not block."},
		spec.Key{Name: "opaque", Type: "boolean", Doc: "With blocks: whether it stops sight; true by default."},
		spec.Key{Name: "terrain", Type: "string", Doc: `With blocks: the name by which body.terrain knows it; "wall" by default.`},
	),
}

func keysOf(form spec.Form, names ...string) []spec.Key {
	return slices.DeleteFunc(slices.Clone(form.Keys), func(key spec.Key) bool { return !slices.Contains(names, key.Name) })
}

var paramForm = spec.Form{Name: "param", Keys: []spec.Key{
	{Name: "value", Type: "number", Doc: "Its value, unless the scene or --set gives another."},
	{Name: "min", Type: "number", Doc: "The left end of its slider."},
	{Name: "max", Type: "number", Doc: "The right end of its slider."},
}}

var needForm = spec.Form{Name: "need", Keys: []spec.Key{
	{Name: "value", Type: "Number", Doc: "What it starts at; 0 by default."},
	{Name: "rate", Type: "Number", Doc: "Its change per second; 0 by default."},
	{Name: "min", Type: "Number", Doc: "Its least value; 0 by default."},
	{Name: "max", Type: "Number", Doc: "Its greatest value; 100 by default."},
}}

var groupForm = spec.Form{Name: "group", Items: "string|Around", Keys: []spec.Key{
	{Name: "where", Type: "string|fun(self: Self, it: Self): any", Doc: "Which of them belong; the one in question is `it`."},
	{Name: "by", Type: "string|fun(self: Self, it: Self): number", Doc: "As a target, the group is its member with the least of this; distance by default."},
}}

var aroundForm = spec.Form{
	Name: "around", Doc: "In a group's list: the centres of the cells near a target in which the NPC's body fits, as points.", Style: spec.Arguments,
	Keys: []spec.Key{{Name: "target", Type: "Target", Doc: "The middle."}, {Name: "radius", Type: "Number", Doc: "How far from it they may be."}},
}

var bodyForm = spec.Form{Name: "body", Keys: []spec.Key{
	{Name: "speed", Type: "Number", Doc: "Top speed in units/s; 5 by default, or no limit with force = 0."},
	{Name: "force", Type: "Number", Doc: "Most acceleration in units/s²; 20 by default."},
	{Name: "radius", Type: "Number", Doc: "0.4 by default."},
	{Name: "turn", Type: "Number", Doc: "Most degrees/s; no limit by default."},
	{Name: "solid", Type: "Condition", Doc: "Whether it gives way to other solid NPCs; false by default."},
	{Name: "priority", Type: "Number", Doc: "Between solid NPCs, the lower gives way; 0 by default."},
	{Name: "terrain", Type: "table<string, TerrainFields>", Doc: "What terrains are to this body, by name, where that is not what the scene says."},
}}

var terrainForm = spec.Form{Name: "terrain", Keys: []spec.Key{
	{Name: "blocked", Type: "boolean", Doc: "Whether it is a wall to this body."},
	{Name: "cost", Type: "number", Doc: "Steers the choice of path; above 0."},
	{Name: "speed", Type: "number", Doc: "Scales the body's pace on it; above 0."},
}}

var sensesForm = spec.Form{Name: "senses", Keys: []spec.Key{
	{Name: "range", Type: "Number", Doc: "How far it sees; 10 by default."},
	{Name: "angle", Type: "Number", Doc: "The width of its cone of sight in degrees; 360 by default."},
	{Name: "memory", Type: "Number", Doc: "Seconds that last_seen lasts; 0 by default."},
	{Name: "delay", Type: "Number", Doc: "Seconds by which sight and messages come late; 0 by default."},
}}

var lookForm = spec.Form{Name: "look", Keys: []spec.Key{
	{Name: "color", Type: "string", Doc: `A name, or "#rrggbb".`},
	{Name: "shape", Type: "string", Doc: "A figure, such as ant or person. By default one is guessed from the kind's name."},
	{Name: "sprite", Type: "string", Doc: "A PNG file, relative to the script."},
}}

// PlainForms returns the plain tables within npc { ... }.
func PlainForms() []spec.Form {
	return []spec.Form{paramForm, needForm, groupForm, bodyForm, terrainForm, sensesForm, lookForm}
}
