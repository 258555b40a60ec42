package tests

import (
	"reflect"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/alloctest"
)

type (
	gun struct {
		Ammo   int
		Spread float32
		Aim    geom.Vec
		Mark   ecs.ID
		Level  uint8
		Serial int64
		Log    []string
	}
	bow struct {
		Ammo   int
		Drawn  bool
		Offset struct{ X, Y float32 }
	}
)

func armed() terrarium.Options {
	return terrarium.Options{Extensions: []terrarium.Extension{{
		Name: "arms", Components: []terrarium.Data{{Name: "gun", Start: gun{Ammo: 6, Serial: 1<<60 + 1}}, {Name: "bow", Start: bow{Ammo: 20}}},
	}}}
}

func TestScriptsWriteComponents(t *testing.T) {
	sim := loadDuel(t, `components = { gun = { aim = { 1, 2 } }, bow = {} }, vars = { seen = 0 }, brain = sequence {
		action "write" { takes = 0.1, enter = function(self)
			self.gun.ammo = 2
			self.gun.spread, self.gun.aim, self.gun.mark, self.bow.offset = 0.1, self.foe.here, self.foe, { x = 0.5, y = 3 }
			self.seen = self.spread
			self.foe:add("gun.ammo", -1)
		end },
		action "change" { when = "gun.ammo == 2", spends = { ["gun.ammo"] = 1 }, changes = { ["bow.ammo"] = 5, ["bow.drawn"] = true, ["foe.gun.level"] = 3 } },
		action "rest" {} }`, `components = { gun = {} }`, armed())
	steps(t, sim, 5)
	expect(t, sim, "me.gun.mark == foe", "me.aim.x == 14", "me.bow.offset.y == 3", "me.drawn", "me.bow.ammo == 25", "me.seen == me.spread",
		"foe.gun.ammo == 5", "foe.level == 3", "not foe.bow", "sum(hero, 'gun.ammo') == 1", "mean(hero, 'bow') == 1")
	want := gun{Ammo: 1, Spread: 0.1, Aim: geom.V(14, 10), Mark: foe, Serial: 1<<60 + 1}
	if got, _ := terrarium.ComponentOf[gun](resumed(t, sim, armed()), me); !reflect.DeepEqual(got, want) {
		t.Errorf("the gun is %+v, want %+v", got, want)
	}
	must(t, sim.Set(foe, "gun.ammo", terrarium.ValueOf(9)))
	id, err := sim.Spawn("brute", geom.V(1, 1), terrarium.Values{"gun": terrarium.ValueOf(terrarium.Values{"level": terrarium.ValueOf(7)})})
	if got, _ := terrarium.ComponentOf[gun](sim, id); err != nil || got.Level != 7 || got.Ammo != 6 {
		t.Errorf("the new gun is %+v: %v", got, err)
	}
	must(t, sim.Remove(foe))
	expect(t, sim, "not me.gun.mark")
}

func TestAPlanImaginesWritesToAComponent(t *testing.T) {
	sim := loadDuel(t, `components = { gun = { ammo = 0 } }, vars = { kills = 0 }, brain = plan { goal = "kills > 0",
		action "load" { takes = 1, changes = { ["gun.ammo"] = 1 } },
		action "shoot" { when = "gun.ammo > 1", takes = 1, changes = { kills = 1, ["gun.ammo"] = -2 } } }`, "", armed())
	steps(t, sim, 2)
	expect(t, sim, "me.gun.ammo == 0", "me.state == 'load'")
	steps(t, sim, 40)
	expect(t, sim, "me.gun.ammo == 0", "me.kills == 1")
}

func TestWrongWritesToComponents(t *testing.T) {
	for action, want := range map[string]string{
		`when = "ammo > 0"`:                                    `unknown name "ammo"; write gun.ammo or bow.ammo`,
		`when = "gun.amo > 0"`:                                 `gun has no field "amo"; did you mean "ammo"?`,
		`when = "foe.gun.amo > 0"`:                             `gun has no field "amo"`,
		`set = { ["gun.amo"] = 1 }`:                            `gun has no field "amo"`,
		`set = { drawn = true }`:                               `write bow.drawn`,
		`set = { ["bow.drawn"] = true }`:                       `me has no bow to change`,
		`enter = function(self) self.gun.amo = 1 end`:          `gun has no field "amo"`,
		`enter = function(self) self.gun.ammo = 1.5 end`:       `ammo must be a whole number, not 1.5`,
		`enter = function(self) self.gun.level = 256 end`:      `level must be a whole number from 0 to 255, not 256`,
		`enter = function(self) self.gun.mark = self.home end`: `mark must be an NPC, a thing or false`,
		`enter = function(self) self.gun.aim = 3 end`:          `aim must be a point`,
		`enter = function(self) self.gun = 3 end`:              `gun is a component`,
		`enter = function(self) self.foe.gun.ammo = 3 end`:     `writes inside gun of another NPC`,
	} {
		options := armed()
		options.FS = scripts("scene.yaml", duel, "hero.lua", `components = { gun = {} }, brain = action "a" { `+action+` }`, "brute.lua", `components = { gun = {} }`)
		sim, err := terrarium.Load("scene.yaml", options)
		if err == nil {
			err = sim.Step()
		}
		wantError(t, err, want)
	}
}

func TestReadingAComponentAllocatesNothing(t *testing.T) {
	allocations := alloctest.CountFrom(1, func() func() {
		sim := loadDuel(t, `components = { gun = {} }, brain = action "a" { when = "gun and gun.ammo > 0 and foe.gun.ammo > 0" }`, `components = { gun = {} }`, armed())
		return func() { _ = sim.Run(1) }
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
