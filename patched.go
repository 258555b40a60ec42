package terrarium

import (
	"cmp"
	"io"

	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/save"
)

// ResumePatched goes on from a save under today's files, as [Sim.Reload] does. Scene is found as by [Load]; "" stands for
// the save's own. Like [Resume], it reads no byte of from after the save.
//
// The save's scripts need not compile any more, and its extensions need not be there. The data of a component that is gone is dropped.
// If an old script cannot even be run, as when it uses a Go node that is gone, its NPCs keep their values and start their brains afresh.
func ResumePatched(from io.Reader, scene string, options Options) (*Sim, error) {
	file, err := save.Read(from)
	if err == nil && scene != "" && options.FS == nil {
		options.FS, scene, err = Locate(scene)
	}
	if err != nil {
		return nil, err
	}
	return resumePatched(file, cmp.Or(scene, file.Scene), file.Sources, options)
}

// ResumePatchedScene is [ResumePatched] under today's scene of Go values, which may have kinds that the save's lacks.
func ResumePatchedScene(from io.Reader, scene Scene, options Options) (*Sim, error) {
	text, err := scene.text()
	if err != nil {
		return nil, err
	}
	file, err := save.Read(from)
	if err != nil {
		return nil, err
	}
	return resumePatched(file, goSceneFile, map[string][]byte{goSceneFile: text}, options)
}

// resumePatched takes a scene of Go values from held.
func resumePatched(file *save.File, scene string, held map[string][]byte, options Options) (*Sim, error) {
	outline, err := save.OutlineOf(file.State)
	if err != nil {
		return nil, err
	}
	old, err := salvage(file, outline, options)
	if err != nil {
		outline.Alone = true
		old, err = salvage(file, outline, options)
	}
	if err != nil {
		return nil, err
	}
	old.options = options
	sim, err := old.reloadAs(scene, held)
	if err != nil {
		return nil, err
	}
	sim.world.Seed = *cmp.Or(options.Seed, &sim.world.Seed)
	if err := setParams(sim.world, options.Set); err != nil {
		return nil, err
	}
	return sim, nil
}

// ResumePatchedFile is [ResumePatched] from a file, which the errors in it name.
func ResumePatchedFile(path, scene string, options Options) (*Sim, error) {
	return openFile(path, options, func(from io.Reader, options Options) (*Sim, error) { return ResumePatched(from, scene, options) })
}

// salvage reads a save with as much of its scripts as still compiles. The result is not to be run.
func salvage(file *save.File, outline *compile.Outline, options Options) (sim *Sim, err error) {
	defer blameExtension(file.Scene, &err)
	added, err := compile.VocabularyOf(options.Extensions)
	if err != nil {
		return nil, err
	}
	compiled, problems := compile.Load(sourcesOf(file), file.Scene, compile.Options{Seed: &file.Seed, Added: added, Outline: outline})
	if compiled == nil || !compiled.Complete() {
		return nil, problems.Err()
	}
	options.Print = nil
	return loaded{compiled: compiled, options: options}.newSim(0, func(w *core.World) error { return save.Salvage(w, file.State, file.Version) })
}
