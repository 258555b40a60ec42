package stubs

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

var update = flag.Bool("update", false, "write scripts/stubs/terrarium.lua afresh")

func TestTheBundledCopyIsCurrent(t *testing.T) {
	const file = "../../../scripts/stubs/terrarium.lua"
	want := Lua(compile.Vocabulary{})
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(file); string(got) != want {
		t.Error("scripts/stubs/terrarium.lua is out of date; run: go test ./cmd/internal/stubs -update")
	}
}

func TestEveryTypeIsDeclared(t *testing.T) {
	text := Lua(compile.Vocabulary{})
	for _, annotation := range regexp.MustCompile(`(?m)^---@(?:field|param|return|alias|overload) [^#\n]*`).FindAllString(text, -1) {
		for _, name := range regexp.MustCompile(`\b[A-Z]\w+`).FindAllString(annotation, -1) {
			if !regexp.MustCompile(`---@(class|alias) ` + name + `\b`).MatchString(text) {
				t.Errorf("%s: %s is not declared", annotation, name)
			}
		}
	}
	for _, form := range (compile.Vocabulary{}).Full().Forms() {
		if !regexp.MustCompile(`---@return \w+\nfunction ` + form.Name + `\(`).MatchString(text) {
			t.Errorf("%s has no result", form.Name)
		}
	}
}

func TestAddedWords(t *testing.T) {
	text := Lua(compile.Vocabulary{
		Functions:  []ecs.Function{{Name: "wet", Bare: true, Result: expr.Bool}, {Name: "smell", Args: []ecs.Arg{{Name: "of", Type: expr.Target}}}},
		Behaviours: []ecs.Behaviour{{Form: spec.Form{Name: "orbit", Items: "Target"}}},
		Nodes:      []decide.Kind{{Form: spec.Form{Name: "take_turns", Doc: "One,\nthen another.", Keys: []spec.Key{{Name: "every"}}}}},
	})
	for _, want := range []string{
		"---@field wet boolean\n", "function Self:smell(of) end", "---@return Behaviour\nfunction orbit(",
		"---@class TakeTurnsFields\n---@field every? any\n---@field when? Condition", "--- One, then another.\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the annotations lack %q", want)
		}
	}
}

// The annotations are of use only if they let what is right pass, and stop what is wrong.
func TestLanguageServerFindsMistakes(t *testing.T) {
	if _, err := exec.LookPath("lua-language-server"); err != nil || testing.Short() {
		t.Skip("this needs lua-language-server, and some seconds")
	}
	files := map[string]string{
		"right.lua":    `return npc { brain = machine { state "a" { steer = { seek "b" }, enter = function(self) self:say(self.food) end, to "a" } } }`,
		"global.lua":   `return npc { brain = machin {} }`,
		"type.lua":     `return npc { brain = machine { history = "yes" } }`,
		"named.lua":    `return npc { brain = action "a" { takes = true } }`,
		"argument.lua": `return npc { dies = function(self) return self:distance() > 1 end }`,
		"a_test.lua":   `test("a", function() scene("ant"):at_last("true") end)`,
		"stubs.lua":    Lua(compile.Vocabulary{}),
	}
	folder, logs := t.TempDir(), t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	out, _ := exec.Command("lua-language-server", "--check", folder, "--check_format=json", "--logpath", logs, "--metapath", logs).CombinedOutput()
	data, _ := os.ReadFile(filepath.Join(logs, "check.json"))
	var found map[string]json.RawMessage
	if err := json.Unmarshal(data, &found); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var faulted []string
	for _, uri := range slices.Sorted(maps.Keys(found)) {
		faulted = append(faulted, filepath.Base(uri))
	}
	if got := fmt.Sprint(faulted); got != "[a_test.lua argument.lua global.lua named.lua type.lua]" {
		t.Errorf("it finds fault with %s:\n%s", got, data)
	}
}
