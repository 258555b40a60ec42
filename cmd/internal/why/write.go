package why

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/cmd/internal/report"
	"github.com/terrarium/terrarium/internal/jsonvalue"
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
	names := func(title string, names []string) {
		if heading(title, len(names)); len(names) > 0 {
			line("  %s", strings.Join(names, ", "))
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
	case a.Carrier != "":
		line("%s at %s is carried by %s", a.NPC, when, a.Carrier)
	case a.isThing:
		line("%s at %s is at %.1f, %.1f", a.NPC, when, a.At[0], a.At[1])
	case len(a.Doing) == 0:
		line("%s at %s is in no state or action", a.NPC, when)
	default:
		line("%s at %s", a.NPC, when)
	}
	names("Carrying", a.Carrying)
	names("Claimed by", a.ClaimedBy)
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
	names(title, withValues(a.valueNames, a.Values))
	for _, name := range a.valueNames {
		if how := a.Workings[name]; how != "" {
			line("    %s: %s", name, how)
		}
	}
	names("Shared values", withValues(a.sharedNames, a.Shared))
	if title = "Last decisions"; a.isThing {
		title = "Last events"
	}
	heading(title, len(a.History))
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

// withValues puts after each name its value. It leaves out those that have none.
func withValues(names []string, values map[string]jsonvalue.Value) (parts []string) {
	for _, name := range names {
		if v, known := values[name]; known {
			parts = append(parts, name+" "+report.Show(v.World, v.Value))
		}
	}
	return parts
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
