package workbench

import (
	"strings"

	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// shownMembers is how many of a group's members the inspector names. They have at least groupLines
// lines, so that what is below them seldom moves.
const shownMembers, groupLines = 4, 2

// drawGroups shows whom each of the script's groups stands for, and why.
func (b *Workbench) drawGroups(column *ui.Area, kind *model.Kind) {
	k := &b.kit
	if len(kind.Groups) > 0 {
		k.Section(column, "Groups")
	}
	for _, group := range kind.Groups {
		g := b.world.Scene.Groups[group.Index()]
		k.IfVisible("group "+g.Name, column, func() {
			winner := "nobody"
			reason := b.read(func(a *agent.Context) string {
				r := a.Ask.Rank(g)
				if len(r.Members) > 0 {
					winner = a.NameOf(r.Members[0].Target)
				}
				return explainRanking(a, r)
			})
			b.drawPair(column.Top(21), g.Name, winner, ui.Bright)
			top := column.Min.Y
			k.Paragraph(column, reason, ui.Small, ui.Dim, ui.AllLines)
			column.Top(max(0, top+groupLines*ui.LineHeight(ui.Small)-column.Min.Y))
		})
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
