package views

import "orca/chat"

// Done is told how a command ended: nil if it was carried out.
type Done func(*chat.Refusal)

// Intents is all that the user can ask for. None may be nil or block, and each
// calls back later, on the UI thread.
type Intents struct {
	Chats       Chats
	Compose     Compose
	Search      Search
	Terminal    Terminal
	Worktrees   Worktrees
	Review      Review
	Desktop     Desktop
	Checkpoints Checkpoints
	Takeout     Takeout
	Hosts       Hosts
	Imports     Imports
}

// Chats is what the window asks of a host. The commands of one chat are to be
// carried out in the order given.
type Chats struct {
	Probe  func(agent string, found func(chat.Health))
	Create func(agent, dir string, done func(chat.Record, *chat.Refusal))
	Closed func(done func([]chat.Record, *chat.Refusal))
	// Reload tries again to open the journal, and Recover replaces a damaged one.
	Reload  func(done Done)
	Recover func(done func(chat.Recovered, *chat.Refusal))
	// OlderFiles counts the Electron Orca's files in the profile, and DeleteOlderFiles deletes the verified ones.
	OlderFiles, DeleteOlderFiles func(done func(chat.OlderFiles, *chat.Refusal))

	// Watch ends the last watch and starts one from that page. An empty id
	// starts none.
	Watch func(id chat.ID, first chat.Range, watcher Watcher)
	// Load asks for a page of the watched chat.
	Load  func(chat.Range)
	Whole func(id chat.ID, position chat.Position, done func(chat.Item, *chat.Refusal))
	// Find returns the latest items that are wanted, newest first. Wanted is
	// called off the UI thread.
	Find  func(id chat.ID, most int, wanted func(chat.Item) bool, done func([]chat.Item, *chat.Refusal))
	Image func(id chat.ID, image string, done func(file []byte, refusal *chat.Refusal))

	// Send, Retry, Rewind and SetGoal may first put a question through
	// [Window.AskTrust]. If the user dismisses it, they end as withdrawn.
	Send      func(to chat.Record, clientID string, content chat.Content, done func(refusal *chat.Refusal, withdrawn bool))
	Retry     func(in chat.Record, position chat.Position, done func(refusal *chat.Refusal, withdrawn bool))
	Rewind    func(in chat.Record, position chat.Position, clientID string, content chat.Content, done func(refusal *chat.Refusal, withdrawn bool))
	SetGoal   func(in chat.Record, goal *chat.Goal, done func(refusal *chat.Refusal, withdrawn bool))
	SaveDraft func(id chat.ID, draft chat.Content)

	// Fork makes a chat of what comes before a position, with that draft and a stand-in name.
	Fork      func(id chat.ID, position chat.Position, name string, draft chat.Content, done func(chat.Record, *chat.Refusal))
	SendLater func(id chat.ID, later *chat.Later, done Done)
	StopTask  func(id chat.ID, position chat.Position, done Done)

	// StopAll stops every chat, and keeps mail from starting any.
	StopAll func(done Done)
	// SetWorkers gives the agent the tools for workers and mail, or takes them away.
	SetWorkers func(id chat.ID, on bool, done Done)

	Steer, DeleteFollowUp func(id chat.ID, followUp int64, done Done)
	EditFollowUp          func(id chat.ID, followUp int64, content chat.Content, done Done)
	Resume                func(id chat.ID, done Done)

	// Cards reads the cards that a chat waits on.
	Cards func(id chat.ID, done func([]chat.Item, *chat.Refusal))

	Answer                                   func(id chat.ID, position chat.Position, answer chat.Answer, done Done)
	Stop, StartAfresh, Close, Reopen, Delete func(id chat.ID, done Done)
	Rename, Move, SetAgent                   func(id chat.ID, to string, done Done)
	Pin, MarkUnread                          func(id chat.ID, on bool, done Done)
}

// Watcher hears of one chat: first Opened, then any of the others. If Opened
// is followed by Failed, it comes again ahead of the first update.
type Watcher struct {
	// Opened asks for the draft once it has saved what was typed meanwhile.
	Opened  func(draft func() chat.Content)
	Updated func(chat.Update)
	Failed  func(*chat.Refusal)
}
