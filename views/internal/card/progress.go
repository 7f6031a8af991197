package card

import (
	"cmp"
	"maps"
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

// Inherit takes over the half-made answer in a dock that is done with, and from then
// on shares those that it has parked. That dock holds no card's words any more.
func (d *Dock) Inherit(old *Dock) {
	d.parked = old.parked
	if old.card != nil {
		field := old.card.form.sheet().field
		d.park(old.card, field != nil && field.HasFocus())
		old.card = nil
	}
}

func (d *Dock) park(c *card, typing bool) {
	if c != nil && !c.answered {
		d.parked[c.identity] = parked{c.form.progress(), typing}
	}
}

// Abandon says that a chat's cards have gone, but for those that remain. What
// was typed in them goes to OnUnsent.
func (d *Dock) Abandon(id chat.ID, remain ...chat.Position) {
	if d.card != nil && d.card.chat == id && !slices.Contains(remain, d.card.position) {
		d.Clear()
	}
	for _, card := range d.parkedCards() {
		if card.chat == id && !slices.Contains(remain, card.position) {
			words := d.parked[card].words()
			delete(d.parked, card)
			d.handBack(id, words)
		}
	}
}

// parkedCards returns each chat's oldest first.
func (d *Dock) parkedCards() []identity {
	return slices.SortedFunc(maps.Keys(d.parked), func(a, b identity) int { return cmp.Compare(a.position, b.position) })
}

// Typed gives add what has been typed in the card on show, unless it is answered.
func (d *Dock) Typed(add func(id chat.ID, words string)) {
	if d.card != nil && !d.card.answered {
		add(d.card.chat, d.card.form.progress().words())
	}
}

// Parked gives add what was typed in each unanswered card that is out of sight.
func (d *Dock) Parked(add func(id chat.ID, words string)) {
	for _, card := range d.parkedCards() {
		add(card.chat, d.parked[card].words())
	}
}

// Sent returns the typed words in the answer that OnAnswer is being told of.
func (d *Dock) Sent() string { return d.card.sent }

// Holds reports whether that card is in the dock with the words that it sent.
func (d *Dock) Holds(id chat.ID, position chat.Position) bool {
	return d.Shows(id, position) && d.card.sent != ""
}

func (d *Dock) handBack(id chat.ID, words string) {
	if words != "" {
		d.OnUnsent(id, words)
	}
}
