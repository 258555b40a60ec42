package save

import (
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/nav"
)

// numbering has, for each number that a state uses for some sort of thing, the engine's index for it, or -1.
// A state begins with the names behind its numbers, so a later engine is free to number things differently.
type numbering []int

// numberings are those of a world.
type numberings struct {
	params, groups, terrains numbering
	kinds                    []kindNumberings // by Kind.Index
}

type kindNumberings struct {
	needs, vars, nodes, notes numbering
	// lost is set, in a state that is being salvaged, if the kind's brain is not the one that it was saved with.
	lost bool
}

func (c *coder) names() {
	w := c.w
	if params := namesOf(w.Params.All, func(p model.Param) string { return p.Name }); c.salvaging {
		c.of.params = c.someOf(params)
	} else {
		c.of.params = c.allOf(params, "the list of params")
	}
	c.of.groups = c.someOf(namesOf(w.Scene.Groups, func(g *model.Group) string { return g.Name }))
	c.of.terrains = c.someOf(c.terrainNames())
	c.of.kinds = make([]kindNumberings, len(w.Scene.Kinds))
	for _, i := range c.allOf(namesOf(w.Scene.Kinds, func(k *model.Kind) string { return k.Name }), "the list of kinds") {
		k := w.Scene.Kinds[i]
		names, needs := k.VariableNames(), len(k.Needs)
		c.of.kinds[i] = kindNumberings{
			needs: c.allOf(names[:needs], "the list of needs"),
			vars:  c.allOf(names[needs:], "the list of vars"),
			nodes: c.someOf(namesOf(k.Brain.Nodes, nodeName)),
			notes: c.someOf(notesNames(k.Brain)),
		}
		c.of.kinds[i].lost = c.salvaging && slices.Contains(c.of.kinds[i].nodes, -1)
	}
}

// terrainNames names the grid's terrains. Format 1 calls that of every obstacle "obstacle".
func (c *coder) terrainNames() []string {
	grid := c.w.Grid
	if grid == nil {
		return nil
	}
	names := namesOf(grid.Palette(), func(t nav.Terrain) string { return t.Name })
	for i := 0; i < grid.Obstacles() && c.version < 2; i++ {
		o, _ := grid.Obstacle(i)
		names[o.Terrain] = "obstacle"
	}
	return names
}

func namesOf[T any](things []T, name func(T) string) []string {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = name(thing)
	}
	return names
}

func nodeName(n *decide.Node) string {
	if n == nil {
		return ""
	}
	if n.Name != n.Spec.Name { // an added leaf, which is named after its kind
		return n.Kind + " " + strings.TrimSuffix(strings.TrimSuffix(n.Path, n.Name), "/")
	}
	return n.Kind + " " + n.Path
}

// notesNames names each list of notes for its user and its node, and for which of the nodes of that name that is.
func notesNames(brain *decide.Program) []string {
	nodes, seen := namesOf(brain.Nodes, nodeName), map[string]int{}
	for i, name := range nodes {
		seen[name]++
		nodes[i] += " " + strconv.Itoa(seen[name])
	}
	return namesOf(brain.Owners, func(o decide.NotesOwner) string { return o.User + " in " + nodes[o.Node.ID] })
}

// someOf codes a list of names, not all of which need be in both the state and the world.
// Equal names are matched in order.
func (c *coder) someOf(names []string) numbering {
	indices := map[string][]int{}
	for i, name := range names {
		indices[name] = append(indices[name], i)
	}
	if c.mode == reading {
		names = nil
	}
	if c.mode != hashing {
		for i := range list(c, &names, 1) {
			c.text(&names[i])
		}
	}
	numbers := make(numbering, len(names))
	for i, name := range names {
		if numbers[i] = -1; len(indices[name]) > 0 {
			numbers[i], indices[name] = indices[name][0], indices[name][1:]
		}
	}
	return numbers
}

// allOf codes a list of names that the state and the world must both have.
func (c *coder) allOf(names []string, part string) numbering {
	numbers := c.someOf(names)
	c.require(len(numbers) == len(names) && !slices.Contains(numbers, -1), part)
	return numbers
}

// index codes an index by its number.
func index[T whole](c *coder, i *T, numbers numbering, part string) {
	if integer(c, i, T(len(numbers)-1), part); c.mode == reading {
		c.require(numbers[*i] >= 0, part)
		*i = T(numbers[*i])
	}
}

// choice codes one of the engine's constants by its place in a list, which the format fixes.
func choice[T comparable](c *coder, v *T, among []T, part string) {
	i := slices.Index(among, *v)
	if i < 0 && c.mode != reading {
		panic("the format of saves has no number for a value of " + part)
	}
	if integer(c, &i, len(among)-1, part); c.mode == reading {
		*v = among[i]
	}
}
