package app

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"fyne.io/fyne/v2"

	"orca/app/internal/tray"
	"orca/chat"
	"orca/host"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/locate"
	"orca/internal/notify"
	"orca/internal/profile"
	"orca/views"
)

var errNoDisplay = errors.New("the toolkit did not start")

const (
	tickEvery = 500 * time.Millisecond
	// quitGrace is how long commands already given may take once the window has gone.
	quitGrace = 5 * time.Second
)

// desktop is one run of the window. Its fields belong to the UI thread, but
// for those that are set before any goroutine starts.
type desktop struct {
	toolkit fyne.App
	dir     string // the profile
	host    *host.Host
	server  *api.Server    // or nil
	notes   notify.Desktop // used in its lane
	tray    *tray.Icon
	window  fyne.Window
	content *views.Window

	// shown ends when the window goes, and commands a little later.
	shown, commands context.Context
	ui              *frames
	lanes           lanes
	background      sync.WaitGroup

	noteFailure string // the last one logged; used in the lane of notes

	configuration
	environment func() locate.Environment
	remembered  remembered // as last written
	reviewNotes reviewNotes
	zoom        zoom
	picking     bool // the system's folder dialog is open
	noPicker    bool // the system is known to have none

	drafts   map[chat.ID]draft
	watch    *host.Watch
	endWatch context.CancelFunc
}

func run(ctx context.Context, owned *profile.Profile, launch Launch) error {
	report, endReports := owned.ReportCrashes()
	views.IndexFonts(filepath.Join(owned.Dir, "cache"))
	shown, hide := context.WithCancel(ctx)
	defer hide()
	commands, endCommands := context.WithCancel(context.WithoutCancel(ctx))
	defer endCommands()

	d := &desktop{dir: owned.Dir, shown: shown, commands: commands, endWatch: func() {}}
	d.drafts = map[chat.ID]draft{}
	d.environment = sync.OnceValue(func() locate.Environment { return locate.Login(shown) })
	d.notes = notify.New(d.noteClicked)
	defer d.notes.Close()
	defer locate.RestoreOwn(scaleVariable)
	d.remembered = recall(d.dir)
	d.reviewNotes.notes = readNotes(d.dir)
	d.toolkit = launch.Toolkit()
	d.ui = newFrames(fyne.Do)
	release := confine(owned)
	// Fyne follows the system's theme only if none is set before it runs.
	d.toolkit.Lifecycle().SetOnStarted(func() {
		release()
		d.host = host.Open(d.dir)
		d.configuration = d.configure()
		d.ui.post(func() { d.show(launch.Dir, report) })
		d.serve()
	})
	defer context.AfterFunc(ctx, func() { d.ui.post(d.quit) })()
	d.runToolkit()

	d.ui.stop()
	hide()
	if d.content != nil {
		d.tray.Close()
		d.saveNotesAgain()
		d.saveLast()
		d.remember()
	}
	defer time.AfterFunc(quitGrace, endCommands).Stop()
	d.background.Wait()
	d.lanes.wait()
	err := errNoDisplay
	if d.host != nil {
		err = d.host.Close()
	}
	if d.server != nil {
		d.server.Close()
	}
	endReports() // not deferred, or a panic on this goroutine would leave no report
	return err
}

// runToolkit returns when the window has gone. With no display Fyne panics
// before it starts, which is no crash of Orca's.
func (d *desktop) runToolkit() {
	defer func() {
		if d.host == nil {
			slog.Error("start the toolkit", "error", recover())
		}
	}()
	dropStopHook(d.toolkit.Lifecycle())
	d.toolkit.Run()
}

// dropStopHook removes the hook that saves Fyne's own preferences, which Orca doesn't use.
// Fyne 2.7.1 posts it to the UI thread's queue while closing that queue, and so now and
// then panics or hangs on quit. A hook set with SetOnStopped would do the same.
func dropStopHook(lifecycle fyne.Lifecycle) {
	if hooks, has := lifecycle.(interface{ SetOnStoppedHookExecuted(func()) }); has {
		hooks.SetOnStoppedHookExecuted(nil)
	}
}

func (d *desktop) show(dir, crashReport string) {
	d.zoom = newZoom(d.remembered.Zoom)
	d.window = d.toolkit.NewWindow(d.toolkit.Metadata().Name)
	d.content = views.New(d.window, d.viewSettings(), d.remembered.State, views.Intents{Chats: d.chats(), Compose: d.compose(), Search: d.search(), Checkpoints: d.checkpoints(), Worktrees: d.worktrees(), Review: d.review(), Desktop: d.services()})
	d.window.SetCloseIntercept(d.askToQuit) // GLFW turns macOS's Quit into this too
	d.tray = tray.New(d.ui.post, d.isDesktop())
	d.toolkit.Settings().AddListener(func(fyne.Settings) { d.ui.post(d.showSettings) })
	d.toolkit.Lifecycle().SetOnEnteredForeground(func() { d.content.SetBehind(false) })
	d.toolkit.Lifecycle().SetOnExitedForeground(func() { d.content.SetBehind(true) })
	if dir != "" {
		d.content.NewChat(dir)
	}
	if crashReport != "" {
		d.content.Tell(d.words.Fill("app.crashed", i18n.Args{"Path": crashReport}))
	}
	stamp := d.stamp
	d.background.Go(d.followStatuses)
	go d.lookForPicker()
	d.background.Go(func() { d.tick(stamp) })
	d.window.Resize(d.remembered.size())
	d.window.CenterOnScreen()
	d.window.Show()
}

// tick does what is due by the clock. The settings file is polled, since a
// watch on its folder would wake at every commit and miss a linked file.
func (d *desktop) tick(seen fileStamp) {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-d.shown.Done():
			return
		case <-ticker.C:
		}
		if stamp := stampOf(d.dir); stamp != seen {
			seen = stamp
			d.lanes.run(settingsLane, d.reconfigure)
		}
		d.ui.await(d.shown, func() {
			d.content.Tick(time.Now())
			d.saveNotesAgain()
			d.remember()
		})
	}
}

// quit is on the UI thread. Nothing more is posted there, as Fyne's queue is about to close.
func (d *desktop) quit() {
	d.ui.close()
	d.toolkit.Quit()
}
