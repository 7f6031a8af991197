package chatpane

import (
	"net/url"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/palette"
	"orca/views/internal/picture"
)

// Intents is what the user can ask for in the open chat. None may be nil.
type Intents struct {
	// Send must be answered with Sent or Withdrawn.
	Send func(clientID string, content chat.Content)
	Stop func()
	// CloseToast closes a message that floats over the pane, and reports whether there was one.
	CloseToast func() bool
	// Answer must be followed by ShowTrouble if it is refused.
	Answer       func(chat.Position, chat.Answer)
	DraftChanged func()
	// Unsent takes what was typed in a card of any chat and wasn't sent.
	Unsent func(id chat.ID, words string)
	// KeyUp says that a key was released in the composer.
	KeyUp     func()
	PickAgent func(name string)
	// Offer reads what an agent last said that it has in a folder.
	Offer func(agent, dir string, done func(chat.Offer, *chat.Refusal))
	// Adoptable finds a folder's terminal conversations, and AllAdoptable asks for the whole list.
	Adoptable    func(dir string, done func([]palette.Entry))
	AllAdoptable func()
	// More asks for the chat's menu at an absolute position.
	More func(at fyne.Position)
	// ToggleChanges opens or closes the Changes pane, and ShowChanges shows a file there.
	ToggleChanges func()
	ShowChanges   func(scope chat.Scope, path string)
	// Overlaps asks for the chats that changed the same files, at an absolute position.
	Overlaps func(at fyne.Position)
	// Reload asks for another try at a chat that can't be loaded.
	Reload func()
	// Continue asks for an unfinished turn to be taken up, and ContinueLater for
	// that to happen by itself once a limit has reset.
	Continue, ContinueLater, CancelLater       func()
	EditGoal, PauseGoal, ResumeGoal, ClearGoal func()

	SetWorkers func(id chat.ID, on bool)
	OpenChat   func(chat.ID)

	// The queue's intents.
	Steer, EditFollowUp, DeleteFollowUp func(chat.FollowUp)
	Resume                              func()

	// The transcript's intents.
	Need  func(chat.Range)
	Whole func(chat.Position)
	// Find counts a text in each item from a position on.
	Find         func(text string, from chat.Position, done func([]chat.Occurrences, *chat.Refusal))
	Retry        func(chat.Position)
	StartAfresh  func(chat.Position)
	PickFolder   func(chat.Position)
	StopTask     func(chat.Position)
	Rewind, Fork func(message chat.Item)
	Restore      func(messageOrNote chat.Item)
	Image        picture.Source
	ShowImages   func(images []chat.Image, index int)
	OpenLink     func(*url.URL)
	OpenPath     func(path string, line int)
}
