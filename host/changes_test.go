package host

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"orca/chat"
	"orca/host/internal/checkout"
	"orca/internal/agent"
	"orca/internal/testrig/repository"
)

func (e editor) edit(path, content string) {
	e.tree.Write(path, content)
	tool := chat.Tool{Action: chat.Edit, Changes: []chat.Change{{Path: filepath.Join(e.tree.Dir, path)}}}
	e.puppet.do(agent.ToolCall{Key: path + content, State: chat.Done, Tool: tool})
	e.pass(2 * checkout.Debounce)
}

func (c talk) wantCheckout(want string) {
	c.Helper()
	got := "none"
	if k := c.summary().Checkout; k != nil {
		got = fmt.Sprintf("%s %d +%d -%d", k.Branch, k.Files, k.Added, k.Removed)
	}
	if got != want {
		c.Fatalf("the checkout is %q, want %q", got, want)
	}
}

func (e editor) wantOverlap(other editor, want ...string) {
	e.Helper()
	for _, pair := range [][2]editor{{e, other}, {other, e}} {
		var got []string
		for _, overlap := range pair[0].summary().Checkout.Overlaps {
			if overlap.With == pair[1].id {
				got = overlap.Paths
			}
		}
		if !slices.Equal(got, want) {
			e.Fatalf("both changed %q, want %q", got, want)
		}
	}
}

func (c talk) wantChanges(scope chat.Scope, want ...string) {
	c.Helper()
	changes, err := c.Changes(c.Context(), c.id, scope)
	c.must(err)
	var got []string
	for _, file := range changes.Files {
		got = append(got, file.Path)
	}
	if !slices.Equal(got, want) {
		c.Fatalf("the scope %q has %q, want %q", scope, got, want)
	}
}

func sideTree(t *testing.T, main repository.Repository, name string) repository.Repository {
	t.Helper()
	main.Git("worktree", "add", "../"+name)
	return repository.At(t, filepath.Join(main.Dir, "..", name))
}

func TestChangesOfEachScope(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		tree := sideTree(t, main, "topic")
		tree.Commit("Earlier", "committed", "x\n")
		main.Commit("Meanwhile", "theirs", "y\n")
		tree.Write("b", "the user's\n")
		c := r.editorIn(tree)
		c.edit("a", "the agent's\n")
		c.wantChanges(chat.LastTurn, "a")
		c.wantChanges("", "a", "b")
		c.wantChanges(chat.WholeBranch, "a", "b", "committed")

		_, err := r.Changes(r.Context(), c.id, "week")
		r.wantRefusal(err, chat.RequestInvalid)
		_, err = r.Commit(r.Context(), c.id, " \n", nil)
		r.wantRefusal(err, chat.CommitMessageEmpty)
		_, err = r.Commit(r.Context(), c.id, strings.Repeat("x", longestCommitMessage+1), nil)
		r.wantRefusal(err, chat.CommitMessageLong)
		r.wantRefusal(r.UndoRevert(r.Context(), c.id, "a"), chat.CannotUndoRevert)
	})
}

func TestCheckoutIsMeasuredOnUseAndNotDuringStartup(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		c := r.editorIn(main)
		c.edit("a", "one\ntwo\n")
		c.wantCheckout("main 1 +2 -1")
		main.Write("c", "by a command\n")
		c.puppet.exit()
		r.pass(time.Minute)
		c.wantCheckout("main 2 +3 -1")

		r.restart()
		r.pass(time.Second)
		c.wantCheckout("none")
		c.items()
		r.pass(2 * checkout.Debounce)
		c.wantCheckout("main 2 +3 -1")
		_, err := r.Commit(r.Context(), c.id, "Done", nil)
		r.must(err)
		r.pass(2 * checkout.Debounce)
		c.wantCheckout("main 0 +0 -0")
		r.must(r.Move(r.Context(), c.id, t.TempDir()))
		c.wantCheckout("none")
	})
}

func TestOverlapBetweenWorktreesLastsAsLongAsItIsTrue(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		one, two := r.editorIn(sideTree(t, main, "one")), r.editorIn(sideTree(t, main, "two"))
		one.edit("a", "one\n")
		two.edit("b", "two\n")
		one.wantOverlap(two)
		two.edit("a", "two\n")
		one.wantOverlap(two, "a")

		r.must(r.RevertFile(r.Context(), two.id, "a"))
		r.pass(2 * checkout.Debounce)
		one.wantOverlap(two)
		r.must(r.UndoRevert(r.Context(), two.id, "a"))
		one.tree.Commit("Not landed yet")
		r.pass(2 * checkout.Recheck)
		one.wantOverlap(two, "a")

		main.Git("merge", "--squash", "one")
		main.Commit("Landed from a terminal")
		r.pass(2 * checkout.Recheck)
		one.wantOverlap(two)

		one.edit("b", "one\n")
		one.wantOverlap(two, "b")
		r.must(r.CloseChat(r.Context(), two.id))
		if got := one.summary().Checkout.Overlaps; got != nil {
			r.Fatalf("with a closed chat: %+v", got)
		}
	})
}

func TestOverlapInOneCheckoutIsOfEachChatsOwnEdits(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		main.Write("c", "the user's\n")
		one, two := r.editorIn(main), r.editorIn(main)
		one.edit("a", "one\n")
		two.edit("b", "two\n")
		one.wantOverlap(two)
		one.wantCheckout("main 3 +3 -2")
		two.edit("a", "two\n")
		one.wantOverlap(two, "a")

		r.restart()
		one.items()
		two.items()
		r.pass(2 * checkout.Debounce)
		one.wantOverlap(two, "a")

		main.Commit("From a terminal")
		r.pass(2 * checkout.Recheck)
		one.wantOverlap(two)
		two.send("more")
		two.puppet = two.agent()
		two.edit("a", "again\n")
		one.wantOverlap(two)
	})
}

func TestOverlapsComeBackAfterARestart(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		one, two := r.editorIn(sideTree(t, main, "one")), r.editorIn(sideTree(t, main, "two"))
		one.edit("a", "one\n")
		two.edit("a", "two\n")
		r.restart()
		r.pass(time.Minute)
		two.wantCheckout("two 1 +1 -1")
		one.wantOverlap(two, "a")

		r.must(r.MarkUnread(r.Context(), one.id, false))
		r.must(r.MarkUnread(r.Context(), two.id, false))
		r.must(r.Close())
		r.pass(30 * 24 * time.Hour)
		r.launch()
		r.pass(time.Minute)
		two.wantCheckout("none")
		one.items()
		r.pass(3 * checkout.Debounce)
		two.wantCheckout("two 1 +1 -1")
		one.wantOverlap(two, "a")
	})
}

func TestReaderThatGoesOnWithAnotherHostGetsTheCheckoutAgain(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		e := r.editorIn(main)
		e.edit("a", "one\n")
		held, err := r.Watch(e.id, latest).Next(r.Context())
		r.must(err)
		r.restart()
		follow(r.WatchSince(e.id, held.Point))
		r.pass(2 * checkout.Debounce)
		e.wantCheckout("main 1 +1 -1")
	})
}

// command has the agent change a file by a command, which names none, in a turn that it then ends.
func (e editor) command(path, content string) {
	e.puppet.do(agent.ToolCall{Key: "look" + content, State: chat.Done, Tool: chat.Tool{Action: chat.Run}})
	e.pass(2 * checkout.Debounce)
	e.tree.Write(path, content)
	e.puppet.do(agent.ToolCall{Key: content, State: chat.Done, Tool: chat.Tool{Action: chat.Run}})
	e.puppet.do(agent.TurnEnded{Verdict: chat.Completed})
	e.pass(3 * checkout.Debounce)
}

func TestCommandsInASharedCheckoutCountWhileNoOtherChatCanWrite(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		third := r.editorIn(main)
		one := r.editorIn(main)
		one.command("a", "one\n")
		two := r.editorIn(main)
		two.command("a", "two\n")
		one.wantCheckout("main 1 +1 -1")
		one.wantOverlap(two, "a")
		one.wantOverlap(third)

		third.puppet.do(agent.ToolCall{Key: "build", State: chat.Running, Tool: chat.Tool{Action: chat.Run}})
		unknown := r.editorIn(main)
		unknown.command("b", "whose?\n")
		for i, e := range []editor{one, two, third, unknown} {
			if own := e.summary().Checkout.Own; own != (i < 2) {
				r.Fatalf("chat %d has changes of its own: %v", i, own)
			}
		}
	})
}
