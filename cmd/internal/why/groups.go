package why

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// maxRivals is how many members are listed after the one that was picked, and at most how many before it.
const maxRivals = 3

// Group explains a choice within one of the script's groups.
type Group struct {
	Name string `json:"name"`
	By   string `json:"by"`
	// Count is how many members it has, and Members has the best of them, in order.
	Count   int      `json:"count"`
	Members []Member `json:"members"`
	// ShutOut is the nearest that fails `where`, if there is one.
	ShutOut *ShutOut `json:"shut_out,omitempty"`

	ofPoints bool
}

// Member is a member of a group. By is left out if it is not finite.
type Member struct {
	Name   string   `json:"name"`
	By     *float64 `json:"by,omitempty"`
	Picked bool     `json:"picked"`
	// Passed is why an action did not take it, though it ranks before the one that was picked.
	Passed string `json:"passed,omitempty"`

	rank float64
}

// ShutOut is a candidate that is no member, with the part of `where` that it fails.
type ShutOut struct {
	Name     string  `json:"name"`
	Distance float64 `json:"distance"`
	Where    string  `json:"where"`
}

// ranking is a group as it was at some moment.
type ranking struct {
	agent.Ranking
	// full has the members that had no room, if they were ranked for a claim.
	full map[expr.Value]bool
}

func rank(a *agent.Context, group expr.Value, forClaim bool) ranking {
	r := ranking{a.Ask.Rank(a.Scene.Groups[group.Index()]), map[expr.Value]bool{}}
	for _, member := range r.Members {
		r.full[member.Target] = forClaim && !a.Ask.HasRoom(member.Target)
	}
	if strings.Contains(r.Reason, "sees(it) (false)") {
		a.Quietly(func() { r.Reason += (&waiter{Context: a}).whyHidden(r.ShutOut[0].Target) })
	}
	return r
}

// groupsNow explains what each of the script's groups stands for.
func groupsNow(a *agent.Context) []Group {
	groups := []Group{}
	for _, group := range a.Kind.Groups {
		r := rank(a, group, false)
		groups = append(groups, r.explain(a, func(target expr.Value) bool { return target == r.Members[0].Target }))
	}
	return groups
}

// rankTargets ranks the script's groups that an action claims or goes to. It is called as the action is entered.
func rankTargets(a *agent.Context, n *decide.Node) (rankings []ranking) {
	if n.Action == nil {
		return nil
	}
	for _, group := range a.Kind.Groups {
		claimed := slices.ContainsFunc(n.Action.Claims, func(c decide.Claim) bool { return c.Target.Group == group })
		if claimed || n.Action.Go != nil && n.Action.Go.Group == group {
			rankings = append(rankings, rank(a, group, claimed))
		}
	}
	return rankings
}

// groupsOnEntry explains the targets that an active action has taken.
func groupsOnEntry(a *agent.Context, n *decide.Node, rankings []ranking) (groups []Group) {
	taken := []expr.Value{a.Slots[n.Slot].Goal.Value()}
	for holder, claim := range a.Program.Claims(a.Slots, a.Memory) {
		if holder == n {
			taken = append(taken, claim)
		}
	}
	for _, r := range rankings {
		groups = append(groups, r.explain(a, func(target expr.Value) bool { return slices.Contains(taken, target) }))
	}
	return groups
}

func (r ranking) explain(a *agent.Context, picked func(target expr.Value) bool) Group {
	g := Group{Name: r.Group.Name, By: r.By(), Count: len(r.Members), Members: []Member{}, ofPoints: len(r.Group.Around) > 0}
	winner := slices.IndexFunc(r.Members, func(c agent.Candidate) bool { return picked(c.Target) })
	for i, c := range r.Members {
		m := Member{Name: a.NameOf(c.Target), Picked: picked(c.Target), rank: c.Rank}
		if math.Abs(c.Rank) <= math.MaxFloat64 {
			m.By = &c.Rank
		}
		switch {
		case m.Picked:
		case r.full[c.Target]:
			m.Passed = "it had no room"
		case i < winner:
			m.Passed = "it was passed over"
		}
		if m.Picked || i < maxRivals || i > winner && i <= winner+maxRivals {
			g.Members = append(g.Members, m)
		}
	}
	if len(r.ShutOut) > 0 {
		g.ShutOut = &ShutOut{a.NameOf(r.ShutOut[0].Target), r.ShutOut[0].Distance, r.Reason}
	}
	return g
}

// rows gives a heading, and then the members as options.
func (g Group) rows() []string {
	var rows []string
	switch {
	case g.Count == 0 && g.ShutOut != nil && g.ofPoints:
		rows = []string{g.Name + " is empty, since no point passes its where"}
	case g.Count == 0 && g.ofPoints:
		rows = []string{g.Name + " is empty, since its around has no target, or no cell there has room for the body"}
	case g.Count > 0:
		rows = []string{fmt.Sprintf("%s has %d, and the least %s wins", g.Name, g.Count, g.By)}
	case g.ShutOut != nil:
		rows = []string{g.Name + " is empty, since nobody passes its where"}
	default:
		rows = []string{g.Name + " is empty, since there is nobody to choose among"}
	}
	var options []Option
	for _, m := range g.Members {
		options = append(options, Option{Name: m.Name, Score: &m.rank, Picked: m.Picked})
	}
	for i, row := range optionRows(options) {
		if passed := g.Members[i].Passed; passed != "" {
			row += ", but " + passed
		}
		rows = append(rows, "  "+row)
	}
	if out := g.ShutOut; out != nil {
		rows = append(rows, fmt.Sprintf("  the nearest shut out is %s, %s away; it fails %s", out.Name, expr.ShowNumber(out.Distance), out.Where))
	}
	return rows
}
