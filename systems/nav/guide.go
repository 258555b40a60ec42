package nav

// lanes holds four numbers from 0 to laneMax, 16 bits apart, so that one operation serves four landmarks.
type lanes uint64

const (
	laneMax  = 1<<15 - 1
	laneTops = 0x8000_8000_8000_8000 // the spare bit of each lane
)

// atLeast returns laneMax in the lanes where a >= b, and 0 in the others.
func (a lanes) atLeast(b lanes) lanes {
	tops := ((a | laneTops) - b) & laneTops
	return tops - tops>>15
}

// over returns a - b in the lanes where that is positive, and 0 in the others.
func (a lanes) over(b lanes) lanes { return ((a | laneTops) - b) & a.atLeast(b) }

// A guide estimates the cost from any node to one goal, and never overestimates it.
type guide struct {
	goal  node
	rate  float64 // the least cost of a cell
	table []lanes // the landmarks', if there are any
	words int     // in a row of the table
	unit  float64
	// A landmark that lies behind the start has its costs turned upside down, so that all fall toward the goal.
	terms [maxLandmarks / 4]struct{ flip, atGoal lanes }
}

func (g *Grid) guideFor(from int32, goal node) guide {
	to := guide{goal: goal, rate: g.cheapest}
	if m := g.usableLandmarks(); m != nil {
		to.table, to.words, to.unit = m.costs, m.count/4, m.unit
		start := to.row(from)
		for i, atGoal := range to.row(g.index(goal)) {
			flip := atGoal.atLeast(start[i])
			to.terms[i].flip, to.terms[i].atGoal = flip, atGoal^flip
		}
	}
	return to
}

func (to *guide) row(index int32) []lanes { return to.table[int(index)*to.words:][:to.words] }

func (to *guide) estimate(n node, index int32) float64 {
	var most lanes
	for i, costs := range to.row(index) {
		term := &to.terms[i%len(to.terms)]
		most += (costs ^ term.flip).over(term.atGoal).over(most)
	}
	units := max(max(int32(uint16(most)), int32(uint16(most>>16))), max(int32(uint16(most>>32)), int32(most>>48)))
	// Both entries were rounded down, so their difference may be one too large.
	return max(float64(float64(units-1)*to.unit), float64(octile(n, to.goal)*to.rate))
}
