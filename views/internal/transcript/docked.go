package transcript

import (
	"slices"

	"orca/chat"
)

// docked is the cards that wait beneath the transcript, which repeats nothing that they say.
type docked []chat.Item

func (t *Transcript) docked() docked {
	if t.status.Status != chat.Waiting || t.status.stopping {
		return nil
	}
	return slices.DeleteFunc(t.history.Open(), func(item chat.Item) bool { return item.State != chat.Pending })
}

// asksFor reports whether the card on show, which is the oldest, asks to make that tool call.
func (d docked) asksFor(item *chat.Item) bool {
	if len(d) == 0 || d[0].Tool == nil || item.Kind != chat.KindTool || item.State != chat.Running || item.Text != "" {
		return false
	}
	asked, called := d[0].Tool, toolOf(item)
	return asked.Action == called.Action && asked.Subject == called.Subject && asked.Name == called.Name
}
