package space

import (
	"math"
	"math/bits"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
)

// Flock sums up each member's neighbours for flocking. Call [Flock.Build] first.
// Any number of goroutines may then ask at once, but none during Build or [Flock.SumAll].
//
// The sums are in single precision. A member looks at no more than 128 others: in a denser crowd it takes an even
// sample of those around, so that the time stays linear even when everybody is on one spot.
type Flock struct {
	// Share, if not nil, is how Build and SumAll share their work. It must call do once for each part from 0 up to
	// parts, in any order or at once, and return when all have. It changes no result.
	Share func(parts int, do func(part int))

	world                 World
	positions, velocities []geom.Vec
	radius, personal      float64

	// The members are copied in order of grid cell. The grid is endless: cells are numbered row by row and
	// share a table of buckets, so memory follows the number of members and not the size of the world.
	// Where the world wraps, a member near an edge has an image beyond the opposite one.
	perCell float64   // cells per unit of length
	inland  geom.Rect // where a member has no image
	stride  uint32    // from a cell's number to that of the cell below
	mask    uint32    // from a cell's number to its bucket
	starts  []int32   // by bucket: its first slot
	slots   []uint32  // by member, and then by image: its slot; while building, its bucket
	images  []image
	seats   []seat // by slot
	birds   []bird // by slot, with some to spare for the last scan
	sums    []sums // by member, or empty before SumAll

	locate, fill, sum func(part int) // made once, since each would allocate
}

// image is a member as it appears across the seam.
type image struct {
	pos    geom.Vec
	member int
}

// seat tells whose a slot is, and in which bucket. Images are numbered on from the members.
type seat struct{ owner, bucket uint32 }

// coastal marks the bucket of a member that has images.
const coastal = 1 << 31

// farthest is the largest radius, and the largest number of a column or row.
const farthest = 1 << 40

// partSize is how many members or slots make one part of the work. It is a multiple of lanes.
const partSize = 1024

// Build copies the members. Neighbours are those nearer than radius, which is cut down to [World.Horizon],
// and those nearer than personal push as well. The slices must not change until the next Build.
func (f *Flock) Build(world World, positions, velocities []geom.Vec, radius, personal float64) {
	if f.locate == nil {
		f.locate, f.fill, f.sum = f.locatePart, f.fillPart, f.sumPart
	}
	f.world, f.positions, f.velocities = world, positions, velocities
	f.radius = between(radius, min(world.Horizon(), farthest))
	f.personal = between(personal, f.radius)
	f.layOut(len(positions))
	f.slots, f.sums = slab.Resized(f.slots, len(positions)), f.sums[:0]
	f.inParts(len(positions), f.locate)
	f.sort()
	f.inParts(len(f.seats), f.fill)
}

// RadiusClass rounds a radius up to four significant bits. Flocks whose radii are of one class are laid out alike,
// so one that was built for the class gives [Flock.Within] the very sums of one built for the radius itself.
func RadiusClass(radius float64) float64 {
	fraction, exponent := math.Frexp(max(radius, touching))
	return math.Ldexp(math.Ceil(fraction*16), exponent-4)
}

// between limits x to the range from 0 to most. NaN counts as 0.
func between(x, most float64) float64 {
	if x > 0 {
		return min(x, most)
	}
	return 0
}

func (f *Flock) inParts(count int, do func(part int)) {
	parts := (count + partSize - 1) / partSize
	if f.Share != nil {
		f.Share(parts, do)
		return
	}
	for part := range parts {
		do(part)
	}
}

func bounds(part, count int) (from, to int) { return part * partSize, min((part+1)*partSize, count) }

// layOut chooses the cells and the table for n members.
func (f *Flock) layOut(n int) {
	side := max(min(RadiusClass(f.radius), f.world.Horizon()), touching) * 1.001 // so that rounding never puts a neighbour two cells away
	f.perCell = 1 / side
	f.inland = geom.Rect{Min: geom.V(math.Inf(-1), math.Inf(-1)), Max: geom.V(math.Inf(1), math.Inf(1))}
	if f.world.Edges == Wrap {
		f.inland = geom.Rect{Max: f.world.Size}.Grow(-side)
	}
	buckets := uint32(1) << bits.Len(uint(max(n, 64)))
	cols, rows := math.Ceil(f.world.Size.X/side)+2+maxSpread, math.Ceil(f.world.Size.Y/side)+4
	if f.world.Edges == Open || cols*rows > float64(buckets) {
		// Cells must share buckets. The golden ratio keeps rows that are near each other apart.
		f.stride = uint32(float64(buckets)*(math.Phi-1)) | 1
	} else {
		f.stride, buckets = uint32(cols), max(uint32(1)<<bits.Len(uint(cols*rows)-1), 128)
	}
	f.mask, f.starts = buckets-1, slab.Resized(f.starts, int(buckets)+2)
}

// bucket returns the bucket of a point's cell.
func (f *Flock) bucket(p geom.Vec) uint32 {
	return ((whole(p.Y*f.perCell)+2)*f.stride + whole(p.X*f.perCell) + 2) & f.mask
}

// whole rounds down, modulo 2³². Beyond where rounding errors could matter, it gives 0.
func whole(x float64) uint32 {
	if math.Abs(x) < farthest {
		return uint32(int64(float64(x) + farthest))
	}
	return 0
}

func (f *Flock) locatePart(part int) {
	from, to := bounds(part, len(f.positions))
	buckets := f.slots[from:to]
	for i, p := range f.positions[from:to] {
		if f.inland.Contains(p) {
			buckets[i] = f.bucket(p)
		} else {
			buckets[i] = f.bucket(f.world.fold(p)) | coastal
		}
	}
}

// sort seats members and images by bucket, and within one in their own order.
func (f *Flock) sort() {
	// Counts start two places up, so that seating everybody leaves the starts behind.
	starts := f.starts
	clear(starts)
	f.images = f.images[:0]
	for i, bucket := range f.slots {
		if bucket&coastal != 0 {
			f.mirror(i)
		}
		starts[bucket&^coastal+2]++
	}
	for _, image := range f.images {
		bucket := f.bucket(image.pos)
		f.slots = append(f.slots, bucket)
		starts[bucket+2]++
	}
	total := int32(0)
	for i, count := range starts {
		total += count
		starts[i] = total
	}
	f.seats, f.birds = slab.Resized(f.seats, len(f.slots)), slab.Resized(f.birds, len(f.slots)+lanes)
	slots, seats := f.slots, f.seats
	for i, bucket := range slots {
		bucket &^= coastal
		slot := starts[bucket+1]
		starts[bucket+1] = slot + 1
		slots[i], seats[slot] = uint32(slot), seat{uint32(i), bucket}
	}
}

// mirror adds a member's images.
func (f *Flock) mirror(member int) {
	p, size := f.world.fold(f.positions[member]), f.world.Size
	across := geom.V(p.X+math.Copysign(size.X, size.X-p.X-p.X), p.Y+math.Copysign(size.Y, size.Y-p.Y-p.Y))
	inX, inY := p.X < f.inland.Min.X || p.X > f.inland.Max.X, p.Y < f.inland.Min.Y || p.Y > f.inland.Max.Y
	if inX {
		f.images = append(f.images, image{geom.V(across.X, p.Y), member})
	}
	if inY {
		f.images = append(f.images, image{geom.V(p.X, across.Y), member})
	}
	if inX && inY {
		f.images = append(f.images, image{across, member})
	}
}

func (f *Flock) fillPart(part int) {
	from, to := bounds(part, len(f.slots))
	birds, positions, velocities := f.birds, f.positions, f.velocities
	for i, slot := range f.slots[from:to] {
		if owner := from + i; owner >= len(positions) {
			image := f.images[owner-len(positions)]
			birds[slot].set(image.pos, velocities[image.member])
		} else if p := positions[owner]; f.inland.Contains(p) {
			birds[slot].set(p, velocities[owner])
		} else {
			birds[slot].set(f.world.fold(p), velocities[owner])
		}
	}
}
