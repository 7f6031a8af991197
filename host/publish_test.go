package host

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"orca/chat"
	"orca/host/internal/saved"
	"orca/internal/agent"
)

// savedEntry is a chat in last-status.json, as another program would read it.
type savedEntry struct {
	Status, Verdict, Prompt, Preview, Name string
	Since, Active                          int64
}

func (c talk) saved() (entry savedEntry, found bool) {
	c.Helper()
	var file struct{ StructuredSessions map[chat.ID]savedEntry }
	c.must(json.Unmarshal([]byte(c.file(saved.FileName)), &file))
	entry, found = file.StructuredSessions[c.id]
	return entry, found
}

// restartWith has the next host find saved statuses that edit has changed.
func (r *rig) restartWith(edit func(file string) string) {
	r.Helper()
	r.must(r.Close())
	r.writeFile(saved.FileName, edit(r.file(saved.FileName)))
	logbook.take()
	r.launch()
}

func TestStatusIsSavedAtOnceAndStreamedTextNever(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		if entry, _ := c.saved(); entry.Status != "working" {
			r.Errorf("saved %+v", entry)
		}
		r.wantUnchanged(func() {
			for range 3 {
				c.agent().do(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "word "})
				r.pass(time.Minute)
			}
		}, saved.FileName)

		c.agent().finish(chat.Completed)
		now := time.Now().UnixMilli()
		if entry, _ := c.saved(); entry != (savedEntry{"idle", "completed", "first", "word word word", "first", now, now}) {
			r.Errorf("saved %+v", entry)
		}

		r.must(r.Rename(r.Context(), c.id, "renamed"))
		r.restart()
		if entry, _ := c.saved(); entry.Name != "renamed" {
			r.Errorf("quitting saved %+v", entry)
		}
	})
}

func TestIdleChatsAreListedWithNoHistoryOpenedAndNothingWritten(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		r.must(r.MarkUnread(r.Context(), c.id, false))
		r.must(r.Close())
		r.pass(10 * 365 * 24 * time.Hour)
		r.writeFile(saved.FileName, strings.Replace(r.file(saved.FileName), `"preview":"first"`, `"preview": "only in the file"`, 1))
		r.wantUnchanged(func() {
			r.launch()
			if got := c.summary(); got.Preview != "only in the file" || got.Verdict != chat.Completed || got.Unread {
				r.Errorf("summary is %+v", got)
			}
			r.wantNoneInMemory()
			r.restart()
		}, saved.FileName)
	})
}

func TestRecordOutranksItsSavedCopy(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		r.restartWith(strings.NewReplacer(`"name":"first"`, `"name":"stale"`).Replace)
		if got := c.summary().Name; got != "first" {
			r.Errorf("the name is %q", got)
		}
	})
}

func TestStatusComesFromTheHistoryWhenItsEntryWillNotDo(t *testing.T) {
	for name, edit := range map[string]func(string) string{
		"missing": func(string) string { return "{}" },
		"working": strings.NewReplacer(`"idle"`, `"working"`, `"completed"`, `"failed"`).Replace,
		"waiting": strings.NewReplacer(`"idle"`, `"waiting"`, `"completed"`, `"failed"`).Replace,
		"behind":  strings.NewReplacer(`"sequence":`, `"sequence":9`, `"completed"`, `"failed"`).Replace,
	} {
		t.Run(name, func(t *testing.T) {
			story(t, func(r *rig) {
				c := restingChat(r)
				r.restartWith(edit)
				c.wantStatus(chat.Idle, chat.Completed)
				if entry, _ := c.saved(); entry.Status != "idle" || entry.Verdict != "completed" {
					r.Errorf("saved %+v", entry)
				}
			})
		})
	}
}

func TestOpenWorkIsSettledWhateverWasSaved(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		idle := r.file(saved.FileName)
		c.send("second")
		r.crash(func() { r.writeFile(saved.FileName, idle) })
		c.wantStatus(chat.Idle, chat.Interrupted)
	})
}

func TestEntryGoesWithItsChat(t *testing.T) {
	story(t, func(r *rig) {
		closed, deleted, kept := restingChat(r), restingChat(r), restingChat(r)
		before := r.file(saved.FileName)
		want := func() {
			r.Helper()
			for c, want := range map[talk]bool{closed: false, deleted: false, kept: true} {
				if _, found := c.saved(); found != want {
					r.Errorf("an entry is there: %t", found)
				}
			}
		}
		r.must(r.CloseChat(r.Context(), closed.id))
		r.must(r.Delete(r.Context(), deleted.id))
		want()
		r.restartWith(func(string) string { return before })
		want()
	})
}

func TestWhatThisBuildCannotParseIsWrittenBack(t *testing.T) {
	const other, entry = `"terminals":{"<a>":[1e3]}`, `"future":{"status":"dreaming"}`
	story(t, func(r *rig) {
		restingChat(r)
		r.restartWith(func(string) string { return "{" + other + `,"structuredSessions":{` + entry + "}}" })
		restingChat(r)
		if file := r.file(saved.FileName); !strings.Contains(file, other) || !strings.Contains(file, entry) || strings.Count(file, `"idle"`) != 2 {
			r.Errorf("the file is %s", file)
		}
	})
}

func TestListedChatKeepsAnEntryThatThisBuildCannotParse(t *testing.T) {
	story(t, func(r *rig) {
		c := restingChat(r)
		r.restartWith(func(file string) string { return strings.Replace(file, `"idle"`, `"dreaming"`, 1) })
		c.wantStatus(chat.Idle, chat.Completed)
		r.restart()
		if entry, _ := c.saved(); entry.Status != "dreaming" {
			r.Errorf("saved %+v", entry)
		}
	})
}

func TestUnreadableSavedStatusesAreNeverOverwritten(t *testing.T) {
	for _, content := range []string{`{"structuredSessions":{"cut`, `[]`, `{"structuredSessions":7}`} {
		story(t, func(r *rig) {
			c := restingChat(r)
			r.restartWith(func(string) string { return content })
			c.wantStatus(chat.Idle, chat.Completed)
			restingChat(r)
			r.restart()
			if got := r.file(saved.FileName); got != content {
				r.Errorf("%s became %s", content, got)
			}
		})
	}
}

func TestManyStatusesAreOneUpdateAtStartup(t *testing.T) {
	const chats = 30
	story(t, func(r *rig) {
		for range chats {
			restingChat(r)
		}
		for most, forget := range map[uint64]func(){
			1: func() {},
			2: func() { r.must(os.Remove(filepath.Join(r.profile, saved.FileName))) }, // the list, then all statuses
		} {
			r.must(r.Close())
			forget()
			r.launch()
			watch := r.Host.WatchStatuses()
			list, err := watch.Next(r.Context())
			r.must(err)
			if len(list.Changed) != chats || watch.Version() != most {
				r.Errorf("%d chats took %d updates, want %d", len(list.Changed), watch.Version(), most)
			}
		}
	})
}
