package systems

import (
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/systems/space"
)

// shoving passes the wish of walkers who are held up on through those who stand packed in front of them, so that
// these move along from the far side. Otherwise the first to reach a place would stop at its rim and seal it.
type shoving struct {
	standing sizeClass
	queue    []int32 // members whose wish is still to be passed on
}

func (s *shoving) run(w *core.World, c *crowd) {
	standing := &s.standing
	standing.members, standing.positions, s.queue = standing.members[:0], standing.positions[:0], s.queue[:0]
	for i := range c.members {
		if m := &c.members[i]; m.Want == (geom.Vec{}) {
			standing.members, standing.positions = append(standing.members, int32(i)), append(standing.positions, m.Pos)
		} else if m.bound && m.Vel.Dot(m.Want) < m.Want.Len2()/4 {
			s.queue = append(s.queue, int32(i))
		}
	}
	standing.index.Build(w.Space, standing.positions)
	const packed = 1.3 // times the sum of two radii
	var room [7]space.Hit
	for next := 0; next < len(s.queue); next++ {
		pusher := &c.members[s.queue[next]]
		way, urge := pusher.Want.Unit(), pusher.Want.Len()
		for _, hit := range standing.index.KNearest(pusher.Pos, space.Nobody, packed*(pusher.Radius+c.widest), room[:]) {
			m := &c.members[standing.members[hit.Index]]
			offset := w.Space.Offset(pusher.Pos, m.Pos)
			if m.Want != (geom.Vec{}) || offset.Len() > packed*(pusher.Radius+m.Radius) || offset.Dot(way) <= 0.3*offset.Len() {
				continue
			}
			t, row := w.Locate(m.id)
			asked := &t.Steering[row]
			if pace := min(0.9*urge, 0.5*asked.Speed); pace > asked.Speed/20 {
				m.Want = offset.Unit().Add(way).Unit().Scale(pace)
				asked.Force = m.Want.Sub(m.Vel).Scale(w.Rate)
				s.queue = append(s.queue, standing.members[hit.Index])
			}
		}
	}
}
