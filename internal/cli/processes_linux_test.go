package cli

import (
	"slices"
	"strings"
	"testing"

	"orca/internal/testrig/headless"
)

// The descendant ignores SIGTERM, has a session of its own and holds the agent's output open.
func TestClingingDescendantIsGoneAfterCloseQuitAndKill(t *testing.T) {
	if testing.Short() {
		t.Skip("waits out the time that a process is given to exit")
	}
	for name, end := range map[string]func(*headless.Orca, string){
		"close": func(o *headless.Orca, id string) { o.Do("chat", "close", id) },
		"quit":  func(o *headless.Orca, _ string) { o.Quit() },
		"kill":  func(o *headless.Orca, _ string) { o.Kill() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := headless.New(t)
			o.Serve()
			id := o.Do("chat", "new", "--agent", "actor")
			o.Do("chat", "send", id, "cling", "--wait")
			o.Await("the descendant", func() bool {
				return slices.ContainsFunc(o.Survivors(0), func(line string) bool { return strings.HasPrefix(line, "sleep 600") })
			})
			end(o, id)
			if left := o.Survivors(headless.Patience); left != nil {
				t.Errorf("still running: %q", left)
			}
		})
	}
}
