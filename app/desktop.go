package app

import (
	"context"
	"sync"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views"
)

// quitGrace is how long commands already given may take once the window has gone.
const quitGrace = 5 * time.Second

// desktop is one window, on one host. Its fields belong to the UI thread, but
// for those that are set before any goroutine starts.
type desktop struct {
	*program
	host    hosting
	folder  string // of the files that it keeps
	window  fyne.Window
	content *views.Window

	// shown ends when the window goes, and commands a little later.
	shown, commands       context.Context
	endShown, endCommands context.CancelFunc
	lanes                 lanes
	background            sync.WaitGroup

	agents      []chat.Agent // the host's
	remembered  remembered   // as last written
	reviewNotes reviewNotes
	extent      extent

	drafts   map[chat.ID]draft
	watch    historyWatch
	endWatch context.CancelFunc
}

// newDesktop reads what a window kept in a folder, so it is not for the UI thread.
func (p *program) newDesktop(folder string) *desktop {
	d := &desktop{program: p, folder: folder, drafts: map[chat.ID]draft{}, endWatch: func() {}}
	d.shown, d.endShown = context.WithCancel(p.running)
	d.commands, d.endCommands = context.WithCancel(context.WithoutCancel(p.running))
	d.remembered = recall(folder)
	d.reviewNotes.notes = readNotes(folder)
	return d
}

// open makes the window, for the caller to show.
func (d *desktop) open() {
	d.windows = append(d.windows, d)
	d.window = d.toolkit.NewWindow(d.toolkit.Metadata().Name)
	d.content = views.New(d.window, d.viewSettings(), d.remembered.State, d.intents())
	d.window.SetCloseIntercept(d.askToQuit) // GLFW turns macOS's Quit into this too
	d.background.Go(d.followStatuses)
	d.window.Resize(d.remembered.size())
	d.window.CenterOnScreen()
}

func (d *desktop) intents() views.Intents {
	return views.Intents{
		Chats:       d.chats(),
		Compose:     d.compose(),
		Search:      d.search(),
		Checkpoints: d.checkpoints(),
		Takeout:     d.takeout(),
		Worktrees:   d.worktrees(),
		Review:      d.review(),
		Desktop:     d.services(),
	}
}

// leave stores what the window holds as it goes. It waits for nothing, and the program waits for it.
func (d *desktop) leave() {
	d.endShown()
	d.saveNotesAgain()
	d.saveLast()
	d.remember()
	d.tasks.Go(func() {
		defer d.endCommands()
		defer time.AfterFunc(quitGrace, d.endCommands).Stop()
		d.background.Wait()
		d.lanes.wait()
	})
}
