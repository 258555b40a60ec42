// Bench measures Terrarium beside other libraries, and prints the tables of docs/performance.md.
//
//	go run ./bench [-maps DIR] [-pairs N] [paths|npcs|doors|building|things|ground|all]
//
// Run it in the repository's root, on a quiet machine. Only paths needs DIR, which has the folders movingai and weighted.
// The path peer needs cc and libtcod; the NPC peers need node and npm. All is built in a temporary folder.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

func main() {
	maps := flag.String("maps", "../shared/maps", "the folder that holds movingai and weighted")
	pairs := flag.Int("pairs", 5, "how many times to run each comparison")
	flag.Parse()
	which := "all"
	if flag.NArg() > 0 {
		which = flag.Arg(0)
	}
	if flag.NArg() > 1 || *pairs < 1 || !slices.Contains([]string{"paths", "npcs", "doors", "building", "things", "ground", "all"}, which) {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [-maps DIR] [-pairs N] [paths|npcs|doors|building|things|ground|all]")
		os.Exit(2)
	}
	if err := run(*maps, which, *pairs); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(maps, which string, pairs int) (err error) {
	l := &lab{pairs: pairs}
	if l.maps, err = filepath.Abs(maps); err != nil {
		return err
	}
	if l.workloads, err = filepath.Abs("bench/workloads"); err != nil {
		return err
	}
	if l.dir, err = os.MkdirTemp("", "terrarium-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(l.dir) }()
	if err := os.CopyFS(l.dir, os.DirFS("bench/peers")); err != nil {
		return fmt.Errorf("run this in the repository's root: %w", err)
	}
	if _, err := (command{"go", "build", "-o", l.program("terrarium"), "./cmd/terrarium"}).output("."); err != nil {
		return err
	}
	fmt.Printf("%s, %d cores, %s/%s, %s. Each figure is the median of %d runs, made in turn with its peer's.\n",
		processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), pairs)
	for _, part := range []struct {
		name    string
		measure func() error
	}{{"npcs", l.npcs}, {"paths", l.paths}, {"doors", l.doors}, {"building", l.building}, {"things", l.things}, {"ground", l.groundValues}} {
		if which == part.name || which == "all" {
			if err := part.measure(); err != nil {
				return err
			}
		}
	}
	return nil
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if name := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); name != nil {
		return string(name[1])
	}
	return "Unknown processor"
}
