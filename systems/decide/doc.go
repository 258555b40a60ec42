// Package decide holds the ways of deciding. A brain is an immutable tree of nodes, a [Program],
// run over one NPC's frame of slots by a [Run]. It knows no Ark and no Lua, and imports only
// expr, spec, geom, guard, luanum and problem.
//
// # Adding a way of deciding
//
// Write a [Kind], as its example does, and list it in an extension's Nodes. The built-in ones, which [Kinds]
// lists and which have a file each, are made in the same way.
//
//   - Read the script's fields: [Builder.Required], [Builder.Optional], [Builder.Flag], [Builder.Count], [Builder.Hook].
//   - Build children: [Builder.Children], [Builder.Child], [Builder.ChildBeside].
//   - Run one child at a time: [Run.CanPick], [Run.Switch], [Run.Current], [Run.Tick].
//     Run several: [Run.Enter], [Run.Active], [Run.Leave].
//   - Let the nodes around know beforehand whether it can start: [Starter].
//   - Remember, in a way that is saved: [Builder.Notes], [Run.Fixed], [Run.Notes], [Run.After].
//   - Say why: [Run.Because], [Run.Explain], [Run.Ended], [Waiter].
//
// # Looking at a brain
//
// [Program.Nodes] has the tree, with [Action], [Machine] and [Rules] as the logic of those nodes.
// [Program.State] and [Run.Idle] tell what an NPC does, and an event's [Reasons] why.
//
// # For the engine
//
// [Build] and [BuildFuzzy] compile through a [Compiler], and [Run.Think] acts through an [Actor].
// The engine implements both interfaces, and they may gain methods.
package decide
