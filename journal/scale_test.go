package journal

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"orca/chat"
)

var profileMB = flag.Int("profile-mb", 100, "how much text BenchmarkProfile stores")

// goSource returns the standard library's source, which is real code and prose with a large vocabulary.
func goSource(b *testing.B) string {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	must(b, err)
	var all strings.Builder
	must(b, filepath.WalkDir(filepath.Join(strings.TrimSpace(string(root)), "src")+"/", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") {
			text, _ := os.ReadFile(path) // a folder may be named so
			all.Write(text)
		}
		return err
	}))
	return all.String()
}

// turnSizes are the bytes of a turn's items: a message, a reply, and four calls' outputs.
var turnSizes = []int{200, 1500, 400, 2000, 6000, 20000}

// storeChat adds a chat with about that much text.
func storeChat(b *testing.B, j *Journal, id chat.ID, bytes int, next func(size int) string) {
	must(b, j.Create(chat.Record{ID: id, Name: "Chat " + string(id)}))
	for bytes > 0 {
		write := func(tx *Tx) {
			for i := 0; i < 50*len(turnSizes) && bytes > 0; i++ {
				item := reply(chat.Done, next(turnSizes[i%len(turnSizes)]))
				if i%len(turnSizes) >= 2 {
					item.Kind, item.Tool = chat.KindTool, &chat.Tool{Action: chat.Run, Subject: "cat 設定"}
				}
				tx.Add("", item)
				bytes -= len(item.Text)
			}
		}
		must(b, j.Write(id, Transition{step(write)}))
	}
}

// reportWaits reports how long another chat's writes take while some work goes on.
func reportWaits(b *testing.B, j *Journal, work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	var waits []float64
	for {
		began := time.Now()
		must(b, j.Write(testChat, Transition{Probe}))
		waits = append(waits, float64(time.Since(began))/float64(time.Millisecond))
		select {
		case <-time.After(5 * time.Millisecond):
		case <-done:
			slices.Sort(waits)
			b.ReportMetric(waits[len(waits)/2], "median-wait-ms")
			b.ReportMetric(waits[len(waits)*99/100], "p99-wait-ms")
			b.ReportMetric(waits[len(waits)-1], "longest-wait-ms")
			return
		}
	}
}

// BenchmarkProfile has 1,090 chats, of which the oldest has 61 MB. Its parts change it, so each runs once.
func BenchmarkProfile(b *testing.B) {
	if flag.Lookup("test.benchtime").Value.String() != "1x" {
		b.Skip("it needs -benchtime 1x")
	}
	const chats, large = 1090, 61 << 20
	j, source, at := untended(b, shardBytes), goSource(b), 0
	next := func(size int) string {
		if at += size; at > len(source) {
			at = size
		}
		return strings.ToValidUTF8(source[at-size:at], "")
	}
	storeChat(b, j, "large", large, next)
	must(b, j.Write("large", Transition{add("xylophone")}))
	for i := 1; i < chats; i++ {
		storeChat(b, j, chat.ID(fmt.Sprint(i)), (*profileMB<<20-large)/chats, next)
	}
	tend := func() {
		if err := j.tend(b.Context()); err != nil {
			b.Error(err)
		}
	}
	b.Run("index", func(b *testing.B) {
		unindexed := count(b, j, "PRAGMA page_count")
		reportWaits(b, j, tend)
		b.ReportMetric(float64(unindexed*pageSize>>20), "rows-MB")
		b.ReportMetric(float64((count(b, j, "PRAGMA page_count")-unindexed)*pageSize>>20), "index-MB")
	})
	for _, text := range []string{"xylophone", "absentword", "return", "ErrUnexpectedEOF", "io.Reader", "the xylophone", "re", "e", "設定"} {
		b.Run("search "+text, func(b *testing.B) {
			best := time.Hour
			for range 5 {
				began := time.Now()
				b.ReportMetric(float64(len(snippets(b, j, text))), "hits")
				best = min(best, time.Since(began))
			}
			b.ReportMetric(float64(best), "ns/op")
		})
	}
	b.Run("find", func(b *testing.B) {
		_, err := j.Find(b.Context(), "large", "UnexpectedEOF", 0)
		must(b, err)
	})
	b.Run("rewind 10 turns", func(b *testing.B) {
		must(b, j.Write("large", Transition{step(func(tx *Tx) { tx.Cut(chat.Position(tx.Entry().Point.Sequence) - 60) })}))
	})
	b.Run("delete", func(b *testing.B) {
		reportWaits(b, j, func() {
			if err := j.Delete("large"); err != nil {
				b.Error(err)
			}
		})
	})
	b.Run("rebuild", func(b *testing.B) { reportWaits(b, j, tend) })
}
