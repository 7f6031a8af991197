package torture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"orca/chat"
	"orca/journal"
)

func (w *world) limitFileSize(pid int, size uint64) {
	var limit unix.Rlimit
	w.must(unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &limit))
	limit.Cur = min(size, limit.Max)
	w.must(unix.Prlimit(pid, unix.RLIMIT_FSIZE, &limit, nil))
}

func (w *world) trouble() *chat.Refusal {
	statuses, err := w.Client.WatchStatuses().Next(w.t.Context())
	w.must(err)
	return statuses.Trouble
}

func (w *world) lastReply(id chat.ID) (text string) {
	history, err := w.history(id)
	w.must(err)
	for _, item := range history.Items() {
		if item.Kind == chat.KindReply {
			text = item.Text
		}
	}
	return text
}

func TestFileSizeLimitRefusesSendsLosesNothingAndClears(t *testing.T) {
	w := newWorld(t, 2)
	writer, streamer := w.users[0], w.users[1]
	w.Do("chat", "wait", string(writer.id))
	w.Do("chat", "wait", string(streamer.id))
	w.Quit()
	pid := w.Serve()
	w.Do("chat", "send", string(writer.id), "say started", "--wait") // an agent started later would inherit the limit
	w.must(streamer.send(t.Context(), streamer.message("say before: \nawait limited\nstream 300")))
	w.Await("the reply to begin", func() bool { return w.lastReply(streamer.id) == "before: " })

	log, err := os.Stat(filepath.Join(w.Profile, journal.FileName+"-wal"))
	w.must(err)
	w.limitFileSize(pid, uint64(log.Size())+10_000) // so a commit fails halfway through a page
	refused := writer.message("say late\n" + strings.Repeat("padding ", 5000))
	result := w.Run("chat", "send", string(writer.id), refused.text, "--client-id", refused.clientID, "--json")
	var refusal chat.Refusal
	if json.Unmarshal([]byte(result.Stderr), &refusal) != nil || result.Exit != 1 || refusal.Reason != chat.CannotSave {
		t.Fatalf("the send gave %+v", result)
	}
	w.must(os.WriteFile(filepath.Join(w.Root, "limited"), nil, 0o600))
	w.Await("the host to say that it can't save", func() bool { return w.trouble() != nil })
	if shown := w.Do("chat", "show", string(writer.id)); !strings.Contains(shown, "started") || strings.Contains(shown, "padding") {
		t.Errorf("meanwhile the history is %.500q", shown)
	}

	w.limitFileSize(pid, unix.RLIM_INFINITY)
	w.Await("the trouble to clear by itself", func() bool { return w.trouble() == nil })
	w.Do("chat", "wait", string(streamer.id))
	want := "before: "
	for i := range 300 {
		want += fmt.Sprint(i+1, " ")
	}
	if got := w.lastReply(streamer.id); got != want {
		t.Errorf("the reply that streamed meanwhile is %q", got)
	}
	w.must(writer.send(t.Context(), refused))
	w.Do("chat", "wait", string(writer.id))
	w.Kill()
	w.Serve()
	if broken := w.check(); broken != nil || w.lastReply(writer.id) != "late" {
		t.Errorf("%q; the reply is %q", broken, w.lastReply(writer.id))
	}
}

func TestDamagedJournalIsLeftAloneUntilRecovered(t *testing.T) {
	w := passedWorld(t)
	w.Quit()
	db := w.openJournal("rw")
	var page, size int
	w.must(db.QueryRow(`SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'drafts'`).Scan(&page, &size))
	w.must(db.Close())
	path := filepath.Join(w.Profile, journal.FileName)
	damaged, err := os.ReadFile(path)
	w.must(err)
	copy(damaged[(page-1)*size:], bytes.Repeat([]byte{0xff}, size))
	w.must(os.WriteFile(path, damaged, 0o600))

	w.Serve()
	if listed := w.Run("chat", "list"); listed.Exit != 1 || !strings.Contains(listed.Stderr, "orca journal recover") {
		t.Errorf("the list gave %+v", listed)
	}
	var recovered chat.Recovered
	w.must(json.Unmarshal([]byte(w.Do("journal", "recover", "--json")), &recovered))
	if aside, err := os.ReadFile(recovered.Aside); !slices.Equal(aside, damaged) || recovered.Chats != 1 {
		t.Errorf("got %+v, with %d bytes set aside (%v)", recovered, len(aside), err)
	}
	if broken := w.check(); broken != nil {
		t.Errorf("after recovery: %q", broken)
	}
}
