package diagram

import (
	"fmt"
	"strings"
)

var dotShapes = [...]string{
	rounded: `style="rounded,filled", fillcolor="#e8f1fb"`,
	square:  `style=filled, fillcolor="#fdf3d8"`,
	fork:    `shape=diamond, style=filled, fillcolor="#fdf3d8", margin="0.05,0.05"`,
	pill:    `shape=ellipse, style=filled, fillcolor="#eeeeee", height=0.3, margin="0.08,0.03"`,
	slanted: `shape=note, style=filled, fillcolor="#e9f6e5"`,
}

// Graphviz reads escapes such as \N, and entities such as &lt;, even inside quotes.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotText(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = dotEscapes.Replace(line)
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}

// DOT writes the diagram for Graphviz.
func (d *Diagram) DOT() string {
	var b strings.Builder
	fmt.Fprintf(&b, "digraph %s {\n", dotText(d.title))
	b.WriteString(`  graph [fontname=Helvetica, fontsize=11, labeljust=l, style=rounded, color="#999999", nodesep=0.6, rankdir=` + d.direction() + `]
  node [fontname=Helvetica, fontsize=11, shape=box, color="#555555"]
  edge [fontname=Helvetica, fontsize=10, color="#555555"]
`)
	for i, g := range d.groups {
		indent := "  "
		if i > 0 {
			indent = "    "
			fmt.Fprintf(&b, "  subgraph cluster_%d {\n    label=%s\n", i, dotText(g.title))
		}
		for _, box := range g.boxes {
			fmt.Fprintf(&b, "%s%s [label=%s, %s]\n", indent, box.id, dotText(box.lines...), dotShapes[box.shape])
		}
		if i > 0 {
			b.WriteString("  }\n")
		}
	}
	for _, a := range d.arrows {
		style := ""
		if a.dashed {
			style = ", style=dashed"
		}
		fmt.Fprintf(&b, "  %s -> %s [label=%s%s]\n", a.from, a.to, dotText(a.lines...), style)
	}
	return b.String() + "}\n"
}
