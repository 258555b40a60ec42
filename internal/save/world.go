package save

import (
	"fmt"
	"maps"
	"math"
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/internal/load/extend"
	"github.com/terrarium/terrarium/systems/nav"
)

func (c *coder) world() {
	w := c.w
	if c.mode == hashing { // a restored world has these from its files
		c.number(&w.Rate)
		c.number(&w.Scene.Day)
		c.number(&w.Scene.StartHour)
	}
	c.names()
	c.word(&w.Seed)
	integer(c, &w.Tick, math.MaxInt32-1, "the tick")
	integer(c, &ark.GetResource[state.PathBudget](w.Ark).Debt, math.MaxInt32, "the work owed on paths")
	if c.version >= 2 {
		integer(c, &c.solids.Debt, math.MaxInt32, "the work owed on jams")
	}
	c.params()
	c.places()
	c.grid()
	c.givenNames()
	c.roster()
	if c.version >= 2 {
		c.thingRoster()
	}
	c.checkGivenNames()
	for id := range w.IDs() {
		if w.Alive(id) {
			c.npc(w.Locate(id))
		}
		if c.mode == hashing && len(c.bytes) > 1<<16 {
			c.flush()
		}
	}
	mail := ark.GetResource[state.Mail](w.Ark)
	for i := range list(c, &mail.Messages, 1) {
		c.message(&mail.Messages[i])
	}
	byNPC(c, ark.GetResource[state.Controls](w.Ark).ByNPC, func(control *ecs.Control) {
		c.vec(&control.Direction)
		c.vec(&control.Goal)
		c.bool(&control.ToGoal)
	})
	if c.mode != hashing {
		byNPC(c, ark.GetResource[state.Speech](w.Ark).ByNPC, func(speech *state.Utterance) {
			c.text(&speech.Text)
			c.tick(&speech.Tick)
		})
	}
	if c.version >= 2 {
		c.carried()
		c.doomed()
		c.blockers()
		c.groundValues()
		c.pathFields()
		c.requests()
		c.gameBodies()
		c.faults()
		c.addedObstacles()
	}
	c.extensions()
}

func (c *coder) extensions() {
	var encoded string
	if c.mode != reading {
		encoded = string(extend.Encode(c.w.World))
	}
	if c.text(&encoded); c.mode == reading {
		if err := extend.Restore(c.w.World, []byte(encoded), c.version, c.salvaging); err != nil {
			panic(refusal{fmt.Errorf("this save does not fit the program's extensions: %w", err)})
		}
	}
}

func (c *coder) params() {
	for _, i := range c.of.params {
		p := new(model.Param) // for one that is lost
		if i >= 0 {
			p = &c.w.Params.All[i]
		}
		value := p.Value
		c.number(&value)
		if c.mode != hashing {
			c.number(&p.Min)
			c.number(&p.Max)
		}
		c.require(!math.IsNaN(value) && p.Min <= p.Max, "a param")
		if c.mode == reading && i >= 0 && math.Float64bits(value) != math.Float64bits(p.Value) {
			c.w.Params.Set(i, value)
		}
	}
}

func (c *coder) grid() {
	const part = "an edit of the map"
	grid, edits := c.w.Grid, nav.Edits{}
	c.require(isSameMap(grid, c.w.Scene.Grid), "the map")
	if grid != nil && c.mode != reading {
		edits = grid.Edits()
	}
	for i := range list(c, &edits.Off, 1) {
		integer(c, &edits.Off[i], math.MaxInt32, part)
	}
	for i := range list(c, &edits.Painted, 3) {
		cell := &edits.Painted[i]
		integer(c, &cell.X, math.MaxInt32, part)
		integer(c, &cell.Y, math.MaxInt32, part)
		index(c, &cell.Terrain, c.of.terrains, part)
	}
	if grid != nil && c.mode == reading {
		c.require(grid.Restore(edits) == nil, part)
	}
}

// blockers codes the things that are obstacles now.
func (c *coder) blockers() {
	blockers := ark.GetResource[state.Blockers](c.w.Ark)
	at := maps.Clone(blockers.At)
	byNPC(c, at, c.vec)
	if c.mode == reading {
		for id, p := range at {
			canBlock := c.w.Origin(id).Kind.CanBlock()
			c.require(canBlock && blockers.Block(id, p) == nil || !canBlock && c.salvaging, "a thing that blocks")
		}
	}
}

// pathFields codes what is needed to make again the searches that crowds share.
func (c *coder) pathFields() {
	const part = "a shared search"
	fields := &ark.GetResource[state.PathBudget](c.w.Ark).Fields
	for i := range list(c, fields, 16) {
		f := &(*fields)[i]
		c.word(&f.Key.Map)
		c.word(&f.Key.Ends)
		c.id(&f.Target)
		c.vec(&f.To)
		c.tick(&f.Opened)
		c.tick(&f.Used)
		for _, work := range [...]*int{&f.Work, &f.Limit, &f.Saving, &f.Saved} {
			integer(c, work, math.MaxInt32, part)
		}
		c.require(i < state.MaxPathFields && f.Key.Map != 0 && f.Key.Ends != 0 && c.w.Grid != nil && c.w.Graph == nil, part)
	}
}

func isSameMap(a, b *nav.Grid) bool {
	return a == b || a != nil && b != nil && a.Bounds() == b.Bounds() && a.Obstacles() == b.Obstacles() && a.HasSameRules(b)
}

// roster codes the deaths, and then the births of all who have ever lived. When reading, it creates them.
func (c *coder) roster() {
	w := c.w
	total := c.count(int(w.LastID()), 2)
	var dead []bool
	if c.mode == reading {
		dead = make([]bool, total+1)
	}
	for i := range list(c, &w.Dead, 2) {
		death := &w.Dead[i]
		integer(c, &death.ID, ecs.ID(total), "a death")
		c.tick(&death.Tick)
		if c.mode == reading {
			c.require(!dead[death.ID] && death.ID != 0, "a death")
			dead[death.ID] = true
		}
	}
	c.require(total-len(w.Dead) <= w.Scene.Limits.NPCs, "the number of NPCs")
	if c.mode == reading {
		c.readBirths(dead[1:], false)
		return
	}
	for id := ecs.ID(1); id <= w.LastID(); id++ {
		origin, number := w.Birth(id)
		c.birth(&origin, &number)
	}
}

func (c *coder) birth(origin, number *int) {
	integer(c, origin, len(c.w.Scene.Origins)-1, "an NPC's kind")
	integer(c, number, math.MaxInt32, "an NPC's name")
}

func (c *coder) readBirths(dead []bool, things bool) {
	w, entities := c.w, ark.GetResource[state.Entities](c.w.Ark)
	highest, skipped, room := map[string]int{}, 0, len(w.Scene.Origins)+len(w.Given)
	if things { // they may be numbered on from NPCs of the same name
		room += int(w.LastID())
	}
	for _, isDead := range dead {
		var origin, number int
		c.birth(&origin, &number)
		c.require((w.Scene.Origins[origin].Kind.Thing != nil) == things, "an NPC's kind")
		// Numbers count up, and pass over only those that the scene has used in names of its own.
		if name := w.Scene.Origins[origin].Name; number > 0 {
			gap := number - highest[name] - 1
			c.require(gap >= 0 && gap <= room-skipped, "an NPC's name")
			highest[name], skipped = number, skipped+gap
		}
		entities.Recreate(origin, number, !isDead)
	}
}

// byNPC codes a map from living NPCs, in order of id.
func byNPC[T any](c *coder, entries map[ecs.ID]T, code func(*T)) {
	ids := slices.Sorted(maps.Keys(entries))
	for _, id := range list(c, &ids, 2) {
		c.id(&id)
		c.require(c.w.Alive(id), "an NPC's id")
		entry := entries[id]
		if code(&entry); c.mode == reading {
			entries[id] = entry
		}
	}
}

// message codes the number of a message, and the message itself the first time.
func (c *coder) message(pointer **ecs.Message) {
	number, known := c.messageNumbers[*pointer]
	if !known {
		number = len(c.messages)
	}
	integer(c, &number, len(c.messages), "a message")
	if number == len(c.messages) {
		m := *pointer
		if c.mode == reading {
			m = &ecs.Message{}
		} else {
			c.messageNumbers[m] = number
		}
		c.messages = append(c.messages, m)
		c.messageContents(m)
	}
	*pointer = c.messages[number]
}

func (c *coder) messageContents(m *ecs.Message) {
	c.text(&m.Name)
	c.value(&m.Data)
	c.id(&m.Sender)
	c.id(&m.To)
	c.tick(&m.Due)
	c.vec(&m.From)
	c.number(&m.Within)
	if c.version >= 2 {
		if c.bool(&m.Muffled); m.Muffled {
			c.number(&m.Muffle)
		}
	}
	c.require(!math.IsNaN(m.Within) && m.Muffle >= 0 && m.Muffle <= 1, "a message")
	if c.mode != hashing {
		c.text(&m.Pos.File)
		integer(c, &m.Pos.Line, math.MaxInt32, "a message")
	}
}
