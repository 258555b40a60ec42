package scenario

import (
	"math"
	"path"

	lua "github.com/yuin/gopher-lua"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

// maxSeeds bounds how often one test is repeated.
const maxSeeds = 10_000

// Result is how one test went.
type Result struct {
	problem.Pos
	Name string `json:"name"`
	// Failure is nil if it passed with every seed.
	Failure *Failure `json:"failure"`
}

// Options says how to run tests. The zero value runs them all.
type Options struct {
	// Only, if not nil, picks tests by name.
	Only func(name string) bool
	// OneSeed runs each test with only the first of its seeds.
	OneSeed bool
	// Print receives what a test and its scenes' scripts print.
	Print func(at problem.Pos, text string)
	// Extensions are given to every scene.
	Extensions []terrarium.Extension
	// Stop, if not nil, is asked every tick. An error from it ends the run.
	Stop func() error
}

// Run runs the tests of one file, and tells report of each as it ends. An error means that the file
// itself is wrong, or that Options.Stop gave it.
func Run(file string, options Options, report func(Result)) error {
	r := &runner{file: file, options: options, files: source.Disk()}
	r.state = vm.New(vm.Options{
		Print:   options.Print,
		Require: func(script, module string) (*vm.Chunk, error) { return r.compile(source.Resolve(script, module)) },
	})
	r.state.L.SetGlobal("test", r.state.L.NewFunction(r.declare))
	r.state.L.SetGlobal("scene", r.state.L.NewFunction(r.load))
	r.subjectType = r.newSubjectType()
	chunk, err := r.compile(file)
	if err == nil {
		_, err = r.state.Run(chunk)
	}
	if err != nil {
		return err
	}
	if len(r.tests) == 0 {
		return problem.Pos{File: file}.Errorf(`this file has no tests; write test("name", function() ... end)`)
	}
	r.running = true
	for _, t := range r.tests {
		if options.Only != nil && !options.Only(t.name) {
			continue
		}
		failure := r.run(t)
		if r.stopped != nil {
			return r.stopped
		}
		report(Result{Pos: t.pos, Name: t.name, Failure: failure})
	}
	return nil
}

// runner is the state of running one file.
type runner struct {
	file        string
	options     Options
	files       *source.Set
	state       *vm.State
	subjectType *lua.LTable
	tests       []test
	running     bool
	stopped     error

	// These belong to the test being run.
	seed    *uint64
	stories []*story
}

type test struct {
	pos   problem.Pos
	name  string
	seeds []*uint64 // nil stands for the scene's own
	body  *lua.LFunction
}

func (r *runner) compile(file string) (*vm.Chunk, error) {
	text, err := r.files.Text(file)
	if err != nil {
		return nil, err
	}
	return vm.Compile(file, text)
}

// declare is test(name, [options,] function).
func (r *runner) declare(l *lua.LState) int {
	name, hasName := l.Get(1).(lua.LString)
	body, hasBody := l.Get(l.GetTop()).(*lua.LFunction)
	options, hasOptions := l.Get(2).(*lua.LTable)
	switch {
	case r.running:
		r.state.Raise("a test cannot stand inside another; move it to the top of the file")
	case !hasName || !hasBody || l.GetTop() > 3 || l.GetTop() == 3 && !hasOptions && l.Get(2) != lua.LNil:
		r.state.Raise(`write test("name", function() ... end), or test("name", { seeds = 5 }, function() ... end)`)
	}
	t := test{pos: r.state.Caller(), name: string(name), seeds: []*uint64{nil}, body: body}
	if hasOptions {
		for _, key := range r.state.Keys(options) {
			if key.String() != "seeds" {
				r.state.Raise("a test has no option %q%s", r.state.Text(key), problem.Suggest(r.state.Text(key), []string{"seeds"}))
			}
			t.seeds = r.seeds(options.RawGet(key))
		}
	}
	r.tests = append(r.tests, t)
	return 0
}

// seeds reads a count, which means the seeds from 1 up to it, or a list.
func (r *runner) seeds(v lua.LValue) []*uint64 {
	var seeds []*uint64
	whole := func(v lua.LValue, least, most float64) uint64 {
		n, ok := v.(lua.LNumber)
		if !ok || float64(n) != math.Floor(float64(n)) || float64(n) < least || float64(n) > most {
			r.state.Raise("seeds must be a count from 1 to %d, or a list of seeds such as { 7, 42 }", maxSeeds)
		}
		return uint64(n)
	}
	if list, ok := v.(*lua.LTable); ok && len(r.state.Keys(list)) > 0 {
		for _, key := range r.state.Keys(list) {
			seeds = append(seeds, new(whole(vm.RawGet(list, key), 0, 1<<53)))
		}
		return seeds
	}
	for seed := range whole(v, 1, maxSeeds) {
		seeds = append(seeds, new(seed+1))
	}
	return seeds
}

// run runs a test with each of its seeds, up to the first failure.
func (r *runner) run(t test) *Failure {
	for _, r.seed = range t.seeds {
		r.stories = nil
		_, err := r.state.Call(t.body)
		if err == nil {
			err = r.checkWatched()
		}
		if err != nil {
			return r.failureOf(err, t.pos)
		}
		if r.options.OneSeed {
			break
		}
	}
	return nil
}

// checkWatched refuses an always or never after which no time passed, since it would seem to prove more than it does.
func (r *runner) checkWatched() error {
	for _, s := range r.stories {
		for _, c := range s.invariants {
			if c.since == s.world.Tick {
				return c.pos.Errorf("no time passes after this; give it seconds, or follow it with run or eventually")
			}
		}
	}
	return nil
}

// load is scene(name [, params [, game]]).
func (r *runner) load(l *lua.LState) int {
	if !r.running {
		r.state.Raise("load the scene inside a test, so that each test and seed starts afresh")
	}
	a := arguments{r.state, l, `scene("village.yaml", { param = 1 })`}
	name := a.text(1)
	if path.Ext(name) != "" {
		name = source.Resolve(r.state.Caller().File, name)
	}
	options := terrarium.Options{
		Seed: r.seed, Workers: 1, Set: map[string]float64{}, Print: r.options.Print, Extensions: r.options.Extensions,
	}
	if params, ok := l.Get(2).(*lua.LTable); ok {
		for _, key := range r.state.Keys(params) {
			value, isNumber := vm.RawGet(params, key).(lua.LNumber)
			if !isNumber {
				r.state.Raise("the param %s must be a number", r.state.Text(key))
			}
			options.Set[r.state.Text(key)] = float64(value)
		}
	} else if l.Get(2) != lua.LNil {
		a.refuse()
	}
	options.Performs = r.performs(l.Get(3))
	sim, err := terrarium.Load(name, options)
	r.must(err)
	s := newStory(r, sim)
	r.stories = append(r.stories, s)
	l.Push(r.wrap(subject{story: s}))
	return 1
}

// performs reads the names that a test answers in place of a game.
func (r *runner) performs(game lua.LValue) (names []string) {
	if game == lua.LNil {
		return nil
	}
	var list *lua.LTable
	if t, ok := game.(*lua.LTable); ok && len(r.state.Keys(t)) == 1 {
		list, _ = vm.RawGet(t, lua.LString("performs")).(*lua.LTable)
	}
	if list == nil {
		r.state.Raise(`the third argument of scene is written { performs = { "fire" } }`)
	}
	for _, key := range r.state.Keys(list) {
		names = append(names, r.state.Text(vm.RawGet(list, key)))
	}
	return names
}

// must ends the test if there is an error. One that has no position gets that of the running line.
func (r *runner) must(err error) {
	if err == nil {
		return
	}
	var problems problem.List
	problems.Add(r.state.Caller(), err)
	for i, p := range problems {
		if p.File == "" {
			problems[i] = r.state.Caller().Errorf("%s", p.Message)
		}
	}
	panic(problems)
}
