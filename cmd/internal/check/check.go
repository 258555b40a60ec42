// Package check finds every problem in the files that a user names, without running them. It decides what each
// file is and gathers the results; the checks themselves are in package lint.
// It imports the root package and those below it.
package check

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/cmd/internal/scenario"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/lua/vm"
)

// Result is what was found, in the shape of the command's JSON.
type Result struct {
	Problems problem.List `json:"problems"`
	// Map describes the map, if exactly one was checked, alone or in a scene.
	Map *maps.Figures `json:"map,omitempty"`
	// Expects has the names that each script which was checked without a scene needs from one.
	Expects map[string][]string `json:"expects,omitempty"`
	// Performs has the names that the scripts ask a game to perform, in order.
	Performs []string `json:"performs,omitempty"`
	// Files has all that was read, in order.
	Files []string `json:"files"`

	maps int
}

// Files checks scenes, scripts, maps, bundled scenes and folders. A script that one of the scenes uses is
// checked in that scene, and any other alone.
func Files(names []string, options compile.Options) *Result {
	r := &Result{Problems: problem.List{}, Expects: map[string][]string{}, Files: []string{}}
	var scripts, others []string
	for _, name := range names {
		found := []string{name}
		folder := isFolder(name)
		if folder {
			found = r.list(name)
		}
		for _, file := range found {
			switch {
			case !IsScript(file):
				r.scene(file, options)
			case strings.HasSuffix(file, scenario.Suffix) || folder && !describesKind(file) || contains(file, annotations):
				others = append(others, source.Clean(file))
			default:
				scripts = append(scripts, source.Clean(file))
			}
		}
	}
	// Variants go first, and then those that describe an NPC or a thing, since the rest may turn out to be their bases and modules.
	for _, pattern := range []*regexp.Regexp{extendsKey, kindCall, nil} {
		for _, file := range scripts {
			if !slices.Contains(r.Files, file) && (pattern == nil || contains(file, pattern)) {
				r.script(file, options)
			}
		}
	}
	for _, file := range others {
		r.syntax(file)
	}
	if r.maps > 1 {
		r.Map = nil
	}
	r.Problems, r.Files = append(problem.List{}, r.Problems.Sorted()...), slices.Compact(slices.Sorted(slices.Values(r.Files)))
	return r
}

// IsScript reports whether a file is Lua.
func IsScript(file string) bool { return strings.EqualFold(path.Ext(file), ".lua") }

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

var (
	kindCall    = regexp.MustCompile(`(?m)(^|return|=)\s*(npc|thing)\s*[{(]`)
	extendsKey  = regexp.MustCompile(`\bextends\s*=`)
	annotations = regexp.MustCompile(`^---@meta`)
	sceneKey    = regexp.MustCompile(`(?m)^["']?(npcs|things|size|map|graph|places)["']?\s*:`)
)

func describesKind(file string) bool { return contains(file, kindCall) }

// contains is true of a file that cannot be read too, so that the check of it says why.
func contains(file string, pattern *regexp.Regexp) bool {
	text, err := source.Disk().Text(file)
	return err != nil || pattern.MatchString(text)
}

// list returns the scenes and the Lua in and below a folder. It passes over what is hidden.
func (r *Result) list(folder string) (files []string) {
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		file, ending := filepath.Join(folder, name), strings.ToLower(path.Ext(name))
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case IsScript(name) || (ending == ".yaml" || ending == ".yml") && contains(file, sceneKey):
			files = append(files, file)
		}
		return nil
	})
	if r.Problems.Add(problem.Pos{File: folder}, err); err == nil && len(files) == 0 {
		r.Problems.Errorf(problem.Pos{File: folder}, "there are no scenes (.yaml) or scripts (.lua) in this folder")
	}
	return files
}

func (r *Result) scene(name string, options compile.Options) {
	from, file, err := terrarium.Locate(name)
	if r.Problems.Add(problem.Pos{File: name}, err); err != nil {
		return
	}
	files := source.Of(from)
	checked := lint.Scene(files, file, options)
	r.add(files, checked)
	if checked.Compiled != nil {
		if m := checked.Compiled.Scene.Map; m != nil {
			r.Map = &m.Figures
			r.maps++
		}
	}
}

func (r *Result) script(file string, options compile.Options) {
	files := source.Disk()
	checked := lint.Script(files, file, options)
	if r.add(files, checked); len(checked.Expected) > 0 {
		r.Expects[file] = checked.Expected
	}
}

// syntax checks a test, or a module, without running it.
func (r *Result) syntax(file string) {
	text, err := source.Disk().Text(file)
	if err == nil {
		r.Files = append(r.Files, file)
		_, err = vm.Compile(file, text)
	}
	r.Problems.Add(problem.Pos{File: file}, err)
}

func (r *Result) add(files *source.Set, checked lint.Checked) {
	r.Problems = append(r.Problems, checked.Problems...)
	for file := range files.Files() {
		r.Files = append(r.Files, file)
	}
	if checked.Compiled != nil && checked.Problems.Err() == nil {
		for _, p := range checked.Compiled.Model.Performs() {
			r.Performs = append(r.Performs, p.Name)
		}
		r.Performs = slices.Compact(slices.Sorted(slices.Values(r.Performs)))
	}
}

// Count returns how many of the problems are that severe.
func (r *Result) Count(severity problem.Severity) (count int) {
	for _, p := range r.Problems {
		if p.Severity == severity {
			count++
		}
	}
	return count
}

// Write writes a line for each problem, and then sums up.
func (r *Result) Write(to io.Writer) error {
	t := report.NewTable(to)
	for _, p := range r.Problems {
		for line := range strings.SplitSeq(p.Error(), "\n") {
			t.Row(line)
		}
	}
	for _, file := range r.Files {
		if names := r.Expects[file]; names != nil {
			t.Row(file + " expects these from its scene: " + strings.Join(names, ", "))
		}
	}
	if len(r.Performs) > 0 {
		t.Row("The scripts ask a game to perform: " + strings.Join(r.Performs, ", "))
	}
	if r.Map != nil {
		for _, line := range describeMap(r.Map) {
			t.Row(line)
		}
	}
	found := "No problems"
	if len(r.Problems) > 0 {
		found = report.Counted(r.Count(problem.Error), "error") + " and " + report.Counted(r.Count(problem.Warning), "warning")
	}
	t.Row(found + " in " + report.Counted(len(r.Files), "file") + ".")
	return t.Flush()
}
