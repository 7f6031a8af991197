package app

import (
	"cmp"
	"context"
	"os"
	"time"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/settings"
)

const (
	// handOverLimit outlasts an owner that is still starting, or is ending its agents to quit.
	handOverLimit = 20 * time.Second
	handOverPause = 100 * time.Millisecond
	answerLimit   = 3 * time.Second
)

// seat is what a launch has of its profile. One program at a time has its
// windows, and that one has its host too unless another process does.
type seat struct {
	window *profile.Profile
	owned  *profile.Profile // or nil
	// unstarted is why there is no background host, though the settings ask for one.
	unstarted error
}

// logs is the lock that goes with the files to log to.
func (s *seat) logs() *profile.Profile { return cmp.Or(s.owned, s.window) }

func (s *seat) release() {
	if s.owned != nil {
		_ = s.owned.Release() // the locks die with the process anyway
	}
	_ = s.window.Release()
}

// takeSeat returns neither a seat nor a refusal if it has handed the launch
// over, as it does to the program that has the default profile's window.
func takeSeat(ctx context.Context, launch api.Launch) (*seat, *chat.Refusal) {
	ctx, cancel := context.WithTimeout(ctx, handOverLimit)
	defer cancel()
	for {
		window, err := profile.AcquireWindow()
		if err == nil {
			s := &seat{window: window}
			if refusal := s.findHost(ctx); refusal != nil {
				s.release()
				return nil, refusal
			}
			return s, nil
		}
		taken := chat.RefusalOf(err)
		if taken.Reason != chat.ProfileOwned || os.Getenv(profile.DesktopVariable) != "" || ctx.Err() != nil {
			return nil, taken
		}
		if api.HandOver(ctx, taken.Facts.Path, launch) == nil {
			return nil, nil
		}
		pause(ctx, handOverPause)
	}
}

// findHost returns nil once a host answers on the profile, or the profile is owned.
func (s *seat) findHost(ctx context.Context) *chat.Refusal {
	dir := s.window.Dir
	if chosen, _ := settings.Load(dir); chosen.KeepWorking && !answers(ctx, dir) { // a mistake is for the window to report
		if s.unstarted = startBackgroundHost(ctx, s.window); s.unstarted == nil {
			return nil
		}
	}
	for {
		var err error
		s.owned, err = profile.Acquire(profile.DesktopVariable)
		switch taken := chat.RefusalOf(err); {
		case taken == nil || taken.Reason != chat.ProfileOwned || ctx.Err() != nil:
			return taken
		case answers(ctx, dir):
			s.unstarted = nil
			return nil
		}
		pause(ctx, handOverPause)
	}
}

// answers is false of a host that hangs, too.
func answers(ctx context.Context, profileDir string) bool {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	_, err := api.NewClient(profileDir).Version(ctx)
	return err == nil
}
