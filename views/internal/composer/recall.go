package composer

import (
	"cmp"
	"slices"

	"orca/chat"
)

// recallLimit is how many of a chat's latest messages Up can bring back.
const recallLimit = 100

// recall walks through the user's earlier messages.
type recall struct {
	messages []message // oldest first
	shown    chat.Position
}

type message struct {
	position chat.Position
	text     string
}

// Remember lets Up recall the messages among an update's items.
func (c *Composer) Remember(update chat.Update) {
	for i := range update.Open {
		c.recall.add(update.Open[i].Position, &update.Open[i])
	}
	for _, row := range update.Rows {
		c.recall.add(row.Position, row.Item)
	}
	if page := update.Page; page != nil {
		for i := range page.Items {
			c.recall.add(page.Items[i].Position, &page.Items[i])
		}
	}
}

func (r *recall) add(position chat.Position, item *chat.Item) {
	if item == nil || item.Kind != chat.KindMessage {
		return
	}
	if i, known := r.find(position); !known {
		r.messages = slices.Insert(r.messages, i, message{position, item.Text})
		r.messages = slices.Delete(r.messages, 0, max(0, len(r.messages)-recallLimit))
	}
}

func (r *recall) browsing() bool { return r.shown != 0 }

func (r *recall) end() { r.shown = 0 }

// step moves one message back (1) or forward (-1), past any that repeat the
// one shown. After the newest comes the empty box.
func (r *recall) step(back int) (text string, moved bool) {
	i, shown := len(r.messages), ""
	if at, known := r.find(r.shown); known {
		i, shown = at, r.messages[at].text
	}
	for i -= back; i >= 0 && i < len(r.messages); i -= back {
		if r.messages[i].text != shown {
			r.shown = r.messages[i].position
			return r.messages[i].text, true
		}
	}
	if i < 0 {
		return "", false
	}
	r.end()
	return "", true
}

func (r *recall) find(position chat.Position) (index int, known bool) {
	return slices.BinarySearchFunc(r.messages, position, func(m message, p chat.Position) int { return cmp.Compare(m.position, p) })
}
