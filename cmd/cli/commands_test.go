package cli

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func visibleCommands() []*kong.Node {
	return slices.DeleteFunc(newParser(&console{}).Model.Children, func(n *kong.Node) bool { return n.Hidden })
}

// tabled returns the flags in the first column of a section's tables.
func tabled(section string) (flags []string) {
	for _, cell := range regexp.MustCompile("(?m)^\\| `--[^|]*").FindAllString(section, -1) {
		for _, match := range regexp.MustCompile("`--([a-z-]+)").FindAllStringSubmatch(cell, -1) {
			flags = append(flags, match[1])
		}
	}
	return flags
}

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	text, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := map[string]string{}
	for _, section := range strings.Split(string(text), "\n## ")[1:] {
		title, body, _ := strings.Cut(section, "\n")
		sections[title] = body
	}
	shared, _, _ := strings.Cut(sections["Shared flags"], " take these")
	for _, command := range visibleCommands() {
		own, found := sections[command.Name]
		if !found {
			t.Errorf("docs/commands.md has no section for %s", command.Name)
		}
		if strings.Contains(own, "It has the flags of `run`") {
			own += sections["run"]
		}
		documented := tabled(own)
		for _, flag := range documented {
			if !slices.ContainsFunc(command.Flags, func(f *kong.Flag) bool { return f.Name == flag }) {
				t.Errorf("docs/commands.md gives %s a flag --%s, which it has not", command.Name, flag)
			}
		}
		if strings.Contains(shared, "`"+command.Name+"`") {
			documented = append(documented, tabled(sections["Shared flags"])...)
		}
		for _, flag := range command.Flags {
			if !flag.Hidden && !slices.Contains(documented, flag.Name) {
				t.Errorf("docs/commands.md lacks %s --%s", command.Name, flag.Name)
			}
		}
	}
}

func TestEveryCommandsHelpHasAnExampleThatParses(t *testing.T) {
	word := regexp.MustCompile(`"[^"]*"|\S+`)
	for _, command := range visibleCommands() {
		if !strings.Contains(command.Detail, "\tterrarium "+command.Name) {
			t.Errorf("%s --help has no example", command.Name)
		}
		for _, example := range regexp.MustCompile(`\tterrarium ([^|\n]*)`).FindAllStringSubmatch(command.Detail, -1) {
			if _, err := newParser(&console{}).Parse(word.FindAllString(example[1], -1)); err != nil {
				t.Errorf("terrarium %s: %v", example[1], err)
			}
		}
	}
}
