package process

import (
	"context"
	"testing"
	"time"
)

// awaitGone polls, since these aren't the test's children.
func awaitGone(t *testing.T, all ...Identity) {
	t.Helper()
	limit := time.After(30 * time.Second)
	for _, p := range all {
		for !p.Gone(t.Context()) {
			select {
			case <-limit:
				t.Fatalf("%+v is still running", p)
			case <-time.After(5 * time.Millisecond):
			}
		}
	}
}

// expired is a context that leaves a process no time to exit.
func expired(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}
