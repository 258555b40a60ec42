---@meta
-- Terrarium's Lua API, for lua-language-server. This file is generated; an edit here changes no script.
-- luacheck: ignore, no max line length

---@alias Number number|string|(fun(self: Self): number) # A number, an expression in quotes, or a function.
---@alias Condition boolean|string|(fun(self: Self): any) # True or false, an expression in quotes, or a function.
---@alias Target string|number[]|false|(fun(self: Self): any) # A name or an expression in quotes, { x, y }, or a function.
---@alias Value number|boolean|string|table|(fun(self: Self): any) # Text is an expression, so plain text is quoted twice: "'red'".
---@alias Hook fun(self: Self)
---@alias Whom string|Self|false # A target, or its name.
---@alias Match table<string, Self> # Who each name in a rule's each stands for.

---@class NPC
---@class Thing
---@class Node
---@class Transition
---@class Behaviour
---@class Rule
---@class Fuzzy
---@class Set
---@class Around

---@class Message
---@field name string
---@field sender Self|false
---@field data any
---@field at Self|false # The point that it was sent from.

---@class ParamFields
---@field value? number # Its value, unless the scene or --set gives another.
---@field min? number # The left end of its slider.
---@field max? number # The right end of its slider.

---@class NeedFields
---@field value? Number # What it starts at; 0 by default.
---@field rate? Number # Its change per second; 0 by default.
---@field min? Number # Its least value; 0 by default.
---@field max? Number # Its greatest value; 100 by default.

---@class GroupFields
---@field [integer] string|Around
---@field where? string|fun(self: Self, it: Self): any # Which of them belong; the one in question is `it`.
---@field by? string|fun(self: Self, it: Self): number # As a target, the group is its member with the least of this; distance by default.

---@class BodyFields
---@field speed? Number # Top speed in units/s; 5 by default, or no limit with force = 0.
---@field force? Number # Most acceleration in units/s²; 20 by default.
---@field radius? Number # 0.4 by default.
---@field turn? Number # Most degrees/s; no limit by default.
---@field solid? Condition # Whether it gives way to other solid NPCs; false by default.
---@field priority? Number # Between solid NPCs, the lower gives way; 0 by default.
---@field terrain? table<string, TerrainFields> # What terrains are to this body, by name, where that is not what the scene says.

---@class TerrainFields
---@field blocked? boolean # Whether it is a wall to this body.
---@field cost? number # Steers the choice of path; above 0.
---@field speed? number # Scales the body's pace on it; above 0.

---@class SensesFields
---@field range? Number # How far it sees; 10 by default.
---@field angle? Number # The width of its cone of sight in degrees; 360 by default.
---@field memory? Number # Seconds that last_seen lasts; 0 by default.
---@field delay? Number # Seconds by which sight and messages come late; 0 by default.

---@class LookFields
---@field color? string # A name, or "#rrggbb".
---@field shape? string # A figure, such as ant or person. By default one is guessed from the kind's name.
---@field sprite? string # A PNG file, relative to the script.

---@class NpcFields
---@field extends? string # The script that this one is a variant of, named as for require.
---@field params? table<string, number|ParamFields> # Numbers shared by the whole scene. Each is a slider.
---@field tags? string[]|string # Other names that it answers to. A tag works wherever a kind does.
---@field shared? table<string, Value> # Vars that the whole scene has once.
---@field needs? table<string, Number|NeedFields> # Numbers per NPC that drift, within bounds.
---@field vars? table<string, Value> # Other memory per NPC.
---@field computed? table<string, Value|Fuzzy> # Named expressions, worked out when read.
---@field groups? table<string, GroupFields> # Named choices among NPCs, places or points.
---@field body? BodyFields # How it moves.
---@field senses? SensesFields # What it can see.
---@field look? LookFields # How it is drawn.
---@field dies? Condition # It dies at the end of a tick in which this holds.
---@field on? table<string, fun(self: Self, message: Message)> # Handlers of messages, by name.
---@field on_death? Hook # Called once as it dies, after its exit functions.
---@field components? table<string, table<string, Value>> # Components that a Go program has added, each with its starting values.
---@field think? Number # Seconds between its brain's turns. A message, an arrival or the end of an action gives it one at once.
---@field brain? Node # How it decides.
---@field replaces? (Node|Rule)[]|Node|Rule # Named nodes that take the place of the base's nodes of those names.
---@field adds? (Node|Transition|Rule)[]|Node|Transition|Rule # Nodes and transitions to put first in the base's outermost node.

--- A kind of NPC. A script returns one.
---@param fields NpcFields
---@return NPC
function npc(fields) end

---@class ThingFields
---@field extends? string # The script that this one is a variant of, named as for require.
---@field params? table<string, number|ParamFields> # Numbers shared by the whole scene. Each is a slider.
---@field tags? string[]|string # Other names that it answers to. A tag works wherever a kind does.
---@field shared? table<string, Value> # Vars that the whole scene has once.
---@field needs? table<string, Number|NeedFields> # Numbers per NPC that drift, within bounds.
---@field vars? table<string, Value> # Other memory per NPC.
---@field computed? table<string, Value|Fuzzy> # Named expressions, worked out when read.
---@field groups? table<string, GroupFields> # Named choices among NPCs, places or points.
---@field look? LookFields # How it is drawn.
---@field dies? Condition # It dies at the end of a tick in which this holds.
---@field on? table<string, fun(self: Self, message: Message)> # Handlers of messages, by name.
---@field on_death? Hook # Called once as it dies, after its exit functions.
---@field radius? Number # 0.4 by default.
---@field size? number[]|number # Instead of a radius: the width and height of a rectangle, or the side of a square.
---@field capacity? integer # How many NPCs can claim it at once; 1 by default.
---@field blocks? Condition # While this holds, and nobody carries it, the cells under it are an obstacle.
---@field open_to? string[]|string # With blocks: the kinds and tags that it does not block.
---@field opaque? boolean # With blocks: whether it stops sight; true by default.
---@field terrain? string # With blocks: the name by which body.terrain knows it; "wall" by default.

--- A kind of thing: an item, a store or a door, which has a position and values but no body or brain. A script returns one.
---@param fields ThingFields
---@return Thing
function thing(fields) end

--- In a group's list: the centres of the cells near a target in which the NPC's body fits, as points.
---@param target Target # The middle.
---@param radius Number # How far from it they may be.
---@return Around
function around(target, radius) end

--- A transition. The first true one wins. Directly in a machine, it applies from any other state.
---@param state string # The state to go to.
---@param condition Condition? # When to go; always, if left out.
---@return Transition
function to(state, condition) end

---@class RuleFields
---@field each? table<string, string> # Names that each stand for a different member of a kind or group.
---@field when? string|boolean|fun(self: Self, match: Match): any # Its condition; always true, if left out.
---@field priority? Number # Higher fires first; 0 by default.
---@field every? Number # It may fire again for the same match after this many seconds.
---@field run? fun(self: Self, match: Match) # Called when it fires.
---@field set? table<string, Value> # Values assigned when it fires, also another's, as ["mate.radio"].
---@field changes? table<string, Value> # Like set, but numbers are added.

---@class RuleName: Rule
---@overload fun(fields: RuleFields): Rule

--- A rule. For one match it does not fire again until its condition has been false.
---@param name string
---@param fields RuleFields?
---@return RuleName
function rule(name, fields) end

---@class FuzzyFields
---@field inputs? table<string, table> # For each input, its sets. An input reads the value of its name, or the expression listed first in it.
---@field output? table<string, Number|Set> # Numbers, which give a weighted mean, or sets, which give the centroid.
---@field range? Number[] # The least and greatest output, when the outputs are sets.
---@field rules? string[] # Such as "if gap is near and speed is not low then hard".
---@field default? Number # The result when no rule fires; 0 if left out.

--- A computed value that fuzzy rules work out.
---@param fields FuzzyFields
---@return Fuzzy
function fuzzy(fields) end

--- A fuzzy set that goes from 0 to 1 between two values, either way round.
---@param zero_at Number
---@param one_at Number
---@return Set
function ramp(zero_at, one_at) end

--- A fuzzy set that rises to 1 at its peak and falls again.
---@param left Number
---@param peak Number
---@param right Number
---@return Set
function triangle(left, peak, right) end

--- A fuzzy set that rises to 1, stays there, and falls again.
---@param left Number
---@param top_left Number
---@param top_right Number
---@param right Number
---@return Set
function trapezoid(left, top_left, top_right, right) end

--- A fuzzy set shaped like a bell.
---@param mean Number
---@param deviation Number
---@return Set
function gaussian(mean, deviation) end

---@class ActionFields
---@field [integer] Transition
---@field go? Target # Find a path to this target, follow it, and stop there.
---@field within? Number # How near counts as arrived. By default: inside a place; else both radii plus 0.5.
---@field or_near? boolean # With no way to the target, go as near as there is one, and count as arrived there.
---@field claim? Target|table<string, Target> # Reserve room in this place, NPC or cell until the action is left; or in several, each with a name.
---@field face? Target # A target to turn toward.
---@field steer? Behaviour|Behaviour[] # Steering behaviours; with go they blend with it.
---@field speed? Number # Top speed while it runs.
---@field set? table<string, Value> # Values assigned on entry.
---@field rates? table<string, Number> # Change per second while it runs; with go, only once arrived.
---@field takes? Number # It is done after this many seconds; with go, counted only while arrived.
---@field till? Condition # It is done as soon as this holds, and not by arriving.
---@field stay? boolean # It is not done by arriving, and stays at its target until it is left.
---@field changes? table<string, Value> # Applied when it is done: numbers are added, other values assigned.
---@field spends? table<string, Number> # Taken away when it is done, together with its changes. It fails if there is not enough.
---@field picks_up? Target # A thing to pick up when it is done. It fails if another has picked it up first.
---@field drops? Target # A thing to put down when it is done, as "carrying". It fails if the NPC does not carry that.
---@field perform? string|{ [1]: string, [string]: Value } # What the game is to do, with any values. Its answer ends the action; without a game, takes does.
---@field say? string|string[] # Plain text, or a list to choose from, said on entry.
---@field enter? Hook # Called on entry.
---@field tick? fun(self: Self, dt: number): "done"|"failed"|false|nil # Called every tick; may end the action.
---@field exit? Hook # Called once when it is left, for whatever reason.
---@field brain? Node # A nested node, whose end is this one's end.
---@field score? Number # Its worth, in best.
---@field cost? Number # Its cost, in plan. By default, travel time plus takes.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

---@class ActionName: Node
---@overload fun(fields: ActionFields): Node

--- Something that an NPC does.
---@param name string
---@param fields ActionFields?
---@return ActionName
function action(name, fields) end

---@class StateFields
---@field [integer] Transition
---@field go? Target # Find a path to this target, follow it, and stop there.
---@field within? Number # How near counts as arrived. By default: inside a place; else both radii plus 0.5.
---@field or_near? boolean # With no way to the target, go as near as there is one, and count as arrived there.
---@field claim? Target|table<string, Target> # Reserve room in this place, NPC or cell until the action is left; or in several, each with a name.
---@field face? Target # A target to turn toward.
---@field steer? Behaviour|Behaviour[] # Steering behaviours; with go they blend with it.
---@field speed? Number # Top speed while it runs.
---@field set? table<string, Value> # Values assigned on entry.
---@field rates? table<string, Number> # Change per second while it runs; with go, only once arrived.
---@field takes? Number # It is done after this many seconds; with go, counted only while arrived.
---@field till? Condition # It is done as soon as this holds, and not by arriving.
---@field stay? boolean # It is not done by arriving, and stays at its target until it is left.
---@field changes? table<string, Value> # Applied when it is done: numbers are added, other values assigned.
---@field spends? table<string, Number> # Taken away when it is done, together with its changes. It fails if there is not enough.
---@field picks_up? Target # A thing to pick up when it is done. It fails if another has picked it up first.
---@field drops? Target # A thing to put down when it is done, as "carrying". It fails if the NPC does not carry that.
---@field perform? string|{ [1]: string, [string]: Value } # What the game is to do, with any values. Its answer ends the action; without a game, takes does.
---@field say? string|string[] # Plain text, or a list to choose from, said on entry.
---@field enter? Hook # Called on entry.
---@field tick? fun(self: Self, dt: number): "done"|"failed"|false|nil # Called every tick; may end the action.
---@field exit? Hook # Called once when it is left, for whatever reason.
---@field brain? Node # A nested node, whose end is this one's end.
---@field score? Number # Its worth, in best.
---@field cost? Number # Its cost, in plan. By default, travel time plus takes.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

---@class StateName: Node
---@overload fun(fields: StateFields): Node

--- An action with transitions, in a machine.
---@param name string
---@param fields StateFields?
---@return StateName
function state(name, fields) end

---@class MachineFields
---@field [integer] Node|Transition
---@field history? boolean # Resume in the state in which it was left.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- A state machine. It starts in its first state.
---@param fields MachineFields
---@return Node
function machine(fields) end

---@class DecideFields
---@field [integer] Value
---@field yes? Node # Taken when the test is true.
---@field no? Node # Taken when the test is false.
---@field otherwise? Node # Taken when no other branch is.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.
---@field [any] any

--- A decision tree, asked again every tick: a test, then yes and no, or a branch for each of its values.
---@param fields DecideFields
---@return Node
function decide(fields) end

---@class GoalsFields
---@field [integer] Node
---@field lower? string|string[] # Needs to keep low. Their insistence is their value.
---@field raise? string|string[] # Needs to keep high. Their insistence is their distance from max.
---@field pick? "overall"|"urgent" # The least sum of squared insistence (default), or the most help for the most insistent goal.
---@field depth? integer # How many actions to look ahead; 1 by default.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- A goal table: picks the action that does most for the NPC's needs.
---@param fields GoalsFields
---@return Node
function goals(fields) end

---@class BestFields
---@field [integer] Node
---@field stickiness? Number # Added to the running action's score, so that it does not dither.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- Runs the action with the highest score, asked again every tick.
---@param fields BestFields
---@return Node
function best(fields) end

---@class PlanFields
---@field [integer] Node
---@field goal? Condition # What is to become true. The plan is then done.
---@field depth? integer # The most actions in a chain; 12 by default.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- Finds and follows the cheapest chain of actions that makes a goal true.
---@param fields PlanFields
---@return Node
function plan(fields) end

---@class RulesFields
---@field [integer] Rule
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- If-then rules. One fires per tick, by priority and then in order.
---@param fields RulesFields
---@return Node
function rules(fields) end

---@class SequenceFields
---@field [integer] Node
---@field history? boolean # Left unfinished and entered again, it goes on at the step that it was in.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- Runs its children one after another, and fails as soon as one does.
---@param fields SequenceFields
---@return Node
function sequence(fields) end

---@class SelectorFields
---@field [integer] Node
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- Tries its children in order until one is done. An earlier child takes over as soon as it can start.
---@param fields SelectorFields
---@return Node
function selector(fields) end

---@class ParallelFields
---@field [integer] Node
---@field any? boolean # It is done as soon as one child is.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- Runs its children at once. It is done when all are, and fails as soon as one does.
---@param fields ParallelFields
---@return Node
function parallel(fields) end

---@class LoopFields
---@field [integer] Node
---@field times? Number # It is done after this many rounds; never, if left out.
---@field history? boolean # Left unfinished and entered again, it goes on at the step that it was in.
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- A sequence that starts again when it is done, until a child fails.
---@param fields LoopFields
---@return Node
function loop(fields) end

---@class PickFields
---@field [integer] Node
---@field when? Condition # It can be picked only while this holds, and is left when this fails.
---@field start? Condition # It can be picked only if this holds, which is not asked again.
---@field commit? boolean # Once it runs, no sibling takes over.
---@field cooldown? Number # Seconds after it is left during which it cannot be picked.
---@field timeout? Number # It fails after this many seconds.
---@field weight? Number # Its share of the chances, in pick; 1 by default.

--- Runs one of the children that can start, at random by weight, and ends as that child does.
---@param fields PickFields
---@return Node
function pick(fields) end

---@class SeekFields
---@field [integer] Target
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Head for a target at top speed, overshoot it and come back.
---@param fields SeekFields|string
---@return Behaviour
function seek(fields) end

---@class PursueFields
---@field [integer] Target
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Head for where a moving target can be met.
---@param fields PursueFields|string
---@return Behaviour
function pursue(fields) end

---@class FleeFields
---@field [integer] Target
---@field within? Number # Only while the target is this near; always, if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Run from a target.
---@param fields FleeFields|string
---@return Behaviour
function flee(fields) end

---@class EvadeFields
---@field [integer] Target
---@field within? Number # Only while the target is this near; always, if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Run from where a moving target is going to be.
---@param fields EvadeFields|string
---@return Behaviour
function evade(fields) end

---@class ArriveFields
---@field [integer] Target
---@field slow? Number # The distance at which it starts to slow. By default, stop plus what it covers in 0.6 s.
---@field stop? Number # The distance at which it stops; 0 if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Head for a target, slow down and stop dead.
---@param fields ArriveFields|string
---@return Behaviour
function arrive(fields) end

---@class FormationFields
---@field [integer] Target
---@field offset? Number[]|Target # How far ahead of the leader, and how far to its right; { -2, 0 } if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Keep a station beside a leader.
---@param fields FormationFields|string
---@return Behaviour
function formation(fields) end

---@class InterposeFields
---@field [integer] Target
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Keep halfway between two targets.
---@param fields InterposeFields|string
---@return Behaviour
function interpose(fields) end

---@class HideFields
---@field [integer] Target
---@field within? Number # How far to look for a hiding place; 15 if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Get behind a wall, out of a target's sight; evade it if there is none.
---@param fields HideFields|string
---@return Behaviour
function hide(fields) end

---@class VelocityFields
---@field [integer] Target|Number
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Take a velocity, given as a point, within the body's speed and force.
---@param fields VelocityFields|string
---@return Behaviour
function velocity(fields) end

---@class WanderFields
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Roam at top speed in smooth curves.
---@param fields WanderFields
---@return Behaviour
function wander(fields) end

---@class FollowFields
---@field [integer] Target
---@field offset? Number # Keep this far to the right of the route's middle; to the left, if negative.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Go along a route, keeping inside its radius.
---@param fields FollowFields|string
---@return Behaviour
function follow(fields) end

---@class FollowWallFields
---@field gap? Number # The space between the wall and the body; 1 if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Go along the nearest wall and round its corners.
---@param fields FollowWallFields
---@return Behaviour
function follow_wall(fields) end

---@class ContainFields
---@field [integer] Target
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Turn before leaving a place or, without one, the world.
---@param fields ContainFields|string
---@return Behaviour
function contain(fields) end

---@class AvoidFields
---@field [integer] Target
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Steer round the walls ahead or, given a kind or an NPC, round those.
---@param fields AvoidFields|string
---@return Behaviour
function avoid(fields) end

---@class SeparationFields
---@field [integer] Target
---@field radius? Number # How near a neighbour is; 2 if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Keep away from neighbours. They are of its own kind, unless a kind or group is given.
---@param fields SeparationFields|string
---@return Behaviour
function separation(fields) end

---@class CohesionFields
---@field [integer] Target
---@field radius? Number # How near a neighbour is; 5 if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Move toward the middle of the neighbours. They are of its own kind, unless a kind or group is given.
---@param fields CohesionFields|string
---@return Behaviour
function cohesion(fields) end

---@class AlignmentFields
---@field [integer] Target
---@field radius? Number # How near a neighbour is; 5 if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Go the way the neighbours go, at top speed. They are of its own kind, unless a kind or group is given.
---@param fields AlignmentFields|string
---@return Behaviour
function alignment(fields) end

---@class FlockFields
---@field [integer] Target
---@field radius? Number # How near a neighbour is; 5 if left out.
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Separation, alignment and cohesion together. They are of its own kind, unless a kind or group is given.
---@param fields FlockFields|string
---@return Behaviour
function flock(fields) end

---@class ClimbFields
---@field [integer] string
---@field weight? Number # Its share among behaviours of one priority; 1 by default.
---@field priority? Number # A higher priority is served first from the body's force; 0 by default.
---@field when? Condition # It steers only while this holds.

--- Head for more of a ground value or, with a negative weight, for less.
---@param fields ClimbFields|string
---@return Behaviour
function climb(fields) end

--- An NPC, or any other target. Its needs, vars and computed values, and the params, are its fields too.
---@class Self
---@field time number # Seconds since the start.
---@field hour number # The hour of the day, from 0 up to 24.
---@field dt number # The seconds in a tick; in a brain with think, those since its last turn.
---@field x number # How far right the NPC is.
---@field y number # How far down the NPC is.
---@field here Self # The point where it is. Its fields are the terrain and the ground values there.
---@field speed number # Its present speed.
---@field heading number # The way it faces, in degrees: 0 is +x, 90 is +y.
---@field touching_wall boolean # Whether a wall or the edge stopped or turned it in its latest move.
---@field self Self # The NPC itself, as a target.
---@field id number # Its number. Ids count up from 1, and those of things apart.
---@field name string # Its name.
---@field kind string # The name of its kind.
---@field state string # The names of its active states and actions, joined by /.
---@field carrying Self|false # The first of the things that it carries, or false.
---@field carrier Self|false # Who carries this thing, or false.
---@field controlled boolean # Whether a person steers it.
---@field arrived boolean # Whether the NPC is where this state or action goes.
---@field done boolean # Whether this state or action is done.
---@field failed boolean # Whether this state or action has failed.
---@field timer number # Seconds in this state or action.
---@field target Self|false # What the claim, or else the go, of this state or action chose on entry.
---@field result any # The data with which the game has answered the perform of this state or action; else false.
---@field sender Self|false # Who sent the message that was just heard, or false.
---@field [string] any
local Self = {}

--- Whether a state or action of that name is active in an NPC.
---@param npc Whom
---@param state string
---@return boolean
function Self:in_state(npc, state) end

--- The laps of a route that the NPC has done, with a fraction.
---@param route Whom
---@return number
function Self:progress(route) end

--- The distance to a target; infinite if there is none. With two targets: from the first to the second.
---@param target Whom
---@param second Whom?
---@return number
function Self:distance(target, second) end

--- The direction to a target, in degrees; 0 if there is none. With two targets: from the first to the second.
---@param target Whom
---@param second Whom?
---@return number
function Self:bearing(target, second) end

--- Whether the NPC is inside a place, or touches another target with no wall between; for a kind, any member. With two targets: from the first to the second.
---@param target Whom
---@param second Whom?
---@return boolean
function Self:at(target, second) end

--- Whether there is a way to a target; for a kind, to any member. With two targets: from the first to the second.
---@param target Whom
---@param second Whom?
---@return boolean
function Self:reachable(target, second) end

--- The cost of the cheapest way to a target; infinite if there is none. With two targets: from the first to the second.
---@param target Whom
---@param second Whom?
---@return number
function Self:path_cost(target, second) end

--- Whether nothing opaque is between the NPC and a target, at any range. With two targets: from the first to the second.
---@param target Whom
---@param second Whom?
---@return boolean
function Self:clear(target, second) end

--- The nearest other member of a kind, or a group's member with the least by; false if there is none.
---@param kind Whom
---@return Self|false
function Self:nearest(kind) end

--- The members of a kind; with a radius, the others that are within it.
---@param kind Whom
---@param radius number?
---@return number
function Self:count(kind, radius) end

--- Whether a place, an NPC, a point or any of a kind has room for a claim.
---@param target Whom
---@return boolean
function Self:free(target) end

--- Whether the NPC sees a target; for a kind, any member.
---@param target Whom
---@return boolean
function Self:sees(target) end

--- The point where a target was last seen, for as long as the NPC remembers; else false.
---@param target Whom
---@return Self|false
function Self:last_seen(target) end

--- True for the tick in which a message of that name arrives.
---@param message string
---@return boolean
function Self:heard(message) end

--- True so many times a second, on average.
---@param times number
---@return boolean
function Self:often(times) end

--- A number from low up to high, any as likely as another.
---@param low number
---@param high number
---@return number
function Self:random(low, high) end

--- A random open point, in a place or anywhere; false if there is none.
---@param place Whom?
---@return Self|false
function Self:somewhere(place) end

--- The least of some numbers.
---@param n number
---@param ... number
---@return number
function Self:min(n, ...) end

--- The greatest of some numbers.
---@param n number
---@param ... number
---@return number
function Self:max(n, ...) end

--- A number without its sign.
---@param n number
---@return number
function Self:abs(n) end

--- The square root.
---@param n number
---@return number
function Self:sqrt(n) end

--- A number rounded down.
---@param n number
---@return number
function Self:floor(n) end

--- A number rounded up.
---@param n number
---@return number
function Self:ceil(n) end

--- A number kept from low to high.
---@param n number
---@param low number
---@param high number
---@return number
function Self:clamp(n, low, high) end

--- A point, as a target.
---@param x number
---@param y number
---@return Self
function Self:point(x, y) end

--- The sum of a value over a kind. True counts as 1.
---@param kind Whom
---@param value string
---@return number
function Self:sum(kind, value) end

--- The mean of a value over a kind; 0 if it has no members.
---@param kind Whom
---@param value string
---@return number
function Self:mean(kind, value) end

--- How many of a kind are in a state or action.
---@param kind Whom
---@param state string
---@return number
function Self:count_in(kind, state) end

--- The members of a kind or group as a list, in order of id; itself too, if it is one.
---@param kind string
---@return Self[]
function Self:all(kind) end

--- Assigns a need or var; another's, or a point's ground value, at the end of the tick.
---@param name string
---@param value any
function Self:set(name, value) end

--- Adds to a need or var; another's, or a point's ground value, at the end of the tick.
---@param name string
---@param amount number
function Self:add(name, amount) end

--- Sends a message to an NPC. It arrives in the next tick at the earliest.
---@param to Whom
---@param message string
---@param options { data: any, delay: number? }?
function Self:send(to, message, options) end

--- Sends a message to all others, or to those within a distance.
---@param message string
---@param options { data: any, delay: number?, within: number?, muffle: number? }?
function Self:broadcast(message, options) end

--- Adds an NPC or a thing at the end of the tick, at a target or else here.
---@param kind string
---@param at Whom?
---@param values table?
---@param motion { velocity: Self|number[]?, heading: number?, speed: number? }?
function Self:spawn(kind, at, values, motion) end

--- Puts an NPC or a thing at a target, at rest, at the end of the tick.
---@param to Whom
function Self:move(to) end

--- Gives the cell at a target a terrain, at the end of the tick.
---@param at Whom
---@param terrain string
function Self:paint(at, terrain) end

--- Dies at the end of the tick.
function Self:die() end

--- Picks up a thing at the end of the tick, unless another has by then.
---@param thing Whom
function Self:pick_up(thing) end

--- Puts down a thing at the end of the tick; without one, all that it carries.
---@param thing Whom?
function Self:drop(thing) end

--- Shows a text over the NPC.
---@param text string|number
function Self:say(text) end

---@class TestEvent
---@field time number # Seconds since the start.
---@field npc string # Whom it happened to.
---@field name string # What it is about: a state, a kind, a rule, a message, a request, what was said, or where a path leads.
---@field state string # The state entered or left, with those around it; else the NPC's state then.
---@field why string # The reason.
---@field sender string? # Who sent the message, or spawned the NPC.
---@field thing string? # What was picked up or dropped.
---@field data any # A message's data, a request's values, or a path's cost.

---@class TestScene
local TestScene = {}

---@class TestNPC: TestScene
local TestNPC = {}

--- One NPC of the scene.
---@param name string
---@return TestNPC
function TestScene:npc(name) end

--- One thing of the scene, or a place that has values.
---@param name string
---@return TestNPC
function TestScene:thing(name) end

--- Adds an NPC or a thing at a target, and returns it.
---@param kind string
---@param target string|table|TestNPC
---@param values table?
---@param motion table?
---@return TestNPC
function TestScene:spawn(kind, target, values, motion) end

--- Gives the cell at a target a terrain.
---@param target string|table|TestNPC
---@param terrain string
function TestScene:paint(target, terrain) end

--- Lets time pass.
---@param seconds number
function TestScene:run(seconds) end

--- The value of an expression. A target comes as its name.
---@param expression string
---@return any
function TestScene:get(expression) end

--- Fails unless a condition holds now.
---@param condition string
function TestScene:check(condition) end

--- Runs until a condition holds, and returns the time.
---@param condition string
---@param seconds number?
---@return number
function TestScene:eventually(condition, seconds) end

--- Fails unless a condition holds after every tick: for some seconds, which it runs, or for the rest of the test.
---@param condition string
---@param seconds number?
function TestScene:always(condition, seconds) end

--- The opposite of always.
---@param condition string
---@param seconds number?
function TestScene:never(condition, seconds) end

--- Runs until an event, and returns it.
---@param event "spawn"|"die"|"enter"|"exit"|"path"|"wait"|"rule"|"message"|"say"|"pick_up"|"drop"|"perform"
---@param name (string|number)?
---@param seconds number?
---@return TestEvent
function TestScene:expect(event, name, seconds) end

--- The events of a type so far.
---@param event "spawn"|"die"|"enter"|"exit"|"path"|"wait"|"rule"|"message"|"say"|"pick_up"|"drop"|"perform"
---@param name string?
---@return TestEvent[]
function TestScene:events(event, name) end

--- Sets a scene's param or shared value, or a need or var of an NPC, a thing or a place. Text is an expression.
---@param name string
---@param value number|boolean|string|table|TestNPC
function TestScene:set(name, value) end

--- Sends the NPC a message, as a player's key does.
---@param message string
---@param data (number|boolean|string|table|TestNPC)?
function TestNPC:send(message, data) end

--- Answers the NPC's oldest request of that name, as the game would: done unless the outcome is "failed".
---@param name string
---@param outcome ("done"|"failed")?
---@param result (number|boolean|string|table|TestNPC)?
function TestNPC:answer(name, outcome, result) end

--- Puts the NPC or thing at a target.
---@param target string|table|TestNPC
function TestNPC:move(target) end

--- Takes over the NPC's steering, as a player who presses no key.
function TestNPC:hold() end

--- Ends the life of the NPC or thing now.
function TestNPC:remove() end

--- Has the NPC carry a thing.
---@param thing string|TestNPC
function TestNPC:pick_up(thing) end

--- Has the NPC put down a thing; without one, all that it carries.
---@param thing (string|TestNPC)?
function TestNPC:drop(thing) end

--- Declares a test. With { seeds = 5 } before its function, it runs with the seeds 1 to 5.
---@param name string
---@param options { seeds: integer|integer[] }|fun()
---@param body fun()?
function test(name, options, body) end

--- Loads a file, relative to the test, or a bundled scene. The test answers the requests that game.performs names.
---@param name string
---@param params table<string, number>?
---@param game { performs: string[] }?
---@return TestScene
function scene(name, params, game) end
