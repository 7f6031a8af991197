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
	"orca/host"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/locate"
	"orca/internal/notify"
	"orca/internal/profile"
	"orca/views"
)

var errNoDisplay = errors.New("the toolkit did not start")

const tickEvery = 500 * time.Millisecond

// program is what all windows share. Its fields belong to the UI thread, but
// for those that are set before any goroutine starts.
type program struct {
	toolkit fyne.App
	dir     string         // the profile
	own     *host.Host     // the host that runs in this process
	server  *api.Server    // of that host, or nil
	notes   notify.Desktop // used in its lane
	tray    *tray.Icon

	local   *desktop // on the profile's own chats
	windows []*desktop

	// running ends when the windows go.
	running context.Context
	ui      *frames
	chores  lanes
	tasks   sync.WaitGroup

	noteFailure string // the last one logged; used in the lane of notes

	configuration
	environment func() locate.Environment
	zoom        zoom
	picking     bool // the system's folder dialog is open
	noPicker    bool // the system is known to have none
}

func run(ctx context.Context, owned *profile.Profile, launch Launch) error {
	report, endReports := owned.ReportCrashes()
	views.IndexFonts(filepath.Join(owned.Dir, "cache"))
	running, end := context.WithCancel(ctx)
	defer end()

	p := &program{dir: owned.Dir, running: running}
	p.environment = sync.OnceValue(func() locate.Environment { return locate.Login(running) })
	p.notes = notify.New(p.noteClicked)
	defer p.notes.Close()
	defer locate.RestoreOwn(scaleVariable)
	local := p.newDesktop(p.dir)
	p.toolkit = launch.Toolkit()
	p.ui = newFrames(fyne.Do)
	release := confine(owned)
	// Fyne follows the system's theme only if none is set before it runs.
	p.toolkit.Lifecycle().SetOnStarted(func() {
		release()
		p.own = host.Open(p.dir)
		p.local, local.host, local.agents = local, ownHost{p.own}, p.own.Agents()
		p.configuration = p.configure()
		p.ui.post(func() { p.start(launch.Dir, report) })
		p.serve()
	})
	defer context.AfterFunc(ctx, func() { p.ui.post(p.quit) })()
	p.runToolkit()

	p.ui.stop()
	end()
	err := p.finish()
	endReports() // not deferred, or a panic on this goroutine would leave no report
	return err
}

// finish stores what the windows held, and ends the host that runs here.
func (p *program) finish() error {
	if p.local == nil {
		return errNoDisplay
	}
	if p.tray != nil {
		p.tray.Close()
	}
	for _, d := range p.windows {
		d.leave()
	}
	p.tasks.Wait()
	p.chores.wait()
	err := p.own.Close()
	if p.server != nil {
		p.server.Close()
	}
	return err
}

// runToolkit returns when the window has gone. With no display Fyne panics
// before it starts, which is no crash of Orca's.
func (p *program) runToolkit() {
	defer func() {
		if p.local == nil {
			slog.Error("start the toolkit", "error", recover())
		}
	}()
	dropStopHook(p.toolkit.Lifecycle())
	p.toolkit.Run()
}

// dropStopHook removes the hook that saves Fyne's own preferences, which Orca doesn't use.
// Fyne 2.7.1 posts it to the UI thread's queue while closing that queue, and so now and
// then panics or hangs on quit. A hook set with SetOnStopped would do the same.
func dropStopHook(lifecycle fyne.Lifecycle) {
	if hooks, has := lifecycle.(interface{ SetOnStoppedHookExecuted(func()) }); has {
		hooks.SetOnStoppedHookExecuted(nil)
	}
}

func (p *program) start(dir, crashReport string) {
	p.zoom = newZoom(p.local.remembered.Zoom)
	p.tray = tray.New(p.ui.post, p.isDesktop())
	p.local.open()
	p.toolkit.Settings().AddListener(func(fyne.Settings) { p.ui.post(p.showSettings) })
	p.toolkit.Lifecycle().SetOnEnteredForeground(func() { p.local.content.SetBehind(false) })
	p.toolkit.Lifecycle().SetOnExitedForeground(func() { p.local.content.SetBehind(true) })
	if dir != "" {
		p.local.content.NewChat(dir)
	}
	if crashReport != "" {
		p.local.content.Tell(p.words.Fill("app.crashed", i18n.Args{"Path": crashReport}))
	}
	stamp := p.stamp
	go p.lookForPicker()
	p.tasks.Go(func() { p.tick(stamp) })
	p.local.window.Show()
}

// tick does what is due by the clock. The settings file is polled, since a
// watch on its folder would wake at every commit and miss a linked file.
func (p *program) tick(seen fileStamp) {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-p.running.Done():
			return
		case <-ticker.C:
		}
		if stamp := stampOf(p.dir); stamp != seen {
			seen = stamp
			p.chores.run(settingsLane, p.reconfigure)
		}
		p.ui.await(p.running, func() {
			for _, d := range p.windows {
				d.content.Tick(time.Now())
				d.saveNotesAgain()
				d.remember()
			}
		})
	}
}

// quit is on the UI thread. Nothing more is posted there, as Fyne's queue is about to close.
func (p *program) quit() {
	p.ui.close()
	p.toolkit.Quit()
}
