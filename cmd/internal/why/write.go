package why

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/systems/expr"
)

// Write writes the account for a person to read.
func (a *Account) Write(to io.Writer) error {
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(report.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	heading := func(title string, count int) {
		if count > 0 {
			text.WriteString("\n" + title + "\n")
		}
	}
	groups := func(indent string, groups []Group) {
		for _, g := range groups {
			for _, row := range g.rows() {
				line("%s%s", indent, row)
			}
		}
	}
	switch when := fmt.Sprintf("%.2f s (tick %d)", a.Time, a.Tick); {
	case !a.Alive && a.State != "":
		line("%s died at %s in %s%s", a.NPC, when, a.State, because(a.Why))
	case !a.Alive:
		line("%s died at %s%s", a.NPC, when, because(a.Why))
	case len(a.Doing) == 0:
		line("%s at %s is in no state or action", a.NPC, when)
	default:
		line("%s at %s", a.NPC, when)
	}
	heading("Doing", len(a.Doing))
	for _, d := range a.Doing {
		line("  %s%s", d.What, because(d.Why))
		line("    chosen at %.2f s; written at %s", d.Time, d.At)
		for _, row := range optionRows(d.Options) {
			line("    %s", row)
		}
		groups("    ", d.Groups)
	}
	heading("Held up", len(a.Idle))
	for _, d := range a.Idle {
		line("  %s", d.Why)
		for _, row := range optionRows(d.Options) {
			line("    %s", row)
		}
	}
	heading("Waiting", len(a.Waiting))
	for _, w := range a.Waiting {
		if line("  %s", w.For); w.Now != "" {
			line("    now %s", w.Now)
		}
	}
	heading("Groups, now", len(a.Groups))
	groups("  ", a.Groups)
	title := "Values"
	if !a.Alive {
		title = "Values, a tick before"
	}
	if heading(title, len(a.Values)); len(a.Values) > 0 {
		line("  %s", a.values())
	}
	for _, name := range a.valueNames {
		if how := a.Workings[name]; how != "" {
			line("    %s: %s", name, how)
		}
	}
	heading("Last decisions", len(a.History))
	for i, d := range a.History {
		if d.Times > 0 {
			d.What += fmt.Sprintf(" (%d times in a row)", d.Times)
		}
		line("  %7.2f s  %s%s", d.Time, d.What, because(d.Why))
		if scores := briefly(d.Options); len(scores) > 1 {
			line("%13s(%s)", "", strings.Join(scores, ", "))
		}
		if d.Ended != "" && a.Alive && !slices.ContainsFunc(a.History[i+1:], func(next Decision) bool { return strings.Contains(next.Why, d.Ended) }) {
			line("%13sleft%s", "", because(d.Ended))
		}
	}
	_, err := io.WriteString(to, text.String())
	return err
}

func because(why string) string {
	if why == "" {
		return ""
	}
	return ", because " + why
}

func (a *Account) values() string {
	var parts []string
	for _, name := range a.valueNames {
		parts = append(parts, name+" "+report.Show(a.Values[name].World, a.Values[name].Value))
	}
	return strings.Join(parts, ", ")
}

func (o Option) verdict() string {
	if o.Score != nil {
		return expr.ShowNumber(*o.Score)
	}
	if o.Barred != "" {
		return "out: " + o.Barred
	}
	return "infinite"
}

// optionRows lines up the options, and marks the one that was picked.
func optionRows(options []Option) (rows []string) {
	if len(options) == 0 {
		return nil
	}
	widest := slices.MaxFunc(options, func(a, b Option) int { return cmp.Compare(len(a.Name), len(b.Name)) })
	for _, o := range options {
		mark := " "
		if o.Picked {
			mark = "*"
		}
		rows = append(rows, fmt.Sprintf("%s %-*s  %s", mark, len(widest.Name), o.Name, o.verdict()))
	}
	return rows
}

// briefly gives the scores, without the options that had none.
func briefly(options []Option) (scores []string) {
	for _, o := range options {
		if o.Barred == "" {
			scores = append(scores, o.Name+" "+o.verdict())
		}
	}
	return scores
}
