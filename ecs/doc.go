// Package ecs is what a Go program needs to extend the engine: the Ark components of an NPC, the [World] that
// holds them, and the types of the additions.
//
//   - An [Extension] lists components and resources ([Data]), systems ([AddedSystem]), and words for scripts
//     ([Function], [Behaviour]).
//   - A [System] runs in a [Phase] of each tick. It uses Ark's queries, or walks the columns of a [Table] with
//     [NPCs.Each]. It changes NPCs through [Commands].
//   - A function, a behaviour or a [Job] is given an [Agent]: the [Context] of one NPC, [Questions] about the
//     world, and the same [Commands].
//
// The interfaces [NPCs], [Questions], [Commands] and [BehaviourBuilder] are implemented by the engine, and may gain methods.
package ecs
