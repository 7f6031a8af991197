package electron

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"orca/chat"
	"orca/host/internal/intake"
	"orca/host/internal/picture"
	"orca/internal/testrig/oldprofile"
)

// heard is a sink that keeps all.
type heard struct {
	intake.Sink
	items []chat.Item
	notes []chat.Reason
}

func (h *heard) Item(item chat.Item) error {
	h.items = append(h.items, item)
	return nil
}

func (h *heard) Image(name string, data []byte) (chat.Image, error) {
	return picture.Describe(name, data)
}

func (h *heard) Note(cause *chat.Refusal) { h.notes = append(h.notes, cause.Reason) }

// lines has one for each item, and then one for each note.
func (h *heard) lines() (lines []string) {
	for _, item := range h.items {
		line := fmt.Sprintf("%s %s", item.Kind, item.State)
		if item.Turn != nil {
			line = "turn " + string(item.Turn.Verdict)
		}
		if item.Text != "" {
			line += ": " + item.Text
		}
		if item.Cause != nil {
			line += " (" + string(item.Cause.Reason) + ")"
		}
		lines = append(lines, line)
	}
	for _, note := range h.notes {
		lines = append(lines, string(note))
	}
	return lines
}

func must(t oldprofile.Tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t oldprofile.Tester, from intake.Conversation) *heard {
	t.Helper()
	to := &heard{}
	must(t, from.Trouble)
	must(t, from.Read(context.Background(), to))
	return to
}

func wantLines(t oldprofile.Tester, got *heard, want ...string) {
	t.Helper()
	if !slices.Equal(got.lines(), want) {
		t.Fatal("got\n\t" + strings.Join(got.lines(), "\n\t") + "\nwant\n\t" + strings.Join(want, "\n\t"))
	}
}

// folded returns the items of rows, with no database.
func folded(t oldprofile.Tester, rows ...string) *heard {
	t.Helper()
	var spool strings.Builder
	f, to := newFold(&spool), &heard{}
	for i, text := range rows {
		f.add(moment{int64(i + 1), oldprofile.Began + 1000*int64(i+1)}, []byte(text))
	}
	must(t, tell(f, strings.NewReader(spool.String()), to))
	return to
}
