package terrarium

import (
	"errors"
	"fmt"
	"slices"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// ErrUnknownMessage is in the error for a message that no script of the scene handles, or asks `heard` about.
var ErrUnknownMessage = errors.New("no script handles the message")

// Send sends an NPC a message, with no sender. It arrives in the next tick. See [ErrUnknownMessage].
func (s *Sim) Send(npc ID, message string, data Value) error {
	return s.SendFrom(0, npc, message, data)
}

// SendFrom is [Sim.Send] in the name of a living NPC or thing, which scripts read as the sender.
func (s *Sim) SendFrom(sender, to ID, message string, data Value) error {
	return give(s, send{sender, to, message, data})
}

type send struct {
	Sender, To ID
	Message    string
	Data       Value
}

func (c send) apply(s *Sim) error {
	if err := s.checkMessage(c.Message); err != nil {
		return err
	}
	return s.world.SendFrom(c.Sender, c.To, c.Message, c.Data)
}

// Broadcast sends a message from a point to all who listen for it and are near enough. It arrives in the next tick.
// See [ErrUnknownMessage].
func (s *Sim) Broadcast(message string, data Value, from Vec, options BroadcastOptions) error {
	return give(s, broadcast{message, data, from, options})
}

type broadcast struct {
	Message string
	Data    Value
	From    Vec
	Options BroadcastOptions
}

func (c broadcast) apply(s *Sim) error {
	if err := s.checkMessage(c.Message); err != nil {
		return err
	}
	return s.world.Broadcast(c.Message, c.Data, c.From, c.Options)
}

func (s *Sim) checkMessage(name string) error {
	known, complete := s.messages()
	if complete && !slices.Contains(known, name) {
		return fmt.Errorf("%w %q%s", ErrUnknownMessage, name, problem.Suggest(name, known))
	}
	return nil
}
