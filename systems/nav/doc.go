// Package nav finds cheapest paths on grids and waypoint graphs, and answers questions about walls.
// It imports only ecs/geom of Terrarium's, and can be used alone.
//
// # Maps
//
// [NewGrid] makes a [Grid] from terrain and obstacles. [Grid.Switch] and [Grid.Paint] change it,
// [Grid.Edits] lists the changes, and [Grid.Restore] brings them back. A [Change] tells which paths
// to search for again after some edits, and [Finder.Evict] where the bodies under new walls go. [NewGraph] makes a [Graph].
//
// [Grid.Place] and [Grid.Lift] add and remove obstacles later. [Grid.AddView] gives a sort of body its own walls, costs and speeds,
// and [Grid.Sight] is the view whose walls are what is opaque.
//
// # Paths
//
// A [Finder] answers a [Query] with a [Result]. A step on a grid goes to one of 8 neighbours,
// diagonally only if both side cells are open, and costs its length times the mean cost of the two cells.
// [Finder.Find] searches a grid, and [Finder.FindOnGraph] and [Finder.FindBetween] a graph.
// [Grid.HasWay] tells whether there is a way without searching for it, and a [Failure] why there is none.
// [Floods] gives the costs of many ways from one point with one search.
// A [Field] is one search that many bodies with one goal share.
// The first search of a grid builds its indices, unless [Grid.Prepare] has.
//
// # Walls
//
// Bodies are circles, and may touch a wall but not overlap it. At a point: [Grid.Blocked], [Grid.Speed],
// [Grid.Fits], [Grid.NearestWall]. Along a line: [Grid.Sees], [Grid.WallsBetween],
// [Grid.Exposed], [Grid.Sweeps], [Grid.Cast], [Grid.Move]. To find room for a body: [Grid.NearestFit], [Grid.RandomPoint].
//
// # Rules
//
// All points, lengths and costs are in world units. Any number of goroutines may read and search one map
// at once, each with its own Finder, but nothing may run beside an edit. Every answer, and the work
// charged for it, has the same bits on every CPU and depends only on the question, on what the map was made
// from and on its present Edits and placed obstacles: never on earlier questions, or on the order of the edits.
package nav
