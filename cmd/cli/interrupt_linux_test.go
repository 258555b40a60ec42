package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var endless = map[string]string{
	"s.yaml": "seconds: 1000000\nnpcs: [{ script: a.lua, count: 20 }]\nwatch: { x: a.x }",
	"a.lua": `return npc { brain = machine {
		state "roam" { go = "somewhere()", to("roam", "timer > 1"),
			enter = function(self) if self.id == 1 and self.time > 1 and self.time < 2 then print("under way") end end } } }`,
}

func readFile(t *testing.T, folder, name string) string {
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type state struct {
	Tick int
	Hash string
}

func stateAfter(t *testing.T, folder string, args ...string) (s state) {
	command := exec.Command("terrarium", append(args, "--headless", "--json")...)
	command.Dir = folder
	out, err := command.Output()
	if err != nil || json.Unmarshal(out, &s) != nil {
		t.Fatalf("%v: %v, %s", args, err, out)
	}
	return s
}

func TestCtrlCEndsAtATickAndWritesEverything(t *testing.T) {
	var out strings.Builder
	command := exec.Command("terrarium", "run", "s.yaml", "--headless", "--json", "--save", "a.save", "--trace", "a.jsonl", "--csv", "a.csv")
	command.Dir, command.Stdout = folderOf(t, endless), &out
	pipe, err := command.StderrPipe()
	if err != nil || command.Start() != nil {
		t.Fatal("it does not start")
	}
	notes := bufio.NewReader(pipe)
	if first, _ := notes.ReadString('\n'); command.Process.Signal(os.Interrupt) != nil {
		t.Fatalf("it ended by itself: %s", first)
	}
	rest, _ := io.ReadAll(notes)
	var stopped state
	if err := command.Wait(); err != nil || json.Unmarshal([]byte(out.String()), &stopped) != nil || !strings.Contains(string(rest), "Interrupted") {
		t.Fatalf("%v: %s%s", err, rest, &out)
	}

	if !strings.Contains(out.String(), `"interrupted":true`) {
		t.Errorf("the JSON does not say so: %.200s", &out)
	}

	folder := command.Dir
	whole := stateAfter(t, folder, "run", "s.yaml", "--ticks", fmt.Sprint(stopped.Tick), "--trace", "b.jsonl", "--csv", "b.csv")
	if saved := stateAfter(t, folder, "resume", "a.save", "--ticks", "0"); whole != stopped || saved != stopped {
		t.Errorf("it stopped at %v and saved %v; a run to there gives %v", stopped, saved, whole)
	}
	for _, ending := range []string{".jsonl", ".csv"} {
		if readFile(t, folder, "a"+ending) != readFile(t, folder, "b"+ending) {
			t.Errorf("a%s is not what a run to tick %d writes", ending, stopped.Tick)
		}
	}
}

// A limit on the size of files fails a write as a full disk does.
func TestAFullDiskLeavesTheOldSaveWhole(t *testing.T) {
	folder := folderOf(t, endless)
	old := stateAfter(t, folder, "run", "s.yaml", "--ticks", "5", "--save", "a.save")
	for _, flag := range []string{"--save a.save", "--trace a.jsonl", "--csv a.csv"} {
		command := exec.Command("/bin/sh", "-c", "ulimit -f 1; exec terrarium resume a.save --headless --ticks 200 "+flag)
		command.Dir = folder
		out, _ := command.CombinedOutput()
		if want := strings.Fields(flag)[1] + ": cannot be written: file too large\n"; command.ProcessState.ExitCode() != 1 || strings.Count(string(out), want) != 1 {
			t.Errorf("%s: exit status %d, and %q", flag, command.ProcessState.ExitCode(), out)
		}
	}
	if now := stateAfter(t, folder, "resume", "a.save", "--ticks", "0"); now != old {
		t.Errorf("the save holds %v, and held %v", now, old)
	}
	if left, _ := filepath.Glob(filepath.Join(folder, ".*")); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
}
