package compile

import (
	"slices"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// tag is a name that kinds, entries and places may answer to, and where it is given.
type tag struct {
	name string
	at   problem.Pos
}

// tagsIn reads a script's tags.
func (c *compiler) tagsIn(v spec.Value) (tags []tag) {
	for _, item := range spec.List("tags", v, &c.problems) {
		if item.Type != spec.Text || item.Text == "" {
			c.problems.Errorf(item.Pos, `a tag is a name in quotes, as tags = { "enemy" }, not %s`, item)
		} else {
			tags = append(tags, tag{item.Text, item.Pos})
		}
	}
	return tags
}

func tagNames(tags []scene.Tag) (names []string) {
	for _, t := range tags {
		names = append(names, t.Name)
	}
	return names
}

// groupTags makes each tag the name of a group. A kind, or a kind of place, that has that name itself is in it.
func (c *compiler) groupTags() {
	var names []string
	declare := func(t tag, bearer string) bool {
		ok := c.checkTag(t, bearer)
		if ok {
			names = append(names, t.name)
		}
		return ok
	}
	for _, k := range c.kinds {
		for _, t := range k.tags {
			if !k.kind.Is(t.name) && declare(t, "every "+k.kind.Name) {
				k.kind.Tags = append(k.kind.Tags, t.name)
			}
		}
	}
	inScene := slices.Clone(c.scene.Tags)
	for _, e := range c.cast {
		inScene = append(inScene, e.Tags...)
	}
	for _, p := range c.scene.Places {
		inScene = append(inScene, p.Tags...)
	}
	for _, t := range inScene {
		declare(tag{t.Name, t.Pos}, "all that have the tag")
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		c.model.Names[name] = c.addGroup(c.tagGroup(name))
	}
}

func (c *compiler) tagGroup(name string) *model.Group {
	g, partly := &model.Group{Name: name}, false
	hasTag := func(tags []scene.Tag) bool { return slices.Contains(tagNames(tags), name) }
	for _, k := range c.model.Kinds {
		inEntry := slices.ContainsFunc(c.cast, func(e scene.Entry) bool { return e.Kind == k.Name && hasTag(e.Tags) })
		if !k.IsHolder() && (k.Is(name) || inEntry) {
			g.Kinds, partly = append(g.Kinds, k), partly || !k.Is(name)
		}
	}
	for i, p := range c.scene.Places {
		if p.Kind == name || hasTag(p.Tags) {
			g.Places = append(g.Places, i)
		}
	}
	if len(g.Places) > 0 || len(g.Kinds) == 0 {
		g.PlaceKinds = []string{name}
	}
	if partly { // only some of a kind have it
		g.Where = expr.Condition(func(e *expr.Env) bool {
			id := ecs.IDOf(e.Locals[0])
			return id == 0 || agent.Of(e).Roster.Origin(id).Is(name)
		}).Called("it has the tag "+name, problem.Pos{File: c.scene.File})
		c.madeOf[g.Where] = nil
	}
	return g
}

// checkTag reports an error, and returns false, if the scene has another use for a tag's name.
// An NPC may be named after a tag of its own, as after its kind.
func (c *compiler) checkTag(t tag, bearer string) bool {
	other := ""
	npc, isNPC := c.npcs[t.name]
	switch named := c.model.Names[t.name]; {
	case named.Type() == expr.Place && !slices.Contains(tagNames(c.scene.Places[named.Index()].Tags), t.name):
		other = "a place"
	case named.Type() == expr.Route:
		other = "a route"
	case isNPC && !c.kinds[c.model.Kind(npc.kind).Index].answersTo(t.name) && !slices.Contains(npc.tags, t.name):
		other = "an NPC"
	default:
		return true
	}
	c.problems.Errorf(t.at, "%q becomes a name for %s here, and is the name of %s in %s; rename one of them", t.name, bearer, other, c.scene.File)
	return false
}

func (k *kindCompiler) answersTo(name string) bool {
	return k.kind.Name == name || slices.ContainsFunc(k.tags, func(t tag) bool { return t.name == name })
}
