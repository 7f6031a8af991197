package host

import (
	"database/sql"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/chatfile"
	"orca/journal"
)

func check(b *testing.B, err error) {
	if b.Helper(); err != nil {
		b.Fatal(err)
	}
}

// largeExport writes a chat of that much of Go's own source, which has a real vocabulary.
func largeExport(b *testing.B, size int) string {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	check(b, err)
	file, err := os.Create(filepath.Join(b.TempDir(), "large.json"))
	check(b, err)
	defer file.Close()
	out, n := chatfile.NewWriter(file, chatfile.Head{Record: json.RawMessage(`{"id":"large","listed":true}`)}), 0
	check(b, filepath.WalkDir(filepath.Join(strings.TrimSpace(string(root)), "src")+"/", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || size <= 0 || !strings.HasSuffix(path, ".go") {
			return err
		}
		for text, _ := os.ReadFile(path); len(text) > 0 && size > 0; n++ { // a folder may be named so
			item, length := said(chat.KindReply, chat.Done, ""), []int{200, 1500, 600, 4000, 300, 30_000}[n%6]
			if length >= 4000 {
				item.Kind, item.Tool = chat.KindTool, &chat.Tool{Action: chat.Read, Subject: filepath.Base(path)}
			}
			length = min(length, len(text))
			item.Text, text, size = string(text[:length]), text[length:], size-length
			encoded, _ := json.Marshal(item)
			check(b, out.Item(encoded))
		}
		return nil
	}))
	if check(b, out.Close()); size > 0 {
		b.Fatal("Go's source is too short")
	}
	return file.Name()
}

// BenchmarkImportBesideAStream imports and indexes 61 MB while another chat streams. A pause
// is the time from a batch of that chat's text being due until its reader has it.
func BenchmarkImportBesideAStream(b *testing.B) {
	path := largeExport(b, 61<<20)
	for b.Loop() {
		h := open(b.TempDir(), (&rig{puppets: newPuppets()}).seams(), nil)
		stream := streamer(b, h)
		began := time.Now()
		alone := stream(func() bool { return time.Since(began) > 10*time.Second })

		var ended atomic.Bool
		go func() {
			defer ended.Store(true)
			importAndIndex(b, h, path)
		}()
		beside := stream(ended.Load)
		b.ReportMetric(alone[len(alone)-1].Seconds()*1000, "longest-alone-ms")
		b.ReportMetric(beside[len(beside)-1].Seconds()*1000, "longest-ms")
		b.ReportMetric(beside[len(beside)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(float64(len(beside)), "batches")
		check(b, h.Close())
	}
}

// streamer returns a function that streams until told, and returns its pauses, sorted.
func streamer(b *testing.B, h *Host) func(until func() bool) []time.Duration {
	record, err := h.Create(b.Context(), puppetAgent, b.TempDir())
	check(b, err)
	var r *run
	check(b, h.do(b.Context(), record.ID, func(c *conversation) error {
		r = c.newRun()
		return nil
	}))
	r.emit(agent.TurnStarted{})
	watch := h.Watch(record.ID, latest)
	_, err = watch.Next(b.Context())
	check(b, err)
	return func(until func() bool) (pauses []time.Duration) {
		for ; !until(); time.Sleep(textBatch) {
			began := time.Now()
			r.emit(agent.Text{Key: "a", Kind: chat.KindReply, Delta: "a few more words "})
			h.post(record.ID, (*conversation).flush)
			_, err := watch.Next(b.Context())
			check(b, err)
			pauses = append(pauses, time.Since(began))
		}
		slices.Sort(pauses)
		return pauses
	}
}

func importAndIndex(b *testing.B, h *Host, path string) {
	began := time.Now()
	state, err := h.Import(b.Context(), path, "")
	for err == nil && state.State == chat.Running {
		state, err = h.ImportProgress(b.Context(), state.ID)
	}
	if err != nil || len(state.Chats) != 1 || state.Chats[0].Outcome != chat.Copied {
		b.Errorf("got %+v and %v", state, err)
		return
	}
	b.ReportMetric(time.Since(began).Seconds(), "import-s")
	db, _ := sql.Open("sqlite3", "file:"+filepath.Join(h.profile, journal.FileName)+"?mode=ro") // the query tells
	defer db.Close()
	for indexed := false; !indexed && err == nil; time.Sleep(100 * time.Millisecond) {
		err = db.QueryRow("SELECT (SELECT coalesce(max(through), 0) FROM shards) >= (SELECT max(number) FROM documents)").Scan(&indexed)
	}
	if b.ReportMetric(time.Since(began).Seconds(), "indexed-s"); err != nil {
		b.Error(err)
	}
}
