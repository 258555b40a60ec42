package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/terrarium/terrarium/ecs/geom"
)

// A crowd is solid bodies that each walk to a point.
type crowd struct {
	name  string
	size  geom.Vec
	walls []geom.Rect
	trips [][2]geom.Vec
}

// doorCrowd is 400 bodies that change rooms through one door.
func doorCrowd() crowd {
	c := crowd{name: "door", size: geom.V(70, 36), walls: []geom.Rect{geom.R(34.4, 0, 1.2, 16.4), geom.R(34.4, 19.6, 1.2, 16.4)}}
	const side, columns = 200, 10
	dice := rand.New(rand.NewPCG(1, 1))
	spot := func(i int, right bool) geom.Vec {
		p := geom.V(2+1.9*float64(i%columns)+dice.Float64()/2, 1.5+1.7*float64(i/columns)+dice.Float64()/2)
		if right {
			p.X = c.size.X - p.X
		}
		return p
	}
	for _, right := range []bool{false, true} {
		for i, goal := range dice.Perm(side) {
			c.trips = append(c.trips, [2]geom.Vec{spot(i, right), spot(goal, !right)})
		}
	}
	return c
}

// circleCrowd is 1,000 bodies that cross a circle.
func circleCrowd() crowd {
	c := crowd{name: "circle-1000", size: geom.V(360, 360)}
	for i := range 1000 {
		middle, out := c.size.Scale(0.5), geom.Direction(0.36*float64(i)).Scale(160)
		c.trips = append(c.trips, [2]geom.Vec{middle.Add(out), middle.Sub(out)})
	}
	return c
}

// files returns the crowd as a scene, and in the form that peers/crowd.h reads.
func (c crowd) files(script string) (scene, peer []byte) {
	scene = fmt.Appendf(nil, "size: [%g, %g]\nparams: { girth: 0.4, pace: 3, near: 1 }\n", c.size.X, c.size.Y)
	peer = fmt.Appendf(nil, "%g %g 0.4 3 20 1 400\n", c.size.X, c.size.Y)
	if len(c.walls) > 0 {
		scene = append(scene, "map: { cell: 0.4 }\nobstacles:\n"...)
	}
	for _, wall := range c.walls {
		scene = fmt.Appendf(scene, "  - rect: [%.2f, %.2f, %.2f, %.2f]\n", wall.Min.X, wall.Min.Y, wall.Size().X, wall.Size().Y)
		peer = fmt.Appendf(peer, "wall %.2f %.2f %.2f %.2f\n", wall.Min.X, wall.Min.Y, wall.Size().X, wall.Size().Y)
	}
	scene = append(scene, "npcs:\n"...)
	for _, t := range c.trips {
		scene = fmt.Appendf(scene, "  - { script: %q, at: [%.4f, %.4f], values: { gx: %.4f, gy: %.4f } }\n", script, t[0].X, t[0].Y, t[1].X, t[1].Y)
		peer = fmt.Appendf(peer, "agent %.4f %.4f %.4f %.4f\n", t[0].X, t[0].Y, t[1].X, t[1].Y)
	}
	return scene, peer
}

// crowds compares solid bodies with those of DetourCrowd, for as many ticks as its own take to arrive.
func (l *lab) crowds() error {
	build := command{"c++", "-O2", "-I/usr/include/recastnavigation", "crowd_detour.cpp", "-lRecast", "-lDetour", "-lDetourCrowd", "-o", l.program("detour")}
	if _, err := build.output(l.dir); err != nil {
		return err
	}
	heading("workload", "ticks", "ns per NPC and tick", "DetourCrowd", "times as fast")
	for _, c := range []crowd{doorCrowd(), circleCrowd()} {
		path := filepath.Join(l.dir, c.name)
		scene, workload := c.files(filepath.Join(l.workloads, "walker.lua"))
		if err := cmp.Or(os.WriteFile(path+".yaml", scene, 0o644), os.WriteFile(path+".txt", workload, 0o644)); err != nil {
			return err
		}
		detour := command{l.program("detour"), path + ".txt", "60", "0"}
		first, err := l.measure(detour)
		if err != nil {
			return err
		}
		all, err := l.inTurn(c.name, l.benchScene(path+".yaml", first.Ticks, 1), detour)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d | %.0f | %.0f | %.2f |\n", c.name, first.Ticks, all[0].median(perAgentTick), all[1].median(perAgentTick), all[0].speedOver(all[1], perAgentTick))
	}
	return nil
}
