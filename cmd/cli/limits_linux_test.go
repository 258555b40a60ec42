package cli_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

var full = flag.Bool("full", false, "run TestRunaways with the default limits, and TestScale at full size; -v shows time and memory")

// outcome is how a run of the program ended.
type outcome struct {
	status         int
	stdout, stderr string
	time           time.Duration
	megabytes      int64 // at the peak
}

// runScene runs s.yaml among the given files, in a process of its own.
func runScene(t *testing.T, files map[string]string, flags ...string) outcome {
	var stdout, stderr strings.Builder
	command := exec.Command("terrarium", append([]string{"run", "s.yaml", "--headless"}, flags...)...)
	command.Dir, command.Stdout, command.Stderr = folderOf(t, files), &stdout, &stderr
	start := time.Now()
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String(), time.Since(start), int64(peak) >> 10}
}

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func eachTick(body string) string {
	return `vars = { s = "'x'", t = {} }, brain = action "work" { tick = function(self) ` + body + ` end }`
}

const startsIt = `brain = action "work" { enter = function(self) self:broadcast("x") end }`

var runaways = []struct {
	name   string
	count  int
	fields string // of a.lua
	limit  string
}{
	{"endless loop", 1000, eachTick(`while true do end`), `"instructions"`},
	{"endless loop of searches", 100_000, `groups = { g = { "a", where = "it.x > 50" } }, ` + eachTick(`while true do self:count("g") end`), `"instructions"`},
	{"recursion", 1, eachTick(`local function f() return 1 + f() end f()`), "limit of 500"},
	{"value that reads itself", 1, `computed = { c = "self.c + 1" }, dies = "c > 1"`, "200 deep"},
	{"range that depends on sight", 2, `senses = { range = "sees(a) and 5 or 9" }, dies = "sees(a)"`, "limit of 20000"},
	{"radius that depends on touch", 2, `body = { radius = "at(a) and 1 or 2" }, dies = "at(a)"`, "limit of 20000"},
	{"string doubling", 1, eachTick(`local s = "x" while true do s = s .. s end`), "limit of 1048576 bytes"},
	{"string doubling in vars", 10_000, eachTick(`self.s = self.s .. self.s`), "limits: stored"},
	{"huge table", 1, eachTick(`local t = {} for i = 1, 1e9 do t[i] = i end`), `"(instructions|memory)"`},
	{"far keys in a pcall", 1, eachTick(`local t = {} for i = 1, 1e9 do pcall(rawset, t, i * 50, i) end`), `"(instructions|memory)"`},
	{"huge tables in vars", 1000, eachTick(`local t = {} for i = 1, 9000 do t[i] = i end self.t = t`), "limits: stored"},
	{"table doubling in vars", 1, `vars = { t = {} }, brain = action "work" { changes = { t = "{ t, t }" } }`, "limits: stored|67108864 bytes"},
	{"backtracking pattern", 1, eachTick(`string.find(("a"):rep(50), ("a*"):rep(50) .. "b")`), `"instructions"`},
	{"spawning in a loop", 1, eachTick(`while true do self:spawn("a") end`), `"(instructions|memory)"`},
	{"spawns that spawn", 1, eachTick(`self:spawn("a")`), "limits: spawns"},
	{"steady spawning", 90, eachTick(`for i = 1, 1000 do self:spawn("b") end`), "limits: npcs"},
	{"spawns that die", 90, eachTick(`for i = 1, 1000 do self:spawn("b", nil, { doomed = true }) end`), "limits: turnover"},
	{"messages at once", 1000, eachTick(`for i = 1, 5000 do self:send(self, "x") end`), "limits: messages"},
	{"messages that wait", 100, eachTick(`for i = 1, 1000 do self:send(self, "x", { delay = 1000 }) end`), "limits: messages"},
	{"large messages", 100, eachTick(`self:send(self, "x", { delay = 1000, data = ("x"):rep(1e6) })`), "limits: stored"},
	{"replies to replies", 2, `on = { x = function(self, m) for i = 1, 2 do self:send(m.sender, "x") end end }, ` + startsIt, "limits: messages"},
	{"echoes", 10, `on = { x = function(self) self:broadcast("x") end }, ` + startsIt, "limits: messages"},
	{"broadcasts to the slow", 500, `senses = { delay = 1000, range = 0 }, ` + eachTick(`self:broadcast("x")`), "limits: stored"},
	{"changes to others", 1000, eachTick(`local o = self:nearest("a") for i = 1, 5000 do o:set("s", 1) end`), "limits: messages"},
}

func TestRunaways(t *testing.T) {
	for _, c := range runaways {
		t.Run(c.name, func(t *testing.T) {
			count, limits := c.count, ""
			if !*full {
				count = min(count, 10)
				if strings.Contains(c.name, "searches") || strings.Contains(c.name, "slow") {
					count = 100
				}
				limits = "instructions: 200000, stored: 2000000, messages: 20000, spawns: 10000, npcs: 40000, turnover: 50000"
			}
			got := runScene(t, map[string]string{
				"s.yaml": fmt.Sprintf("npcs: [{ script: a.lua, count: %d }, { script: b.lua, count: 0 }]\nlimits: { %s }", count, limits),
				"a.lua":  "\nreturn npc { " + c.fields + " }",
				"b.lua":  `return npc { vars = { doomed = false }, dies = "doomed" }`,
			})
			t.Logf("%.1f s, %d MB", got.time.Seconds(), got.megabytes)
			want := regexp.MustCompile(`^a\.lua:2: .*(` + c.limit + `).* \(NPC a-\d+, .*tick \d+\)\n$`)
			if got.status != 1 || !want.MatchString(got.stderr) || got.megabytes > 1000 {
				t.Errorf("exit status %d after taking %d MB: %.500s", got.status, got.megabytes, got.stderr)
			}
		})
	}
}

func TestRunawaysWhileLoading(t *testing.T) {
	for _, body := range []string{
		`while true do end`,
		`local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1000) end`,
		`local n = action "a" {} for i = 1, 60 do n = sequence { n, n } end return npc { brain = n }`,
		`local t = {} for i = 1, 30 do t = { t, t } end return npc { vars = { t = t } }`,
	} {
		got := runScene(t, map[string]string{"s.yaml": "npcs: [{ script: a.lua }]", "a.lua": "\n" + body})
		if got.status != 1 || !strings.HasPrefix(got.stderr, "a.lua:2: ") || !strings.Contains(got.stderr, "limit") || got.megabytes > 1000 {
			t.Errorf("%s\nexit status %d after taking %d MB: %.500s", body, got.status, got.megabytes, got.stderr)
		}
	}
}

// Each scene is run at a size and at ten times that. Density stays the same, except where all are on one point.
var scales = []struct {
	name, entry, fields string
	count               int
}{
	{"walking", "", `needs = { food = { value = 70, rate = -1 } }, brain = action "roam" { go = "somewhere()" }`, 100_000},
	{"nearest and count", "", asking, 10_000},
	{"nearest and count on one point", ", at: [5, 5]", asking, 10_000},
	{"flocking on one point", ", at: [5, 5]", `brain = action "fly" { steer = { flock {} } }`, 10_000},
	{"solid on one point", ", at: [5, 5]", `body = { solid = true }`, 10_000},
	{"seeing on one point", ", at: [5, 5]", `senses = { memory = 1 }, dies = "not sees(a)"`, 10_000},
}

const asking = `vars = { near = false, crowd = 0 }, brain = action "ask" { changes = { near = "nearest(a)", crowd = "count(a, 5)" } }`

func TestScale(t *testing.T) {
	for _, c := range scales {
		t.Run(c.name, func(t *testing.T) {
			var runs []outcome
			for _, count := range []int{c.count, 10 * c.count} {
				if !*full {
					count /= 100
				}
				side := 3 * math.Sqrt(float64(count))
				got := runScene(t, map[string]string{
					"s.yaml": fmt.Sprintf("size: [%f, %[1]f]\nnpcs: [{ script: a.lua, count: %d%s }]", side, count, c.entry),
					"a.lua":  "return npc { " + c.fields + " }",
				}, "--ticks", "10", "--workers", "1")
				if runs = append(runs, got); got.status != 0 || !strings.Contains(got.stdout, fmt.Sprint(count, " alive")) {
					t.Fatalf("exit status %d: %s%s", got.status, got.stdout, got.stderr)
				}
				t.Logf("%d NPCs: %.2f s, %d MB", count, got.time.Seconds(), got.megabytes)
			}
			if runs[1].megabytes > 11*runs[0].megabytes {
				t.Errorf("ten times the NPCs take %d MB, up from %d", runs[1].megabytes, runs[0].megabytes)
			}
		})
	}
}

// The map has a wall across it every 64 rows, with a gap at alternate ends.
func TestScaleOfMaps(t *testing.T) {
	sides := []int{256}
	if *full {
		sides = []int{1280, 4096}
	}
	for _, side := range sides {
		var text strings.Builder
		fmt.Fprintf(&text, "type octile\nheight %d\nwidth %[1]d\nmap\n", side)
		for y := range side {
			wall := strings.Repeat("@", side-4)
			text.WriteString(cmp.Or(map[int]string{32: wall + "....", 96: "...." + wall}[y%128], strings.Repeat(".", side)) + "\n")
		}
		got := runScene(t, map[string]string{
			"s.yaml": fmt.Sprintf("map: { file: m.map }\nplaces: { end: { at: [%d, %[1]d] } }\nnpcs: [{ script: a.lua, at: [2, 2] }]", side-2),
			"a.lua":  `return npc { brain = action "walk" { go = "'end'" } }`,
			"m.map":  text.String(),
		}, "--seconds", "600", "--until", "a.x > 10")
		if t.Logf("%d by %[1]d: %.2f s, %d MB", side, got.time.Seconds(), got.megabytes); got.status != 0 || got.stderr != "" {
			t.Errorf("exit status %d: %s", got.status, got.stderr)
		}
	}
}

func TestPastALimitOnInputTheRefusalNamesIt(t *testing.T) {
	for scene, want := range map[string]string{
		"npcs: [{ script: a.lua, count: 1000000000 }]":                   "npcs",
		"size: [5000, 5000]\nobstacles: [{ rect: [1, 1, 1, 1] }]":        "cells",
		"watch: { deep: " + strings.Repeat("[", 100_000) + " }":          "32",
		"watch: { deep: '" + strings.Repeat("(", 100_000) + "1' }\n#end": "limit",
	} {
		got := runScene(t, map[string]string{"s.yaml": scene, "a.lua": "return npc {}"})
		if got.status != 1 || !strings.HasPrefix(got.stderr, "s.yaml:") || !strings.Contains(got.stderr, want) || got.megabytes > 300 {
			t.Errorf("%.50s\nexit status %d after taking %d MB: %.500s", scene, got.status, got.megabytes, got.stderr)
		}
	}
}
