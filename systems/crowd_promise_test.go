package systems_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/nav"
)

var (
	firstCrowd = flag.Int("crowd.first", 0, "the first seed of TestEveryBodyArrivesOrIsShutIn")
	crowdCount = flag.Int("crowd.count", 30, "how many seeds it tries")
	crowdMost  = flag.Int("crowd.most", 60, "the most bodies in a scene")
)

// A floor is a map under construction: true is a wall.
type floor [][]bool

func newFloor(width, height int, wall bool) floor {
	f := make(floor, height)
	for y := range f {
		f[y] = slices.Repeat([]bool{wall}, width)
	}
	return f
}

func (f floor) fill(x, y, width, height int, wall bool) {
	for _, row := range f[max(y, 0):min(y+height, len(f))] {
		for i := max(x, 0); i < min(x+width, len(row)); i++ {
			row[i] = wall
		}
	}
}

// floors make maps that have about side*side open cells.
var floors = []struct {
	name string
	make func(r *rand.Rand, side int) floor
}{
	{"clutter", func(r *rand.Rand, side int) floor {
		f, share := newFloor(side+2, side+2, false), 0.08+0.2*r.Float64()
		for _, row := range f {
			for x := range row {
				row[x] = r.Float64() < share
			}
		}
		return f
	}},
	{"corridor", func(r *rand.Rand, side int) floor {
		room, long, wide := side/2+2, 2+r.IntN(14), 1+r.IntN(3)/2
		f, in, out, bend := newFloor(2*room+long, side, false), r.IntN(side-1), r.IntN(side-1), long/2
		if r.IntN(2) == 0 || long < 5 {
			out = in
		}
		f.fill(room, 0, long, side, true)
		f.fill(room, in, bend+wide, wide, false)
		f.fill(room+bend, min(in, out), wide, max(in, out)-min(in, out)+wide, false)
		f.fill(room+bend, out, long-bend, wide, false)
		return f
	}},
	{"doors", func(r *rand.Rand, side int) floor {
		room := 4 + r.IntN(5)
		rooms := max((side+room-1)/room, 2)
		f := newFloor(rooms*(room+1)-1, rooms*(room+1)-1, true)
		for i := range rooms * rooms {
			x, y := i%rooms*(room+1), i/rooms*(room+1)
			f.fill(x, y, room, room, false)
			f.fill(x+room, y+r.IntN(room-1), 1, 1+r.IntN(4)/3, false)
			if x == 0 || r.IntN(2) == 0 {
				f.fill(x+r.IntN(room-1), y+room, 1+r.IntN(4)/3, 1, false)
			}
		}
		return f
	}},
	{"dead-ends", func(r *rand.Rand, side int) floor {
		deep, hall := 2+r.IntN(6), 3+side/3
		f := newFloor(2*side, hall+2*deep, true)
		f.fill(0, deep, 2*side, hall, false)
		for x := r.IntN(2); x < 2*side; x += 2 + r.IntN(3) {
			top := r.IntN(deep)
			f.fill(x, top, 1, deep-top+hall+1+r.IntN(deep), false)
		}
		return f
	}},
}

type walker struct {
	from, to      geom.Vec
	radius, speed float64
	idle          bool // it has no goal; with no speed either, it cannot move
}

// A throng is a random scene of solid bodies.
type throng struct {
	name        string
	floor       floor
	grid        *nav.Grid
	rate        int
	fate        string // the state of a body that has arrived: it "dies", "stands", or "stays" and comes back if it is moved
	force, turn float64
	walkers     []walker
}

// newThrong makes a scene of from 2 to most bodies.
func newThrong(seed, most int) *throng {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	count, kind := int(2*math.Pow(float64(most+1)/2, math.Pow(r.Float64(), 1.5))), floors[seed%len(floors)]
	g := &throng{floor: kind.make(r, 5+int(math.Sqrt(float64(count)*(4+8*r.Float64()))))}
	g.fate, g.force, g.turn = []string{"dies", "stands", "stays"}[r.IntN(3)], []float64{20, 20, 20, 5}[r.IntN(4)], []float64{0, 0, 0, 0, 0, 270}[r.IntN(6)]
	g.rate = []int{10, 10, 15, 20, 30, 30, 60, 60, 120, 240}[r.IntN(10)]
	radii := [][2]float64{{0.4, 0.4}, {0.4, 0.4}, {0.2, 0.5}, {0.25, 0.9}}[r.IntN(4)]
	speeds := [][2]float64{{5, 5}, {1.5, 8}}[r.IntN(2)]
	idlers, posts := r.IntN(3) == 0, r.IntN(4) == 0
	rallies := r.IntN(6) == 0

	options := nav.GridOptions{Width: len(g.floor[0]), Height: len(g.floor), Palette: []nav.Terrain{{Cost: 1}, {Blocked: true}}}
	for _, wall := range slices.Concat(g.floor...) {
		options.Cells = append(options.Cells, map[bool]uint16{true: 1}[wall])
	}
	g.grid, _ = nav.NewGrid(options)
	// Everybody starts with a way to the roomiest spot, so that there is somewhere to pass.
	hub, _ := g.grid.NearestFit(g.grid.Bounds().Center(), 1.5)
	for try := 0; len(g.walkers) < count && try < 100*count; try++ {
		w := walker{radius: radii[0] + (radii[1]-radii[0])*r.Float64(), speed: speeds[0] + (speeds[1]-speeds[0])*r.Float64()}
		if w.idle = idlers && r.IntN(4) == 0; posts && r.IntN(8) == 0 {
			w.idle, w.speed = true, 0
		}
		w.from, _ = g.grid.RandomPoint(geom.Dice(r.Uint64()), nil, w.radius)
		w.to, _ = g.grid.RandomPoint(geom.Dice(r.Uint64()), nil, w.radius)
		if rallies && len(g.walkers) >= 2 {
			w.to = g.walkers[r.IntN(2)].to
		}
		if g.grid.HasWay(nav.Query{From: w.from, To: w.to, Radius: w.radius}) && g.grid.HasWay(nav.Query{From: w.from, To: hub, Radius: w.radius}) &&
			!slices.ContainsFunc(g.walkers, func(o walker) bool { return o.from.Dist(w.from) < o.radius+w.radius }) {
			g.walkers = append(g.walkers, w)
		}
	}
	g.name = fmt.Sprintf("%d %s, %d bodies of radius %v at rate %d, %s", seed, kind.name, len(g.walkers), radii, g.rate, g.fate)
	return g
}

func (g *throng) script() string {
	return fmt.Sprintf(`a: vars = { goal = false, girth = 0, pace = 0 }, dies = "state == 'dies'",
	body = { solid = true, radius = "girth", speed = "pace", force = %v, turn = %v }, brain = machine {
	state "start" { to("walk", "goal"), to("stands", "not goal") },
	state "walk" { go = "goal", to(%q, "done"), to("lost", "failed") },
	state "dies" {}, state "stands" {}, state "stays" { go = "goal", stay = true }, state "lost" {} }`, g.force, g.turn, g.fate)
}

func (g *throng) scene() string {
	var s strings.Builder
	fmt.Fprintf(&s, "rate: %d\nmap:\n  rows: |\n", g.rate)
	for _, row := range g.floor {
		s.WriteString("    ")
		for _, wall := range row {
			s.WriteString(map[bool]string{false: ".", true: "#"}[wall])
		}
		s.WriteString("\n")
	}
	s.WriteString("npcs:\n")
	for _, w := range g.walkers {
		goal := fmt.Sprintf("'point(%v, %v)'", w.to.X, w.to.Y)
		if w.idle {
			goal = "false"
		}
		fmt.Fprintf(&s, "- { script: a.lua, at: [%v, %v], values: { goal: %s, girth: %v, pace: %v } }\n", w.from.X, w.from.Y, goal, w.radius, w.speed)
	}
	return s.String()
}

// hasWay floods a fine raster to tell whether a body that is a little wider than w could get from a point to its goal,
// past the walls and the bodies that cannot move.
func (g *throng) hasWay(w walker, from geom.Vec) bool {
	const step, spare = 0.05, 0.06
	posts := slices.DeleteFunc(slices.Clone(g.walkers), func(o walker) bool { return o.speed > 0 })
	seen, queue := map[[2]int]bool{}, [][2]int{{int(from.X / step), int(from.Y / step)}}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, d := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			next := [2]int{queue[0][0] + d[0], queue[0][1] + d[1]}
			p := geom.V(float64(next[0]), float64(next[1])).Scale(step)
			if seen[next] || !g.grid.Fits(p, w.radius) ||
				slices.ContainsFunc(posts, func(o walker) bool { return p.Dist(o.from) < min(o.radius+w.radius+2*spare, from.Dist(o.from)) }) {
				continue
			}
			if p.Dist(w.to) < w.radius+agent.Touching-spare && g.grid.Sees(p, w.to) {
				return true
			}
			seen[next], queue = true, append(queue, next)
		}
	}
	return false
}

// shivers counts the times that a body's heading or velocity swings by more than 90 degrees, and does so again within
// a quarter of a second. A velocity of under 0.1 units a second cannot be seen, and is passed over.
type shivers struct {
	last  map[ecs.ID]*[2]swing
	count int
}

type swing struct {
	way  geom.Vec
	time float64
}

func (s *shivers) note(id ecs.ID, m motion, now float64) {
	if s.last[id] == nil {
		s.last[id] = &[2]swing{{time: -1}, {time: -1}}
	}
	for i, way := range [...]geom.Vec{m.heading, m.vel} {
		last := &s.last[id][i]
		if way.Len() < 0.1 {
			continue
		}
		if way.Dot(last.way) < 0 {
			if now-last.time < 0.25 {
				s.count++
			}
			last.time = now
		}
		last.way = way
	}
}

func TestEveryBodyArrivesOrIsShutIn(t *testing.T) {
	for seed := *firstCrowd; seed < *firstCrowd+*crowdCount; seed++ {
		g := newThrong(seed, *crowdMost)
		if len(g.walkers) < 2 {
			continue
		}
		t.Run(g.name, g.checkPromise)
	}
}

// In this scene a body stays at a goal in the bend of a corridor, and four others must get past it.
func TestWalkersGetPastABodyThatKeepsComingBack(t *testing.T) {
	newThrong(22521, 40).checkPromise(t)
}

// checkPromise runs the scene until all are at rest. Each body must have arrived, or be shut in.
func (g *throng) checkPromise(t *testing.T) {
	r := try(t, g.scene(), g.script())
	w := core.Of(r.World())
	before, shaking := make([]geom.Vec, len(g.walkers)), shivers{last: map[ecs.ID]*[2]swing{}}
	for i, each := range g.walkers {
		before[i] = each.from
	}
	overlap, bodySeconds := 0.0, 0.0
	watch := func() {
		var living []int
		for i, each := range g.walkers {
			if id := ecs.ID(i + 1); w.Alive(id) {
				now := r.npc(id)
				if !g.grid.Sweeps(now.pos, now.pos, 0.99*each.radius) || !g.grid.Sees(before[i], now.pos) || each.speed == 0 && now.pos != each.from {
					t.Fatalf("at %.2f s, body %d went from %v to %v", r.Time(), id, before[i], now.pos)
				}
				shaking.note(id, now, r.Time())
				before[i], living, bodySeconds = now.pos, append(living, i), bodySeconds+1/w.Rate
			}
		}
		slices.SortFunc(living, func(i, j int) int { return int(math.Copysign(1, before[i].X-before[j].X)) })
		for n, i := range living {
			for _, j := range living[n+1:] {
				if before[j].X-before[i].X > 1.8 {
					break
				}
				a, b := g.walkers[i].radius, g.walkers[j].radius
				overlap = max(overlap, (a+b-before[i].Dist(before[j]))/(2*min(a, b)))
			}
		}
	}
	holds := func(id ecs.ID, condition string) bool {
		v, err := r.EvalFor(id, condition)
		return err == nil && v.Truthy()
	}
	walking := func() (ids []ecs.ID) {
		for id := range ecs.ID(len(g.walkers)) {
			if w.Alive(id+1) && holds(id+1, "state == 'walk'") {
				ids = append(ids, id+1)
			}
		}
		return ids
	}
	for r.run(1, watch); len(walking()) > 0; r.run(1, watch) {
		if r.Time() > float64(90+3*len(g.walkers)) {
			t.Fatalf("after %v s, bodies %v still walk", r.Time(), walking())
		}
	}
	arrived := r.Time()
	for slices.ContainsFunc(w.Tables(), func(t *ecs.Table) bool {
		return slices.ContainsFunc(t.Velocity, func(v geom.Vec) bool { return v.Len() > 0.01 })
	}) {
		if r.run(1, watch); r.Time() > arrived+float64(60+len(g.walkers)) {
			t.Fatalf("all were done after %v s, and some still move after %v s", arrived, r.Time())
		}
	}
	lost := 0
	for i, each := range g.walkers {
		if id := ecs.ID(i + 1); w.Alive(id) && holds(id, "state == 'lost'") {
			if lost++; g.hasWay(each, before[i]) {
				t.Errorf("body %d of radius %.2f gave up at %.2f, though it has a way to %.2f", id, each.radius, before[i], each.to)
			}
		}
	}
	if perMinute := 60 * float64(shaking.count) / max(bodySeconds, 300); perMinute > 30 {
		t.Errorf("a body shivered %.0f times a minute", perMinute)
	}
	if overlap >= 0.1 {
		t.Errorf("two bodies overlapped by %.2f of a width", overlap)
	}
	t.Logf("%d bodies done in %v s; %d shut in; overlap %.3f; %d shivers in %.0f s", len(g.walkers), arrived, lost, overlap, shaking.count, bodySeconds)
}
