package workbench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/op"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
)

// checkTexts returns an error if an expression compares a state, a kind or a terrain with text that it can never be.
// The expression is for an NPC of a kind or, if that is nil, for the scene.
func checkTexts(w *core.World, kind *model.Kind, s *expr.Syntax) error {
	for i, arg := range s.Args {
		err := checkTexts(w, kind, arg)
		if err == nil && (s.Op == op.Equal || s.Op == op.Unequal) && arg.Op == op.Literal && arg.Value.Type() == expr.Text {
			err = checkText(w, kind, s.Args[1-i], arg.Value.Text())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkText(w *core.World, own *model.Kind, subject *expr.Syntax, text string) error {
	field, owner, kinds := subject.Name, "self", []*model.Kind{own}
	switch {
	case subject.Op == op.Index:
		field, owner, kinds = subject.Args[1].Value.Text(), subject.Args[0].String(), w.Scene.Kinds
		if kind, id := w.Scene.Kind(owner), w.Find(owner); kind != nil {
			kinds = []*model.Kind{kind}
		} else if id != 0 {
			kinds = []*model.Kind{w.Origin(id).Kind}
		}
	case subject.Op != op.Name || own == nil:
		return nil
	}
	if slices.ContainsFunc(kinds, func(k *model.Kind) bool { return k.HasOwn(field) }) {
		return nil // a script has a value of that name, which may hold any text
	}
	var known []string
	switch field {
	case "state":
		return checkState(kinds, owner, text)
	case "kind":
		for _, k := range w.Scene.Kinds {
			known = append(known, k.Name)
		}
		for _, place := range w.Places {
			known = append(known, place.Kind)
		}
	case "terrain":
		known = w.Scene.TerrainNames()
	}
	if len(known) > 0 && !slices.Contains(known, text) {
		return fmt.Errorf("this scene has no %s %q%s", field, text, problem.Suggest(text, known))
	}
	return nil
}

// checkState goes by what `state` is: the names of all the active states and actions, joined by "/".
func checkState(kinds []*model.Kind, owner, text string) error {
	var names, whole []string
	for _, k := range kinds {
		for _, n := range k.Brain.Nodes {
			if n == nil || !n.IsState() {
				continue
			}
			names = append(names, n.Name)
			if !slices.ContainsFunc(n.Children, func(inner *decide.Node) bool { return inner.Kind == "machine" }) {
				whole = append(whole, n.Path)
			}
		}
	}
	if text == "" || slices.Contains(whole, text) {
		return nil
	}
	if slices.Contains(names, text) {
		return fmt.Errorf("state has all the active names, joined by /, and is never just %q; write in_state(%s, '%[1]s')", text, owner)
	}
	for name := range strings.SplitSeq(text, "/") { // a parallel joins names that are not one path
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no state or action %q%s", name, problem.Suggest(name, names))
		}
	}
	return nil
}
