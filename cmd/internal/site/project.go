package site

import (
	"path/filepath"
	"slices"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/output"
)

// projectOf returns the real path of a scene's project: the scene's folder, or the one above a folder called "scenes".
// It reaches up as far as the working directory to take in the scene's scripts.
func projectOf(sim *terrarium.Sim) string {
	project, here := output.RealPath(filepath.Dir(sim.File())), output.RealPath(".")
	if filepath.Base(project) == "scenes" {
		project = filepath.Dir(project)
	}
	for _, npc := range compile.Of(core.Of(sim.World())).Scene.NPCs {
		script := output.RealPath(npc.Script)
		for holds(here, project) && holds(here, script) && !holds(project, script) {
			project = filepath.Dir(project)
		}
	}
	return project
}

// holds reports whether path is folder, or lies in it.
func holds(folder, path string) bool {
	rest, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rest)
}

// checkInside refuses each of a scene's files that is, once links are followed, neither in its project nor allowed.
func checkInside(sim *terrarium.Sim, paths, allowed []string) error {
	project := projectOf(sim)
	folders := []string{project}
	for _, path := range allowed {
		folders = append(folders, output.RealPath(path))
	}
	var problems problem.List
	for _, path := range paths {
		real := output.RealPath(path)
		if !slices.ContainsFunc(folders, func(folder string) bool { return holds(folder, real) }) {
			problems.Errorf(problem.Pos{File: path}, "this file, which %s loads, is %s, outside the project %s; move it inside, or publish it with --allow %s",
				sim.File(), real, project, path)
		}
	}
	return problems.Err()
}
