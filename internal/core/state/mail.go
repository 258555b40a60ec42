package state

import "github.com/terrarium/terrarium/ecs"

// Mail is the messages that are on their way, in the order in which they were sent.
type Mail struct{ Messages []*ecs.Message }
