package terrarium

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/space"
)

// AddPlace adds a place during play. Scripts find it through its Kind, which must be the kind or a tag of one of the scene's
// places, or one of the scene's Tags that nobody has. It cannot have Tags or Values; for values, spawn a thing.
//
// With the name and the kind of a place that has been removed, it brings that one back.
func (s *Sim) AddPlace(place Place) error {
	if len(place.Tags)+len(place.Values) > 0 {
		return errors.New("a place that is added during play has no Tags and no Values; give it a Kind, or spawn a thing")
	}
	return give(s, addPlace{place.Name, place.Kind, state.OutlineOf(place.Area), cmp.Or(place.Capacity, 1)})
}

type addPlace struct {
	Name, Kind string
	Area       state.Outline
	Capacity   int
}

// maxPlaces is the most places of a run, the removed included.
const maxPlaces = 1 << 16

func (c addPlace) check(w *core.World, index int) error {
	_, named := w.Scene.Names[c.Name]
	switch err := c.Area.Check(); {
	case c.Name == "":
		return errors.New("a place needs a Name")
	case err != nil:
		return fmt.Errorf("in the place %s, %w", c.Name, err)
	case len(c.Area.Points) > 2:
		return fmt.Errorf("the place %s must be a Circle or a Rect", c.Name)
	case c.Capacity < 0 || c.Capacity > math.MaxInt32:
		return fmt.Errorf("the place %s cannot have a Capacity of %d", c.Name, c.Capacity)
	case w.Space.Edges != space.Open && !(Rect{Max: w.Space.Size}).Contains(c.Area.Shape().Bounds().Center()):
		return fmt.Errorf("the place %s is off the map", c.Name)
	case index >= 0 && !w.Places[index].Removed, index < 0 && (named || w.Find(c.Name) != 0):
		return fmt.Errorf("the name %s is taken", c.Name)
	case index >= 0 && w.Places[index].Kind != c.Kind:
		return fmt.Errorf("the place %s can come back only with its kind, %q", c.Name, w.Places[index].Kind)
	case index < 0 && c.Kind != "" && !w.Scene.IsPlaceKind(c.Kind):
		return fmt.Errorf("this scene has no kind of place %q; if none is there at the start, list it in the scene's tags", c.Kind)
	case index < 0 && len(w.Places) >= maxPlaces:
		return fmt.Errorf("the run has passed the limit of %d places; use the names of removed ones again", maxPlaces)
	}
	return nil
}

func (c addPlace) apply(s *Sim) error {
	places := ark.GetResource[state.PlaceIndex](s.world.Ark)
	index := places.Find(c.Name)
	if err := c.check(s.world, index); err != nil {
		return err
	}
	all := places.AppendAll(nil)
	if index < 0 {
		index, all = len(all), append(all, ecs.Place{Name: c.Name, Kind: c.Kind})
	}
	p := &all[index]
	p.Bounds, p.Radius, p.Capacity, p.Removed = c.Area.Shape().Bounds(), 0, c.Capacity, false
	if p.Center = p.Bounds.Center(); len(c.Area.Points) == 1 {
		p.Center, p.Radius = c.Area.Points[0], c.Area.Radius
	}
	return s.world.Apply(func() error {
		places.Replace(all)
		return nil
	})
}

// RemovePlace removes a place during play. To scripts it is then false, and actions that go there or have claimed it fail.
func (s *Sim) RemovePlace(name string) error { return give(s, removePlace{name}) }

type removePlace struct{ Name string }

func (c removePlace) apply(s *Sim) error {
	w, places := s.world, ark.GetResource[state.PlaceIndex](s.world.Ark)
	index, err := s.changeablePlace(c.Name)
	if err != nil {
		return err
	}
	return w.Apply(func() error {
		all := places.AppendAll(nil)
		all[index].Removed = true
		places.Replace(all)
		for _, id := range s.living(w.Scene.NPCKinds()) {
			a := w.Agent(id)
			a.LosePlaces()
			agent.FollowBrain(a)
		}
		return nil
	})
}

// MovePlace moves a place's centre. NPCs on their way there follow.
func (s *Sim) MovePlace(name string, to Vec) error { return give(s, movePlace{name, to}) }

type movePlace struct {
	Name string
	To   Vec
}

func (c movePlace) apply(s *Sim) error {
	index, err := s.changeablePlace(c.Name)
	if err = cmp.Or(agent.CheckPoint(c.To), err); err != nil {
		return err
	}
	return s.world.Edit(0, func(*agent.Context) { s.world.Places[index].MoveTo(c.To) })
}

// changeablePlace returns the index of a place that is there, and is no node of the graph.
func (s *Sim) changeablePlace(name string) (int, error) {
	var names []string
	for i, place := range s.world.Places {
		switch {
		case place.Removed:
		case place.Name != name:
			names = append(names, place.Name)
		case place.Node:
			return 0, fmt.Errorf("%s is a node of the graph, which cannot be moved or removed", name)
		default:
			return i, nil
		}
	}
	return 0, fmt.Errorf("there is no place %q%s", name, problem.Suggest(name, names))
}
