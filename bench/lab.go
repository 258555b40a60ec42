package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A lab is where the programs are built and run.
type lab struct {
	workloads, maps, dir string
	base                 string // the commit to compare with
	pairs                int
}

func (l *lab) program(name string) string { return filepath.Join(l.dir, name+".exe") }

// A command is a program and its arguments.
type command []string

func (c command) output(dir string) ([]byte, error) {
	var complaints bytes.Buffer
	process := exec.Command(c[0], c[1:]...)
	process.Dir, process.Stderr = dir, &complaints
	out, err := process.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.Join(c, " "), err, &complaints)
	}
	return out, nil
}

// figures is what Terrarium and the peers print; each leaves out what does not apply.
type figures struct {
	Agents        float64 `json:"agents"`
	Ticks         int     `json:"ticks"`
	Queries       int     `json:"queries"`
	Mismatches    int     `json:"mismatches"`
	PerQuery      float64 `json:"us_per_query"`
	Prepare       float64 `json:"prepare_ms"`
	IndexBytes    float64 `json:"index_bytes"`
	PerAgentTick  float64 `json:"ns_per_agent_tick"`
	Allocations   float64 `json:"allocs_per_tick"`
	BytesPerAgent float64 `json:"bytes_per_agent"`
	Load          float64 `json:"load_ms"`
	TickMedian    float64 `json:"tick_us_median"`
	TickP99       float64 `json:"tick_us_p99"`
	TickWorst     float64 `json:"tick_us_worst"`
}

// runs holds one command's figures, for each time that it ran.
type runs []figures

// inTurn runs the commands one after the other, again and again, so that a slow spell of the machine hits all alike.
func (l *lab) inTurn(label string, commands ...command) ([]runs, error) {
	fmt.Fprintln(os.Stderr, "measuring", label)
	all := make([]runs, len(commands))
	for range l.pairs {
		for i, c := range commands {
			f, err := l.measure(c)
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], f)
		}
	}
	return all, nil
}

func (l *lab) measure(c command) (f figures, err error) {
	out, err := c.output(l.dir)
	if err != nil {
		return f, err
	}
	if err := json.Unmarshal(out, &f); err != nil {
		return f, fmt.Errorf("%s printed %q: %w", c[0], out, err)
	}
	return f, nil
}

func (l *lab) buildPlainGo() error {
	_, err := command{"go", "build", "-o", l.program("plaingo"), "./bench/peers/plaingo"}.output(".")
	return err
}

func (r runs) median(of func(figures) float64) float64 {
	var values []float64
	for _, f := range r {
		values = append(values, of(f))
	}
	return median(values)
}

// speedOver returns the median, over the pairs of runs, of how many times as fast r was as its peer.
func (r runs) speedOver(peer runs, time func(figures) float64) float64 {
	var ratios []float64
	for i := range r {
		ratios = append(ratios, time(peer[i])/time(r[i]))
	}
	return median(ratios)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func heading(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}
