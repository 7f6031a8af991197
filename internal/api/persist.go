package api

import (
	"cmp"
	"context"
	"slices"
	"time"

	"orca/chat"
)

// Disconnected reports whether err says that the host is out of reach, for any
// cause. Unless it is [InDoubt] too, the request was not carried out.
func Disconnected(err error) bool {
	return Passing(err) || is(err, chat.HostKeyUnknown, chat.HostKeyChanged, chat.HostDenied, chat.DialerMissing, chat.OrcaMissing)
}

// Passing reports whether err is a disconnection that may end with no help from
// the user. The others are not for a loop: servers ban who keeps failing to sign in.
func Passing(err error) bool {
	return is(err, chat.HostUnreachable, chat.HostLost, chat.HostAbsent, chat.HostClosed)
}

// InDoubt reports whether the request that gave err may have been carried out.
func InDoubt(err error) bool { return is(err, chat.HostLost) }

func is(err error, reasons ...chat.Reason) bool {
	return err != nil && slices.Contains(reasons, chat.RefusalOf(err).Reason)
}

// Pause is how long to wait after that many failures in a row: a quarter of a
// second after the first, doubling up to eight.
func Pause(failures int) time.Duration {
	return 250 * time.Millisecond << min(max(failures-1, 0), 5)
}

// Persist repeats a call for as long as its error is [Passing] and goOn, which
// hears of each such error, agrees. The call must be safe to repeat, as are a
// read, a watch's Next and a send with a client id.
//
// If it gives up after any attempt was [InDoubt], it returns that attempt's
// error: a later one that reached nobody has settled nothing.
func Persist(ctx context.Context, goOn func(*chat.Refusal) bool, call func() error) error {
	var doubt error
	for failures := 1; ; failures++ {
		err := call()
		if InDoubt(err) {
			doubt = err
		}
		switch {
		case !Disconnected(err):
			return err
		case !Passing(err) || !goOn(chat.RefusalOf(err)):
			return cmp.Or(doubt, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(Pause(failures)):
		}
	}
}
