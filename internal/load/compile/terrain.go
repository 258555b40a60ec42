package compile

import (
	"cmp"
	"slices"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/load/maps"
	"github.com/terrarium/terrarium/internal/load/scene"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/nav"
	"github.com/terrarium/terrarium/systems/spec"
)

// This file compiles `body.terrain` and `blocks`, and makes the grid, with a view for each set of bodies that have equal rules.

// terrainRule is one entry of a body.terrain. A cost or speed of 0 was left out.
type terrainRule struct {
	name        string
	at          problem.Pos
	blocked     spec.Value
	cost, speed float64
}

// blocking is the obstacle that a kind of thing makes.
type blocking struct {
	terrain nav.Terrain
	openTo  []scene.Tag
}

func (k *kindCompiler) compileTerrain(v spec.Value) {
	for _, field := range spec.Fields("terrain", v, &k.problems) {
		if !field.Made("") {
			k.problems.Errorf(field.Pos, "the terrain %s must be a table such as { blocked = false, cost = 2, speed = 0.5 }, not %s", field.Name(), field.Value)
			continue
		}
		t := terrainForm.Plain(field.Value, &k.problems)
		k.terrain = append(k.terrain, terrainRule{field.Name(), field.Pos, k.flag(t, "blocked"), k.positive(t, "cost"), k.positive(t, "speed")})
	}
}

// flag returns a field that is true, false or left out.
func (k *kindCompiler) flag(t *spec.Table, key string) spec.Value {
	v := t.Get(key)
	if v.Given() && v.Type != spec.Bool {
		k.problems.Errorf(v.Pos, "%s must be true or false, not %s; it cannot change during a run", key, v)
	}
	return v
}

// positive returns a field that is a plain number above 0, or 0 if it is left out.
func (k *kindCompiler) positive(t *spec.Table, key string) float64 {
	v := t.Get(key)
	if v.Given() && !(v.Type == spec.Number && v.Number > 0 && v.Number <= maps.MaxNumber) {
		k.problems.Errorf(v.Pos, "the %s of a terrain must be a plain number above 0 and at most %.0f, not %s; to keep a body off it, write blocked = true",
			key, maps.MaxNumber, v)
		return 0
	}
	return v.Number
}

// compileBlocks reads a thing's `blocks` and the fields that go with it. Its size and needs must have been compiled.
func (k *kindCompiler) compileBlocks() {
	t, thing := k.table, k.kind.Thing
	blocks := t.Get("blocks")
	for _, key := range []string{"open_to", "opaque", "terrain"} {
		if v := t.Get(key); v.Given() && !blocks.Given() {
			k.problems.Errorf(v.Pos, "%s is for a thing that blocks; add blocks = true, or a condition", key)
		}
	}
	if !blocks.Given() || blocks.Type == spec.Bool && !blocks.Bool {
		return
	}
	when := k.reading.Expr(blocks, expr.Bool, decide.Context{})
	_, constant := when.Constant()
	thing.Blocker = &model.Blocker{When: when}
	k.whenCompiled(func() { thing.Blocker.ChangesAtRest = !constant && (thing.Drifts || !k.readsOnlyOwn(when)) })
	if radius, fixed := k.kind.Body.Radius.Constant(); fixed && radius.Number() > 0 {
		thing.Blocker.Radius = radius.Number()
	} else {
		k.problems.Errorf(t.Get("radius").Pos, "the radius of a thing that blocks must be a plain number above 0, not %s", t.Get("radius"))
	}
	name := t.Get("terrain")
	if name.Given() && (name.Type != spec.Text || name.Text == "") {
		k.problems.Errorf(name.Pos, `terrain must be a name in quotes, as terrain = "door", not %s`, name)
	}
	k.blocking.terrain = scene.WallTerrain
	k.blocking.terrain.Name = cmp.Or(name.Text, scene.WallTerrain.Name)
	if opaque := k.flag(t, "opaque"); opaque.Given() {
		k.blocking.terrain.Opacity = nav.OpacityOf(opaque.Bool)
	}
	for _, item := range spec.List("open_to", t.Get("open_to"), &k.problems) {
		if item.Type != spec.Text {
			k.problems.Errorf(item.Pos, `open_to takes kinds and tags in quotes, as open_to = { "colonist" }, not %s`, item)
		} else {
			k.blocking.openTo = append(k.blocking.openTo, scene.Tag{Pos: item.Pos, Name: item.Text})
		}
	}
}

// compileGrid makes the grid. A scene with no map or obstacles gets one if something in it blocks or paints.
func (c *compiler) compileGrid() {
	w := c.model
	blockers := slices.DeleteFunc(slices.Clone(c.kinds), func(k *kindCompiler) bool { return !k.kind.CanBlock() })
	added := c.lostTerrains()
	for _, k := range blockers {
		added = append(added, k.blocking.terrain)
		c.checkOpenTo(k.blocking.openTo)
	}
	for _, o := range c.scene.Obstacles {
		c.checkOpenTo(o.OpenTo)
	}
	if c.problems.Err() != nil && c.outline == nil {
		return
	}
	var err error
	if c.paints || len(added) > 0 {
		w.Grid, err = c.scene.NavGridWith(added)
	} else {
		w.Grid, err = c.scene.NavGrid()
	}
	if c.problems.Add(problem.Pos{File: c.scene.File}, err); w.Grid == nil {
		return
	}
	openTo := make([][]scene.Tag, len(w.Grid.Palette())) // by terrain
	for i, o := range c.scene.Obstacles {
		drawn, _ := w.Grid.Obstacle(i)
		openTo[drawn.Terrain] = o.OpenTo
	}
	for i, k := range blockers {
		terrain := len(openTo) - len(blockers) + i
		k.kind.Thing.Blocker.Terrain, openTo[terrain] = terrain, k.blocking.openTo
	}
	c.eachKind((*kindCompiler).checkTerrainNames)
	c.addViews(openTo)
	for i, e := range c.scene.NPCs {
		c.checkStart(e, w.Grid.View(w.Origins[i].View))
	}
}

// checkStart warns of an entry that puts NPCs on ground that is a wall to them. Obstacles are left out, since they may come and go.
func (c *compiler) checkStart(e scene.Entry, grid *nav.Grid) {
	if e.At == nil || e.Count == 0 {
		return
	}
	x, y, inside := grid.CellAt(*e.At)
	if ground := grid.Palette()[grid.GroundAt(x, y)]; inside && ground.Blocked && grid.Blocked(*e.At) {
		c.problems.Warnf(e.Pos, "the start (%.6g, %.6g) is on %q, which is blocked for %s; move it to open ground", e.At.X, e.At.Y, ground.Name, e.Kind)
	}
}

func (c *compiler) checkOpenTo(names []scene.Tag) {
	for _, t := range names {
		if _, isNPC := c.npcs[t.Name]; isNPC || c.model.Names[t.Name].Type() == expr.Group || c.Expects(t.Name, t.Pos) {
			continue
		}
		advice := "; add it to the scene, or declare it there with tags: [" + t.Name + "]"
		if nearest, ok := problem.Nearest(t.Name, c.model.TargetNames()); ok {
			advice = `; did you mean "` + nearest + `"?`
		}
		c.problems.Errorf(t.Pos, "open_to has %q, which is no kind, tag or NPC of this scene%s", t.Name, advice)
	}
}

// checkTerrainNames warns of the names that the scene lacks and that look like one that it has.
func (k *kindCompiler) checkTerrainNames() {
	grid := k.model.Grid
	unlisted := slices.DeleteFunc(k.model.TerrainNames(), func(name string) bool {
		return slices.ContainsFunc(k.terrain, func(r terrainRule) bool { return r.name == name })
	})
	for _, r := range k.terrain {
		if nearest, ok := problem.Nearest(r.name, unlisted); ok && grid.TerrainNamed(r.name) < 0 && k.expected == nil {
			k.problems.Warnf(r.at, "this scene has no terrain %q, so that entry does nothing; did you mean %q?", r.name, nearest)
		}
	}
}

// addViews gives each origin of NPCs its view of the grid. OpenTo has, for each terrain, those for whom its obstacles are not there.
func (c *compiler) addViews(openTo [][]scene.Tag) {
	w := c.model
	for _, origin := range w.Origins {
		k := c.kinds[origin.Kind.Index]
		if k.kind.Thing != nil {
			continue
		}
		rules := w.Grid.Rules()
		for i, terrain := range w.Grid.Palette() {
			rules[i].Absent = slices.ContainsFunc(openTo[i], func(t scene.Tag) bool { return origin.Is(t.Name) || origin.Single && origin.Name == t.Name })
			if own := slices.IndexFunc(k.terrain, func(r terrainRule) bool { return r.name == terrain.Name }); own >= 0 {
				k.terrain[own].apply(&rules[i])
			}
		}
		var err error
		if origin.View, err = w.Grid.AddView(rules); err != nil {
			c.problems.Errorf(k.table.Pos, "with %s, too many bodies differ in body.terrain and open_to: %v; give more of them the same", k.kind.Name, err)
			return
		}
		w.HasViews = w.HasViews || origin.View != 0
	}
}

func (r terrainRule) apply(to *nav.Rule) {
	to.Cost, to.Speed = cmp.Or(r.cost, to.Cost), cmp.Or(r.speed, to.Speed)
	if r.blocked.Given() {
		to.Blocked = r.blocked.Bool
	}
}
