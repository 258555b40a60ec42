// Package compile turns a scene and its scripts into a world: it gives names their meaning, checks everything
// that can be checked before a run, and reports every problem at once.
// It imports scene, script, builtin, ecs and the packages below them.
package compile

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// Options changes how a scene loads.
type Options struct {
	// Seed, if not nil, overrides the scene's, and Set overrides params.
	Seed *uint64
	Set  map[string]float64
	// Print receives what scripts print.
	Print func(at problem.Pos, text string)
	// Added is what a Go program has added to the built-in vocabulary.
	Added Vocabulary
}

// compiler holds what is known of a scene while it loads. It stays with the world as an Ark resource,
// since expressions may be compiled later too.
type compiler struct {
	Vocabulary
	world    *ecs.World
	scene    *scene.Scene
	files    *source.Set
	host     *script.Host
	problems problem.List

	functions map[string]*ecs.Function
	added     []ecs.Function  // those of them that a Go program has added
	kinds     []*kindCompiler // by Kind.Index
	// npcs has the ids that the scene's NPCs with a plain name will get.
	npcs       map[string]namedNPC
	paramsAt   map[string]problem.Pos
	usedParams map[string]bool
	entries    []entry
	resources  starts
	// expected, for a script that is checked without a scene, has the names that it needs from one.
	expected map[string]problem.Pos
	// later has the checks that need every kind's brain.
	later []func()
}

type namedNPC struct {
	id   ecs.ID
	kind string
}

func compilerOf(w *ecs.World) *compiler { return ark.GetResource[compiler](w.Ark) }

// SceneOf returns the scene that a world was made from.
func SceneOf(w *ecs.World) *scene.Scene { return compilerOf(w).scene }

// FilesOf returns the files that a world was made from.
func FilesOf(w *ecs.World) *source.Set { return compilerOf(w).files }

// HostOf returns what runs a world's Lua functions.
func HostOf(w *ecs.World) *script.Host { return compilerOf(w).host }

// Prepare loads a scene and its scripts into a world that has no NPCs yet; see [Populate].
// The world can run if the list's Err is nil, and may be nil otherwise.
func Prepare(files *source.Set, path string, options Options) (*ecs.World, problem.List) {
	s, problems := scene.Load(files, path)
	if s == nil {
		return nil, problems
	}
	c := newCompiler(files, s, options)
	c.problems = problems
	c.compile(options.Set)
	return c.world, c.problems.Sorted()
}

func newCompiler(files *source.Set, s *scene.Scene, options Options) *compiler {
	c := &compiler{
		Vocabulary: options.Added.Full(), added: options.Added.Functions, world: ecs.NewWorld(), scene: s, files: files,
		functions: map[string]*ecs.Function{}, npcs: map[string]namedNPC{}, paramsAt: map[string]problem.Pos{},
		usedParams: map[string]bool{},
	}
	if c.world.Seed = s.Seed; options.Seed != nil {
		c.world.Seed = *options.Seed
	}
	for i := range c.Functions {
		c.functions[c.Functions[i].Name] = &c.Functions[i]
	}
	c.host = script.New(script.Options{
		Text: files.Text, Resolve: source.Resolve, Forms: c.Forms(), Functions: c.Functions, Seed: c.world.Seed, Print: options.Print,
		Instructions: s.Limits.Instructions, Memory: s.Limits.Memory,
	})
	ark.AddResource(c.world.Ark, c)
	extend.Install(c.world, c.Data)
	return c
}

func (c *compiler) compile(set map[string]float64) {
	c.layOut()
	if !c.loadScripts() {
		return // with a script missing, every use of its names would be reported too
	}
	c.findUnquoted()
	c.declareParams(set)
	for _, k := range c.kinds {
		k.declare()
	}
	for _, k := range c.kinds {
		k.compile()
	}
	c.compileEntries()
	c.compileResources()
	c.compileSceneExpressions()
	for _, check := range c.later {
		check()
	}
	c.later = nil
	if c.world.Reads != ecs.ReadsNothing && slices.ContainsFunc(c.world.Kinds, func(k *ecs.Kind) bool { return !k.Body.Radius.Shared() }) {
		c.world.Reads = ecs.ReadsAll // another's radius has to be worked out from its values
	}
}

func (c *compiler) loadScripts() (ok bool) {
	ok = true
	seen := map[string]bool{}
	for _, e := range c.scene.NPCs {
		if seen[e.Kind] {
			continue
		}
		seen[e.Kind] = true
		v, err := c.host.Load(e.Script)
		c.problems.Add(e.Pos, err)
		if err == nil && !v.Made(npcForm.Name) {
			c.problems.Errorf(v.Pos, "a script must end with return npc { ... }")
		}
		if ok = ok && v.Made(npcForm.Name); ok {
			c.kinds = append(c.kinds, newKindCompiler(c, e.Kind, e.Script, v.Table))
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
			c.world.Switches = append(c.world.Switches, ecs.Switch{Obstacle: i, When: when})
		}
	}
	for _, watch := range c.scene.Watches {
		x := c.observe(nil, describe(watch.Value), expr.Any)
		c.world.Watches = append(c.world.Watches, ecs.Named{Name: watch.Name, Expr: x})
	}
}

// observe compiles an expression that is evaluated only between ticks, and so adds no work to them.
func (c *compiler) observe(k *kindCompiler, v spec.Value, want expr.Type) *expr.Expr {
	s := c.newScope(k, v.Text)
	s.observing = true
	return s.Expr(v, want, decide.Context{})
}

// Observe compiles an expression to be evaluated between ticks, with [ecs.World.With]: for an NPC of the given
// kind or, if that is nil, for the scene. Its errors are placed at at.
func Observe(w *ecs.World, k *ecs.Kind, source string, want expr.Type, at problem.Pos) (*expr.Expr, error) {
	c := compilerOf(w)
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
