package terrarium

import (
	"errors"
	"reflect"
	"slices"

	"github.com/terrarium/terrarium/internal/save"
)

// change is an input as data: a struct with exported fields, of the types that [save.AppendFields] takes.
// Its apply checks them, since they may come from a file, and changes nothing if it returns an error.
//
// To add a kind of input, declare such a struct, list it in changes, and have a method of Sim pass one to [give].
type change interface{ apply(s *Sim) error }

// changes numbers the kinds of input. A recording holds that number and the fields in order, so add only at the end.
var changes = []change{
	setParam{}, setValue{}, setGroundValue{}, addGroundValue{}, moveNPC{}, movePlace{}, paintCells{}, paintAt{}, steer{},
	send{}, broadcast{}, launch{}, remove{}, pickUp{}, drop{}, answer{}, setBody{}, release{}, recovery{},
	addPlace{}, removePlace{}, addObstacle{}, removeObstacle{}, bring{}, write{},
}

// give makes an input. It allocates nothing unless the run is being recorded, and keeps no slice or map of c.
func give[T change](s *Sim, c T) error {
	if err := s.world.CheckNotTicking(); err != nil {
		return err
	}
	err := c.apply(s)
	if err == nil && s.recording != nil {
		s.recording.add(s.Tick(), encodeChange(c))
	}
	return err
}

func encodeChange(c change) []byte {
	kind := slices.IndexFunc(changes, func(listed change) bool { return reflect.TypeOf(listed) == reflect.TypeOf(c) })
	if kind < 0 {
		panic(reflect.TypeOf(c).Name() + " is not listed in changes")
	}
	return save.AppendFields(append(make([]byte, 0, 48), byte(kind)), reflect.ValueOf(c))
}

func decodeChange(data []byte) (change, error) {
	if len(data) == 0 {
		return nil, errors.New("an input must come from Sim.Inputs")
	}
	if int(data[0]) >= len(changes) {
		return nil, errors.New("this recording has a kind of input that this Terrarium lacks; use a newer Terrarium")
	}
	fields := reflect.New(reflect.TypeOf(changes[data[0]])).Elem()
	err := save.ReadFields(data[1:], fields)
	return fields.Interface().(change), err
}
