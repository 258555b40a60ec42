package state

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/systems/expr"
)

// LetterBytes is what a message that waits in an inbox counts as in the [expr.Ledger], with room for the inbox to grow.
const LetterBytes = 48

// MessageBytes returns what a message's name and data count as in the [expr.Ledger].
func MessageBytes(m *ecs.Message) int { return len(m.Name) + m.Data.Size() }

// CountStored brings the [expr.Ledger] resource up to date with what vars, messages and speech hold.
func CountStored(w *ecs.World, limit int) {
	total := 0
	for _, m := range ark.GetResource[Mail](w.Ark).Messages {
		total += MessageBytes(m)
	}
	for _, speech := range ark.GetResource[Speech](w.Ark).ByNPC {
		total += len(speech.Text)
	}
	for _, r := range ark.GetResource[Requests](w.Ark).All {
		total += r.Values.Size() + r.Result.Size()
	}
	broadcasts := map[*ecs.Message]bool{}
	for _, t := range ark.GetResource[TableIndex](w.Ark).AllTables() {
		for _, vars := range t.Vars {
			for _, v := range vars.Values {
				total += v.Size()
			}
		}
		for row := range t.Senses {
			for _, letter := range t.Senses[row].Inbox {
				if total += LetterBytes; !broadcasts[letter.Message] {
					total += MessageBytes(letter.Message)
				}
				if letter.Message.To == 0 {
					broadcasts[letter.Message] = true
				}
			}
		}
	}
	ark.GetResource[expr.Ledger](w.Ark).Reset(limit, total)
}
