package terrarium

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"sync"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems"
)

// loaded is a compiled scene, and the options for its runs. A Sim shares it with those that are restarted or restored from it.
type loaded struct {
	compiled *compile.Compiled
	options  Options
	warnings Problems
	// messages is [lint.Heard], worked out when it is first needed.
	messages func() ([]string, bool)
}

func load(files *source.Set, path string, options Options) (l loaded, err error) {
	defer blameExtension(path, &err)
	added, err := compile.VocabularyOf(options.Extensions)
	if err != nil {
		return l, err
	}
	compiled, problems := compile.Load(files, path, compile.Options{Seed: options.Seed, Print: options.Print, Added: added})
	if problems.Err() == nil && len(options.Performs) > 0 {
		problems = append(problems, unperformed(compiled.Model, options.Performs)...)
	}
	if text, err := files.Bytes(path); path == goSceneFile && err == nil {
		nameFields(problems, text)
	}
	messages := sync.OnceValues(func() ([]string, bool) { return lint.Heard(compiled) })
	return loaded{compiled, options, problems, messages}, problems.Err()
}

// blameExtension turns a panic, most likely in an extension's Build or New, into an error.
func blameExtension(path string, err *error) {
	if failure := recover(); failure != nil {
		*err = Pos{File: path}.Errorf("a fault in Go code, not in a script: %v", failure)
	}
}

// newSim returns a run with its systems, and has fill give it its NPCs.
func (l loaded) newSim(seed uint64, fill func(w *core.World) error) (sim *Sim, err error) {
	defer blameExtension(l.compiled.Scene.File, &err)
	w := l.compiled.NewWorld(seed, cmp.Or(l.options.Workers, runtime.GOMAXPROCS(0)), l.options.Print)
	systems.Install(w)
	extend.Schedule(w, l.options.Extensions)
	if err := fill(w); err != nil {
		return nil, err
	}
	requests := ark.GetResource[state.Requests](w.Ark)
	if l.options.Performs != nil {
		requests.SetPerformed(l.options.Performs)
	}
	w.Started, l.options.Performs = true, slices.Clone(requests.Performed)
	return &Sim{world: w, loaded: l, frame: newFrame(w, l.options.Track)}, nil
}

// start returns a run at its beginning.
func (l loaded) start(seed uint64, params map[string]float64) (*Sim, error) {
	return l.newSim(seed, func(w *core.World) error {
		if err := setParams(w, params); err != nil {
			return err
		}
		if err := compile.Populate(w); err != nil {
			return err
		}
		return systems.SwitchObstacles(w)
	})
}

// setParams returns an error with every param that cannot be set.
func setParams(w *core.World, params map[string]float64) error {
	var problems Problems
	for _, name := range slices.Sorted(maps.Keys(params)) {
		problems.Add(Pos{}, compile.SetParam(w, name, params[name]))
	}
	return problems.Err()
}
