// Package app is the desktop program: it owns a profile, runs a host on it,
// and joins that host to a window without ever making the window wait.
package app

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/host"
	"orca/i18n"
	"orca/internal/locate"
	"orca/internal/profile"
	"orca/internal/settings"
	"orca/views"
)

// The exit codes.
const (
	exitDone    = 0
	exitRefused = 1
	exitOwned   = 3
)

const (
	tickEvery = 500 * time.Millisecond
	// quitGrace is how long commands already given may take once the window has gone.
	quitGrace = 5 * time.Second
)

// Launch is what the program was started with.
type Launch struct {
	// Toolkit starts Fyne, with an empty id. It is not called unless the profile is free.
	Toolkit func() fyne.App
	// Dir is a folder to start a chat in, or empty.
	Dir    string
	Stderr io.Writer
}

// desktop is one run of the window. Its fields belong to the UI thread, but
// for those that are set before any goroutine starts.
type desktop struct {
	toolkit fyne.App
	dir     string // the profile
	host    *host.Host
	window  fyne.Window
	content *views.Window

	// shown ends when the window goes, and commands a little later.
	shown, commands context.Context
	ui              *frames
	lanes           lanes
	background      sync.WaitGroup

	configuration
	environment func() locate.Environment
	remembered  remembered // as last written
	zoom        zoom
	picking     bool // the system's folder dialog is open
	noPicker    bool // the system is known to have none

	drafts   map[chat.ID]string // as typed in this run
	unsaved  map[chat.ID]bool   // drafts that storage refused
	watch    *host.Watch
	endWatch context.CancelFunc
}

// Run shows the window until the user quits or ctx ends, and returns the exit
// code. It must be called on the main goroutine.
func Run(ctx context.Context, launch Launch) int {
	owned, err := profile.Acquire(profile.DesktopVariable)
	if err != nil {
		return refuse(launch.Stderr, chat.RefusalOf(err))
	}
	logger := slog.Default()
	slog.SetDefault(owned.Logger())
	defer func() {
		slog.SetDefault(logger)
		_ = owned.Release() // the lock dies with the process anyway
	}()
	if err := run(ctx, owned, launch); err != nil {
		slog.Error("quit", "error", err)
		return refuse(launch.Stderr, chat.RefusalOf(err))
	}
	return exitDone
}

// refuse says why in one line, in the language of the profile in question.
func refuse(stderr io.Writer, refusal *chat.Refusal) int {
	code, language := exitRefused, ""
	if refusal.Reason == chat.ProfileOwned {
		chosen, _ := settings.Load(refusal.Facts.Path) // a mistake is the owner's to report
		code, language = exitOwned, chosen.Language
	}
	line := i18n.New(language).Refusal(refusal)
	if refusal.Facts.Detail != "" {
		line += " (" + refusal.Facts.Detail + ")"
	}
	_, _ = fmt.Fprintln(stderr, line)
	return code
}

func run(ctx context.Context, owned *profile.Profile, launch Launch) error {
	report, endReports := reportCrashes(owned.Dir)
	views.IndexFonts(filepath.Join(owned.Dir, "cache"))
	shown, hide := context.WithCancel(ctx)
	defer hide()
	commands, endCommands := context.WithCancel(context.WithoutCancel(ctx))
	defer endCommands()

	d := &desktop{dir: owned.Dir, shown: shown, commands: commands, endWatch: func() {}}
	d.drafts, d.unsaved = map[chat.ID]string{}, map[chat.ID]bool{}
	d.environment = sync.OnceValue(func() locate.Environment { return locate.Login(shown) })
	d.remembered = recall(d.dir)
	d.toolkit = launch.Toolkit()
	d.ui = newFrames(fyne.Do)
	release := confine(owned)
	// Fyne follows the system's theme only if none is set before it runs.
	d.toolkit.Lifecycle().SetOnStarted(func() {
		release()
		d.host = host.Open(d.dir)
		d.configuration = d.configure()
		d.ui.post(func() { d.show(launch.Dir, report) })
	})
	defer context.AfterFunc(ctx, func() { d.ui.post(d.quit) })()
	d.toolkit.Run()

	d.ui.stop()
	hide()
	if d.content != nil {
		d.content.SaveDraft()
		d.saveUnsaved()
		d.remember()
	}
	defer time.AfterFunc(quitGrace, endCommands).Stop()
	d.background.Wait()
	d.lanes.wait()
	var err error
	if d.host != nil {
		err = d.host.Close()
	}
	endReports() // not deferred, or a panic on this goroutine would leave no report
	return err
}

func (d *desktop) show(dir, crashReport string) {
	d.zoom = newZoom(d.remembered.Zoom)
	d.window = d.toolkit.NewWindow(d.toolkit.Metadata().Name)
	d.content = views.New(d.window, d.viewSettings(), d.remembered.State, views.Intents{Chats: d.chats(), Desktop: d.services()})
	d.window.SetCloseIntercept(d.quit)
	d.toolkit.Settings().AddListener(func(fyne.Settings) { d.ui.post(d.showSettings) })
	d.toolkit.Lifecycle().SetOnEnteredForeground(func() { d.content.SetBehind(false) })
	d.toolkit.Lifecycle().SetOnExitedForeground(func() { d.content.SetBehind(true) })
	if absolute, err := filepath.Abs(dir); dir != "" && err == nil {
		d.content.NewChat(absolute)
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
			d.remember()
		})
	}
}

// quit is on the UI thread. Nothing more is posted there, as Fyne's queue is about to close.
func (d *desktop) quit() {
	d.ui.close()
	d.toolkit.Quit()
}
