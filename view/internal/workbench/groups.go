package workbench

import (
	"strings"

	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// shownMembers is how many of a group's members the inspector names, and groupLines how many lines it has for that.
const shownMembers, groupLines = 4, 2

// drawGroups shows whom each of the script's groups stands for, and why.
func (b *Workbench) drawGroups(column *ui.Area, kind *model.Kind) {
	k := &b.kit
	if len(kind.Groups) > 0 {
		k.Section(column, "Groups")
	}
	for _, group := range kind.Groups {
		area := ui.Area{Rect: column.Top(21 + groupLines*ui.LineHeight(ui.Small))}
		if !k.Shows(area.Rect) { // ranking is costly in a crowd
			continue
		}
		g, winner := b.world.Scene.Groups[group.Index()], "nobody"
		reason := b.read(func(a *agent.Context) string {
			r := a.Ask.Rank(g)
			if len(r.Members) > 0 {
				winner = a.NameOf(r.Members[0].Target)
			}
			return explainRanking(a, r)
		})
		k.Tip(area.Rect, reason)
		row := ui.Area{Rect: area.Top(21)}
		row.Right(7)
		k.Text(row.Right(160), winner, ui.Body, ui.Bright, ui.Right)
		k.Text(row.Rect, g.Name, ui.Body, ui.Bright, ui.Left)
		k.Paragraph(&area, reason, ui.Small, ui.Dim, groupLines)
	}
}

func explainRanking(a *agent.Context, r agent.Ranking) string {
	var members []string
	for _, c := range r.Members[:min(len(r.Members), shownMembers)] {
		members = append(members, a.NameOf(c.Target)+" "+expr.ShowNumber(c.Rank))
	}
	switch {
	case len(members) > 0:
		return "least " + r.By() + ": " + strings.Join(members, ", ")
	case len(r.ShutOut) > 0:
		return "the nearest, " + a.NameOf(r.ShutOut[0].Target) + ", fails " + r.Reason
	}
	return "there is nobody to choose among"
}
