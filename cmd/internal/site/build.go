package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// build compiles the running program for WebAssembly. It also returns the script with which that Go starts it.
func build(ctx context.Context) (engine, glue []byte, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, nil, errors.New("building for the browser needs Go, which is not on the PATH; install it from https://go.dev/dl")
	}
	scratch, err := os.MkdirTemp("", "terrarium-web")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	source, err := findSource(ctx, scratch)
	if err != nil {
		return nil, nil, err
	}
	out := filepath.Join(scratch, "engine.wasm")
	if _, err := runGo(ctx, source, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, "."); err != nil {
		return nil, nil, err
	}
	root, err := runGo(ctx, source, "env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	if engine, err = os.ReadFile(out); err != nil {
		return nil, nil, err
	}
	glue, err = os.ReadFile(filepath.Join(strings.TrimSpace(root), "lib", "wasm", glueFile))
	return engine, glue, err
}

func runGo(ctx context.Context, folder string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stderr = folder, &complaints
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s%s", args[0], err, out, &complaints)
	}
	return string(out), nil
}

// findSource returns the folder of the program's main package: where it was built, which after `go install` is
// in the module cache; else where the working directory's module has it; else a download of the same version.
func findSource(ctx context.Context, scratch string) (string, error) {
	if file := mainFile(); filepath.IsAbs(file) {
		if _, err := os.Stat(file); err == nil {
			return filepath.Dir(file), nil
		}
	}
	info, ok := debug.ReadBuildInfo()
	if ok {
		if folder, err := runGo(ctx, ".", "list", "-find", "-f", "{{.Dir}}", info.Path); err == nil {
			return strings.TrimSpace(folder), nil
		}
	}
	if !ok || !strings.HasPrefix(info.Main.Version, "v") || strings.HasSuffix(info.Main.Version, "+dirty") {
		return "", errors.New("this program's source is not on this machine, and it is no published version; use `go run` on its source")
	}
	out, err := runGo(ctx, scratch, "mod", "download", "-json", info.Main.Path+"@"+info.Main.Version)
	if err != nil {
		return "", fmt.Errorf("%w\nthis program's source could not be downloaded; run it in a clone of %s", err, info.Main.Path)
	}
	var module struct{ Dir string }
	err = json.Unmarshal([]byte(out), &module)
	return filepath.Join(module.Dir, strings.TrimPrefix(info.Path, info.Main.Path)), err
}

// mainFile returns the file of func main, if that is among the callers.
func mainFile() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for {
		frame, more := frames.Next()
		if frame.Function == "main.main" {
			return frame.File
		}
		if !more {
			return ""
		}
	}
}
