package workbench

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
)

// watcher notices when a scene's files change. It polls, which works alike on every system and whether
// an editor saves in place or by renaming.
type watcher struct {
	files   fs.FS // nil for the disk
	bundled bool  // the scene is, and the files watched are only namesakes on the disk

	loaded  map[string]stamp // by path: the files as they were when last read
	last    map[string]stamp // and at the last look
	checked float64
	broken  error // of the latest edit, if it did not load
}

// stamp tells one version of a file from another. It is zero if there is no such file.
type stamp struct{ modified, size int64 }

func newWatcher(sim *terrarium.Sim) watcher {
	w := watcher{files: sim.FS(), bundled: sim.FS() == terrarium.BundledFiles()}
	if w.bundled {
		w.files = nil
	}
	w.watch(sim.Files())
	return w
}

func (w *watcher) stampOf(name string) stamp {
	stat := os.Stat
	if w.files != nil {
		stat = func(name string) (fs.FileInfo, error) { return fs.Stat(w.files, name) }
	}
	info, err := stat(name)
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

// watch takes the files to have been read at the last look, so that an edit during a long load is not missed.
func (w *watcher) watch(paths []string) {
	w.loaded = map[string]stamp{}
	for _, name := range paths {
		seen, ok := w.last[name]
		if !ok {
			seen = w.stampOf(name)
		}
		w.loaded[name] = seen
	}
	w.last = w.loaded
}

// changed reports whether the files differ from when they were read, and have been left alone since the
// look before: a file that is still being written is not worth an error.
func (w *watcher) changed(now float64) bool {
	const interval = 0.15 // seconds
	if now-w.checked < interval {
		return false
	}
	before := w.last
	w.checked, w.last = now, make(map[string]stamp, len(before))
	for name := range before {
		w.last[name] = w.stampOf(name)
	}
	return !maps.Equal(w.last, w.loaded) && maps.Equal(w.last, before)
}

func (b *Workbench) reloadIfChanged() {
	switch w := &b.watcher; {
	case inPage || !w.changed(b.now):
	case w.bundled:
		w.watch(b.sim.Files())
		b.try(fmt.Errorf("this is the bundled %s, which edits do not reach; run %s to edit it live", b.name(), b.sim.File()))
	default:
		b.reload()
	}
}

// reload carries the run on under the files as they are now. One that an error has stopped goes on from
// the tick before.
func (b *Workbench) reload() {
	failed, outdated := b.failure != nil, b.timeline.outdated
	if b.noticeInputs(); failed {
		b.undoFailedTick()
	}
	w := &b.watcher
	b.timeline.outdated = false
	sim, err := b.sim.Reload()
	if w.broken = err; err != nil {
		// The mend may be to a file that the running version does not use, or a new one beside it.
		paths := b.sim.Files()
		var problems problem.List
		problems.Add(problem.Pos{}, err)
		for _, p := range problems {
			paths = append(paths, p.File, path.Dir(p.File))
		}
		w.watch(paths)
		b.branch()
		return
	}
	w.watch(sim.Files())
	if !failed && !outdated && maps.EqualFunc(compile.Of(b.world).Files.Files(), compile.Of(core.Of(sim.World())).Files.Files(), bytes.Equal) {
		return
	}
	b.chosen = nil
	b.trip, b.history.legs = trip{algorithm: b.trip.algorithm, shown: b.trip.shown}, nil
	if sim.Tick() == b.sim.Tick() && sim.World().Rate == b.world.Rate {
		b.branch()
		b.adopt(sim)
		b.timeline.revise(sim)
	} else {
		b.history = history{}
		b.begin(sim)
	}
	if b.tell("Reloaded"); len(sim.Warnings()) > 0 {
		b.warn("Reloaded\n" + sim.Warnings().Error())
	}
}
