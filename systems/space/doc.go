// Package space knows the world's edges and who is near whom. It imports only geom of Terrarium's.
//
//   - [World] gives the shortest way between two points, across the seam if the edges wrap,
//     and keeps bodies inside.
//   - [Index] answers exact questions: the nearest member, the nearest few, who or how many are within a radius.
//     A [Search] goes through its members, nearest first.
//   - [Flock] sums up a member's neighbours for separation, alignment and cohesion, in bounded time.
//
// Both are built from plain slices, and name a member by its position in those slices. Once they have
// grown to size, neither building nor asking allocates. Answers have the same bits on every CPU.
package space
