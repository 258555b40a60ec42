package main

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/terrarium/terrarium"
)

// saved is the game's own part of a save: a line of JSON, which the Sim's part follows.
type saved struct {
	Progress progress
	Actors   []actor
	// Names tells who is who, since a patch can change the ids.
	Names map[terrarium.ID]string
}

func (g *game) save(to io.Writer) error {
	own := saved{g.progress, g.world.appendActors(nil), map[terrarium.ID]string{}}
	for npc := range g.sim.NPCs() {
		own.Names[npc.ID] = npc.Name
	}
	if err := json.NewEncoder(to).Encode(own); err != nil {
		return err
	}
	return g.sim.Save(to)
}

// load goes on from a save, under today's scripts. If it fails, the game is as it was.
func (g *game) load(from io.Reader) error {
	var own saved
	file := bufio.NewReader(from)
	line, err := file.ReadBytes('\n')
	if err != nil {
		return err
	}
	if err := json.Unmarshal(line, &own); err != nil {
		return err
	}
	sim, err := terrarium.ResumePatchedScene(file, sceneOf(own.Progress.Level, own.Progress.Rows), g.options())
	if err != nil {
		return err
	}
	var actors []actor
	for _, a := range own.Actors {
		if a.Shot != nil {
			a.Shot.Shooter, _ = sim.Find(own.Names[a.Shot.Shooter])
		}
		if a.Body.ID, err = sim.Find(own.Names[a.Body.ID]); err == nil {
			actors = append(actors, a)
		}
	}
	return g.begin(sim, own.Progress, actors)
}
