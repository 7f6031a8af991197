package app

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"orca/app/internal/tray"
	"orca/host"
	"orca/internal/api"
	"orca/internal/hosting"
	"orca/internal/locate"
	"orca/internal/notify"
	"orca/views"
)

var errNoDisplay = errors.New("the toolkit did not start")

// program is what all windows share. Its fields belong to the UI thread, but
// for those that are set before any goroutine starts.
type program struct {
	toolkit fyne.App
	dir     string // the profile
	seat    *seat
	// own is the host that runs in this process, if one does.
	own      atomic.Pointer[owner]
	notifier notify.Desktop // used in its lane
	tray     *tray.Icon

	local    *desktop // on the profile's own chats
	windows  []*desktop
	machines machines
	closedAt map[string]time.Time   // by machine
	askedAt  time.Time              // whether to quit
	focused  func(fyne.Window) bool // or nil
	behind   bool                   // another program is in front

	// running ends when the windows go.
	running context.Context
	ui      *frames
	pulse   pulse
	chores  lanes
	tasks   sync.WaitGroup

	notifyFailure string // the last one logged; used in the notifier's lane

	configuration
	environment func() locate.Environment
	zoom        zoom
	picking     bool // the system's folder dialog is open
	noPicker    bool // the system is known to have none
}

func run(ctx context.Context, seat *seat, launch Launch) error {
	paceCollector()
	report, endReports := seat.logs().ReportCrashes()
	views.IndexFonts(filepath.Join(seat.window.Dir, "cache"))
	running, end := context.WithCancel(ctx)
	defer end()

	p := &program{dir: seat.window.Dir, seat: seat, running: running, focused: launch.Focused, closedAt: map[string]time.Time{}}
	p.environment = sync.OnceValue(func() locate.Environment { return locate.Login(running) })
	p.notifier = notify.New(p.notificationClicked)
	defer p.notifier.Close()
	defer locate.RestoreOwn(scaleVariable)
	p.machines = recallMachines(p.dir)
	p.toolkit = launch.Toolkit()
	p.ui, p.pulse = newFrames(fyne.Do), newPulse()
	release, stopTaking := confine(seat.window), func() {}
	// Fyne follows the system's theme only if none is set before it runs.
	p.toolkit.Lifecycle().SetOnStarted(func() {
		release()
		if launch.Started != nil {
			launch.Started()
		}
		p.joinProfile()
		p.configuration = p.configure()
		notices := p.launchNotices(report, p.serveOwn())
		p.ui.post(func() { p.start(launch.request(), notices) })
		stopTaking = p.listen()
	})
	defer context.AfterFunc(ctx, func() { p.ui.post(p.quit) })()
	p.runToolkit()

	p.ui.stop()
	end()
	stopTaking()
	err := p.finish()
	endReports() // not deferred, or a panic on this goroutine would leave no report
	return err
}

// joinProfile opens the profile's host, or attaches to the one that runs.
func (p *program) joinProfile() {
	if p.seat.owned == nil {
		p.local = p.newDesktop("", p.dir, linkToProfile(p.dir))
	} else {
		own := &owner{Host: host.Open(p.dir), lock: p.seat.owned}
		p.own.Store(own)
		p.local = p.newDesktop("", p.dir, nil)
		p.local.host = hosting.Of(own.Host)
	}
	ctx, cancel := context.WithTimeout(p.running, time.Second)
	defer cancel()
	p.local.agents, _ = p.local.host.Agents(ctx) // a link reads them again, and says what is wrong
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
	own := p.own.Load()
	if own == nil {
		return nil
	}
	p.seat.owned = own.lock
	return own.close()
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

func (p *program) start(request api.Launch, notices []string) {
	p.zoom = newZoom(p.local.remembered.Zoom)
	p.tray = tray.New(p.ui.post, p.isDesktop())
	p.local.open()
	p.toolkit.Settings().AddListener(func(fyne.Settings) { p.ui.post(p.showSettings) })
	p.toolkit.Lifecycle().SetOnEnteredForeground(func() { p.setBehind(false) })
	p.toolkit.Lifecycle().SetOnExitedForeground(func() { p.setBehind(true) })
	if len(notices) > 0 { // as one message, since each takes the place of the last
		p.local.content.Tell(strings.Join(notices, "\n"))
	}
	stamp := p.stamp
	go p.lookForPicker()
	p.tasks.Go(func() { p.tick(stamp) })
	for _, machine := range without(p.machines.Open, request.Machine) {
		p.connect(machine)
	}
	if request.Dir != "" {
		p.local.content.NewChat(request.Dir)
	}
	if request.Machine != "" {
		p.connect(request.Machine)
	} else {
		p.local.showFirst()
	}
	p.findFront()
}

func (p *program) setBehind(behind bool) {
	p.behind = behind
	p.pulse.stir() // the user may be back from editing the settings
	p.findFront()
}

// tick does what is due by the clock. The settings file is polled, since a
// watch on its folder would wake at every commit and miss a linked file.
func (p *program) tick(seen fileStamp) {
	for last := time.Now(); p.pulse.await(p.running, last); {
		last = time.Now()
		if stamp := stampOf(p.dir); stamp != seen {
			seen = stamp
			p.chores.run(settingsLane, p.reconfigure)
		}
		p.ui.await(p.running, func() {
			if p.findFront(); len(p.windows) > 1 { // nothing says when the keyboard goes from one to another
				p.pulse.stir()
			}
			for _, d := range p.windows {
				d.content.Tick(time.Now())
				if d.link != nil {
					d.catchUp(d.storing)
				}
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
