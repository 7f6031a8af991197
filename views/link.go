package views

import (
	"slices"

	"orca/chat"
)

// Link is how a window stands with its host. Its zero value is that of a
// window that runs its chats itself.
type Link struct {
	// Machine is the name by which ssh reaches the host, and empty for this machine.
	Machine string
	// Served says that the host is another process on this profile: `orca serve`, or one that a window started.
	Served bool

	State LinkState
	// Cause is why the link is lost.
	Cause *chat.Refusal
	// Retrying says that a lost link is being tried at this moment.
	Retrying bool
}

// LinkState says whether what a window knows of its host is current.
type LinkState int

// The states. A link is Connecting only until its first try has ended.
const (
	Reached LinkState = iota
	Connecting
	Lost
)

// Hosts is what the window asks about its own host and about others.
type Hosts struct {
	// Known lists the names to offer.
	Known func(found func(KnownHosts))
	// Connect opens or raises the window of a machine. It is done as soon as the
	// name is accepted or refused: that window tells how the connecting goes.
	Connect func(machine string, done Done)
	// Forget takes a machine off the recent ones.
	Forget func(machine string)

	// Retry tries a lost link now.
	Retry func()
	// RunHere has the window run the chats itself, once such a host has gone.
	RunHere func(done Done)
	// Close closes a window whose host goes on without it.
	Close func()
}

// KnownHosts is the machines that the user has named before. A name may be in several lists.
type KnownHosts struct {
	Recent   []string // the latest first
	Settings []string // from settings.json
	SSH      []string // from the user's ssh config
}

// SetLink says how the window stands with its host. When a link is back, call
// it and [Window.ApplyAll] in one turn of the UI thread, so that no frame shows what was true before.
func (w *Window) SetLink(link Link) {
	before := w.link
	switch w.link = link; {
	case before.State == Reached && !w.reached():
		w.lose()
	case before.State != Reached && w.reached():
		w.regain()
	}
	w.showHost()
	w.showBanners()
	w.showBoard()
	w.showAbsence()
	w.updateMenuBar()
	w.restyle()
}

// ApplyAll is [Window.Apply] for the first update of a new watch: a chat that it doesn't hold has gone.
func (w *Window) ApplyAll(statuses chat.Statuses) {
	held := map[chat.ID]bool{}
	for _, summary := range statuses.Changed {
		held[summary.ID] = true
	}
	statuses.Removed = slices.Clone(statuses.Removed)
	for summary := range w.board.Every() {
		if !held[summary.ID] && statuses.Trouble == nil {
			statuses.Removed = append(statuses.Removed, summary.ID)
		}
	}
	w.catchingUp = true
	w.Apply(statuses)
	w.catchingUp = false
}

// Standing is what to say in place of a count of chats while the host is not
// reached, as "Can't reach HOST". It is empty otherwise. [Desktop.ShowNeeds] is called when it changes.
func (w *Window) Standing() string {
	return w.link.says(w.kit.Words)
}
