package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"orca/chat"
	"orca/host"
	"orca/i18n"
	"orca/journal"
	"orca/views"
)

// stage is the whole window on a real host and journal. Fyne's test driver
// paints nothing, and the host is read on the one thread, so a benchmark's time
// is all the work from an action to the placed lines.
type stage struct {
	*testing.B
	profile string
	host    *host.Host
	first   chat.Range
	watch   *host.Watch
	watcher views.Watcher
	window  fyne.Window
	content *views.Window
	// due says that the window waits for a page.
	due bool
}

const measuredChat chat.ID = "measured"

// atEachLength runs a benchmark on chats from short to very long.
func atEachLength(b *testing.B, measure func(*stage)) {
	for _, items := range []int{100, 10_000, 100_000} {
		b.Run(fmt.Sprintf("items=%d", items), func(b *testing.B) {
			s := &stage{B: b, profile: b.TempDir(), window: test.NewTempApp(b).NewWindow("")}
			s.store(items)
			s.host = host.Open(s.profile)
			defer func() { s.host.Close() }()
			s.show()
			measure(s)
			s.wantShown("Answer")
		})
	}
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// store writes a chat in turns of five items.
func (s *stage) store(items int) {
	j, err := journal.Open(filepath.Join(s.profile, journal.FileName))
	s.must(err)
	dir, now := s.TempDir(), time.Now()
	s.must(j.Create(chat.Record{ID: measuredChat, Agent: "demo", Dir: dir, Project: dir, Listed: true, Created: now}))
	s.must(j.Write(measuredChat, journal.Transition{func(tx *journal.Tx) error {
		for n := range items / 5 {
			reply := fmt.Sprintf("Answer %d has **bold**, `code` and %s.\n\n- point %[1]d\n- another\n\n```go\nreturn %[1]d\n```", n, strings.Repeat("more words, ", 20))
			for _, item := range []chat.Item{
				{Kind: chat.KindMessage, State: chat.Accepted, Text: fmt.Sprintf("Question %d?", n)},
				{Kind: chat.KindTool, State: chat.Done, Text: "package main", Tool: &chat.Tool{Action: chat.Read, Subject: fmt.Sprintf("file%d.go", n)}},
				{Kind: chat.KindTool, State: chat.Done, Text: fmt.Sprintf("step %d\nok", n), Tool: &chat.Tool{Action: chat.Run, Subject: "make"}},
				{Kind: chat.KindReply, State: chat.Done, Text: reply},
				{Kind: chat.KindTurn, State: chat.Done, Began: now, Ended: now, Turn: &chat.Turn{Verdict: chat.Completed}},
			} {
				tx.Add("", item)
			}
		}
		return nil
	}}))
	s.must(j.Close())
}

// show fills the window anew, which opens the chat.
func (s *stage) show() {
	s.content = views.New(s.window, views.Settings{Words: i18n.New("en"), Dark: true}, views.State{}, views.Intents{Chats: views.Chats{
		Watch:      func(_ chat.ID, first chat.Range, watcher views.Watcher) { s.first, s.watcher = first, watcher },
		Load:       func(page chat.Range) { s.watch.Load(page); s.due = true },
		MarkUnread: func(chat.ID, bool, views.Done) {},
		SaveDraft:  func(chat.ID, chat.Content) {},
	}})
	s.window.Resize(fyne.NewSize(1280, 800))
	statuses, err := s.host.WatchStatuses().Next(s.Context())
	s.must(err)
	s.content.Apply(statuses)
	s.open()
}

func (s *stage) open() {
	s.watch, s.due = s.host.Watch(measuredChat, s.first), true
	draft, err := s.host.Draft(s.Context(), measuredChat)
	s.must(err)
	s.watcher.Opened(func() chat.Content { return draft })
	s.settle()
}

// settle gives the window the pages that it has asked for.
func (s *stage) settle() {
	for s.due {
		s.due = false
		update, err := s.watch.Next(s.Context())
		s.must(err)
		s.watcher.Updated(update)
	}
}

// wantShown fails unless the transcript has loaded a text.
func (s *stage) wantShown(text string) {
	for _, object := range test.LaidOutObjects(s.window.Content()) {
		if reader, ok := object.(interface {
			SelectAll()
			SelectedText() string
		}); ok {
			if reader.SelectAll(); strings.Contains(reader.SelectedText(), text) {
				return
			}
		}
	}
	s.Fatalf("the window doesn't show %q", text)
}

// BenchmarkStart opens the journal, builds the window with empty text caches and shows the chat.
func BenchmarkStart(b *testing.B) {
	atEachLength(b, func(s *stage) {
		for s.Loop() {
			s.StopTimer()
			s.host.Close()
			s.StartTimer()
			s.host = host.Open(s.profile)
			s.show()
		}
	})
}

// BenchmarkOpen shows the chat's end in a window that is running.
func BenchmarkOpen(b *testing.B) {
	atEachLength(b, func(s *stage) {
		for s.Loop() {
			s.open()
		}
	})
}

// BenchmarkScroll is one notch of the wheel, with the pages that it needs. It
// turns round at either end, so the shortest chat soon stops meeting new text.
func BenchmarkScroll(b *testing.B) {
	atEachLength(b, func(s *stage) {
		notch := float32(25)
		for s.Loop() {
			before := s.content.State().Places[measuredChat]
			test.Scroll(s.window.Canvas(), fyne.NewPos(700, 300), 0, notch)
			if s.settle(); s.content.State().Places[measuredChat] == before {
				notch = -notch
			}
		}
	})
}

// BenchmarkType is a letter and a Backspace in the composer.
func BenchmarkType(b *testing.B) {
	atEachLength(b, func(s *stage) {
		composer := s.window.Canvas().Focused()
		test.Type(composer, "Some words of a draft ")
		for n := 0; s.Loop(); n++ {
			composer.TypedRune('a' + rune(n%26))
			composer.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
		}
	})
}
