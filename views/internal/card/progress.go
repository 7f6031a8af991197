package card

import (
	"slices"
	"strings"

	"orca/chat"
)

// progress is a half-made answer. It holds no widget, so it outlives a change
// of language or palette.
type progress struct {
	// typed is the text of each field: a decision's one, or one for each question reached.
	typed []string
	// explained is the choice whose reason field is open.
	explained string
	picked    [][]bool
	page      int
}

// parked is an unanswered card that is out of the dock.
type parked struct {
	progress
	position chat.Position
	// typing says that its field is to get the keyboard back.
	typing bool
}

// split returns the typed words that an answer carries, and those that it leaves out.
func (p progress) split(answer chat.Answer) (sent, left string) {
	var in, out []string
	for i, typed := range p.typed {
		switch typed = strings.TrimSpace(typed); {
		case typed == "":
		case typed == answer.Reason || i < len(answer.Replies) && slices.Contains(answer.Replies[i], typed):
			in = append(in, typed)
		default:
			out = append(out, typed)
		}
	}
	return strings.Join(in, "\n\n"), strings.Join(out, "\n\n")
}

func (p progress) words() string {
	_, all := p.split(chat.Answer{})
	return all
}

// Clear empties the dock for another chat. A half-made answer comes back with its card.
func (d *Dock) Clear() {
	d.park(d.card, false)
	d.replace(nil)
}

// Inherit takes over the half-made answers of the dock that this one replaces.
func (d *Dock) Inherit(old *Dock) {
	d.parked = old.parked
	if old.card != nil {
		field := old.card.form.sheet().field
		d.park(old.card, field != nil && field.HasFocus())
	}
}

func (d *Dock) park(c *card, typing bool) {
	if c != nil && !c.answered {
		d.parked[c.chat] = parked{c.form.progress(), c.position, typing}
	}
}

// Abandon says that a chat's card has gone. What was typed in it goes to OnUnsent.
func (d *Dock) Abandon(id chat.ID) {
	if d.card != nil && d.card.chat == id {
		d.Clear()
	}
	words := d.parked[id].words()
	delete(d.parked, id)
	d.handBack(id, words)
}

// Unsent returns what has been typed in the unanswered card of each chat.
func (d *Dock) Unsent() map[chat.ID]string {
	unsent := map[chat.ID]string{}
	for id, card := range d.parked {
		unsent[id] = card.words()
	}
	if d.card != nil && !d.card.answered {
		unsent[d.card.chat] = d.card.form.progress().words()
	}
	return unsent
}

// Sent returns the typed words in the answer that OnAnswer is being told of.
func (d *Dock) Sent() string { return d.card.sent }

// Holds reports whether that card is in the dock with the words that it sent.
func (d *Dock) Holds(id chat.ID, position chat.Position) bool {
	return d.shows(id, position) && d.card.sent != ""
}

func (d *Dock) handBack(id chat.ID, words string) {
	if words != "" {
		d.OnUnsent(id, words)
	}
}
