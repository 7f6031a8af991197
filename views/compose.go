package views

import "orca/chat"

// Compose is what the composer asks of a host and of the machine that shows it.
type Compose struct {
	// Offer reads what an agent last said that it has in a folder. It starts nothing.
	Offer func(agent, dir string, done func(chat.Offer, *chat.Refusal))
}

// bindComposer serves the composer of a new pane.
func (w *Window) bindComposer() {}

func (w *Window) composeCommands() []command { return nil }
