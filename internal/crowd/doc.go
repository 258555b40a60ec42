// Package crowd moves solid bodies among each other, so that each one that has a way to its goal gets there.
//
// In the ordinary case a body only avoids its nearest neighbours ([steer.Crowd]), and a few times a second notes how
// much of its way is left. Local avoidance cannot undo a jam, so a body that has stopped making progress gets a plan:
//
//   - It takes a lane toward its goal. Each body in the lane moves to the nearest point off it, and first has its own
//     lane cleared in the same way. A body that can go nowhere is left in place, and another lane is tried. This is
//     priority inheritance with backtracking (PIBT), for discs of any size.
//   - If the lane cannot be cleared, as in a dead end, the body first backs out, farther with each attempt. This is the
//     swap of push-and-swap.
//   - Of two bodies that face each other, the plan that costs the others less is used. Waiting makes a body dearer to move.
//
// A plan is a list of moves that would be free of collisions if made one after another. They are made at once: no body
// enters what is left of the lane of an earlier move. The earliest move can always go on, so plans cannot deadlock.
//
// A way that runs into bodies that cannot move is replaced by a detour. If there is none, the body gives up.
//
// Searches are counted in nodes, and share a budget for each tick. Results depend only on the bodies, taken in order
// of id, on their [State], and on the work that is owed. Nothing allocates until there is a jam.
package crowd
