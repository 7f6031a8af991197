package host

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/git"
	"orca/journal"
)

// work has a turn write files, and returns where its message is.
func (c editor) work(text string, files ...string) chat.Position {
	c.Helper()
	c.send(text)
	c.agent().begin()
	c.tree.Write(files...)
	c.agent().do(agent.TurnEnded{Verdict: chat.Completed, Anchor: "after " + text})
	return c.last(chat.KindMessage).Position
}

// wantPreview compares a preview with one "how path" for each file, and returns its key.
func (c editor) wantPreview(position chat.Position, want ...string) string {
	c.Helper()
	preview, err := c.PreviewRestore(c.Context(), c.id, position)
	c.must(err)
	var got []string
	for _, file := range preview.Files {
		line := fmt.Sprint(file.How, " ", file.Path)
		if slices.Contains(preview.Others, file.Path) {
			line += " of others"
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		c.Fatalf("the preview is %q, want %q", got, want)
	}
	return preview.Key
}

func (c editor) restoreTo(position chat.Position) chat.Restoration {
	c.Helper()
	preview, err := c.PreviewRestore(c.Context(), c.id, position)
	c.must(err)
	done, err := c.Restore(c.Context(), c.id, position, preview.Key)
	c.must(err)
	return done
}

func (c editor) wantNoPreview(position chat.Position, reason chat.Reason) {
	c.Helper()
	_, err := c.PreviewRestore(c.Context(), c.id, position)
	c.wantRefusal(err, reason)
}

func (c editor) wantFile(path, want string) {
	c.Helper()
	if got := c.tree.Read(path); got != want {
		c.Fatalf("%s holds %q, want %q", path, got, want)
	}
}

func (c editor) wantRefs(want int) {
	c.Helper()
	if refs := strings.Fields(c.tree.Git("for-each-ref", "--format=%(refname)", "refs/orca")); len(refs) != want {
		c.Fatalf("the refs are %q, want %d", refs, want)
	}
}

func (c editor) wantLastTurn(want string) {
	c.Helper()
	repo, err := c.repo(c.Context(), c.folder)
	c.must(err)
	from, to, err := c.lastTurn(c.Context(), c.id, repo)
	got := ""
	if err == nil {
		got = c.tree.Git("diff-tree", "--name-only", string(from), string(to))
	} else {
		got = string(chat.RefusalOf(err).Reason)
	}
	if got != want {
		c.Fatalf("the last turn is %q, want %q", got, want)
	}
}

// hangGit has each checkpoint wait until it is called off.
func (c editor) hangGit() {
	c.checkpoints.take = func(_ git.Repo, ctx context.Context, _ git.Checkpoint) (git.Checkpoint, error) {
		<-ctx.Done()
		return git.Checkpoint{}, ctx.Err()
	}
}

func TestFilesComeBackAndTheUndoOutlivesARestart(t *testing.T) {
	checkpointStory(t, func(c editor) {
		first := c.work("first", "a", "1\n")
		second := c.work("second", "a", "2\n", "b", "new\n", "c.log", "ignored\n")
		c.wantNoPreview(chat.End, chat.NoRestore)
		index, head := c.tree.Read(".git/index"), c.tree.Git("rev-parse", "HEAD")
		c.wantPreview(second, "modified a", "deleted b")
		c.restoreTo(second)
		c.wantFile("a", "1\n")
		c.wantFile("c.log", "ignored\n")
		c.wantPreview(second)
		if note := c.last(chat.KindNote); note.Cause.Reason != chat.FilesRestored || note.Cause.Facts.Name != "second" || note.Cause.Facts.Detail != "a, b" {
			c.Errorf("the note is %+v", note.Cause)
		}

		c.restart()
		c.tree.Git("gc", "--quiet", "--prune=now")
		c.wantPreview(c.last(chat.KindNote).Position, "modified a", "added b")
		c.restoreTo(chat.End)
		c.wantFile("b", "new\n")
		done := c.restoreTo(first)
		c.wantFile("a", "0\n")
		_, err := c.Restore(c.Context(), c.id, chat.End, done.UndoKey)
		c.must(err)
		c.wantFile("a", "2\n")
		if c.tree.Read(".git/index") != index || c.tree.Git("rev-parse", "HEAD") != head {
			c.Error("the index or HEAD changed")
		}
	})
}

func TestTheAgentIsToldOfARestoreOnce(t *testing.T) {
	checkpointStory(t, func(c editor) {
		c.restoreTo(c.work("first", "a", "1\n"))
		for _, step := range []struct {
			text string
			told bool
		}{{"/compact", false}, {"second", true}, {"third", false}} {
			c.work(step.text)
			rest := strings.TrimPrefix(c.agent().lastPrompt().Text, step.text)
			if step.told != strings.Contains(rest, `["a"]`) || !step.told && rest != "" || c.last(chat.KindMessage).Text != step.text {
				c.Errorf("with %q the agent heard %q", step.text, rest)
			}
		}
	})
}

func TestARestoreIsRefusedWhileAChatWorksOrOnceItsPreviewIsOld(t *testing.T) {
	checkpointStory(t, func(c editor) {
		first := c.work("first", "a", "1\n", "sub/b", "")
		key := c.wantPreview(first, "modified a", "deleted sub/b")
		c.tree.Write("a", "9\n")
		_, err := c.Restore(c.Context(), c.id, first, key)
		c.wantRefusal(err, chat.PreviewOutdated)
		c.wantFile("a", "9\n")

		c.send("second")
		c.wantNoPreview(first, chat.ChatBusy)
		c.agent().finish(chat.Completed)
		c.folder = filepath.Join(c.folder, "sub")
		c.workingChat()
		c.wantNoPreview(first, chat.FolderBusy)
		c.wantNoPreview(c.last(chat.KindTurn).Position, chat.ItemNotFound)
	})
}

func TestAPreviewMarksWhatTheUserOrAnotherChatChanged(t *testing.T) {
	checkpointStory(t, func(c editor) {
		first := c.work("first", "a", "1\n")
		c.tree.Write("between", "1")
		c.send("second")
		mine := c.agent()
		mine.begin()
		theirs := c.workingChat().agent()
		c.tree.Write("during", "2")
		theirs.do(agent.ToolCall{Key: "make", State: chat.Done, Tool: chat.Tool{Action: chat.Run, Subject: "make"}})
		theirs.finish(chat.Completed)
		mine.finish(chat.Completed)
		c.tree.Write("since", "3")
		c.wantPreview(first, "modified a", "deleted between of others", "deleted during of others", "deleted since of others")
		if files := c.last(chat.KindTurn).Turn.Files; len(files) > 0 {
			c.Errorf("the turn claims %v", files)
		}
	})
}

func TestATurnListsWhatReallyChanged(t *testing.T) {
	checkpointStory(t, func(c editor) {
		c.wantLastTurn(string(chat.NoTurnYet))
		c.tree.Write("mine", "")
		c.send("first")
		c.agent().begin()
		c.tree.Write("a", "1\n2\n", "x.log", "")
		told := []chat.Change{{Path: "a", Added: 9}, {Path: filepath.Join(c.folder, "x.log"), Added: 1}}
		c.agent().do(agent.ToolCall{Key: "edit", State: chat.Done, Tool: chat.Tool{Action: chat.Edit, Changes: told}})
		c.wantLastTurn("a")
		c.tree.Write("built", "by a command\n")
		c.agent().finish(chat.Completed)
		c.tree.Write("later", "")
		c.wantLastTurn("a\nbuilt")
		want := []chat.Change{{Path: filepath.Join(c.folder, "a"), Added: 2, Removed: 1}, {Path: filepath.Join(c.folder, "built"), Added: 1}, told[1]}
		if got := c.last(chat.KindTurn).Turn.Files; !slices.Equal(got, want) {
			c.Errorf("the turn lists %v", got)
		}

		c.pass(1)
		c.agent().do(agent.TurnStarted{})
		c.tree.Write("unasked", "")
		c.agent().finish(chat.Completed)
		c.wantLastTurn("unasked")
	})
}

func TestARewindWithFilesIsWholeOrRefusedAndCanBeUndone(t *testing.T) {
	checkpointStory(t, func(c editor) {
		c.work("first", "a", "1\n")
		second := c.work("second", "a", "2\n")
		key := c.wantPreview(second, "modified a")
		_, err := c.RewindWithFiles(c.Context(), c.id, second, "id", chat.Content{Text: "again", Images: []chat.Image{{ID: "lost"}}}, key)
		c.wantRefusal(err, chat.ImageInvalid)
		c.wantFile("a", "2\n")

		for range 2 { // a repeat does nothing
			_, err = c.RewindWithFiles(c.Context(), c.id, second, "id", typed("again"), key)
			c.must(err)
		}
		c.wantFile("a", "1\n")
		c.wantHeard("again")
		c.agent().finish(chat.Completed)
		c.wantHistory("message accepted: first", "turn completed", "note completed (filesRestored)", "message accepted: again", "turn completed")
		c.restoreTo(c.last(chat.KindNote).Position)
		c.wantFile("a", "2\n")
	})
}

func TestACrashInARestoreLeavesTheWayBack(t *testing.T) {
	checkpointStory(t, func(c editor) {
		first := c.work("first", "a", "1\n")
		key := c.wantPreview(first, "modified a")
		c.failWrite.Store(new(func() bool { return c.tree.Read("a") == "0\n" }))
		_, err := c.Restore(c.Context(), c.id, first, key)
		c.must(err)
		c.crash(func() {})
		c.wantHistory("message accepted: first", "turn completed", "note completed (restoreUnfinished)")
		c.restoreTo(chat.End)
		c.wantFile("a", "1\n")
	})
}

func TestSlowGitCostsABoundedWaitAndOneNote(t *testing.T) {
	checkpointStory(t, func(c editor) {
		c.hangGit()
		c.send("stopped")
		c.wantProcesses(1, 1)
		c.wantHistory("message queued: stopped")
		c.stop()
		c.wantStatus(chat.Idle, "")
		c.wantHeard()

		for _, text := range []string{"first", "second"} {
			c.send(text)
			c.pass(checkpointLimit)
			c.agent().finish(chat.Completed)
			c.restart()
			c.hangGit()
		}
		c.wantHistory("message not_sent: stopped (stoppedFirst)", "note completed (checkpointSlow)",
			"message accepted: first", "turn completed", "message accepted: second", "turn completed")
		c.wantNoPreview(c.last(chat.KindMessage).Position, chat.NoCheckpoint)
		c.wantLastTurn(string(chat.NoCheckpoint))
	})
}

func TestGitThatIsAlwaysSlowStopsHoldingMessagesUp(t *testing.T) {
	checkpointStory(t, func(c editor) {
		c.hangGit()
		for _, text := range []string{"first", "second"} {
			c.send(text)
			c.pass(checkpointLimit)
			c.agent().finish(chat.Completed)
		}
		c.send("third")
		c.wantHeard("first", "second", "third")
		c.agent().finish(chat.Completed)

		c.checkpoints.take = git.Repo.Checkpoint
		c.pass(slowRest)
		c.wantPreview(c.work("fourth", "a", "1\n"), "modified a")
	})
}

func TestFailingGitCostsOnlyTheCheckpoint(t *testing.T) {
	checkpointStory(t, func(c editor) {
		c.tree.Write(".git/index", "damaged")
		c.work("first")
		c.work("second")
		c.wantHistory("note completed (checkpointFailed)", "message accepted: first", "turn completed", "message accepted: second", "turn completed")
	})
}

func TestCheckpointsGoWithTheirHistoryThroughForkClearAndDelete(t *testing.T) {
	checkpointStory(t, func(c editor) {
		first := c.work("first", "a", "1\n")
		record, err := c.Fork(c.Context(), c.id, chat.End, "")
		c.must(err)
		fork := editor{talk: talk{c.rig, record.ID}, tree: c.tree}
		c.send("/clear")
		c.wantNoPreview(first, chat.ItemNotFound)
		c.work("anew", "a", "2\n")
		c.wantRefs(3)

		c.must(c.Delete(c.Context(), c.id))
		closed, err := c.Closed(c.Context())
		c.must(err)
		shelf := editor{talk: talk{c.rig, closed[0].ID}, tree: c.tree}
		c.must(c.Reopen(c.Context(), shelf.id))
		shelf.wantPreview(first, "modified a of others")
		c.must(c.Delete(c.Context(), shelf.id))
		c.wantRefs(1)
		c.tree.Git("gc", "--quiet", "--prune=now")
		fork.restoreTo(first)
		c.wantFile("a", "0\n")
	})
}

func TestRefsGoAfterACrashInADeleteAndWithoutTheWorktree(t *testing.T) {
	checkpointStory(t, func(c editor) {
		linked := filepath.Join(c.profile, "linked")
		c.tree.Git("worktree", "add", "--quiet", linked)
		c.must(c.Move(c.Context(), c.id, linked))
		c.work("first")
		c.must(c.CloseChat(c.Context(), c.id))
		c.wantRefs(1)
		c.crash(func() {
			j, err := journal.Open(filepath.Join(c.profile, journal.FileName))
			c.must(err)
			c.must(j.Delete(c.id))
			c.must(j.Close())
			c.must(os.RemoveAll(linked))
		})
		c.wantRefs(0)
		if stale, err := c.storage.current.StaleHoldings(c.Context()); len(stale) > 0 || err != nil {
			c.Errorf("%v are left: %v", stale, err)
		}
	})
}

func TestATurnWaitsForARestoreInItsTree(t *testing.T) {
	checkpointStory(t, func(c editor) {
		release := c.checkpoints.reserve(c.folder)
		c.send("first")
		c.pass(2 * checkpointLimit)
		c.wantHeard()
		release()
		c.pass(0)
		c.wantHeard("first")
	})
}
