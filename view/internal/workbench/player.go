package workbench

import (
	"maps"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/view/internal/ui"
)

// player is the NPC that the keys steer.
type player struct {
	id        ecs.ID // 0 if there is none
	searched  ecs.ID // every NPC up to this one has been looked at, and is dead or no player
	direction geom.Vec
}

// findPlayer keeps to the selected NPC if a person may steer it, and else takes the first such.
func (b *Workbench) findPlayer() {
	w, p := b.world, &b.player
	steerable := func(id ecs.ID) bool { return w.Alive(id) && w.Origin(id).Player }
	if steerable(b.selected) && p.direction == (geom.Vec{}) {
		p.id = b.selected
	}
	if steerable(p.id) {
		return
	}
	for p.searched < w.LastID() && !steerable(p.searched+1) {
		p.searched++
	}
	if p.id, p.direction = 0, (geom.Vec{}); p.searched < w.LastID() {
		p.id = p.searched + 1
	}
}

// playerUses reports whether a key sends the player a message, and so does nothing else.
func (b *Workbench) playerUses(key string) bool {
	return b.world.Alive(b.player.id) && b.world.Origin(b.player.id).Keys[key] != ""
}

func (b *Workbench) heldDirection() (sum geom.Vec) {
	for i, keys := range [...][2]string{{"right", "d"}, {"down", "s"}, {"left", "a"}, {"up", "w"}} {
		if b.kit.Held(keys[0]) || b.kit.Held(keys[1]) && !b.playerUses(keys[1]) {
			sum = sum.Add(geom.Direction(90 * float64(i)))
		}
	}
	return sum.Unit()
}

// steerPlayer hands the player its keys. It gets none during a pause, where they would drop what came after a rewind.
func (b *Workbench) steerPlayer() {
	if b.findPlayer(); b.player.id != 0 {
		b.hasPlayer = true
	}
	if b.pace.paused || !b.steerByHeldKeys() {
		return
	}
	for _, key := range b.kit.In.Struck {
		if b.playerUses(key) && b.kit.Struck(key) {
			b.sendKey(key)
		}
	}
}

// steerByHeldKeys reports whether there is a player who may have the keys, and if so steers it.
func (b *Workbench) steerByHeldKeys() bool {
	p := &b.player
	if !b.world.Alive(p.id) || b.failure != nil || b.keysAreForSystem() {
		return false
	}
	if direction := b.heldDirection(); direction != p.direction {
		p.direction = direction
		b.try(b.sim.Steer(p.id, ecs.Control{Direction: direction}))
	}
	return true
}

func (b *Workbench) sendKey(key string) {
	b.try(b.sim.Send(b.player.id, b.world.Origin(b.player.id).Keys[key], expr.Value{}))
}

// sendPlayer has the player go to a point, unless the run stands at an earlier tick.
func (b *Workbench) sendPlayer(to geom.Vec) {
	if b.pace.paused && b.world.Tick < b.timeline.last() {
		b.tell("Play first. To steer from here drops the rest of the run")
		return
	}
	b.try(b.sim.Steer(b.player.id, ecs.Control{Goal: to, ToGoal: true}))
}

// drawPlayerHint says how to take over the player, and has a button for each of its keys.
func (b *Workbench) drawPlayerHint(r geom.Rect) {
	k, id := &b.kit, b.player.id
	if !b.world.Alive(id) {
		return
	}
	row, keys := ui.Area{Rect: ui.Inset(r, 12, 3)}, b.world.Origin(id).Keys
	widest := row.Size().X/float64(max(len(keys), 1)) - 5
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(keys))) {
		label := keys[key]
		if !k.In.Touch {
			label = strings.ToUpper(key[:1]) + key[1:] + ": " + label
		}
		at := row.Right(min(k.Measure(label, ui.Strong)+20, widest))
		if row.Right(5); b.pace.paused {
			k.Text(at, label, ui.Strong, ui.Dim.Fade(0.6), ui.Center)
		} else if k.Button(at, label, false) {
			b.sendKey(key)
		}
	}
	hint := "Steer " + b.world.Name(id) + " with the arrow keys, WASD or a click"
	switch {
	case b.pace.paused:
		hint = "Play to steer " + b.world.Name(id)
	case k.In.Touch:
		hint = "Tap to send " + b.world.Name(id)
	}
	if row.Size().X > 40 {
		k.Text(row.Rect, hint, ui.Small, ui.Bright, ui.Left)
	}
}
