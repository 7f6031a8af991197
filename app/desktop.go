package app

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/internal/hosting"
	"orca/views"
)

// quitGrace is how long commands already given may take once the window has gone.
// Over a link it is linkGrace: that may be dead, and the outbox keeps the words.
const quitGrace, linkGrace = 5 * time.Second, time.Second

// desktop is one window on one host, with what it keeps for that host. Its fields belong to the UI thread, but
// for those that are set before any goroutine starts.
type desktop struct {
	*program
	machine string // by which ssh reaches its host, or empty for the profile's
	link    *link  // or nil for a host in this process
	host    hosting.Front
	folder  string // of the files that it keeps
	window  fyne.Window
	content *views.Window

	// shown ends when the window goes, and commands a little later.
	shown, commands       context.Context
	endShown, endCommands context.CancelFunc
	ui                    *frames // drops what comes once the window has gone
	lanes                 lanes
	background            sync.WaitGroup

	agents          []chat.Agent // the host's
	steers          bool         // another machine's settings have queueing off
	remembered      remembered   // as last written
	reviewNotes     reviewNotes
	extent          extent
	fitted          sync.Once
	visible, behind bool
	needs           []views.Need
	notified        map[chat.ID]bool

	drafts      map[chat.ID]draft
	doubts      []doubt
	unchecked   []func() // the sends whose trust check was cut off
	outbox      *outbox
	outboxFails atomic.Bool
	storing     bool // the host is reached, and its journal works

	watched  chat.ID
	watch    hosting.Watch
	endWatch context.CancelFunc
}

// newDesktop reads what a window kept in a folder, so it is not for the UI thread.
func (p *program) newDesktop(machine, folder string, link *link) *desktop {
	d := &desktop{program: p, machine: machine, link: link, folder: folder, endWatch: func() {}}
	d.ui = newFrames(func(batch func()) {
		p.ui.post(batch)
		p.pulse.stir()
	})
	if link != nil {
		d.host = link.host()
	}
	d.drafts, d.notified = map[chat.ID]draft{}, map[chat.ID]bool{}
	d.shown, d.endShown = context.WithCancel(p.running)
	d.commands, d.endCommands = context.WithCancel(context.WithoutCancel(p.running))
	d.remembered = recall(folder)
	d.reviewNotes.notes = readNotes(folder)
	d.outbox = readOutbox(folder)
	d.takeUpOutbox()
	return d
}

// open makes the window, for the caller to show.
func (d *desktop) open() {
	d.windows = append(d.windows, d)
	d.window = d.toolkit.NewWindow(d.toolkit.Metadata().Name)
	d.content = views.New(d.window, d.viewSettings(), d.remembered.State, d.intents())
	d.window.SetCloseIntercept(d.close) // GLFW turns macOS's Quit into this too
	if d.link == nil {
		d.background.Go(d.followStatuses)
	} else {
		d.showLink(views.Link{State: views.Connecting})
		d.background.Go(d.followLink)
	}
	d.window.SetTitle(d.title())
	d.window.Resize(d.remembered.size())
	d.window.CenterOnScreen()
}

func (d *desktop) show() {
	d.visible = true
	d.window.Show()
	d.fitted.Do(func() { fitOnScreen(d.window) })
}

// showFirst is show for a launch. Fyne starts OpenGL and paints in one call, and
// the statuses arrive meanwhile: so that frame is blank, and the next has them.
func (d *desktop) showFirst() {
	content := d.window.Content()
	content.Hide()
	d.show()
	content.Show()
	d.ui.drain()
}

func (d *desktop) raise() {
	d.show()
	d.window.RequestFocus()
	d.findFront()
}

func (d *desktop) intents() views.Intents {
	return views.Intents{
		Chats:       d.chats(),
		Compose:     d.compose(),
		Terminal:    d.terminal(),
		Search:      d.search(),
		Checkpoints: d.checkpoints(),
		Takeout:     d.takeout(),
		Worktrees:   d.worktrees(),
		Review:      d.review(),
		Imports:     d.imports(),
		Desktop:     d.services(),
		Hosts:       d.hosts(),
	}
}

// leave stores what the window holds as it goes. It waits for nothing, and the program waits for it.
func (d *desktop) leave() {
	d.ui.close()
	d.endShown()
	d.saveNotesAgain()
	d.saveLast()
	d.remember()
	grace := quitGrace
	if d.link != nil {
		grace = linkGrace
	}
	d.chores.run(lane(d.machine), func() {
		defer d.hangUp()
		defer time.AfterFunc(grace, d.hangUp).Stop()
		d.background.Wait()
		d.lanes.wait()
		d.writeOutbox()
	})
}

// hangUp ends every call to the host, and the ssh that carried them.
func (d *desktop) hangUp() {
	d.endCommands()
	if d.link != nil {
		d.link.client.Close()
	}
}
