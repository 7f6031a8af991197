package host

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/git"
	"orca/internal/testrig/repository"
)

// grove is a host with puppets for agents, on a real repository, real programs and the real clock.
type grove struct {
	*testing.T
	front
	rig  *rig
	repo repository.Repository
}

func newGrove(t *testing.T, files ...string) *grove {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it runs git and shell scripts")
	}
	g := &grove{T: t, rig: &rig{profile: git.Real(t.TempDir()), puppets: newPuppets()}}
	g.repo = repository.New(t, append(files, "a", "old\n", ".gitignore", ".env\n")...)
	g.face(open(g.rig.profile, g.rig.seams(), nil))
	t.Cleanup(g.hangUp)
	t.Cleanup(func() { g.must(g.Close()) })
	return g
}

func (g *grove) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *grove) refuses(err error, reason chat.Reason) {
	g.Helper()
	if refusal, ok := errors.AsType[*chat.Refusal](err); !ok || refusal.Reason != reason {
		g.Fatalf("got %v, want the refusal %s", err, reason)
	}
}

func (g *grove) until(what string, holds func() bool) {
	g.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			g.Fatalf("it never came true that %s\n%s", what, logbook.take())
		}
	}
}

func (g *grove) chatIn(dir string) chat.ID {
	g.Helper()
	record, err := g.Create(g.Context(), puppetAgent, dir)
	g.must(err)
	return record.ID
}

func (g *grove) begin(branch string) chat.ID {
	g.Helper()
	id := g.chatIn(g.repo.Dir)
	g.must(g.AddWorktree(g.Context(), id, branch, ""))
	return id
}

func (g *grove) idle(id chat.ID) chat.Summary {
	g.Helper()
	g.until("the chat is idle", func() bool { return g.statuses.Get(id).Status == chat.Idle })
	return g.statuses.Get(id)
}

func (g *grove) sendHello(id chat.ID) { g.must(g.Send(g.Context(), id, "", typed("hello"))) }

// prompted waits for the nth agent to have a prompt.
func (g *grove) prompted(n int) *puppet {
	g.Helper()
	g.until("the agent has the message", func() bool { all := g.rig.puppets.all(); return len(all) >= n && len(all[n-1].heard()) > 0 })
	return g.rig.puppets.all()[n-1]
}

func (g *grove) items(id chat.ID) []chat.Item {
	g.Helper()
	items, err := readAll(g.Context(), g.Front, id)
	g.must(err)
	return items
}

func (g *grove) wantHistory(id chat.ID, want ...string) {
	g.Helper()
	var got []string
	for _, item := range g.items(id) {
		got = append(got, describe(item))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		g.Fatalf("the history (-want +got):\n%s", diff)
	}
}

func (g *grove) wantNoAgent() {
	g.Helper()
	if all := g.rig.puppets.all(); len(all) > 0 {
		g.Fatalf("an agent started in %s", all[0].launch.Dir)
	}
}

func (g *grove) retry(id chat.ID) {
	g.Helper()
	items := g.items(id)
	g.must(g.Retry(g.Context(), id, items[slices.IndexFunc(items, func(item chat.Item) bool { return item.State == chat.NotSent })].Position))
}

// filter has git pass the file "a" through a script as it checks it out.
func (g *grove) filter(script string) {
	g.repo.Write(".git/info/attributes", "a filter=test\n")
	g.repo.Git("config", "filter.test.smudge", script)
	g.repo.Git("config", "filter.test.clean", "cat")
	g.repo.Git("config", "filter.test.required", "true")
	g.must(g.SetTrust(g.Context(), g.repo.Dir, true))
}

func (g *grove) trustedSetup(script string) {
	g.must(g.SetSetup(g.Context(), g.repo.Dir, script))
	g.must(g.SetTrust(g.Context(), g.repo.Dir, true))
}

// gate returns a script that waits until it is let through.
func (g *grove) gate() (script string, reached, open func()) {
	dir := g.TempDir()
	return "touch '" + dir + "/reached'; until [ -e '" + dir + "/open' ]; do sleep 0.02; done",
		func() { g.until("the script runs", func() bool { return exists(filepath.Join(dir, "reached")) }) },
		func() { g.must(os.WriteFile(filepath.Join(dir, "open"), nil, 0o600)) }
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestMessageWaitsForASlowWorktree(t *testing.T) {
	g := newGrove(t, "service/main.go", "", ".worktreeinclude", ".env\n")
	g.repo.Write(".env", "KEY=1\n")
	wait, reached, open := g.gate()
	g.filter(wait + "; cat")
	g.trustedSetup(`cat .env; echo "from ${ORCA_PROJECT##*/}" >&2; cat > made`)
	id := g.chatIn(filepath.Join(g.repo.Dir, "service"))
	g.must(g.AddWorktree(t.Context(), id, "Fix/日本語", ""))
	if status := g.statuses.Get(id).Status; status != chat.Working {
		t.Errorf("the chat is %s", status)
	}
	reached()
	g.sendHello(id)
	g.wantHistory(id, "note running (worktreeMaking)", "message queued: hello")
	g.wantNoAgent()

	open()
	root := filepath.Join(g.rig.profile, "worktrees", "project", "fix-日本語")
	if dir := g.prompted(1).launch.Dir; dir != filepath.Join(root, "service") {
		t.Errorf("the agent runs in %s", dir)
	}
	g.wantHistory(id, "note completed (worktreeReady)", "note completed (worktreeCopied)", "tool completed: KEY=1\nfrom project\n", "message sent: hello", "turn running")
	if got := g.statuses.Get(id); got.Project != g.repo.Dir || *got.Worktree != (chat.Worktree{Root: root, Branch: "Fix/日本語", Base: "main"}) {
		t.Errorf("the chat is of %s, in %+v", got.Project, got.Worktree)
	}
	if changes, err := g.Changes(t.Context(), id, chat.LastTurn); err != nil || len(changes.Files) > 0 {
		t.Errorf("the turn is said to have changed %+v, %v", changes.Files, err)
	}
	if branch := g.repo.Git("branch", "--show-current"); branch != "main" {
		t.Errorf("the main checkout is on %s", branch)
	}
}

func TestMessageIsKeptWhenGitFails(t *testing.T) {
	g := newGrove(t)
	wait, reached, open := g.gate()
	g.filter(wait + "; echo no luck >&2; exit 1")
	id := g.begin("fix")
	reached()
	g.sendHello(id)
	open()
	if trouble := g.idle(id).Trouble; !strings.Contains(trouble.Facts.Detail, "no luck") {
		t.Errorf("the trouble is %v", trouble)
	}
	g.wantHistory(id, "message not_sent: hello (worktreeFailed)")
	g.wantNoAgent()

	g.filter("cat")
	g.must(g.FinishWorktree(t.Context(), id, true))
	if dir := g.prompted(1).launch.Dir; repository.At(t, dir).Git("branch", "--show-current") != "fix" {
		t.Errorf("the agent runs in %s", dir)
	}
}

func TestWorktreeThatAKilledGitLeftIsMadeAgain(t *testing.T) {
	g := newGrove(t)
	wait, reached, open := g.gate()
	// The filter's parent is the checkout, and that one's is the "worktree add".
	g.filter(wait + `; kill -9 $(cut -d' ' -f4 /proc/$PPID/stat || ps -o ppid= -p $PPID) $PPID`)
	id := g.begin("fix")
	reached()
	g.sendHello(id)
	open()
	root := g.idle(id).Worktree.Root
	if !strings.Contains(g.repo.Git("worktree", "list", "--porcelain"), "locked") {
		t.Fatal("git cleaned up after itself")
	}
	_, err := g.Changes(t.Context(), id, chat.Uncommitted)
	g.refuses(err, chat.WorktreeUnfinished)
	g.refuses(g.MoveToWorktree(t.Context(), g.chatIn(g.repo.Dir), root), chat.WorktreeUnfinished)
	g.filter("cat")
	g.retry(id)
	if g.prompted(1); repository.At(t, root).Read("a") != "old\n" || repository.At(t, root).Git("status", "--porcelain") != "" {
		t.Error("the worktree is not whole")
	}
}

func TestSetupEndsWithStopCloseAndQuitAndIsTakenUpAgain(t *testing.T) {
	for name, end := range map[string]func(*grove, chat.ID){
		"stop": func(g *grove, id chat.ID) { g.must(g.Stop(g.Context(), id)) },
		"close": func(g *grove, id chat.ID) {
			g.must(g.CloseChat(g.Context(), id))
			g.must(g.Reopen(g.Context(), id))
		},
		"quit": func(g *grove, _ chat.ID) {
			g.must(g.Close())
			g.face(open(g.rig.profile, g.rig.seams(), nil))
		},
		"crash": func(g *grove, _ chat.ID) {
			g.rig.failWrites(true)
			g.must(g.Close())
			g.rig.failWrites(false)
			g.face(open(g.rig.profile, g.rig.seams(), nil))
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGrove(t)
			wait, reached, open := g.gate()
			g.trustedSetup(wait + "; echo ran >> runs")
			id := g.begin("fix")
			reached()
			g.sendHello(id)
			end(g, id)
			if owed := g.idle(id).Worktree.Owed; owed != chat.RunSetup {
				t.Fatalf("%q is owed", owed)
			}
			g.wantNoAgent()
			open()
			g.retry(id)
			if runs := repository.At(t, g.prompted(1).launch.Dir).Read("runs"); runs != "ran\n" {
				t.Errorf("the command's ends: %q", runs)
			}
		})
	}
}

func TestSetupNeedsTrustAndCanBeSkippedOnceItFails(t *testing.T) {
	g := newGrove(t)
	g.must(g.SetSetup(t.Context(), g.repo.Dir, "echo broken; exit 3"))
	untrusted := g.begin("one")
	g.idle(untrusted)
	g.wantHistory(untrusted, "note completed (worktreeReady)", "note completed (setupUntrusted)")

	g.must(g.SetTrust(t.Context(), g.idle(untrusted).Dir, true))
	id := g.begin("two")
	if trouble := g.idle(id).Trouble; trouble.Reason != chat.SetupFailed || trouble.Facts.Detail != "exit status 3" {
		t.Errorf("the trouble is %v", trouble)
	}
	g.must(g.FinishWorktree(t.Context(), id, true))
	if got := g.idle(id); got.Trouble != nil || got.Worktree.Unready() {
		t.Errorf("after skipping: %v, %+v", got.Trouble, got.Worktree)
	}
	g.wantHistory(id, "tool failed: broken\n", "note completed (setupFailed)", "note completed (worktreeReady)")
}

func TestOnlyAChatThatHasNotStartedTakesAWorktree(t *testing.T) {
	g := newGrove(t)
	id := g.chatIn(g.repo.Dir)
	_, err := g.Discover(t.Context(), id)
	g.must(err)
	g.must(g.AddWorktree(t.Context(), id, "fix", ""))
	root := g.idle(id).Dir
	g.sendHello(id)
	started := g.prompted(2)
	if first := g.rig.puppets.all()[0]; started.launch.Dir != root || len(first.heard()) > 0 || !first.Gone(context.Background()) {
		t.Errorf("the agent runs in %s, and that of the main checkout heard %q", started.launch.Dir, first.heard())
	}
	started.emit(agent.Identified{Session: "session"})
	started.emit(agent.TurnEnded{Verdict: chat.Completed})
	g.idle(id)
	g.refuses(g.AddWorktree(t.Context(), id, "other", ""), chat.WorktreeTooLate)
	g.refuses(g.AddWorktree(t.Context(), g.chatIn(t.TempDir()), "other", ""), chat.NotRepository)
}

func TestRemovedOrMovedFolderIsNamedAndAnotherCanBePicked(t *testing.T) {
	g := newGrove(t)
	id := g.begin("fix")
	root, moved := g.idle(id).Dir, filepath.Join(git.Real(t.TempDir()), "moved")
	g.repo.Git("worktree", "move", root, moved)
	g.sendHello(id)
	wantMissing := func(path string) {
		t.Helper()
		if trouble := g.idle(id).Trouble; trouble.Reason != chat.FolderMissing || trouble.Facts.Path != path {
			t.Fatalf("the trouble is %+v", trouble)
		}
		g.wantHistory(id, "note completed (worktreeReady)", "message not_sent: hello (folderMissing)")
		g.wantNoAgent()
	}
	wantMissing(root)

	g.must(g.MoveToWorktree(t.Context(), id, moved))
	if got := g.idle(id); got.Project != g.repo.Dir || *got.Worktree != (chat.Worktree{Root: moved, Branch: "fix"}) {
		t.Errorf("the chat is of %s, in %+v", got.Project, got.Worktree)
	}
	g.must(os.RemoveAll(moved))
	g.retry(id)
	wantMissing(moved)

	g.must(g.MoveToWorktree(t.Context(), id, g.repo.Dir))
	g.must(os.Rename(g.repo.Dir, moved))
	g.retry(id)
	wantMissing(g.repo.Dir)

	g.must(g.Move(t.Context(), id, moved))
	g.retry(id)
	if dir := g.prompted(1).launch.Dir; dir != moved || g.statuses.Get(id).Worktree != nil {
		t.Errorf("the agent runs in %s", dir)
	}
}

func TestRemovalListsWhatWouldBeLostAndChecksAgain(t *testing.T) {
	g := newGrove(t)
	first := g.begin("fix")
	root := g.idle(first).Dir
	tree := repository.At(t, root)
	tree.Commit("Unpushed", "b", "")
	tree.Write("a", "edited\n", "--new file", "", ".env", "")
	second := g.chatIn(root)
	g.must(g.Delete(t.Context(), first))
	g.must(g.CloseChat(t.Context(), g.chatIn(root)))
	look := func() chat.Removal {
		t.Helper()
		removal, err := g.Removal(t.Context(), root)
		g.must(err)
		return removal
	}
	one := func(name string) chat.Sample { return chat.Sample{First: []string{name}, Count: 1} }
	seen := look()
	if diff := cmp.Diff(chat.Removal{
		WorkingTree: chat.WorkingTree{Root: root, Branch: "fix", Own: true, Chats: []chat.ID{second}},
		Edited:      one("a"), Untracked: one("--new file"), Ignored: one(".env"), Commits: one(tree.Git("log", "-1", "--format=%h %s")), Seal: seen.Seal,
	}, seen); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
	for _, change := range []func(){func() { tree.Write("a", "edited again\n") }, func() { g.chatIn(root) }} {
		change()
		g.refuses(g.RemoveWorktree(t.Context(), root, seen.Seal), chat.WorktreeChanged)
		seen = look()
	}

	g.sendHello(second)
	working := g.prompted(1)
	g.refuses(g.RemoveWorktree(t.Context(), root, seen.Seal), chat.WorktreeBusy)
	working.emit(agent.TurnEnded{Verdict: chat.Completed})
	g.idle(second)
	g.must(g.RemoveWorktree(t.Context(), root, seen.Seal))
	if exists(root) || !working.Gone(t.Context()) || g.repo.Git("log", "-1", "--format=%s", "fix") != "Unpushed" {
		t.Error("the folder or its agent is left, or the branch is not")
	}
	g.wantHistory(second, "message accepted: hello", "turn completed")
}

func TestOthersWorktreesAreFoundAndNeverRemoved(t *testing.T) {
	g := newGrove(t)
	id := g.begin("fix")
	own := g.idle(id).Dir
	beside, inside := own+"-theirs", filepath.Join(own, "theirs")
	g.repo.Git("worktree", "add", "-b", "beside", beside)
	found, err := g.Repository(t.Context(), beside)
	g.must(err)
	if diff := cmp.Diff([]chat.WorkingTree{
		{Root: g.repo.Dir, Branch: "main", Main: true}, {Root: own, Branch: "fix", Own: true, Chats: []chat.ID{id}}, {Root: beside, Branch: "beside"},
	}, found.Trees); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	g.repo.Git("worktree", "add", "-b", "inside", inside)
	for root, reason := range map[string]chat.Reason{g.repo.Dir: chat.WorktreeForeign, beside: chat.WorktreeForeign, own: chat.WorktreeHoldsAnother} {
		g.refuses(g.RemoveWorktree(t.Context(), root, ""), reason)
	}

	g.must(os.RemoveAll(own))
	removal, err := g.Removal(t.Context(), own)
	g.must(err)
	g.must(g.RemoveWorktree(t.Context(), own, removal.Seal))
	if !removal.Missing || strings.Contains(g.repo.Git("worktree", "list"), "[fix]") {
		t.Errorf("a worktree with no folder is left: %+v", removal)
	}
}

func TestARepositoryRunsNoProgramOfItsOwnUntilItIsTrusted(t *testing.T) {
	g := newGrove(t)
	ran := filepath.Join(t.TempDir(), "ran")
	wantRun := func(want bool, what string) {
		t.Helper()
		if exists(ran) != want {
			t.Errorf("%s ran: %v", what, !want)
		}
		g.must(os.RemoveAll(ran))
	}
	g.repo.Hook("post-checkout", "touch '"+ran+"'")
	made := g.begin("hooked")
	root := g.idle(made).Dir
	wantRun(false, "the hook")

	g.repo.Write(".git/info/attributes", "a filter=own\n", "a", "new\n")
	repository.At(t, root).Write("a", "new\n")
	g.repo.Write(".git/more", "[filter \"own\"]\nclean = \"touch '"+ran+"'; cat\"\nsmudge = \"touch '"+ran+"'; cat\"\n")
	g.repo.Git("config", "include.path", "more")
	id := g.chatIn(g.repo.Dir)
	_, changes := g.Changes(t.Context(), id, chat.Uncommitted)
	_, removal := g.Removal(t.Context(), root)
	g.sendHello(id)
	g.prompted(1)
	checkout := g.idle(g.begin("filtered")).Trouble
	wantRun(false, "the filter")
	for _, err := range []error{changes, removal, checkout} {
		g.refuses(err, chat.GitUntrusted)
	}
	g.wantHistory(made, "note completed (worktreeReady)", "note completed (hookUntrusted)")
	g.wantHistory(id, "note completed (gitUntrusted)", "message sent: hello", "turn running")
	g.until("the user is asked about the settings", func() bool {
		files, _ := g.Untrusted(t.Context(), puppetAgent, g.repo.Dir)
		return slices.Equal(files, []string{".git/more"})
	})

	g.must(g.SetTrust(t.Context(), root, true))
	_, err := g.Changes(t.Context(), id, chat.Uncommitted)
	g.must(err)
	g.repo.Git("config", "--unset", "include.path")
	wantRun(true, "the filter")
	g.idle(g.begin("trusted"))
	wantRun(true, "the hook")
}

func TestCloseEndsEveryLookAtAWorkingTree(t *testing.T) {
	for name, look := range map[string]func(*grove, chat.ID, string) (any, error){
		"changes": func(g *grove, id chat.ID, _ string) (any, error) { return g.Changes(g.Context(), id, "") },
		"removal": func(g *grove, _ chat.ID, root string) (any, error) { return g.Removal(g.Context(), root) },
	} {
		t.Run(name, func(t *testing.T) {
			g := newGrove(t)
			id := g.begin("fix")
			root := g.idle(id).Dir
			wait, reached, _ := g.gate()
			g.filter("cat")
			g.repo.Git("config", "filter.test.clean", wait+"; cat")
			repository.At(t, root).Write("a", "new\n")
			ended := make(chan error, 1)
			go func() {
				_, err := look(g, id, root)
				ended <- err
			}()
			reached()
			g.must(g.Close())
			g.until("the look has ended", func() bool { return len(ended) > 0 })
			g.refuses(<-ended, chat.HostClosed)
			g.face(open(g.rig.profile, g.rig.seams(), nil))
		})
	}
}

func TestARemovalWaitsForACommitInItsWorktree(t *testing.T) {
	g := newGrove(t)
	id := g.begin("fix")
	root := g.idle(id).Dir
	repository.At(t, root).Write("a", "edited\n")
	wait, reached, open := g.gate()
	g.repo.Hook("pre-commit", wait)
	committed := make(chan error, 1)
	go func() {
		_, err := g.Commit(t.Context(), id, "Keep it", nil)
		committed <- err
	}()
	reached()
	removal, err := g.Removal(t.Context(), root)
	g.must(err)
	impatient, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if err := g.RemoveWorktree(impatient, root, removal.Seal); !errors.Is(err, context.DeadlineExceeded) || !exists(root) {
		t.Fatalf("the removal went ahead: %v", err)
	}
	open()
	g.must(<-committed)
}
