// Package chatpane shows one chat: its header, its transcript, the cards and
// follow-ups that wait, and the composer. It holds the chat's history.
package chatpane

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/card"
	"orca/views/internal/composer"
	"orca/views/internal/control"
	"orca/views/internal/finder"
	"orca/views/internal/look"
	"orca/views/internal/queue"
	"orca/views/internal/transcript"
	"orca/views/internal/veil"
)

// Pane shows one chat at a time.
type Pane struct {
	widget.BaseWidget
	// Now is the clock.
	Now func() time.Time

	kit     *look.Kit
	intents Intents

	summary chat.Summary
	can     chat.Abilities
	history *chat.History
	blank   bool // the history is known to hold nothing
	cleared bool // and was emptied while the user watched
	// unloadable is why there is no history to show, if that is known.
	unloadable *chat.Refusal
	// owed says that the history on show is only what was sent before the chat's own could be copied.
	owed bool

	header      *header
	transcript  *transcript.Transcript
	finder      *finder.Bar
	placeholder *placeholder
	trouble     *control.Notice // or nil
	halt        *control.Strip  // or nil
	mailbox     *control.Strip  // or nil
	venue       *control.Strip  // or nil
	goal        *goalTray
	cards       *card.Dock
	queue       *queue.List
	composer    *composer.Composer

	halted        Halt // as its strip shows
	watchingClock bool
	offersAsked   int
}

// New returns a pane that shows nothing until Open.
func New(kit *look.Kit, intents Intents) *Pane {
	p := &Pane{
		Now: time.Now, kit: kit, intents: intents, history: &chat.History{},
		goal: newGoalTray(kit, intents), placeholder: newPlaceholder(kit, intents.Reload),
		transcript: transcript.New(kit), cards: card.NewDock(kit),
	}
	p.header = newHeader(kit, p.ShowChecklist, p.ShowTasks, p.showWorkersMenu, intents)
	p.composer = composer.New(kit, composer.Intents{
		Send: p.send, Stop: intents.Stop, PickAgent: intents.PickAgent,
		Changed: intents.DraftChanged, Resized: p.Refresh, Refused: p.ShowTrouble, Key: p.key, KeyUp: intents.KeyUp,
	})
	p.queue = queue.New(kit, queue.Intents{
		Steer: intents.Steer, Edit: intents.EditFollowUp, Delete: intents.DeleteFollowUp, Resume: intents.Resume,
		Resized: p.Refresh, Leave: p.Focus,
	})
	p.cards.OnAnswer, p.cards.OnResized, p.cards.OnLeave = p.answer, p.Refresh, p.Focus
	p.cards.OnUnsent = intents.Unsent
	p.cards.OnTyped, p.cards.OnOpenLink, p.cards.OnOpenPath = p.composer.Type, intents.OpenLink, intents.OpenPath

	t := p.transcript
	t.OnNeed, t.OnWhole, t.OnRetry = intents.Need, intents.Whole, intents.Retry
	t.OnStartAfresh, t.OnPickFolder = intents.StartAfresh, intents.PickFolder
	t.OnOpenLink, t.OnOpenPath = intents.OpenLink, intents.OpenPath
	t.OnTurnFile = p.showTurnFile
	t.OnEdit, t.OnTyped = p.composer.Offer, p.composer.Type
	t.OnRewind, t.OnFork, t.OnStopTask = intents.Rewind, intents.Fork, intents.StopTask
	t.OnOpenChat = intents.OpenChat
	t.OnRestore = intents.Restore
	t.OnImage, t.OnShowImages = intents.Image, intents.ShowImages
	p.finder = p.newFinder()
	p.ExtendBaseWidget(p)
	return p
}

// Open shows another chat, whose history follows through Apply.
func (p *Pane) Open(summary chat.Summary, draft chat.Content, place transcript.Place) {
	before := p.summary
	p.summary, p.history = summary, &chat.History{}
	p.blank, p.cleared, p.unloadable, p.trouble = false, false, nil, nil
	p.cards.Clear()
	p.finder.Close()
	p.queue.Set(chat.Queue{})
	p.queue.SetStatus(summary.Status)
	p.transcript.Open(summary.ID, p.history, summary.Dir, place)
	p.transcript.SetStatus(summary)
	p.showHeader()
	p.composer.Open(summary, draft)
	p.learnAbilities(before)
	p.goal.show(summary.Goal)
	p.showMail()
	p.showCounts()
	p.showState()
}

// SetSummary updates the open chat's name, folder, status and usage.
func (p *Pane) SetSummary(summary chat.Summary) {
	before := p.summary
	p.summary = summary
	p.showHeader()
	p.composer.SetSummary(summary)
	p.transcript.SetStatus(summary)
	if lostFocus := p.goal.show(summary.Goal); lostFocus {
		p.Focus()
	}
	if summary.Dir != before.Dir || summary.Agent != before.Agent || (summary.Goal == nil) != (before.Goal == nil) {
		p.showState()
	}
	if summary.Status != before.Status {
		p.queue.SetStatus(summary.Status)
		p.showCards()
		p.showCounts()
	}
	p.showHalt()
	p.showMail()
	p.learnAbilities(before)
}

// NextFollowUp returns the follow-up that would go out first.
func (p *Pane) NextFollowUp() (chat.FollowUp, bool) {
	if queued := p.history.Queue().FollowUps; len(queued) > 0 {
		return queued[0], true
	}
	return chat.FollowUp{}, false
}

// SetAgents lists the agents that a new chat can pick from.
func (p *Pane) SetAgents(agents []chat.Agent) {
	p.composer.SetAgents(agents)
	p.showState()
}

// SetSendKey says whether Enter breaks the line, leaving Mod+Enter to send.
func (p *Pane) SetSendKey(modEnter bool) {
	p.composer.SetSendKey(modEnter)
	p.cards.ModEnter = modEnter
}

// Apply folds in the open chat's next update.
func (p *Pane) Apply(update chat.Update) {
	epoch := p.history.Point().Epoch
	cut := epoch != 0 && epoch != update.Point.Epoch
	p.history.Apply(update)
	p.owed = update.Owed
	p.composer.Remember(update)
	if update.Queue != nil || update.Fresh {
		p.queue.Set(p.history.Queue())
		p.showMail()
	}
	from, to := p.history.Window()
	blank := from == 0 && to == chat.End && len(p.history.Items()) == 0
	if cut { // what was being read may be gone
		p.transcript.Open(p.summary.ID, p.history, p.summary.Dir, transcript.Place{})
	} else {
		p.transcript.Changed()
	}
	p.finder.Changed(update)
	if blank != p.blank || p.unloadable != nil {
		p.blank, p.cleared, p.unloadable = blank, blank && cut, nil
		p.showState()
	}
	p.showCounts()
	p.showCards()
}

// ShowWhole shows the item that Intents.Whole asked for.
func (p *Pane) ShowWhole(item chat.Item) { p.transcript.ShowWhole(item) }

// Sent reports how a send ended, in any chat. The text leaves the composer
// only when refusal is nil.
func (p *Pane) Sent(clientID string, refusal *chat.Refusal) { p.composer.Sent(clientID, refusal) }

// Withdrawn reports that the user thought better of a send. Its text stays.
func (p *Pane) Withdrawn(clientID string) { p.composer.Withdrawn(clientID) }

// ShowTrouble shows why a command was refused, until the user dismisses it or
// tries something new. Nil clears it.
func (p *Pane) ShowTrouble(refusal *chat.Refusal) {
	if p.trouble != nil && p.trouble.HasFocus() {
		p.Focus()
	}
	switch {
	case refusal != nil:
		p.cards.Refused()
		p.trouble = control.NewNotice(p.kit, refusal, func() { p.ShowTrouble(nil) })
	case p.trouble == nil:
		return
	default:
		p.trouble = nil
	}
	p.Refresh()
}

// StorageWorks takes away a refusal that was due to storage.
func (p *Pane) StorageWorks() {
	if p.trouble != nil && p.trouble.Refusal.Code == chat.CodeStorage {
		p.ShowTrouble(nil)
	}
}

// Cards returns the dock, for the window to keep what is typed in it.
func (p *Pane) Cards() *card.Dock { return p.cards }

// Offer puts a message in the composer, after the draft if there is one.
func (p *Pane) Offer(content chat.Content) { p.composer.Offer(content) }

// Composer returns the composer, for the window to serve and command.
func (p *Pane) Composer() *composer.Composer { return p.composer }

// Queue returns the follow-ups, for the keys and commands that act on them.
func (p *Pane) Queue() *queue.List { return p.queue }

// SetUnloadable says why the history can't be shown, until the next Apply. The
// draft stays in reach. Nil clears it.
func (p *Pane) SetUnloadable(refusal *chat.Refusal) {
	if refusal != nil && p.owed && slices.ContainsFunc(p.history.Items(), func(item chat.Item) bool { return item.State == chat.NotSent }) {
		return // the message must stay within reach, and its Retry says what is wrong
	}
	p.unloadable = refusal
	p.showCounts()
	p.showCards()
	p.showState()
}

// Draft returns what the composer holds.
func (p *Pane) Draft() chat.Content { return p.composer.Content() }

// Place returns where the transcript is scrolled to.
func (p *Pane) Place() transcript.Place { return p.transcript.Place() }

// Transcript returns the transcript, for the commands that act on it.
func (p *Pane) Transcript() *transcript.Transcript { return p.transcript }

// Focus gives the composer the keyboard.
func (p *Pane) Focus() { p.composer.Focus() }

// TypedRune takes a character that was typed while nothing had the focus.
func (p *Pane) TypedRune(r rune) { p.composer.Type(r) }

// Tapped implements fyne.Tappable. Fyne drops the focus at a click on a margin
// or a card, and the next key would be lost.
func (p *Pane) Tapped(*fyne.PointEvent) { p.Focus() }

// Allow is the chord that allows the docked card.
func (p *Pane) Allow() { p.cards.Allow() }

// Deny is the chord that denies the docked card.
func (p *Pane) Deny() { p.cards.Deny() }

// Escape ends a search, leaves a card or closes its reason field, closes a toast, or else
// stops the chat. It reports whether there was anything to do.
func (p *Pane) Escape() (handled bool) {
	switch {
	case p.composer.CloseSuggestions():
	case p.closeFind():
	case p.cards.Escape():
	case p.intents.CloseToast():
	case p.composer.Stoppable():
		p.intents.Stop()
	default:
		return false
	}
	return true
}

func (p *Pane) key(key fyne.KeyName) bool {
	switch key {
	case fyne.KeyPageUp:
		if !p.cards.Page(-1) {
			p.transcript.Page(-1)
		}
	case fyne.KeyPageDown: // a card reads on from the transcript's end
		if p.transcript.Place() != (transcript.Place{}) || !p.cards.Page(1) {
			p.transcript.Page(1)
		}
	default:
		p.Escape()
	}
	return true
}

func (p *Pane) send(clientID string, content chat.Content) {
	p.ShowTrouble(nil)
	p.closeFind()
	p.transcript.ToEnd()
	p.intents.Send(clientID, content)
}

func (p *Pane) answer(position chat.Position, answer chat.Answer) {
	p.ShowTrouble(nil)
	p.intents.Answer(position, answer)
}

// showState chooses between the transcript and what stands in for it.
func (p *Pane) showState() {
	if p.standsIn() && control.HasFocus(p.transcript) || p.unloadable == nil && p.placeholder.reload.HasFocus() {
		p.Focus()
	}
	switch {
	case p.unloadable != nil && veil.Lost(p.summary):
		p.placeholder.showUnreached(p.summary)
	case p.unloadable != nil:
		p.placeholder.showUnloadable(p.unloadable)
	case p.blank:
		p.placeholder.showNew(p.composer.Agent(), p.summary.Dir, p.cleared)
	}
	p.askForOffers()
	p.showHalt()
	p.Refresh()
}

// standsIn reports whether the placeholder is shown and not the transcript.
func (p *Pane) standsIn() bool { return p.unloadable != nil || p.blank }

// showCards docks nothing while the chat's status is unknown: its cards may
// be those of an agent that is gone.
func (p *Pane) showCards() {
	if p.summary.Status == "" || p.unloadable != nil || p.history.Point() == (chat.Point{}) {
		p.cards.Clear()
		return
	}
	p.cards.SetOpen(p.summary.ID, p.history.Open(), p.summary.Dir)
}

// SetVenue docks a strip that says where the chat runs. Nil takes it away.
func (p *Pane) SetVenue(strip *control.Strip) {
	if p.venue != nil && p.venue.Focused() >= 0 {
		p.Focus()
	}
	p.venue = strip
	p.Refresh()
}

// Venue returns that strip, or nil.
func (p *Pane) Venue() *control.Strip { return p.venue }
