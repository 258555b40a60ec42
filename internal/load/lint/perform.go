package lint

import (
	"slices"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/systems/expr"
)

// checkResults warns of a `result` in a script that asks nothing of a game.
func (k *scriptLinter) checkResults() {
	const name = "result"
	if f := k.Kind.Builtin[name]; f == nil || f.Result != expr.Any || len(k.Kind.Brain.Performs()) > 0 || k.IsSceneName(name) || slices.Contains(k.paramNames(), name) {
		return
	}
	k.eachSyntax(func(s *expr.Syntax, measured bool) {
		if s.Op == op.Index {
			s, measured = s.Args[0], true
		}
		if measured && s.Op == op.Name && s.Name == name && k.Expected() == nil {
			k.problems.Warnf(s.Pos, "result is the game's answer to a perform, and no action here has one, so it is always false")
		}
	})
}
