package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/starter"
)

type newCommand struct {
	Dir    string `arg:"" help:"The project's folder. It is made if need be, and no file in it is ever replaced."`
	From   string `placeholder:"SCENE" xor:"what" help:"Copy this bundled scene, with its scripts and tests."`
	Editor bool   `xor:"what" help:"Add only the set-up for editors."`
}

func (*newCommand) Help() string {
	return `Examples:

	terrarium new meadow
	terrarium new my-guard --from guard`
}

func (n *newCommand) Run(c *console) (err error) {
	files, scene := starter.Project()
	if n.Editor {
		files = starter.Files{}
	} else if n.From != "" {
		if files, scene, err = starter.Copy(n.From); err != nil {
			return err
		}
	}
	if present := files.Present(n.Dir); len(present) > 0 {
		return fmt.Errorf("%s already has %s, so nothing was written; name another folder", n.Dir, strings.Join(present, ", "))
	}
	editor := starter.Editor(c.added)
	for _, path := range editor.Present(n.Dir) {
		c.note("%s is there already, and is left as it is.", filepath.Join(n.Dir, path))
		delete(editor, path)
	}
	maps.Copy(files, editor)
	if err := files.Write(n.Dir); err != nil {
		return err
	}
	t := report.NewTable(c.Out)
	for _, path := range files.Paths() {
		t.Row(filepath.Join(n.Dir, path))
	}
	if err = t.Flush(); err == nil && !n.Editor {
		c.note("\nNext, in %s:\n  terrarium run %s\n  terrarium test", n.Dir, scene)
	}
	return err
}
