package electron

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	old "orca/internal/testrig/oldprofile"
)

// change is a row, or a mutation, of the model.
type change struct {
	kind, id, text string // text is a dispatch's state
	revision       int
	batch          []change
}

func (c change) String() string {
	switch c.kind {
	case "reply":
		return old.Item(c.id, c.revision, old.Message("assistant", c.text))
	case "echo":
		return old.Item("echo-"+c.id, c.revision, old.Message("user", "echoed"))
	case "tombstone":
		return fmt.Sprintf(`{"kind":"tombstone","itemId":%q,"revision":%d}`, c.id, c.revision)
	case "marker":
		return fmt.Sprintf(`{"kind":"tombstone","itemId":%q,"revision":9,"stopEvent":{"at":1}}`, c.id)
	case "submission":
		return old.Submission(c.id, c.text)
	case "dispatch":
		return old.Dispatch(c.id, c.text, "echo-"+c.id)
	case "batch":
		var mutations []string
		for _, m := range c.batch {
			mutations = append(mutations, m.String())
		}
		return fmt.Sprintf(`{"kind":"lifecycle-batch","settlementId":%q,"mutations":[%s]}`, c.id, strings.Join(mutations, ","))
	default:
		return c.text
	}
}

func drawChange(t *rapid.T, kinds ...string) change {
	c := change{
		kind: rapid.SampledFrom(kinds).Draw(t, "kind"), id: rapid.SampledFrom([]string{"a", "b", "c", "d"}).Draw(t, "id"),
		revision: rapid.IntRange(1, 4).Draw(t, "revision"), text: fmt.Sprint("text ", rapid.IntRange(0, 999).Draw(t, "text")),
	}
	switch c.kind {
	case "dispatch":
		c.text = rapid.SampledFrom([]string{"pending", "accepted", "rejected", "unknown"}).Draw(t, "state")
	case "batch":
		for range rapid.IntRange(0, 3).Draw(t, "mutations") {
			c.batch = append(c.batch, drawChange(t, "reply", "reply", "tombstone"))
		}
	}
	return c
}

// model decides each item by looking over all rows, where the fold goes row by row.
func model(rows []change) (lines []string) {
	var flat []change
	for i, c := range rows {
		if c.kind != "batch" {
			flat = append(flat, c)
		} else if !slices.ContainsFunc(rows[:i], func(o change) bool { return o.kind == "batch" && o.id == c.id }) {
			flat = append(flat, c.batch...)
		}
	}
	for i, c := range flat {
		first := func(kind string) int {
			return slices.IndexFunc(flat, func(o change) bool { return o.kind == kind && o.id == c.id })
		}
		switch {
		case c.kind == "torn":
			lines = append(lines, "unreadable failed: "+c.text)
		case first(c.kind) != i:
		case c.kind == "reply":
			if text, kept := modelReply(flat, c.id); kept {
				lines = append(lines, "reply completed: "+text)
			}
		case c.kind == "submission":
			lines = append(lines, fmt.Sprintf(modelDelivery(flat[i:], c.id), c.text))
		case c.kind == "echo" && (first("submission") < 0 ||
			!slices.ContainsFunc(flat[first("submission"):], func(o change) bool { return o.kind == "dispatch" && o.id == c.id })):
			lines = append(lines, "message accepted: echoed")
		}
	}
	return lines
}

func modelReply(rows []change, id string) (text string, kept bool) {
	highest := 0
	for _, c := range rows {
		if c.id == id && c.revision >= highest && c.kind == "tombstone" {
			return "", false
		} else if c.id == id && c.revision >= highest && c.kind == "reply" {
			highest, text = c.revision, c.text
		}
	}
	return text, true
}

func modelDelivery(rows []change, id string) string {
	line := "message unknown: %s"
	for _, c := range rows {
		switch {
		case c.kind != "dispatch" || c.id != id:
		case c.text == "accepted":
			return "message accepted: %s"
		case c.text == "rejected":
			line = "message not_sent: %s (electronNotSent)"
		default:
			line = "message unknown: %s"
		}
	}
	return line
}

func TestFoldAgreesWithAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var changes []change
		var rows []string
		for range rapid.IntRange(0, 40).Draw(t, "rows") {
			c := drawChange(t, "reply", "reply", "echo", "tombstone", "marker", "submission", "dispatch", "batch", "torn")
			changes, rows = append(changes, c), append(rows, c.String())
		}
		wantLines(t, folded(t, rows...), model(changes)...)
	})
}

func TestTombstoneRemovesASubmissionByEitherName(t *testing.T) {
	for _, id := range []string{"echo", "orca:a%20b"} {
		wantLines(t, folded(t, old.Submission("a b", "hello"), old.Dispatch("a b", "accepted", "echo"), change{kind: "tombstone", id: id, revision: 1}.String(),
			old.Item("echo", 2, old.Message("user", "hello"))))
	}
}

func TestTurnEndsBehindWhatItWrote(t *testing.T) {
	turn := func(id, state string) string { return old.Item(id, 1, `{"kind":"turn","state":"`+state+`"}`) }
	says := func(role, text string) string { return old.Item(text, 1, old.Message(role, text)) }
	wantLines(t, folded(t,
		says("user", "one"), turn("1", "running"), says("assistant", "a"), says("user", "steer"), says("assistant", "b"), turn("1", "completed"),
		says("system", "between"),
		says("user", "two"), turn("2", "running"), says("assistant", "c"),
		says("user", "three"), turn("3", "running"), turn("2", "unverifiable"), says("assistant", "d"), turn("3", "interrupted"),
		old.Item("4", 1, `{"kind":"status","text":"Working","turnLifecycle":{"state":"running"}}`), says("assistant", "e")),
		"message accepted: one", "reply completed: a", "message accepted: steer", "reply completed: b", "turn completed", "note completed: between",
		"message accepted: two", "reply completed: c", "turn unconfirmed",
		"message accepted: three", "reply completed: d", "turn interrupted", "reply completed: e", "turn unconfirmed")
}

func TestFoldHoldsNoBodies(t *testing.T) {
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const items, size = 20, 50 << 10
	f, body, before := newFold(io.Discard), old.Message("assistant", strings.Repeat("x", size)), live()
	for i := range items {
		f.add(moment{}, []byte(old.Item(fmt.Sprint(i), 1, body)))
	}
	if held := live() - before; held > items*size/10 || len(f.order()) != items {
		t.Errorf("%d items take %d bytes", len(f.order()), held)
	}
}

func FuzzFold(f *testing.F) {
	for _, body := range everyBody {
		f.Add(old.Item("a", 1, body.stored))
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows := slices.Concat(old.Turn("1", "before", "one"), []string{text, old.Item("the last row's id", 1, old.Message("assistant", "after"))})
		if got := folded(t, rows...); !slices.Contains(got.lines(), "reply completed: after") {
			t.Errorf("a row cost another: %q", got.lines())
		}
	})
}
