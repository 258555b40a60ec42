package space

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
)

// Nobody stands for no member: pass it as self when the asker is not a member.
const Nobody = -1

// leafSize is the most members in a node that is not split, unless they all share a point.
const leafSize = 12

// Index finds members by where they are. The zero value is empty.
// Any number of goroutines may ask at once, but none during [Index.Build].
//
// A question about a small neighbourhood is answered from a uniform grid, and any other from a k-d tree, whose speed does not
// depend on the size of the world or on how members are spread. Each is made when it is first needed.
type Index struct {
	world     World
	period    geom.Vec // the distance after which the world repeats; infinite unless it wraps
	positions []geom.Vec

	growing sync.Mutex
	grown   atomic.Bool
	members []member
	nodes   []node
	updates updates
	buckets buckets
}

type member struct {
	pos   geom.Vec
	index int
}

// node holds members[from:to]. Its children are nodes[child] and nodes[child+1]; a leaf has child 0.
type node struct {
	box             geom.Rect
	from, to, child int32
	gone            int32 // how many of its members have been updated or removed since
}

// pile reports whether all of the node's members share a point. They are then in order of index.
func (n *node) pile() bool { return n.box.Min == n.box.Max }

// Build makes positions the members. The slice must not change until the next Build.
// The work is put off until the first question, so an index that nobody asks costs nothing.
func (x *Index) Build(world World, positions []geom.Vec) {
	x.world, x.positions = world, positions
	x.period = geom.V(math.Inf(1), math.Inf(1))
	if world.Edges == Wrap {
		x.period = world.Size
	}
	x.updates.reset()
	x.buckets.filled.Store(false)
	x.grown.Store(false)
}

// Prepare does now the part of Build's work that most questions need, so that none has to wait for it.
func (x *Index) Prepare() { x.filled() }

// Len returns the number of members.
func (x *Index) Len() int { return len(x.positions) }

// root returns the top of the tree, which it grows if need be.
func (x *Index) root() *node {
	if !x.grown.Load() {
		x.grow()
	}
	return &x.nodes[0]
}

func (x *Index) grow() {
	x.growing.Lock()
	defer x.growing.Unlock()
	if x.grown.Load() {
		return
	}
	if !x.growUpdated() {
		x.growAll()
	}
	x.grown.Store(true)
}

func (x *Index) growAll() {
	x.members = slab.Resized(x.members, len(x.positions))
	for i, p := range x.positions {
		x.members[i] = member{x.world.fold(p), i}
	}
	if len(x.updates.removed) > 0 {
		x.members = slices.DeleteFunc(x.members, func(m member) bool { return x.updates.removed[m.index] })
	}
	x.nodes = slices.Grow(x.nodes[:0], len(x.members)/2+1)
	x.growTree(0)
	x.updates.begin(len(x.members), len(x.nodes))
}

// growTree adds the nodes of a tree over the members from one on.
func (x *Index) growTree(from int) {
	root := len(x.nodes)
	x.nodes = append(x.nodes, x.leaf(from, len(x.members)))
	for i := root; i < len(x.nodes); i++ {
		x.split(i)
	}
}

func (x *Index) leaf(from, to int) node {
	n := node{from: int32(from), to: int32(to)}
	if from == to {
		return n
	}
	n.box = geom.Rect{Min: x.members[from].pos, Max: x.members[from].pos}
	for _, m := range x.members[from+1 : to] {
		n.box = extend(n.box, m.pos)
	}
	return n
}

// split cuts a node across the middle of its longer side.
func (x *Index) split(i int) {
	n := x.nodes[i]
	members := x.members[n.from:n.to]
	if n.pile() {
		slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.index, b.index) })
		return
	}
	if len(members) <= leafSize {
		return
	}
	axis := geom.V(1, 0)
	if size := n.box.Size(); size.Y > size.X {
		axis = geom.V(0, 1)
	}
	cut := n.box.Center().Dot(axis)
	if cut == n.box.Max.Dot(axis) { // the sides are neighbouring floats, and the middle was rounded up
		cut = n.box.Min.Dot(axis)
	}
	below := 0
	for k, m := range members {
		members[k], members[below] = members[below], m
		below += oneIf(m.pos.Dot(axis) <= cut)
	}
	if below == 0 || below == len(members) { // some position is not finite
		return
	}
	middle := int(n.from) + below
	x.nodes[i].child = int32(len(x.nodes))
	x.nodes = append(x.nodes, x.leaf(int(n.from), middle), x.leaf(middle, int(n.to)))
}
