package cli

import (
	"github.com/terrarium/terrarium/cmd/internal/check"
	"github.com/terrarium/terrarium/internal/base/problem"
)

type checkCommand struct {
	Files  []string `arg:"" optional:"" name:"file" default:"." help:"Scenes, scripts, maps, bundled scenes or folders; by default this folder."`
	Strict bool     `help:"Fail on warnings too."`
	JSON   bool     `help:"Print the problems as JSON."`
}

func (*checkCommand) Help() string {
	return `A script is checked more thoroughly through a scene that uses it. Examples:

	terrarium check ant
	terrarium check scripts/ant.lua --strict`
}

func (k *checkCommand) Run(c *console) (err error) {
	result := check.Files(k.Files, c.compileOptions())
	if k.JSON {
		err = c.JSON(result)
	} else {
		err = result.Write(c.Out)
	}
	if err == nil && (result.Count(problem.Error) > 0 || k.Strict && len(result.Problems) > 0) {
		return errReported
	}
	return err
}
