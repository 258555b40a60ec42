package compile

import (
	"slices"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
)

// tag is a name that several kinds may answer to, and where a kind is given it.
type tag struct {
	name string
	at   problem.Pos
}

// groupTags makes each tag the name of a group of kinds. A kind that has that name itself is among them.
func (c *compiler) groupTags() {
	var names []string
	for _, k := range c.kinds {
		for _, t := range k.tags {
			if !k.kind.Is(t.name) && c.checkTag(t, k.kind) {
				k.kind.Tags, names = append(k.kind.Tags, t.name), append(names, t.name)
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		kinds := slices.DeleteFunc(slices.Clone(c.model.Kinds), func(k *model.Kind) bool { return !k.Is(name) })
		c.model.Names[name] = c.addGroup(&model.Group{Name: name, Kinds: kinds})
	}
}

// checkTag reports an error, and returns false, if the scene has another use for a tag's name.
// An NPC may be named after a tag of its own, as after its kind.
func (c *compiler) checkTag(t tag, of *model.Kind) bool {
	other := ""
	npc, isNPC := c.npcs[t.name]
	switch named := c.model.Names[t.name]; {
	case named.Type() == expr.Place:
		other = "a place"
	case named.Type() == expr.Route:
		other = "a route"
	case named.Type() == expr.Group && c.model.Kind(t.name) == nil:
		other = "a kind of place"
	case isNPC && !c.kinds[c.model.Kind(npc.kind).Index].answersTo(t.name):
		other = "an NPC"
	default:
		return true
	}
	c.problems.Errorf(t.at, "%q becomes a name for every %s here, and is the name of %s in %s; rename one of them", t.name, of.Name, other, c.scene.File)
	return false
}

func (k *kindCompiler) answersTo(name string) bool {
	return k.kind.Name == name || slices.ContainsFunc(k.tags, func(t tag) bool { return t.name == name })
}
