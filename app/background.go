package app

import (
	"context"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"time"

	"orca"
	"orca/chat"
	"orca/host"
	"orca/internal/api"
	"orca/internal/locate"
	"orca/internal/process"
	"orca/internal/profile"
	"orca/internal/settings"
)

// BackgroundArgument is the one argument with which the program starts itself
// as a host that outlives the window. Given it, main must call [Background].
const BackgroundArgument = "--background-host"

const (
	backgroundStartLimit = 10 * time.Second
	// neededEvery is how often the background host asks whether it is still needed.
	neededEvery = time.Second
)

// startBackgroundHost returns once a host answers on the profile. It runs this
// very program, which is also the agents' tool server, since no other need be installed.
func startBackgroundHost(ctx context.Context, window *profile.Profile) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, giveUp := context.WithTimeout(ctx, backgroundStartLimit)
	defer giveUp()
	return api.StartHost(ctx, window.Dir, func() *exec.Cmd {
		cmd := process.Prepare(context.WithoutCancel(ctx), self, BackgroundArgument)
		if cmd.Dir, cmd.Env = window.Dir, locate.Inherited(); window.Custom {
			cmd.Env = append(cmd.Env, profile.DesktopVariable+"="+window.Dir)
		}
		return cmd
	})
}

// Background runs a host with no window until ctx ends or it is no longer
// needed, and returns the exit code.
func Background(ctx context.Context, stderr io.Writer) int {
	owned, err := profile.Acquire(profile.DesktopVariable)
	if err != nil {
		return refuse(stderr, chat.RefusalOf(err))
	}
	defer func() { _ = owned.Release() }() // the lock dies with the process anyway
	slog.SetDefault(owned.Logger())
	_, endReports := owned.ReportCrashes()
	o := &owner{Host: host.Open(owned.Dir), lock: owned}
	o.server, err = api.Serve(owned.Dir, o.Host, api.Options{Release: orca.About().Details.Version})
	for err == nil && ctx.Err() == nil && o.needed(ctx) {
		pause(ctx, neededEvery)
	}
	if closing := o.close(); err == nil {
		err = closing
	}
	endReports() // not deferred, or a panic on this goroutine would leave no report
	if err != nil {
		slog.Error("run in the background", "error", err)
		return exitRefused
	}
	return exitDone
}

// needed is true until the setting is off, the window has gone and all work has ended.
func (o *owner) needed(ctx context.Context) bool {
	if chosen, mistake := settings.Load(o.lock.Dir); chosen.KeepWorking || mistake != nil || api.HasWindow(ctx, o.lock.Dir) {
		return true
	}
	chats, _ := o.List(ctx, false) // a journal that can't be read has no work
	return slices.ContainsFunc(chats, func(s chat.Summary) bool { return s.Status != chat.Idle || s.Doing != nil })
}
