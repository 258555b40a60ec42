// Package site writes a static folder that plays scenes in a browser, and reads its scenes back there.
// It imports the root package and those below it.
package site

import (
	"compress/gzip"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/save"
)

//go:embed index.html
var page []byte

// The files that index.html fetches. The engine's name does not end in .gz, or some servers would unpack it.
const (
	engineFile = "terrarium.wasm.gzipped"
	glueFile   = "wasm_exec.js"
	scenesFile = "scenes.zip"
)

// Write makes the folder, or brings one that it made before up to date. With no scenes it takes the bundled ones.
// The engine is this very program, built again for WebAssembly, so the page has any extensions too.
func Write(ctx context.Context, folder string, scenes []string, options terrarium.Options) error {
	archive, err := pack(scenes, options)
	if err != nil {
		return err
	}
	if entries, _ := os.ReadDir(folder); len(entries) > 0 { // if it cannot be read, writing will say why
		if _, err := os.Stat(filepath.Join(folder, engineFile)); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: holds other files; give --out a new or empty folder", folder)
		}
	}
	engine, glue, err := build(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	err = save.Replace(filepath.Join(folder, engineFile), func(to io.Writer) error {
		packed := gzip.NewWriter(to)
		_, err := packed.Write(engine)
		return errors.Join(err, packed.Close())
	})
	for name, contents := range map[string][]byte{"index.html": page, glueFile: glue, scenesFile: archive} {
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), contents, 0o666)
		}
	}
	return err
}
