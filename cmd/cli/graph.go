package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/check"
	"github.com/terrarium/terrarium/cmd/internal/diagram"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/load/source"
)

type graphCommand struct {
	Script string `arg:"" help:"A script, or a scene or bundled scene that uses it."`
	Format string `enum:"mermaid,dot" default:"mermaid" placeholder:"FORMAT" help:"mermaid (the default), or dot for Graphviz."`
	Kind   string `placeholder:"KIND" help:"Which of a scene's scripts to draw, if it has several."`
	Brief  bool   `help:"Show only names and conditions."`
}

func (*graphCommand) Help() string {
	return `Examples:

	terrarium graph ant
	terrarium graph monster --kind monster --format dot | dot -Tpng -o monster.png`
}

func (g *graphCommand) Run(c *console) error {
	compiled, err := g.load(c)
	if err != nil {
		return err
	}
	k, err := g.kind(compiled.Model)
	if err != nil {
		return err
	}
	d := diagram.Of(k, compiled.Script(k).Table, g.Brief)
	write := d.Mermaid
	if g.Format == "dot" {
		write = d.DOT
	}
	_, err = io.WriteString(c.Out, write())
	return err
}

func (g *graphCommand) load(c *console) (*compile.Compiled, error) {
	if check.IsScript(g.Script) {
		checked := lint.Script(source.Disk(), g.Script, c.compileOptions())
		return checked.Compiled, checked.Problems.Err()
	}
	from, file, err := terrarium.Locate(g.Script)
	if err != nil {
		return nil, err
	}
	compiled, problems := compile.Load(source.Of(from), file, c.compileOptions())
	return compiled, problems.Err()
}

func (g *graphCommand) kind(scene *model.Scene) (*model.Kind, error) {
	kinds := scene.NPCKinds()
	var names []string
	for _, k := range kinds {
		names = append(names, k.Name)
	}
	switch i := slices.Index(names, g.Kind); {
	case i >= 0:
		return kinds[i], nil
	case scene.Kind(g.Kind) != nil, len(names) == 0 && check.IsScript(g.Script):
		return nil, fmt.Errorf("%s is a thing, so it has no brain to draw", cmp.Or(g.Kind, g.Script))
	case len(names) == 0:
		return nil, fmt.Errorf("%s has no NPCs, so there is no brain to draw", g.Script)
	case g.Kind != "":
		return nil, usageError("%s has no kind %q%s", g.Script, g.Kind, problem.Suggest(g.Kind, names))
	case len(names) > 1:
		return nil, usageError("%s has several scripts, so name one with --kind: %s", g.Script, strings.Join(names, ", "))
	}
	return kinds[0], nil
}
