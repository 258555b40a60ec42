package terrarium

import (
	"errors"

	"github.com/terrarium/terrarium/internal/reload"
)

// Bring copies living NPCs and things from another Sim, such as the last level, to a point in this one, and returns their new ids.
// They keep their names, needs, vars and components, and bring what they carry. The other Sim is not changed.
// This scene must have their kinds, if only with a count of 0.
//
// One takes the place of an NPC that this scene calls by its very name, or that was brought under it before. Any other starts
// its brain afresh. If a numbered NPC here has its name, as "wolf-2", that one gets the next free number.
//
// Their references to each other stay, and so do those to a place, a route or such a named NPC that is here too. Others become false.
func (s *Sim) Bring(from *Sim, at Vec, ids ...ID) ([]ID, error) {
	if from == nil || from == s {
		return nil, errors.New("Bring needs another Sim to bring them from")
	}
	if err := from.world.CheckNotTicking(); err != nil {
		return nil, err
	}
	party, err := reload.Pack(from.world, ids)
	if err == nil {
		err = give(s, bring{party, at})
	}
	if err != nil {
		return nil, err
	}
	brought := make([]ID, len(ids))
	for i := range brought {
		brought[i] = s.world.Find(party.Members[i].Name)
	}
	return brought, nil
}

type bring struct {
	Party reload.Party
	At    Vec
}

func (c bring) apply(s *Sim) error { return c.Party.Unpack(s.world, c.At) }
