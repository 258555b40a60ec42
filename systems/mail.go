package systems

import (
	"slices"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/slab"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/state"
	"github.com/terrarium/terrarium/systems/space"
)

// mail empties inboxes of the last tick's messages, and delivers those that are due.
//
// It writes Senses.
type mail struct {
	mail     *state.Mail
	previous *state.Previous
	empty    core.Job
	rows     []int
	inboxes  slab.Slab[ecs.Letter]
}

func newMail(w *core.World) *mail {
	return &mail{
		mail: ark.GetResource[state.Mail](w.Ark), previous: ark.GetResource[state.Previous](w.Ark),
		empty: core.Job{For: func(t *ecs.Table) bool { return t.Senses != nil }, Run: emptyInboxes, Grain: 8 * lightGrain},
	}
}

func emptyInboxes(a *agent.Context, from, to int) {
	for row := from; row < to; row++ {
		if senses := &a.Table.Senses[row]; len(senses.Inbox) > 0 {
			senses.Inbox = slices.DeleteFunc(senses.Inbox, func(l ecs.Letter) bool { return l.Tick < a.Now })
		}
	}
}

func (m *mail) Update(w *core.World) error {
	if err := w.Each(&m.empty); err != nil {
		return err
	}
	delivered, waiting := 0, m.mail.Messages[:0]
	for _, message := range m.mail.Messages {
		switch {
		case message.Due > w.Tick:
			waiting = append(waiting, message)
		case message.To == 0:
			delivered += m.broadcast(w, message)
		case w.Alive(message.To):
			m.deliver(w, message, message.To)
		}
		if delivered > w.Scene.Limits.Messages+w.Living() { // one message to all is always allowed
			return message.Pos.Errorf("broadcasts reach more than the limit of %d NPCs in one tick (limits: messages); "+
				"give them a smaller within (%stick %d)", w.Scene.Limits.Messages, namedInError(w, message.Sender), w.Tick)
		}
	}
	clear(m.mail.Messages[len(waiting):])
	m.mail.Messages = waiting
	return nil
}

func (m *mail) broadcast(w *core.World, message *ecs.Message) (delivered int) {
	for _, k := range w.Scene.Kinds {
		if !k.HearsAll && !k.Hears[message.Name] {
			continue
		}
		c := m.previous.CaptureBodies(k)
		m.rows = c.Index.Within(message.From, space.Nobody, message.Within, m.rows[:0])
		for _, row := range m.rows {
			if id := c.Identity[row].ID; id != message.Sender && isAudible(w.World, message, c.Position[row]) {
				m.deliver(w, message, id)
				delivered++
			}
		}
	}
	return delivered
}

// isAudible reports whether a broadcast gets through the walls to a point that is within its reach.
func isAudible(w *ecs.World, message *ecs.Message, at geom.Vec) bool {
	if !message.Muffled || w.Grid == nil {
		return true
	}
	sight, beyond := w.Grid.Sight(), w.Space.Toward(message.From, at)
	walls := sight.WallsBetween(message.From, beyond)
	if beyond.Dist(at) > w.Space.Horizon() { // across a seam, the line is followed once from each end
		walls += sight.WallsBetween(w.Space.Toward(at, message.From), at)
	}
	reach := message.Within
	for range walls {
		reach *= message.Muffle
	}
	return walls == 0 || message.Muffle > 0 && message.From.Dist(beyond) <= reach
}

func (m *mail) deliver(w *core.World, message *ecs.Message, to ecs.ID) {
	a := w.Agent(to)
	if a.IsHalted(to, state.Frozen) {
		return
	}
	if senses := a.Ask.Senses(); senses != nil {
		letter := ecs.Letter{Message: message}
		if !a.Try(func() { letter.Tick = a.After(a.Measure(a.Kind.Senses.Delay)) }) {
			return
		}
		if senses.Inbox = m.inboxes.Append(senses.Inbox, letter); letter.Tick > w.Tick { // these can pile up
			a.Ledger.Add(state.LetterBytes, message.Pos)
		}
	} else {
		tellOf(a, message)
	}
}

func tellOf(a *agent.Context, m *ecs.Message) {
	a.Tell(ecs.Event{Type: "message", Text: m.Name, Other: m.Sender, Data: m.Data})
}

// namedInError names an NPC in an error that does not come from its own turn.
func namedInError(w *core.World, id ecs.ID) string {
	if id == 0 {
		return ""
	}
	return "NPC " + w.Name(id) + ", "
}
