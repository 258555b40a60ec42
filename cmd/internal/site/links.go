package site

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
)

// sceneKey is the part of a link that names the scene. Any other names a param.
const sceneKey = "scene"

// Follow starts the scene that a link's query asks for, as in "scene=ant&salary=8". With no scene named it
// starts the only one, or else returns nil. The error tells of each part that could not be followed,
// and may come with a simulation that has the rest.
func (s *Scenes) Follow(query string) (*terrarium.Sim, error) {
	asked, err := url.ParseQuery(strings.TrimPrefix(query, "?")) // it gives all the parts that are whole
	if err != nil {
		err = fmt.Errorf("a part of the link cannot be read: %w", err)
	}
	name := asked.Get(sceneKey)
	if name == "" && len(s.index) != 1 {
		for _, key := range slices.Sorted(maps.Keys(asked)) {
			if _, near := problem.Nearest(key, []string{sceneKey}); near {
				err = errors.Join(err, fmt.Errorf("the link has %q; did you mean %q?", key, sceneKey))
			}
		}
		return nil, err
	} else if name == "" {
		name = s.index[0].Name
	}
	sim, loadErr := s.Load(name)
	if loadErr != nil {
		return nil, loadErr
	}
	set, paramErr := readParams(asked, name, slices.Collect(maps.Keys(sim.Params())))
	if len(set) > 0 {
		sim, loadErr = s.load(name, set)
	}
	return sim, errors.Join(err, paramErr, loadErr)
}

// readParams returns the values that a link gives to a scene's params. A part that is no param is an error if it is
// spelled nearly like one, or gives a number under a name. Others are the tags that trackers add.
func readParams(asked url.Values, scene string, params []string) (set map[string]float64, err error) {
	set = map[string]float64{}
	for _, key := range slices.Sorted(maps.Keys(asked)) {
		text := asked[key][len(asked[key])-1]
		value, notNumber := strconv.ParseFloat(text, 64)
		_, near := problem.Nearest(key, params)
		switch known := slices.Contains(params, key); {
		case key == sceneKey:
		case known && (notNumber != nil || math.IsNaN(value) || math.IsInf(value, 0)):
			err = errors.Join(err, fmt.Errorf("the link gives %s as %q, which is not a number such as 2.5", key, text))
		case known:
			set[key] = value
		case near || notNumber == nil && len(key) > 2 && !strings.HasPrefix(key, "utm_"):
			err = errors.Join(err, fmt.Errorf("%s has no param %q%s", scene, key, problem.Suggest(key, params)))
		}
	}
	return set, err
}

func sceneName(sim *terrarium.Sim) string {
	base := path.Base(sim.File())
	return strings.TrimSuffix(base, path.Ext(base))
}

// Link returns the query that [Scenes.Follow] takes to a run's scene, with its params as they are now.
func (s *Scenes) Link(sim *terrarium.Sim) string {
	if name := sceneName(sim); name != s.linked {
		if fresh, err := s.Load(name); err == nil { // it has loaded before
			s.linked, s.written = name, fresh.Params()
		}
	}
	moved := url.Values{}
	for param, value := range sim.Params() {
		if value != s.written[param] && param != sceneKey {
			moved.Set(param, strconv.FormatFloat(value, 'g', -1, 64))
		}
	}
	return strings.TrimSuffix("?"+sceneKey+"="+url.QueryEscape(s.linked)+"&"+moved.Encode(), "&")
}
