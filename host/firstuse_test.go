package host

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"orca/chat"
	old "orca/internal/testrig/oldprofile"
	"orca/journal"
)

// longOlderItems take two transactions.
const longOlderItems = 520

func longOlderChat(folder string) old.Chat {
	c := olderChat("long", folder)
	c.Rows = nil
	for i := range longOlderItems {
		c.Rows = append(c.Rows, old.Item(fmt.Sprint(i), 1, old.Message("assistant", fmt.Sprint(i))))
	}
	return c
}

// firstUseVictim makes the test binary a host that is killed: "STEP PROFILE".
const firstUseVictim = "ORCA_TEST_FIRST_USE_VICTIM"

// sendUntilKilled is the victim's part. It steps before, inside and after each
// commit of the chat, before the file is opened, and between the copy's own commits.
func sendUntilKilled(t *testing.T, steps, profile string) {
	var left atomic.Int64
	var armed atomic.Bool
	n, _ := strconv.ParseInt(steps, 10, 64)
	left.Store(n)
	step := func() {
		if armed.Load() && left.Add(-1) < 0 {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}
	}
	parts := (&rig{puppets: newPuppets()}).seams()
	parts.write = func(j *journal.Journal, id chat.ID, transitions ...journal.Transition) error {
		step()
		defer step()
		return j.Write(id, append(transitions, journal.Transition{func(*journal.Tx) error {
			step()
			return nil
		}})...)
	}
	h := open(profile, parts, nil)
	list, _ := h.List(t.Context(), false)
	steerCopy(h, func(items int) {
		if armed.Store(true); items <= 1 || items == longOlderItems {
			step()
		}
	})
	if h.Send(t.Context(), list[0].ID, "", typed("next")) == nil {
		time.Sleep(time.Minute)
	}
	os.Exit(0)
}

func TestFirstUseKilledAtEachStepLeavesOneWholeCopy(t *testing.T) {
	if steps, profile, victim := strings.Cut(os.Getenv(firstUseVictim), " "); victim {
		sendUntilKilled(t, steps, profile)
	}
	slowAndDirect(t, "it starts many processes")
	template, folder := t.TempDir(), t.TempDir()
	old.PerChat(t, template, longOlderChat(folder))
	unfinished := 0
	for step, published := 0, false; !published; step++ {
		profile := t.TempDir()
		if err := os.CopyFS(profile, os.DirFS(template)); err != nil {
			t.Fatal(err)
		}
		before := old.State(t, filepath.Join(profile, "agent-session-journal"))
		victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		victim.Env = []string{fmt.Sprint(firstUseVictim, "=", step, " ", profile)}
		if output, _ := victim.CombinedOutput(); victim.ProcessState.Success() || len(output) > 0 {
			t.Fatalf("step %d was no kill: %s", step, output)
		}
		story(t, func(r *rig) {
			r.crash(func() { r.profile = profile })
			c := r.talkOf(longOlderChat(folder))
			if published = !c.summary().Origin.Owed; !published {
				unfinished++
			}
			c.wantOneWholeCopy()
			if old.State(t, filepath.Join(profile, "agent-session-journal")) != before {
				r.Fatalf("step %d changed the file", step)
			}
		})
	}
	if unfinished < 5 {
		t.Errorf("only %d kills came before the copy was published", unfinished)
	}
}

// wantOneWholeCopy checks the long chat, with the message that a crash kept from going out, and that nothing else is left.
func (c talk) wantOneWholeCopy() {
	c.Helper()
	var want []string
	for i := range longOlderItems {
		want = append(want, fmt.Sprint("reply completed: ", i))
	}
	c.wantHistory(append(want, "message not_sent: next (orcaRestarted)")...)
	entries, err := c.storage.current.Entries(c.Context())
	left, _ := os.ReadDir(filepath.Join(c.profile, "copying"))
	if c.must(err); len(entries) != 1 || len(left) > 0 {
		c.Fatalf("%d chats are stored, and %v is left", len(entries), left)
	}
}

// BenchmarkListOlderChats is a start, up to its first list, with 500 per-chat files.
func BenchmarkListOlderChats(b *testing.B) {
	for _, first := range []bool{true, false} {
		b.Run(fmt.Sprint("first=", first), func(b *testing.B) {
			profile := b.TempDir()
			var chats []old.Chat
			for i := range 500 {
				chats = append(chats, olderChat(fmt.Sprint(i), profile))
			}
			old.PerChat(b, profile, chats...)
			for b.Loop() {
				h := open(profile, (&rig{puppets: newPuppets()}).seams(), nil)
				list, err := h.WatchStatuses().Next(b.Context())
				b.StopTimer()
				if len(list.Changed) != len(chats) || err != nil || h.Close() != nil || first && os.Remove(filepath.Join(profile, journal.FileName)) != nil {
					b.Fatal(len(list.Changed), err)
				}
				b.StartTimer()
			}
		})
	}
}

// BenchmarkFirstUse opens a per-chat file of 61 MB.
func BenchmarkFirstUse(b *testing.B) {
	c := olderChat("large", "")
	for i := range 6100 {
		c.Rows = append(c.Rows, old.Turn(fmt.Sprint(i), "hello", strings.Repeat("some words ", 820))...)
	}
	for b.Loop() {
		b.StopTimer()
		profile := b.TempDir()
		old.PerChat(b, profile, c)
		h := open(profile, (&rig{puppets: newPuppets()}).seams(), nil)
		b.StartTimer()
		err := h.awaitHistory(b.Context(), (&rig{}).talkOf(c).id)
		b.StopTimer()
		if err != nil || h.Close() != nil {
			b.Fatal(err)
		}
		b.StartTimer()
	}
}
