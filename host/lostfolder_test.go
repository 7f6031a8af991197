package host

import (
	"os"
	"path/filepath"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/repository"
)

func TestDeletedWorktreeKeepsTheMessageAndIsMadeAgain(t *testing.T) {
	g := newGrove(t)
	id := g.begin("fix")
	root := g.idle(id).Dir
	repository.At(t, root).Commit("Kept", "b", "committed\n")
	beside := g.chatIn(root)
	for n, id := range []chat.ID{id, beside} {
		g.sendHello(id)
		g.prompted(n + 1).emit(agent.TurnEnded{Verdict: chat.Completed})
		g.idle(id)
	}
	g.must(os.Rename(root, filepath.Join(t.TempDir(), "trash")))
	g.sendHello(id)
	g.until("the message has gone out or is held", func() bool { return g.statuses.Get(id).Trouble != nil || len(g.rig.puppets.all()[0].heard()) > 1 })
	g.wantHistory(id, "note completed (worktreeReady)", "message accepted: hello", "turn completed", "message not_sent: hello (folderMissing)")

	g.must(g.FinishWorktree(t.Context(), id, false))
	if dir := g.prompted(3).launch.Dir; dir != root || repository.At(t, root).Read("b") != "committed\n" {
		t.Errorf("the agent runs in %s", dir)
	}
	g.sendHello(beside)
	if g.prompted(4); len(g.rig.puppets.all()[1].heard()) > 1 {
		t.Error("a process in the deleted folder was given a message")
	}
}

func TestBranchOfADeletedWorktreeIsFreedOnlyIfOrcaMadeIt(t *testing.T) {
	g := newGrove(t)
	root, theirs := g.idle(g.begin("fix")).Dir, sideTree(t, g.repo, "theirs").Dir
	g.must(os.RemoveAll(root))
	g.must(os.RemoveAll(theirs))
	if again := g.idle(g.begin("fix")); again.Dir != root || again.Worktree.Unready() {
		t.Errorf("the chat is in %+v", again.Worktree)
	}
	g.refuses(g.AddWorktree(t.Context(), g.chatIn(g.repo.Dir), "theirs", ""), chat.BranchStranded)
}
