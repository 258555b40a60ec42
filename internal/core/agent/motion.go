package agent

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// MotionOptions are the keys of the table that tells how a spawned NPC starts.
var MotionOptions = []string{"velocity", "heading", "speed"}

// MotionIn reads a table of [MotionOptions]. A speed is along the heading or, without one, along facing.
func MotionIn(entries []expr.Entry, facing geom.Vec) (motion ecs.Motion, err error) {
	var speed expr.Value
	for _, entry := range entries {
		name, v := entry.Key.Text(), entry.Value
		p, isPoint := PointIn(v)
		switch {
		case !slices.Contains(MotionOptions, name):
			return motion, fmt.Errorf("spawn has no option %q%s", name, problem.Suggest(name, MotionOptions))
		case name == "velocity" && v.Type() == expr.Point:
			motion.Velocity = v.Point()
		case name == "velocity" && isPoint:
			motion.Velocity = p
		case name == "velocity":
			return motion, errors.New("in spawn, velocity must be a point, such as { 20, 0 }; for a number, write speed")
		case v.Type() != expr.Number || !(math.Abs(v.Number()) <= ecs.Largest):
			return motion, fmt.Errorf("in spawn, %s must be a number of at most %g", name, ecs.Largest)
		case name == "heading":
			motion.Heading = geom.Direction(v.Number())
		default:
			speed = v
		}
	}
	if speed.Truthy() && motion.Velocity != (geom.Vec{}) {
		return motion, errors.New("spawn takes a velocity or a speed, not both")
	} else if speed.Truthy() {
		motion.Velocity = cmp.Or(motion.Heading, facing).Scale(speed.Number())
	}
	return motion, nil
}

// CheckMotion returns an error unless one of a kind can start with a motion.
func CheckMotion(k *model.Kind, motion ecs.Motion) error {
	if k.Thing != nil && motion != (ecs.Motion{}) {
		return fmt.Errorf("%s is a thing, which has no velocity or heading; to have it fly, make it an npc with body = { force = 0 }", k.Name)
	}
	return cmp.Or(CheckPoint(motion.Velocity), CheckPoint(motion.Heading))
}
