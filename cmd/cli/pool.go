package cli

import (
	"cmp"
	"runtime"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/sweep"
)

// maxPoolWorkers bounds how many simulations sweep and tune hold at once.
const maxPoolWorkers = 1024

// loadPool loads a scene for many runs, of which at most atOnce can go side by side.
func (f loadFlags) loadPool(c *console, scene string, length *lengthFlags, atOnce int) (pool sweep.Pool, err error) {
	pool.Workers = min(cmp.Or(f.Workers, runtime.GOMAXPROCS(0)), maxPoolWorkers)
	if pool.Workers > 0 { // threads that have no run of their own help with another's
		f.Workers = max(pool.Workers/max(atOnce, 1), 1)
	}
	if pool.Scene, err = f.load(c, scene); err == nil {
		pool.Ticks = length.ticks(pool.Scene)
	}
	return pool, err
}

// checkVaried refuses a param of --vary that --set has too.
func (f *loadFlags) checkVaried(param string) error {
	for _, setting := range f.Set {
		if name, _, _ := strings.Cut(setting, "="); strings.TrimSpace(name) == param {
			return usageError("%s is in both --set and --vary; leave out one", param)
		}
	}
	return nil
}
