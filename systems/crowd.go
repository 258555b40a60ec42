package systems

import (
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/space"
	"github.com/terrarium/terrarium/systems/steer"
)

// crowd notes where each solid body is and where it wants to go, so that the move phase can keep them apart.
// It holds nothing that outlasts the tick.
//
// It reads Position, Velocity and PathRequest, and writes Steering.
type crowd struct {
	controls *state.Controls

	kinds   []*model.Kind // those that may be solid
	members []solid       // kind by kind, in order of id
	byID    []int32       // an index into members, or -1; up to date only for the living of kinds
	// Large bodies are looked for apart, or the small ones around a body would hide them from it.
	sizes           [2]sizeClass
	fastest, widest float64
	shoving         shoving
	workers         []jostler
}

type solid struct {
	steer.Solid
	id      ecs.ID
	content bool // it has arrived, and only goes on toward the middle of its goal
	bound   bool // it is on its way to a place or a point
}

type sizeClass struct {
	members   []int32
	positions []geom.Vec
	index     space.Index
}

// jostler is a worker's scratch space.
type jostler struct {
	steer.Crowd
	others []steer.Solid
	_      [64]byte // keeps the next worker's off this one's cache line
}

func newCrowd(w *core.World) *crowd {
	s := &crowd{controls: ark.GetResource[state.Controls](w.Ark)}
	for _, k := range w.Scene.Kinds {
		if k.MaybeSolid() {
			s.kinds = append(s.kinds, k)
		}
	}
	return s
}

func (s *crowd) Update(w *core.World) error {
	if len(s.kinds) == 0 {
		return nil
	}
	for len(s.workers) < w.Workers() {
		s.workers = append(s.workers, jostler{})
	}
	for len(s.byID) <= int(w.LastID()) {
		s.byID = append(s.byID, -1)
	}
	s.members, s.fastest, s.widest = s.members[:0], 0, 0
	narrowest := math.Inf(1)
	for _, k := range s.kinds {
		for _, id := range w.Members(k) {
			a := w.Agent(id)
			if s.byID[id] = -1; k.Body.Solid.Holds(&a.Env) {
				s.enrol(a)
				narrowest = min(narrowest, s.members[len(s.members)-1].Radius)
			}
		}
	}
	for large := range s.sizes {
		class := &s.sizes[large]
		class.members, class.positions = class.members[:0], class.positions[:0]
		for i := range s.members {
			if m := &s.members[i]; m.Radius > 1.5*narrowest == (large == 1) {
				class.members, class.positions = append(class.members, int32(i)), append(class.positions, m.Pos)
			}
		}
		class.index.Build(w.Space, class.positions)
	}
	s.settle(w)
	s.shoving.run(w, s)
	return nil
}

func (s *crowd) enrol(a *agent.Context) {
	t, body := a.Table, &a.Body
	asked, request := &t.Steering[a.Row], &t.Path[a.Row]
	loadLimits(a, body)
	body.Pos, body.Vel, body.Speed = t.Position[a.Row], t.Velocity[a.Row], asked.Speed
	m := solid{id: a.ID(), Solid: steer.Solid{Other: steer.Other{Pos: body.Pos, Vel: body.Vel, Radius: body.Radius}}}
	if asked.Exact {
		m.Want = body.WantNow(asked.Force)
	} else {
		m.Want = body.WantSoon(asked.Force)
	}
	_, steered := s.controls.ByNPC[m.id]
	m.content = asked.Exact && request.Arrived && !steered && request.Goal.Type != expr.NPC && m.Want != geom.Vec{}
	m.bound = !request.Arrived && !steered && (request.Goal.Type == expr.Place || request.Goal.Type == expr.Point)
	s.byID[m.id], s.members = int32(len(s.members)), append(s.members, m)
	s.fastest, s.widest = max(s.fastest, body.Speed), max(s.widest, body.Radius)
}

// settle stops those who have arrived and have somebody close in front, so that a crowd at one goal comes to rest.
func (s *crowd) settle(w *core.World) {
	for i := range s.members {
		m := &s.members[i]
		if !m.content {
			continue
		}
		for c := range s.sizes {
			class := &s.sizes[c]
			inFront := func(index int) bool {
				other := &s.members[class.members[index]]
				offset := w.Space.Offset(m.Pos, other.Pos)
				return offset.Dot(m.Want.Unit()) > offset.Len()/4 && offset.Len() < 2*(m.Radius+other.Radius)
			}
			if class.index.NearestWhere(m.Pos, space.Nobody, 2*(m.Radius+s.widest), inFront) != space.Nobody {
				t, row := w.Locate(m.id)
				m.Want, t.Steering[row].Force = geom.Vec{}, m.Vel.Scale(-w.Rate)
				break
			}
		}
	}
}

// move moves a body that may be solid among those around it.
func (s *crowd) move(a *agent.Context, body *steer.Body, asked *ecs.Steering) {
	w, id := a.World, a.ID()
	self := s.byID[id]
	if self < 0 {
		advance(body, asked.Force, asked)
		return
	}
	j, start := &s.workers[a.Worker.Index], body.Pos
	goal, goals := ecs.IDOf(a.Table.Path[a.Row].Goal.Value()), 0
	reach := float64(2*(body.Radius+s.widest)) + body.Speed + s.fastest
	var room [steer.CrowdSize]space.Hit
	j.others = j.others[:0]
	for c := range s.sizes {
		class := &s.sizes[c]
		isOther := func(index int) bool { return class.members[index] != self }
		for _, hit := range class.index.KNearestWhere(start, space.Nobody, reach, room[:], isOther) {
			m := &s.members[class.members[hit.Index]]
			other := m.Solid
			other.Pos = w.Space.Toward(start, m.Pos)
			if j.others = append(j.others, other); m.id == goal { // it does not swerve round the one it goes to
				j.others[0], j.others[len(j.others)-1], goals = other, j.others[0], 1
			}
		}
	}
	walls := w.Walls()
	advance(body, j.GiveWay(body, asked.Force, s.members[self].Want, j.others[goals:], walls), asked)
	j.Bump(body, start, int(id), j.others, walls)
}
