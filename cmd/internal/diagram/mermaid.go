package diagram

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var mermaidShapes = [...]string{rounded: "(%s)", square: "[%s]", fork: "{%s}", pill: "([%s])", slanted: "[/%s/]"}

// mermaidSyntax matches what Mermaid may read, even inside quotes, as HTML, Markdown, mathematics, an icon,
// a comment, a style or a direction. A comparison between spaces and an underscore within a word are none of those.
var mermaidSyntax = regexp.MustCompile(" [<>]=? |[\"#&<>`*\\\\%$:;|~\\[\\]]|\\b_|_\\b|^[-+]|direction [A-Z]")

func mermaidText(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = mermaidSyntax.ReplaceAllStringFunc(line, func(match string) string {
			if match[0] == ' ' {
				return match
			}
			return "#" + strconv.Itoa(int(match[0])) + ";" + match[1:]
		})
	}
	if len(lines) == 0 { // Mermaid refuses an empty text
		return `" "`
	}
	return `"` + strings.Join(escaped, "<br>") + `"`
}

// Mermaid writes the diagram as a flowchart.
func (d *Diagram) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart " + d.direction() + "\n")
	for i, g := range d.groups {
		indent := "  "
		if i > 0 {
			indent = "    "
			fmt.Fprintf(&b, "  subgraph g%d[%s]\n    direction %s\n", i, mermaidText(g.title), d.direction())
		}
		for _, box := range g.boxes {
			fmt.Fprintf(&b, "%s%s"+mermaidShapes[box.shape]+"\n", indent, box.id, mermaidText(box.lines...))
		}
		if i > 0 {
			b.WriteString("  end\n")
		}
	}
	for _, a := range d.arrows {
		line := "-->"
		if a.dashed {
			line = "-.->"
		}
		if len(a.lines) > 0 {
			line += "|" + mermaidText(a.lines...) + "|"
		}
		fmt.Fprintf(&b, "  %s %s %s\n", a.from, line, a.to)
	}
	return b.String()
}
