package decide

import (
	"slices"

	"github.com/terrarium/terrarium/systems/expr"
)

// matcher finds who a rule can fire for. It sifts each name's candidates by the conditions on that name
// alone before it tries them together, which keeps most joins small.
type matcher struct {
	candidates [expr.MaxLocals][]expr.Value
	tried      int
}

// find leaves in r.Locals the first match, in order of id, for which the rule can fire.
func (m *matcher) find(r *Run, rule *Rule) bool {
	r.Locals = [expr.MaxLocals]expr.Value{}
	if !expr.AllHold(&r.Env, rule.general) {
		return false
	}
	for i, sift := range rule.sift {
		if m.candidates[i] = sift(&r.Env, m.candidates[i][:0]); len(m.candidates[i]) == 0 {
			return false
		}
	}
	return m.join(r, rule, 0)
}

func (m *matcher) join(r *Run, rule *Rule, name int) bool {
	if name == len(rule.each) {
		_, fired := rule.findFired(r)
		return !fired
	}
	for _, member := range m.candidates[name] {
		if m.tried++; m.tried > r.JoinLimit {
			expr.Fail(rule.pos, "rule %q passes the limit of %d matches tried in a tick (limits: join); "+
				"add conditions that each read only one of its names", rule.Name, r.JoinLimit)
		}
		if slices.Contains(r.Locals[:name], member) {
			continue
		}
		if r.Locals[name] = member; expr.AllHold(&r.Env, rule.joint[name]) && m.join(r, rule, name+1) {
			return true
		}
	}
	r.Locals[name] = expr.Value{}
	return false
}
