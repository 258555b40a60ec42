package compile

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/load/builtin"
	"github.com/terrarium/terrarium/internal/lua/script"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/spec"
)

// TestTheReferenceIsComplete holds docs/scripts.md to the tables that the loader uses, both ways.
func TestTheReferenceIsComplete(t *testing.T) {
	page, err := os.ReadFile("../../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, f := range builtin.Functions() {
		words = append(words, map[bool]string{true: f.Name, false: f.Usage()}[f.Bare])
	}
	for _, m := range script.Methods {
		var args []string
		for _, arg := range m.Args {
			args = append(args, arg.Name)
		}
		words = append(words, m.Name+"("+strings.Join(args, ", ")+")")
	}
	forms := slices.Concat([]spec.Form{npcForm}, PlainForms(), decide.Parts())
	for _, kind := range decide.Kinds() {
		forms = append(forms, kind.Form, spec.Form{Keys: decide.NodeKeys(kind.Form)})
		if name := kind.Form.Name; !strings.Contains(string(page), "`"+name) {
			t.Errorf("the node %s is missing", name)
		}
	}
	for _, form := range forms {
		for _, key := range form.Keys {
			if form.Style != spec.Arguments {
				words = append(words, key.Name)
			}
		}
	}
	for _, word := range words {
		if !regexp.MustCompile("[`:]" + regexp.QuoteMeta(word) + "`").Match(page) {
			t.Errorf("%s is missing", word)
		}
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+(?:\\([^`]*\\))?)`").FindAllStringSubmatch(string(page), -1) {
		if !slices.Contains(words, row[1]) {
			t.Errorf("%s is described, but does not exist", row[1])
		}
	}
}
