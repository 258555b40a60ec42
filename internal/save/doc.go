// Package save turns a world's state into bytes and back, hashes it, and wraps it in a file.
//
// One walk over the state (world.go, names.go, npc.go, brain.go, value.go) serves [Hash], [Encode] and [Restore], so the
// three cannot disagree about what the state is. docs/saves.md describes the format. What a released
// version has written stays readable: to change the walk, raise [Version] and keep the old walk for older files.
package save
