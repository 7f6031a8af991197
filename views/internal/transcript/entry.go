package transcript

import (
	"orca/chat"
	"orca/views/internal/document"
)

// tail is the key of the line that says what the chat is doing. Queued
// messages follow it, wherever they stand in the history.
const tail chat.Position = 1 << 62

// longestRun is the most calls that fold into one line.
const longestRun = 200

// entry is what one block shows: an item, a folded run, or the status line.
type entry struct {
	key, through chat.Position
	item         *chat.Item // nil for the status line
	// run is set on the first of a run of reads and searches, or of subagents' calls.
	run []*chat.Item
	// member marks an item of a run that is open.
	member bool
}

type status struct {
	chat.Status
	stopping bool
}

func (s status) busy() bool { return s.Status == chat.Working || s.Status == chat.Waiting }

// group turns the items into entries. Only a window that reaches the end of
// the history has a tail.
func (t *Transcript) group(reachesEnd bool) []entry {
	entries, cards := t.entries[:0], t.docked()
	var run []*chat.Item
	for i := range t.items {
		item := &t.items[i]
		if hidden(item) || cards.asksFor(item) || t.approvals.paired[item.Position] {
			continue
		}
		folds := t.folds(item)
		if !folds || len(run) == longestRun || len(run) > 0 && delegated(run[0]) != delegated(item) {
			entries, run = t.appendRun(entries, run), nil
		}
		if folds {
			run = append(run, item)
		} else {
			entries = append(entries, entry{key: item.Position, through: item.Position, item: item})
		}
	}
	entries = t.appendRun(entries, run)
	if !reachesEnd {
		return entries
	}
	return t.appendTail(entries, cards)
}

// appendTail adds the status line and the messages that wait. One that waits
// for no turn is what the chat is working on, so it comes first.
func (t *Transcript) appendTail(entries []entry, cards docked) []entry {
	var queued []entry
	running := false
	for _, item := range t.history.Open() {
		running = running || item.Kind == chat.KindTurn
		if item.State == chat.Queued {
			queued = append(queued, entry{key: tail + item.Position, through: tail + item.Position, item: &item})
		}
	}
	if !t.status.busy() || len(cards) > 0 {
		return append(entries, queued...)
	}
	key := tail
	if !running && len(queued) > 0 {
		key = chat.End - 1
		entries, queued = append(entries, queued...), nil
	}
	return append(append(entries, entry{key: key, through: key}), queued...)
}

// hidden reports whether an item is shown somewhere other than in its place.
func hidden(item *chat.Item) bool {
	return item.State == chat.Pending || item.State == chat.Queued || item.Kind == chat.KindTurn && item.Open()
}

// folds reports whether an item may go into a run. A failure never does, nor a call that carries its card.
func (t *Transcript) folds(item *chat.Item) bool {
	return item.Kind == chat.KindTool && item.Tool != nil &&
		(item.Tool.Action == chat.Read || item.Tool.Action == chat.Search || delegated(item)) &&
		(item.State == chat.Done || item.State == chat.Running) && t.approvals.byCall[item.Position] == nil
}

// delegated reports whether an item is a subagent's call.
func delegated(item *chat.Item) bool {
	return item.Kind == chat.KindTool && item.Tool != nil && item.Tool.Subagent != ""
}

func (t *Transcript) appendRun(entries []entry, run []*chat.Item) []entry {
	if len(run) > 1 && !t.runOpen(run) {
		return append(entries, entry{key: run[0].Position, through: run[len(run)-1].Position, item: run[0], run: run})
	}
	for i, item := range run {
		e := entry{key: item.Position, through: item.Position, item: item, member: len(run) > 1}
		if i == 0 && e.member {
			e.run = run
		}
		entries = append(entries, e)
	}
	return entries
}

// guess returns roughly how tall an entry is, without laying it out.
func (t *Transcript) guess(e entry) float32 {
	const line, excerpt, pictures = 32, 220, 150
	item := e.item
	switch {
	case item == nil || e.run != nil && !e.member:
		return line
	case item.Prompts() || item.Kind == chat.KindReply:
		return line/2 + document.Guess(item.Text) + pictures*float32(min(len(item.Images), 1))
	case (IsTask(*item) || delegated(item)) && !t.open(item):
		return line
	case t.open(item):
		item = t.whole(item)
		height := line + document.Guess(item.Text)
		for _, change := range toolOf(item).Changes {
			height += line + document.Guess(change.Patch)
		}
		return height
	case item.Kind == chat.KindTool && toolOf(item).Action == chat.Run:
		return line + min(document.Guess(item.Text), excerpt)
	case item.Kind == chat.KindTool && len(toolOf(item).Changes) > 0:
		return line + min(document.Guess(item.Tool.Changes[0].Patch), 2*excerpt)
	default:
		return line * float32(1+len(item.Steps))
	}
}

func toolOf(item *chat.Item) chat.Tool {
	if item.Tool == nil {
		return chat.Tool{Action: chat.Other}
	}
	return *item.Tool
}
