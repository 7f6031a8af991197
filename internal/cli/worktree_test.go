package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/repository"
)

func serveBesideRepository(t *testing.T) (*headless.Orca, repository.Repository) {
	if testing.Short() {
		t.Skip("it runs a host and git")
	}
	o := headless.New(t)
	o.Serve()
	return o, repository.New(t, "a", "")
}

func TestWorktreeIsMadeListedAndRemoved(t *testing.T) {
	o, r := serveBesideRepository(t)
	fails := func(says string, args ...string) {
		t.Helper()
		if got := o.Run(append(args, "--dir", r.Dir)...); got.Exit == 0 || !strings.Contains(got.Stderr, says) {
			t.Errorf("%q: %+v", args, got)
		}
	}
	fails("can’t be the name of a branch", "chat", "new", "--agent", "demo", "--worktree=--detach")
	fails("names no commit", "chat", "new", "--agent", "demo", "--worktree", "fix", "--base=--all")
	fails("--worktree", "chat", "new", "--agent", "demo", "--worktree=")
	if list := o.Do("chat", "list", "--json"); list != "[]" {
		t.Errorf("refusals left %s", list)
	}

	o.Do("worktree", "setup", "echo made > notes", "--dir", r.Dir)
	id := o.Do("chat", "new", "--agent", "demo", "--dir", r.Dir, "--worktree", "fix", "--trust")
	var trees []chat.WorkingTree
	if err := json.Unmarshal([]byte(o.Do("worktree", "list", "--dir", r.Dir, "--json")), &trees); err != nil || len(trees) != 2 || !trees[1].Own {
		t.Fatalf("listed %+v, %v", trees, err)
	}
	fails(id[:4], "worktree", "remove", "fix")
	o.Do("chat", "delete", id)
	fails("  notes\n", "worktree", "remove", "fix")
	fails("isn’t a worktree that Orca made", "worktree", "remove", "main", "--force")
	o.Do("worktree", "remove", trees[1].Root, "--force")
	if _, err := os.Stat(trees[1].Root); err == nil {
		t.Error("the folder is left")
	}
	o.Quit()
}

func TestWorktreeCommandsThatOnlyReadNeedNoHost(t *testing.T) {
	o, r := serveBesideRepository(t)
	o.Do("worktree", "setup", "echo made > notes", "--dir", r.Dir)
	o.Do("chat", "new", "--agent", "demo", "--dir", r.Dir, "--worktree", "fix", "--trust")
	o.Quit()
	if got := o.Do("worktree", "setup", "--dir", r.Dir); got != "echo made > notes" {
		t.Errorf("the set-up command is %q", got)
	}
	if got := o.Do("worktree", "remove", "fix", "--dry-run", "--dir", r.Dir); !strings.Contains(got, "  notes") {
		t.Errorf("a removal would lose %q", got)
	}
	for _, change := range [][]string{{"setup", "true"}, {"remove", "fix"}} {
		if got := o.Run("worktree", change[0], change[1], "--dir", r.Dir, "--json"); !strings.Contains(got.Stderr, string(chat.HostAbsent)) {
			t.Errorf("%q: %+v", change, got)
		}
	}
}

func TestKilledHostEndsTheSetupAndTheNextTakesItUp(t *testing.T) {
	o, r := serveBesideRepository(t)
	o.Do("worktree", "setup", `[ -e began ] || { touch began; sleep 600; }`, "--dir", r.Dir)
	id := o.Do("chat", "new", "--agent", "demo", "--dir", r.Dir, "--trust")
	if err := o.Client.AddWorktree(t.Context(), chat.ID(id), "fix", ""); err != nil {
		t.Fatal(err)
	}
	o.Do("chat", "send", id, "help")
	o.Await("the set-up", func() bool {
		_, err := os.Stat(filepath.Join(o.Profile, "worktrees", "project", "fix", "began"))
		return err == nil
	})
	o.Kill()
	if left := o.Survivors(headless.Patience); left != nil {
		t.Errorf("still running: %q", left)
	}
	o.Serve()
	o.Do("chat", "send", id, "help", "--wait")
	if shown := o.Do("chat", "show", id, "--json"); !strings.Contains(shown, `"not_sent"`) || strings.Contains(shown, `"owed"`) {
		t.Errorf("the chat is %s", shown)
	}
	o.Quit()
}
