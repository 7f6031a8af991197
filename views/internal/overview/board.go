// Package overview shows on one page what every chat wants of the user: the
// cards that wait, and then the chats that were interrupted, work, failed,
// were stopped or are unread. Only what is in view is worded and drawn.
package overview

import (
	"cmp"
	"iter"
	"slices"

	"orca/chat"
	"orca/views/internal/veil"
)

// Section is a part of the overview.
type Section int

// The sections, from the top down.
const (
	Waiting Section = iota
	Interrupted
	Working
	Failed
	Stopped
	Unread
	Veiled
	nowhere
)

func sectionOf(s chat.Summary, stoppedUnseen bool) Section {
	switch {
	case veil.Covers(s):
		return Veiled
	case s.Status == "":
		return nowhere
	case s.Status == chat.Waiting:
		return Waiting
	case s.Status == chat.Working:
		return Working
	case s.Trouble != nil && s.Trouble.Reason != chat.StoppedFirst, s.Trouble == nil && s.Verdict == chat.Failed:
		return Failed
	case s.Trouble == nil && (s.Verdict == chat.Interrupted || s.Verdict == chat.Unconfirmed):
		return Interrupted
	case s.HoldsMail(), stoppedUnseen, s.Unread && (s.Verdict == chat.Stopped || s.Trouble != nil):
		return Stopped
	case s.Unread:
		return Unread
	case s.Doing != nil: // in the background
		return Working
	default:
		return nowhere
	}
}

// Board is the chats by section, and the cards of those that wait. It holds no
// widget, and an update sorts each section that it changes, once.
type Board struct {
	read    func(chat.ID, func([]chat.Item, *chat.Refusal))
	arrived func()

	chats    map[chat.ID]*entry
	sections [nowhere][]*entry // each from the oldest
	unsorted [nowhere + 1]bool
	unknown  int // chats that have no status yet
	// version grows when anything comes, goes, moves or needs another height.
	version int
}

type entry struct {
	chat.Summary
	section Section
	cards   []chat.Item // those of Summary.Cards that have been read
	reading bool
	// stoppedUnseen says that its turn was stopped, which the host doesn't count
	// as unread, and that the user has yet to see that.
	stoppedUnseen bool
}

func (e *entry) compare(other *entry) int {
	if order := e.Since.Compare(other.Since); order != 0 {
		return order
	}
	return cmp.Compare(e.ID, other.ID)
}

func warned(s chat.Summary) bool { return s.Checkout != nil && len(s.Checkout.Overlaps) > 0 }

// NewBoard returns an empty board. It asks read for the cards of each chat
// that has new ones, and calls arrived once it has the answer.
func NewBoard(read func(chat.ID, func([]chat.Item, *chat.Refusal)), arrived func()) *Board {
	return &Board{read: read, arrived: arrived, chats: map[chat.ID]*entry{}}
}

// Apply folds an update in.
func (b *Board) Apply(statuses chat.Statuses) {
	for _, id := range statuses.Removed {
		if e := b.chats[id]; e != nil {
			b.countUnknown(e, -1)
			b.move(e, nowhere)
			delete(b.chats, id)
		}
	}
	var asking []*entry
	for _, summary := range statuses.Changed {
		e := b.chats[summary.ID]
		if e == nil {
			e = &entry{Summary: summary, section: nowhere}
			b.chats[summary.ID] = e
			b.move(e, sectionOf(summary, false))
			b.countUnknown(e, 1)
		} else {
			b.revise(e, summary)
		}
		if len(e.cards) < len(e.Cards) {
			asking = append(asking, e)
		}
	}
	b.sort()
	for _, e := range asking {
		b.readCards(e)
	}
}

func (b *Board) revise(e *entry, now chat.Summary) {
	e.stoppedUnseen = !inTurn(now) && now.Verdict == chat.Stopped && (e.stoppedUnseen || inTurn(e.Summary))
	if e.Status == now.Status && e.section == sectionOf(now, e.stoppedUnseen) && e.Since.Equal(now.Since) &&
		warned(e.Summary) == warned(now) && slices.Equal(e.Cards, now.Cards) {
		e.Summary = now
		return
	}
	b.countUnknown(e, -1)
	e.Summary = now
	e.keepListed(e.cards)
	b.move(e, sectionOf(now, e.stoppedUnseen))
	b.countUnknown(e, 1)
}

// Seen says that the user has seen how a chat stands.
func (b *Board) Seen(id chat.ID) {
	if e := b.chats[id]; e != nil && e.stoppedUnseen {
		e.stoppedUnseen = false
		b.revise(e, e.Summary)
		b.sort()
	}
}

func (e *entry) keepListed(cards []chat.Item) {
	e.cards = slices.DeleteFunc(cards, func(item chat.Item) bool { return item.Card == nil || !slices.Contains(e.Cards, item.Position) })
}

// move takes effect in the sections when they are next sorted.
func (b *Board) move(e *entry, to Section) {
	b.version++
	if to != e.section && to != nowhere {
		b.sections[to] = append(b.sections[to], e)
	}
	b.unsorted[e.section], b.unsorted[to] = true, true
	e.section = to
}

func (b *Board) sort() {
	for section := range nowhere {
		if b.unsorted[section] {
			entries := slices.DeleteFunc(b.sections[section], func(e *entry) bool { return e.section != section })
			slices.SortFunc(entries, (*entry).compare)
			b.sections[section] = slices.Compact(entries) // one that left and came back is there twice
		}
	}
	clear(b.unsorted[:])
}

// countUnknown adds to the count of chats with no status, if this is one.
func (b *Board) countUnknown(e *entry, by int) {
	if e.section == nowhere && e.Status == "" {
		b.unknown += by
	}
}

// readCards has one reading of a chat under way at a time. After a refusal the
// chat has a row in place of its cards, until its next update.
func (b *Board) readCards(e *entry) {
	if e.reading {
		return
	}
	e.reading = true
	asked := e.Cards
	b.read(e.ID, func(cards []chat.Item, refusal *chat.Refusal) {
		if e.reading = false; refusal == nil {
			e.keepListed(cards)
		}
		if len(e.cards) < len(e.Cards) && !slices.Equal(asked, e.Cards) {
			b.readCards(e)
		}
		b.version++
		b.arrived()
	})
}

// Reading reports whether a chat's cards are on their way.
func (b *Board) Reading(id chat.ID) bool { return b.chats[id] != nil && b.chats[id].reading }

// Count returns how many chats a section has.
func (b *Board) Count(section Section) int { return len(b.sections[section]) }

// In yields the chats of those sections, each section's from the oldest.
func (b *Board) In(sections ...Section) iter.Seq[chat.Summary] {
	return func(yield func(chat.Summary) bool) {
		for _, section := range sections {
			for _, e := range b.sections[section] {
				if !yield(e.Summary) {
					return
				}
			}
		}
	}
}

// All yields the chats of every section.
func (b *Board) All() iter.Seq[chat.Summary] {
	return b.In(Waiting, Working, Interrupted, Failed, Stopped, Unread)
}

// Every yields every chat, whether it is in a section or not, in no order.
func (b *Board) Every() iter.Seq[chat.Summary] {
	return func(yield func(chat.Summary) bool) {
		for _, e := range b.chats {
			if !yield(e.Summary) {
				return
			}
		}
	}
}

// Stoppable returns the chats that have a turn to stop, those that wait first.
func (b *Board) Stoppable() []chat.Summary {
	return slices.DeleteFunc(slices.Collect(b.In(Waiting, Working)), func(s chat.Summary) bool { return !stoppable(s) })
}

// InBackground returns the idle chats that have background work, the oldest first.
func (b *Board) InBackground() (chats []chat.Summary) {
	for _, e := range b.chats {
		if e.Status == chat.Idle && e.Doing != nil {
			chats = append(chats, e.Summary)
		}
	}
	slices.SortFunc(chats, func(a, b chat.Summary) int { return a.Created.Compare(b.Created) })
	return chats
}

func inTurn(s chat.Summary) bool { return s.Status == chat.Working || s.Status == chat.Waiting }

func stoppable(s chat.Summary) bool { return inTurn(s) && !s.Stopping }
