package space

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
)

const (
	// touching is the distance below which two members are taken to be on one point.
	touching = 1e-6
	// maxCandidates is the most members that one member looks at.
	maxCandidates = 128
	// maxSpread is how many buckets apart the askers of one scan may be.
	maxSpread = 12
)

// Neighbours is the sums over those around a member or a point.
type Neighbours struct {
	Count    int      // how many are nearer than the radius
	Offset   geom.Vec // the sum of the vectors to them
	Velocity geom.Vec // the sum of their velocities
	// Away is the sum, over those nearer than personal, of the direction away divided by the distance.
	// Members on one point are sent different ways.
	Away geom.Vec
}

// Add counts one more neighbour, for those who find them some other way. Self is as for [Apart].
func (n *Neighbours) Add(offset, velocity geom.Vec, personal float64, self int) {
	n.Count, n.Offset, n.Velocity = n.Count+1, n.Offset.Add(offset), n.Velocity.Add(velocity)
	switch dist2 := offset.Len2(); {
	case dist2 >= personal*personal:
	case dist2 < touching*touching:
		n.part(self)
	default:
		n.Away = n.Away.Sub(offset.Scale(1 / dist2))
	}
}

// Join adds the sums over other neighbours.
func (n *Neighbours) Join(other *Neighbours) {
	n.Count, n.Offset, n.Velocity, n.Away = n.Count+other.Count, n.Offset.Add(other.Offset), n.Velocity.Add(other.Velocity), n.Away.Add(other.Away)
}

// part sends a member away from those on its own point.
func (n *Neighbours) part(self int) { n.Away = n.Away.Add(Apart(self).Scale(1 / touching)) }

// Apart returns the direction in which to leave a point that is shared with others. It differs for each number.
func Apart(number int) geom.Vec {
	const goldenAngle = 137.50776405003785
	return geom.Direction(float64(float64(number) * goldenAngle))
}

// Around sets found to the sums over a member's neighbours.
func (f *Flock) Around(member int, found *Neighbours) {
	if member < len(f.sums) {
		f.sums[member].widen(member, found)
		return
	}
	f.Within(f.radius, f.personal, member, geom.Vec{}, member, found)
}

// At sets found to the sums over the members around a point. Stranger is as for [Apart].
func (f *Flock) At(p geom.Vec, stranger int, found *Neighbours) {
	f.Within(f.radius, f.personal, Nobody, p, stranger, found)
}

// Within is [Flock.Around] or, if member is [Nobody], [Flock.At], for a radius up to the one that the flock was built for.
func (f *Flock) Within(radius, personal float64, member int, p geom.Vec, number int, found *Neighbours) {
	var s scan
	radius = between(radius, f.radius)
	s.aim(radius, between(personal, radius))
	if member == Nobody {
		var asker [lanes]bird
		p = f.world.fold(p)
		asker[0].set(p, geom.Vec{})
		s.first = Nobody
		f.pickCells(&s, f.bucket(p))
		s.sum(asker[:1], f.birds)
	} else {
		slot := f.slots[member]
		s.first = int32(slot)
		f.pickCells(&s, f.seats[slot].bucket)
		s.sum(f.birds[slot:slot+1], f.birds)
	}
	s.found[0].widen(number, found)
}

// SumAll works out what [Flock.Around] gives for every member, which then only looks it up. That is several times
// faster if most are going to ask, because members that stand together share the work. It changes no result.
func (f *Flock) SumAll() {
	f.sums = slab.Resized(f.sums, len(f.positions))
	f.inParts(len(f.seats), f.sum)
}

func (f *Flock) sumPart(part int) {
	var s scan
	s.aim(f.radius, f.personal)
	members := uint32(len(f.positions))
	for slot, end := bounds(part, len(f.seats)); slot < end; {
		if f.seats[slot].owner >= members {
			slot++
			continue
		}
		seats := f.seats[slot:min(slot+lanes, end)]
		for seats[len(seats)-1].bucket-seats[0].bucket > maxSpread {
			seats = seats[:len(seats)-1]
		}
		s.first = int32(slot)
		if !f.pickRows(&s, seats[0].bucket, seats[len(seats)-1].bucket-seats[0].bucket) {
			seats = seats[:min(len(seats), lanes-slot%lanes, int(f.starts[seats[0].bucket+1])-slot)]
			f.pickCells(&s, seats[0].bucket)
		}
		s.sum(f.birds[slot:slot+len(seats)], f.birds)
		for lane, seat := range seats {
			if seat.owner < members {
				f.sums[seat.owner] = s.found[lane]
			}
		}
		slot += len(seats)
	}
}

func (s *scan) aim(radius, personal float64) {
	twin := min(personal, touching)
	for lane := range lanes {
		s.radius2[lane], s.personal2[lane], s.touching2[lane] = float32(radius*radius), float32(personal*personal), float32(twin*twin)
	}
}

// pickRows takes the buckets around those from first to first+spread as three runs of slots.
// It reports false if they hold too many, or cross the end of the table.
func (f *Flock) pickRows(s *scan, first, spread uint32) bool {
	total, left := int32(0), first-f.stride-1
	for i := range 3 {
		if left &= f.mask; left+spread+2 > f.mask {
			return false
		}
		from, to := f.starts[left], f.starts[left+spread+3]
		s.runs[i], total, left = run{from, to}, total+to-from, left+f.stride
	}
	s.used = 3
	return total <= maxCandidates || f.roomy(first, spread)
}

// roomy reports whether none of the cells from first to first+spread has too many around it.
func (f *Flock) roomy(first, spread uint32) bool {
	for left := first - 1; left != first+spread; left++ {
		total := int32(0)
		for _, row := range [...]uint32{left - f.stride, left, left + f.stride} {
			total += f.starts[row&f.mask+3] - f.starts[row&f.mask]
		}
		if total > maxCandidates {
			return false
		}
	}
	return true
}

// pickCells takes the nine cells around one by one, and thins them out if they hold too many.
func (f *Flock) pickCells(s *scan, middle uint32) {
	used, total := 0, int64(0)
	for _, left := range [...]uint32{middle - f.stride - 1, middle - 1, middle + f.stride - 1} {
		for col := range uint32(3) {
			bucket := (left + col) & f.mask
			if cell := (run{f.starts[bucket], f.starts[bucket+1]}); cell.from != cell.to {
				s.runs[used] = cell
				used++
				total += int64(cell.to - cell.from)
			}
		}
	}
	s.used = int64(used)
	if total <= maxCandidates {
		return
	}
	// Every cell keeps at least one, and different askers see different members of it.
	// Those whose slots differ only in the last three bits see the same, so that they can share a scan.
	turn := max(s.first, 0) / lanes * lanes
	for i, cell := range s.runs[:used] {
		size := cell.to - cell.from
		share := 1 + int32(int64(size-1)*int64(maxCandidates-used)/total)
		from := cell.from + turn%(size-share+1)
		s.runs[i] = run{from, from + share}
	}
}
