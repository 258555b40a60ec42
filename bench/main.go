// Bench measures Terrarium beside other libraries, and prints the tables of docs/performance.md.
//
//	go run ./bench [-maps DIR] [-pairs N] [-base COMMIT] [PART ...]
//
// Run it in the repository's root, on a quiet machine. With no PART it measures all. All is built in a temporary folder.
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

// A part is one or a few tables, and what they need besides Go.
type part struct {
	name, needs string
	measure     func(*lab) error
}

var parts = []part{
	{"lifelike", "", (*lab).lifelike},
	{"base", "git, and the repository's history", (*lab).againstBase},
	{"crowds", "c++ and Recast", (*lab).crowds},
	{"npcs", "node, npm and luajit", (*lab).npcs},
	{"growth", "", (*lab).growth},
	{"paths", "cc, libtcod and the maps", (*lab).paths},
	{"doors", "", (*lab).doors},
	{"building", "", (*lab).building},
	{"things", "", (*lab).things},
	{"ground", "", (*lab).groundValues},
	{"rollback", "", (*lab).rollback},
}

func main() {
	var l lab
	flag.StringVar(&l.maps, "maps", "../shared/maps", "the folder that holds movingai and weighted")
	flag.IntVar(&l.pairs, "pairs", 5, "how many times to run each comparison")
	flag.StringVar(&l.base, "base", "c20374a", "the commit that the part base compares with")
	flag.Usage = usage
	flag.Parse()
	chosen := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return flag.NArg() > 0 && !slices.Contains(flag.Args(), p.name) })
	if l.pairs < 1 || len(chosen) < flag.NArg() {
		usage()
		os.Exit(2)
	}
	if err := l.run(chosen); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "usage: go run ./bench [FLAG ...] [PART ...]\nThe parts, and what each needs besides Go:")
	for _, p := range parts {
		fmt.Fprintf(os.Stderr, "  %-9s %s\n", p.name, p.needs)
	}
	flag.PrintDefaults()
}

func (l *lab) run(chosen []part) (err error) {
	if l.maps, err = filepath.Abs(l.maps); err != nil {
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
		processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), l.pairs)
	for _, p := range chosen {
		if err := p.measure(l); err != nil {
			return err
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
