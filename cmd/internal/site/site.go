// Package site writes a static folder that plays scenes in a browser, and reads its scenes back there.
// It imports the root package and those below it.
package site

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/terrarium/terrarium/internal/output"
)

//go:embed index.html
var page []byte

// The files that index.html fetches. The engine's name does not end in .gz, or some servers would unpack it.
const (
	engineFile = "terrarium.wasm.gzipped"
	glueFile   = "wasm_exec.js"
	scenesFile = "scenes.zip"
)

// Write makes the folder, or brings one that it made before up to date.
// The engine is this very program, built again for WebAssembly, so the page has any extensions too.
func Write(ctx context.Context, folder string, archive *Archive) error {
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
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err = writer.Write(engine); err == nil {
		err = writer.Close()
	}
	if err != nil {
		return err
	}
	contents := map[string][]byte{engineFile: packed.Bytes(), "index.html": page, glueFile: glue, scenesFile: archive.data}
	guard := output.NewGuard(archive.Files...)
	for _, name := range []string{engineFile, "index.html", glueFile, scenesFile} { // the engine marks the folder as ours
		file, err := guard.Claim("--out", filepath.Join(folder, name))
		if err == nil {
			err = file.ReplaceWith(contents[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
