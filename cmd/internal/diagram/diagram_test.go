package diagram

import (
	"bytes"
	"encoding/xml"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/lint"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/spec"
)

// shuffle is a kind of node that a Go program has added.
type shuffle struct{}

func (shuffle) Enter(*decide.Run, *decide.Node)              {}
func (shuffle) Tick(*decide.Run, *decide.Node) decide.Status { return decide.Running }

func draw(t *testing.T, script string, brief bool) *Diagram {
	t.Helper()
	added := compile.Vocabulary{Nodes: []decide.Kind{{
		Form:  spec.Form{Name: "shuffle", Items: "Node", Keys: []spec.Key{{Name: "every"}}},
		Build: func(b *decide.Builder, t *spec.Table) decide.Logic { b.Children(t); return shuffle{} },
	}}}
	checked := lint.Script(source.Recorded(map[string][]byte{"a.lua": []byte(script)}), "a.lua", compile.Options{Added: added})
	if err := checked.Problems.Err(); err != nil {
		t.Fatal(err)
	}
	k := checked.Compiled.Model.Kinds[0]
	return Of(k, checked.Compiled.Script(k).Table, brief)
}

// edges lists a diagram's arrows by the first lines of their boxes.
func edges(d *Diagram) (list []string) {
	titles := map[string]string{}
	for _, g := range d.groups {
		for _, b := range g.boxes {
			titles[b.id] = b.lines[0]
		}
	}
	for _, a := range d.arrows {
		list = append(list, titles[a.from]+" -"+strings.Join(a.lines, " ")+"-> "+titles[a.to])
	}
	return slices.Sorted(slices.Values(list))
}

func TestEveryKindOfNode(t *testing.T) {
	const a, b = `action "a" { takes = 1 }`, `action "b" { takes = 1 }`
	const scored = `action "a" { score = "food" }, action "b" { score = 2 }`
	cases := map[string]struct{ brain, want string }{
		"machine": {`machine { to("b", "food < 1"), state "a" { to("b", "food > 9"), to "a" }, state "b" {} }`,
			"a -(1) food > 9-> b; a -(2) otherwise-> a; any other state -food < 1-> b; start --> a"},
		"state":    {`state "s" { brain = ` + a + ` }`, "s --> a"},
		"action":   {`action "s" { brain = machine { ` + a + ` } }`, "s --> start; start --> a"},
		"decide":   {`decide { "food > 1", yes = ` + a + `, no = ` + b + ` }`, "food > 1 ? -no-> b; food > 1 ? -yes-> a"},
		"goals":    {`goals { raise = "food", ` + a + ` }`, "goals --> a"},
		"best":     {`best { ` + scored + ` }`, "best -2-> b; best -food-> a"},
		"plan":     {`plan { goal = "food > 1", ` + a + ` }`, "plan --> a"},
		"rules":    {`rules { rule "r" { set = { food = 1 } } }`, "rules --> r"},
		"sequence": {`sequence { ` + a + `, ` + b + ` }`, "sequence -1-> a; sequence -2-> b"},
		"selector": {`selector { ` + a + `, ` + b + ` }`, "selector -1-> a; selector -2-> b"},
		"loop":     {`loop { times = 2, ` + a + ` }`, "loop -1-> a"},
		"parallel": {`parallel { ` + a + `, ` + b + ` }`, "parallel --> a; parallel --> b"},
		"pick":     {`pick { ` + a + `, action "b" { weight = 3 } }`, "pick -1-> a; pick -3-> b"},
		"shuffle":  {`shuffle { every = 3, ` + a + ` }`, "shuffle --> a"},
		"fuzzy": {`nil, computed = { fear = fuzzy { inputs = { food = { low = ramp(9, 0) } }, output = { high = 1 }, rules = { "if food is low then high" } } }`,
			"food --> if food is low then high; if food is low then high --> fear"},
	}
	for _, kind := range decide.Kinds() {
		if _, ok := cases[kind.Form.Name]; !ok {
			t.Errorf("%s has no case", kind.Form.Name)
		}
	}
	for name, c := range cases {
		if got := strings.Join(edges(draw(t, "return npc { needs = { food = 1 }, brain = "+c.brain+" }", false)), "; "); got != c.want {
			t.Errorf("%s: got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestBriefLeavesOutFields(t *testing.T) {
	const script = `return npc { brain = shuffle { every = 3, when = "time > 1", action "a" {} } }`
	for brief, want := range map[bool]string{false: `n1["shuffle<br>when time > 1<br>every = 3"]`, true: `n1["shuffle<br>when time > 1"]`} {
		if got := draw(t, script, brief).Mermaid(); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}

func TestTextStaysTextInMermaid(t *testing.T) {
	for text, want := range map[string]string{
		"must_eat or a <= 3": "must_eat or a <= 3",
		`"]) --> <b>x</b>`:   "#34;#93;) --#62; #60;b#62;x#60;/b#62;",
		"`*a*` _b_ $$c$$":    "#96;#42;a#42;#96; #95;b#95; #36;#36;c#36;#36;",
		"%%{init}%% #35;":    "#37;#37;{init}#37;#37; #35;35#59;",
		"fa:fa-car &amp;":    "fa#58;fa-car #38;amp#59;",
		"- direction LR":     "#45; #100;irection LR",
	} {
		if got := mermaidText(text); got != `"`+want+`"` {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// render has Graphviz lay a diagram out, and returns the texts that it draws.
func render(t *testing.T, d *Diagram) (texts []string) {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("this needs Graphviz")
	}
	var complaints bytes.Buffer
	dot := exec.Command("dot", "-Tsvg")
	dot.Stdin, dot.Stderr = strings.NewReader(d.DOT()), &complaints
	svg, err := dot.Output()
	if err != nil || strings.Contains(complaints.String(), "Error") {
		t.Fatalf("%v: %s\n%s", err, &complaints, d.DOT())
	}
	var picture struct {
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil {
		t.Fatal(err)
	}
	return picture.Texts
}

func TestTextStaysTextInGraphviz(t *testing.T) {
	for _, name := range []string{`a"b\N&lt;\`, "<b>{x|y}<br>", "日本 é"} {
		if texts := render(t, draw(t, "return npc { brain = action [==["+name+"]==] {} }", false)); !slices.Equal(texts, []string{name}) {
			t.Errorf("%s is drawn as %q", name, texts)
		}
	}
	render(t, draw(t, `return npc { brain = action "a" { when = "name == '" .. ("long text "):rep(5000) .. ("x"):rep(50000) .. "'" } }`, false))
}

func TestBundledBrainsRender(t *testing.T) {
	files, _ := fs.Glob(terrarium.BundledFiles(), "scenes/*.yaml")
	if testing.Short() {
		files = files[:2]
	}
	for _, file := range files {
		w, problems := compile.Load(source.FS(terrarium.BundledFiles()), file, compile.Options{})
		if problems.Err() != nil {
			t.Fatal(problems)
		}
		for _, k := range w.Model.Kinds {
			texts := render(t, Of(k, w.Script(k).Table, false))
			for _, n := range k.Brain.Nodes[1:] {
				if n.Action != nil && !slices.Contains(texts, n.Name) {
					t.Errorf("%s: %s is not drawn", k.File, n.Name)
				}
			}
		}
	}
}
