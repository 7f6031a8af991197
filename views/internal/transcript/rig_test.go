package transcript

import (
	"fmt"
	"slices"
	"sort"
	"testing"
	"time"

	"orca/chat"
	"orca/views/internal/control/controltest"
	"orca/views/internal/document/documenttest"
)

// rig is a transcript in a window, with a stand-in for the host that answers
// requests for pages when it is told to settle.
type rig struct {
	documenttest.Screen
	view     *Transcript
	history  *chat.History
	all      []chat.Item
	sequence int64
	need     *chat.Range
}

const width, height = 900, 600

func newRig(t testing.TB, items ...chat.Item) *rig {
	window := controltest.New(t, "en")
	r := &rig{view: New(window.Kit), all: items}
	r.Screen = documenttest.Screen{T: t, Reader: &r.view.Reader}
	for i := range r.all {
		r.sequence++
		r.all[i].Position, r.all[i].Revision = chat.Position(r.sequence), r.sequence
	}
	r.view.OnNeed = func(need chat.Range) { r.need = &need }
	window.Fill(r.view, width, height)
	r.open("chat", Place{})
	return r
}

func (r *rig) open(id chat.ID, place Place) {
	r.history = &chat.History{}
	r.view.Open(id, r.history, "/project", place)
	r.status(chat.Idle)
	update := chat.Update{Fresh: true, Page: r.page(place.Range())}
	for _, item := range r.all[max(len(r.all)-20, 0):] {
		if item.Open() {
			update.Open = append(update.Open, item)
		}
	}
	r.apply(update)
	r.settle()
}

func (r *rig) status(status chat.Status) {
	r.view.SetStatus(chat.Summary{Record: chat.Record{Dir: "/project"}, Status: status})
}

func (r *rig) index(position chat.Position) int {
	return sort.Search(len(r.all), func(i int) bool { return r.all[i].Position >= position })
}

func (r *rig) page(need chat.Range) *chat.Page {
	at := r.index(need.At)
	from, to := max(at-need.Before, 0), min(at+need.After, len(r.all))
	page := &chat.Page{To: chat.End, Items: slices.Clone(r.all[from:to])}
	if from > 0 {
		page.From = r.all[from-1].Position + 1
	}
	if to < len(r.all) {
		page.To = r.all[to].Position
	}
	return page
}

func (r *rig) apply(update chat.Update) {
	update.Point = chat.Point{Epoch: 1, Sequence: r.sequence}
	r.history.Apply(update)
	r.view.Changed()
}

func (r *rig) settle() {
	for pages := 0; r.need != nil; pages++ {
		if pages > 200 {
			r.T.Fatalf("the transcript keeps asking: %+v", *r.need)
		}
		need := *r.need
		r.need = nil
		r.apply(chat.Update{Page: r.page(need)})
	}
}

// put revises an item, or adds one that has no position.
func (r *rig) put(item chat.Item) chat.Item {
	r.sequence++
	item.Revision = r.sequence
	if item.Position == 0 {
		item.Position = chat.Position(r.sequence)
		r.all = append(r.all, item)
	}
	r.all[r.index(item.Position)] = item
	r.apply(chat.Update{Rows: []chat.Row{{Sequence: r.sequence, Position: item.Position, Item: &item}}})
	return item
}

// stream appends to the last item, in the history alone.
func (r *rig) stream(text string) {
	r.sequence++
	r.apply(chat.Update{Rows: []chat.Row{{Sequence: r.sequence, Position: r.all[len(r.all)-1].Position, Text: text}}})
}

func message(text string) chat.Item {
	return chat.Item{Kind: chat.KindMessage, State: chat.Accepted, Text: text}
}

func reply(text string) chat.Item {
	return chat.Item{Kind: chat.KindReply, State: chat.Done, Text: text}
}

func tool(action chat.Action, subject, output string) chat.Item {
	return chat.Item{Kind: chat.KindTool, State: chat.Done, Text: output, Tool: &chat.Tool{Action: action, Subject: subject}}
}

func turn(verdict chat.Verdict, took time.Duration, files ...chat.Change) chat.Item {
	began := time.Unix(1e9, 0)
	return chat.Item{Kind: chat.KindTurn, State: chat.Done, Began: began, Ended: began.Add(took), Turn: &chat.Turn{Verdict: verdict, Files: files}}
}

func in(state chat.State, item chat.Item) chat.Item {
	item.State = state
	return item
}

// conversation is that many items of the usual kinds, each with its number.
func conversation(count int) []chat.Item {
	items := make([]chat.Item, count)
	for i := range items {
		switch i % 5 {
		case 0:
			items[i] = message(fmt.Sprintf("Question %d.", i))
		case 1, 2:
			items[i] = tool(chat.Read, fmt.Sprintf("/project/file%d.go", i), "package main")
		case 3:
			items[i] = tool(chat.Run, fmt.Sprintf("make step%d", i), fmt.Sprintf("step %d\nok", i))
		default:
			items[i] = reply(fmt.Sprintf("Answer %d. It has **bold** and `code`.\n\n- point %[1]d\n- another\n\n```go\nreturn %[1]d\n```", i))
		}
	}
	return items
}

func numbered(format string, count int) string {
	var text []byte
	for i := range count {
		text = fmt.Appendf(text, format, i)
	}
	return string(text)
}
