// Package transcript shows a chat's history: it turns items into blocks, and
// keeps just enough of the history loaded around what is being read.
package transcript

import (
	"cmp"
	"slices"

	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/picture"
)

// Place is a scroll position. The zero Place follows the end.
type Place struct {
	Position chat.Position `json:"position,omitempty"`
	// Byte is where in the item the top row starts, and Offset how far that
	// row is scrolled out of view.
	Byte   int     `json:"byte,omitempty"`
	Offset float32 `json:"offset,omitempty"`
}

// Range returns the first page to watch.
func (p Place) Range() chat.Range {
	if p.Position == 0 || p.Position >= tail {
		return chat.Range{At: chat.End, Before: pageItems}
	}
	return chat.Range{At: p.Position, Before: pageItems, After: pageItems}
}

// Transcript is the widget. It draws every item but the pending cards. Its
// OnOpenLink, OnOpenPath and OnTyped are the reader's.
type Transcript struct {
	document.Reader
	// OnNeed asks for a page. Only the latest request matters.
	OnNeed func(chat.Range)
	// OnWhole asks for a clipped item, to be given to ShowWhole.
	OnWhole func(chat.Position)
	// OnRetry, OnStartAfresh and OnPickFolder name the message to send again.
	OnRetry, OnStartAfresh, OnPickFolder func(chat.Position)
	OnEdit                               func(chat.Content)
	// OnRewind and OnFork get the message to go back to.
	OnRewind, OnFork func(chat.Item)
	OnStopTask       func(chat.Position)
	// OnTurnFile gets a file that is listed at the end of a turn, in place of OnOpenPath.
	OnTurnFile func(turn chat.Position, file chat.Change)
	// OnOpenChat gets the sender of mail.
	OnOpenChat func(chat.ID)
	// OnRestore gets the message, or the note of the restore, to put the files back to before.
	OnRestore func(chat.Item)
	// OnImage fetches an image of the open chat, and OnShowImages asks to see one large.
	OnImage      picture.Source
	OnShowImages func(images []chat.Image, index int)

	kit     *look.Kit
	id      chat.ID
	history *chat.History
	dir     string
	status  status
	can     chat.Abilities
	gallery *picture.Gallery

	items   []chat.Item // the history's window, as of the last change
	entries []entry
	built   map[chat.Position]*built
	wholes  map[chat.Position]*whole
	toggles map[toggle]bool
	paging  paging
	landing landing

	approvals approvals // among items
}

// New returns a transcript that shows nothing yet.
func New(kit *look.Kit) *Transcript {
	t := &Transcript{kit: kit, toggles: map[toggle]bool{}}
	t.Init(t, kit, document.Behaviour{Feed: true, Moved: t.moved, MenuFor: t.menuFor, Copy: t.copyWhenLoaded})
	t.Open("", &chat.History{}, "", Place{})
	return t
}

// Open shows a chat at a place. Paths are shown as seen from dir. The history
// may still be empty, and the transcript trims it as it scrolls.
func (t *Transcript) Open(id chat.ID, history *chat.History, dir string, place Place) {
	if id != t.id {
		t.status = status{}
	}
	t.id, t.history, t.dir = id, history, dir
	t.built, t.wholes, t.paging = map[chat.Position]*built{}, map[chat.Position]*whole{}, paging{}
	t.landing = landing{}
	t.gallery = picture.NewGallery(t.kit, func(image chat.Image, done func([]byte)) { t.OnImage(image, done) }, t.Refresh)
	t.Reset(document.Anchor{Spot: document.Spot{Key: int64(place.Position), Offset: place.Byte}, Shift: place.Offset})
	t.Changed()
}

// SetStatus tells the transcript what the chat is doing and where, after
// Open. Until then, and while the status is empty, nothing is called working.
func (t *Transcript) SetStatus(summary chat.Summary) {
	now := status{summary.Status, summary.Stopping}
	if now != t.status || summary.Dir != t.dir {
		t.status, t.dir = now, summary.Dir
		t.rebuildAll()
	}
}

// SetAbilities says what the chat's agent can do. Nothing else is offered.
func (t *Transcript) SetAbilities(can chat.Abilities) {
	if can != t.can {
		t.can = can
		t.rebuildAll()
	}
}

// Reveal opens an item and scrolls to it, loaded or not.
func (t *Transcript) Reveal(position chat.Position) {
	t.toggles[toggle{t.id, position, false}] = true
	t.Jump(document.Anchor{Spot: document.Spot{Key: int64(position)}})
	t.rebuild()
}

// Changed shows the history as it is after an update.
func (t *Transcript) Changed() {
	t.trim()
	t.items = append(t.items[:0], t.history.Items()...)
	t.approvals.pair(t.items)
	t.forgetUnloaded()
	t.rebuild()
}

// Place returns the scroll position.
func (t *Transcript) Place() Place {
	anchor, following := t.Anchor()
	if following {
		return Place{}
	}
	return Place{chat.Position(anchor.Key), anchor.Offset, anchor.Shift}
}

func (t *Transcript) rebuildAll() {
	for _, b := range t.built {
		b.block = nil
	}
	t.rebuild()
}

func (t *Transcript) rebuild() {
	from, to := t.history.Window()
	t.entries = t.group(to == chat.End)
	content := document.Content{
		Entries: make([]document.Entry, len(t.entries)), Block: t.block,
		From: int64(from), To: int64(to), Highest: t.history.Point().Sequence,
	}
	for i, e := range t.entries {
		content.Entries[i] = document.Entry{Key: int64(e.key), Through: int64(e.through), Height: t.guess(e)}
	}
	t.SetContent(content)
}

func (t *Transcript) forgetUnloaded() {
	for position := range t.built {
		if _, loaded := t.item(position); !loaded {
			delete(t.built, position)
			delete(t.wholes, position)
		}
	}
}

func (t *Transcript) item(position chat.Position) (*chat.Item, bool) {
	i, found := slices.BinarySearchFunc(t.items, position, func(item chat.Item, p chat.Position) int {
		return cmp.Compare(item.Position, p)
	})
	if !found {
		return nil, false
	}
	return &t.items[i], true
}

// call calls a callback that the owner may have left unset.
func call[T any](callback func(T), value T) {
	if callback != nil {
		callback(value)
	}
}
