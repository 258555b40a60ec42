// Package compile turns a scene and its scripts into a [model.Scene]: it gives names their meaning, checks everything
// that can be checked before a run, and reports every problem at once.
package compile

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Options changes how a scene loads.
type Options struct {
	// Seed, if not nil, overrides the scene's. It matters only to scripts that call math.random during load.
	Seed *uint64
	// Print receives what scripts print during load.
	Print func(at problem.Pos, text string)
	// Added is what a Go program has added to the built-in vocabulary.
	Added Vocabulary
	// Outline is nil unless the scene is only to be salvaged.
	Outline *Outline
}

// Compiled is a scene that has been loaded. Any number of runs may share it, on any goroutines.
type Compiled struct {
	Model *model.Scene
	// Scene is what the scene's file says, and Files has all that was read.
	Scene *scene.Scene
	Files *source.Set
	// Host runs the Lua functions.
	Host *script.Host

	// compiler is kept, since expressions may be compiled later too. Observe holds the mutex while it uses it.
	compiler *compiler
	mutex    sync.Mutex
}

// compiler holds what is known of a scene while it loads.
type compiler struct {
	Vocabulary
	model    *model.Scene
	scene    *scene.Scene
	files    *source.Set
	host     *script.Host
	problems problem.List
	// sceneFolders is where modules are looked for when they are not beside the script.
	sceneFolders []string
	outline      *Outline
	// hasStandIns is whether a script has been replaced by its outline.
	hasStandIns bool
	// loaded is set once the model must no longer change.
	loaded bool

	functions map[string]*ecs.Function
	added     []ecs.Function  // those of them that a Go program has added
	kinds     []*kindCompiler // by Kind.Index
	// npcs has the ids that the scene's NPCs with a plain name will get.
	npcs       map[string]namedNPC
	paramsAt   map[string]problem.Pos
	usedParams map[string]bool
	// cast has the scene's NPCs and things and the holders, in the order of their ids, and castKinds the kind of each.
	cast      []scene.Entry
	castKinds []*kindCompiler
	// placeHolders has the kind that holds a place's values, by its index.
	placeHolders map[int]*kindCompiler
	entries      []entry
	// paints is whether a function calls self:paint.
	paints bool
	// complete is set once every script has been read.
	complete  bool
	resources starts
	// expected, for a script that is checked without a scene, has the names that it needs from one.
	expected map[string]problem.Pos
	// madeOf has, for the conditions that the compiler makes itself, those that they evaluate. Those in joins need them all to hold.
	madeOf, joins map[*expr.Expr][]*expr.Expr
	// translations has, for a function that is a group's `where` or `by`, the expression that is planned in its place.
	translations map[*expr.Expr]*translation
	// later has the checks that need every kind's brain.
	later []func()
	// blamed has the script that each problem arose in.
	blamed map[*problem.Problem]*description
}

type namedNPC struct {
	id   ecs.ID
	kind string
	tags []string // its entry's
}

// Load loads a scene and its scripts. The result can run if the list's Err is nil, and may be nil otherwise.
func Load(files *source.Set, file string, options Options) (*Compiled, problem.List) {
	s, problems := scene.Load(files, file)
	if s == nil {
		return nil, problems
	}
	c := newCompiler(files, s, options)
	c.problems, c.sceneFolders = problems, []string{path.Dir(s.File)}
	return c.compile()
}

// LoadScript loads a script without a scene. The result has that one kind, and cannot run.
// Modules are looked for beside sceneFile too or, if that is "", in every folder above the script.
func LoadScript(files *source.Set, file, sceneFile string, options Options) (*Compiled, problem.List) {
	const stage = "size: [100, 100]"
	s, _ := scene.Load(source.Recorded(map[string][]byte{"stage.yaml": []byte(stage)}), "stage.yaml")
	file = source.Clean(file)
	kind := strings.TrimSuffix(path.Base(file), path.Ext(file))
	s.File, s.NPCs = file, []scene.Entry{{Pos: problem.Pos{File: file}, Script: file, Kind: kind, Capacity: 1}}
	c := newCompiler(files, s, options)
	c.expected, c.sceneFolders = map[string]problem.Pos{}, []string{path.Dir(source.Clean(sceneFile))}
	if sceneFile == "" {
		c.sceneFolders = foldersAbove(file)
	}
	return c.compile()
}

func newCompiler(files *source.Set, s *scene.Scene, options Options) *compiler {
	c := &compiler{
		Vocabulary: options.Added.Full(), added: options.Added.Functions, model: &model.Scene{Names: map[string]expr.Value{}},
		scene: s, files: files, outline: options.Outline, functions: map[string]*ecs.Function{}, npcs: map[string]namedNPC{},
		madeOf: map[*expr.Expr][]*expr.Expr{}, joins: map[*expr.Expr][]*expr.Expr{}, translations: map[*expr.Expr]*translation{},
		paramsAt: map[string]problem.Pos{}, usedParams: map[string]bool{}, placeHolders: map[int]*kindCompiler{}, blamed: map[*problem.Problem]*description{},
	}
	for i := range c.Functions {
		c.functions[c.Functions[i].Name] = &c.Functions[i]
	}
	c.host = script.New(script.Options{
		Text: files.Text, Find: files.Find, Forms: c.Forms(), Functions: c.Functions, Seed: *cmp.Or(options.Seed, &s.Seed),
		Print: options.Print, Instructions: s.Limits.Instructions, Memory: s.Limits.Memory,
	})
	return c
}

func (c *compiler) compile() (*Compiled, problem.List) {
	c.layOut()
	if c.complete = c.loadScripts(); c.complete { // with a script missing, every use of its names would be reported too
		c.compileScripts()
	}
	c.loaded = true
	return &Compiled{Model: c.model, Scene: c.scene, Files: c.files, Host: c.host, compiler: c}, c.report()
}

func (c *compiler) compileScripts() {
	c.findUnquoted()
	c.listCast()
	c.groupTags()
	c.declareParams()
	c.declareGroundValues()
	c.eachKind((*kindCompiler).declare)
	c.checkSharedNames()
	c.eachKind((*kindCompiler).compile)
	c.compileEntries()
	c.compileResources()
	c.compileGroundValues()
	c.compileSceneExpressions()
	for _, check := range c.later {
		check()
	}
	c.later = nil
	c.completeReads()
	c.compileGrid()
}

func (c *compiler) loadScripts() (ok bool) {
	ok = true
	seen := map[string]bool{}
	for i, e := range slices.Concat(c.scene.NPCs, c.scene.Things) {
		if seen[e.Kind] {
			continue
		}
		seen[e.Kind] = true
		listed := i >= len(c.scene.NPCs)
		d := c.describeKind(&e, listed)
		switch {
		case d == nil || listed == (d.table.Maker == thingForm.Name):
		case c.expected != nil: // it has no scene to list it
			c.scene.NPCs, c.scene.Things = nil, c.scene.NPCs
		case c.scene.Map != nil && c.scene.Map.Edited && e.Pos.File == c.scene.Map.Pos.File:
			c.problems.Errorf(e.Pos, "%s returns %s { ... }, so give this object the class %[2]s, or in LDtk that tag", e.Script, d.table.Maker)
			d = nil
		default:
			c.problems.Errorf(e.Pos, "%s returns %s { ... }, so list it under %[2]ss", e.Script, d.table.Maker)
			d = nil
		}
		if ok = ok && d != nil; ok {
			c.kinds = append(c.kinds, newKindCompiler(c, e.Kind, d))
		}
	}
	c.host.Freeze()
	return ok
}

func (c *compiler) compileSceneExpressions() {
	s := c.newScope(nil, "obstacles")
	for i, obstacle := range c.scene.Obstacles {
		if obstacle.When != nil {
			when := s.Expr(describe(*obstacle.When), expr.Bool, decide.Context{})
			c.model.Switches = append(c.model.Switches, model.Switch{Obstacle: i, When: when})
		}
	}
	for _, watch := range c.scene.Watches {
		x := c.observe(nil, describe(watch.Value), expr.Any)
		c.model.Watches = append(c.model.Watches, model.Named{Name: watch.Name, Expr: x})
	}
}

// observe compiles an expression that is evaluated only between ticks, and so adds no work to them.
func (c *compiler) observe(k *kindCompiler, v spec.Value, want expr.Type) *expr.Expr {
	s := c.newScope(k, v.Text)
	s.observing = true
	return s.Expr(v, want, decide.Context{})
}

// Observe compiles an expression to be evaluated between ticks, with [core.World.With]: for an NPC of the given
// kind or, if that is nil, for the scene. Its errors are placed at at. It serves every run of the scene.
func (compiled *Compiled) Observe(k *model.Kind, source string, want expr.Type, at problem.Pos) (*expr.Expr, error) {
	compiled.mutex.Lock()
	defer compiled.mutex.Unlock()
	c := compiled.compiler
	var kind *kindCompiler
	if k != nil {
		kind = c.kinds[k.Index]
	}
	c.problems, c.later = nil, nil
	x := c.observe(kind, spec.Value{Type: spec.Text, Text: source, Pos: at}, want)
	for _, check := range c.later {
		check()
	}
	return x, c.problems.Err()
}
