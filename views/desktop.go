package views

import (
	"net/url"

	"orca/chat"
)

// Desktop is what the window asks of the machine that shows it.
type Desktop struct {
	// Post runs a function on the UI thread. Any goroutine may call it.
	Post func(func())
	// WantTick asks for a call of [Window.Tick] within half a second.
	WantTick func()

	// PickFolder shows the system's dialog, at start unless that is empty, and calls picked
	// unless the user cancels. Where there is no such dialog it calls unavailable.
	PickFolder func(title, start string, picked func(dir string), unavailable func())
	// Browse finds the host's folder that a typed path names, whether it exists, and
	// the folders that continue the path.
	Browse func(typed string, found func(dir string, exists bool, next []string))
	// FontCommand finds the command that installs a CJK font on this machine, or
	// else "". It calls found later, never from within the call.
	FontCommand func(found func(command string))

	OpenLink     func(*url.URL)
	OpenPath     func(path string, line int)
	RevealFolder func(dir string)

	// Notify shows a notification about a chat, in place of its last. Withdraw
	// takes that back, if there is one. The one about many chats has no id.
	Notify   func(id chat.ID, title, body string)
	Withdraw func(id chat.ID)
	// ShowNeeds is told which chats wait for the user, the longest first.
	ShowNeeds func([]Need)

	Preferences Preferences
	// Zoom goes one step in (1) or out (-1), or back to the actual size (0).
	Zoom func(direction int)
	// Quit quits without asking.
	Quit func()
}
