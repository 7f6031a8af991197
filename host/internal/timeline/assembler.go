// Package timeline decides what is written to a history: for the events of
// any agent, for the user's commands, and for work that was cut short. It
// keeps no state, and each step decides from what is stored when it runs.
package timeline

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/journal"
)

// Assembler turns the events of one process into transitions.
type Assembler struct {
	// Process keeps this process's keys apart from those of earlier ones.
	Process string
	// Agent is the agent's title, for the words of notes.
	Agent string
	// Equipped says that the process was given Orca's own tools.
	Equipped bool
	// InAccount, if set, points a sign-in command at the agent's own account.
	InAccount func(command string) string
}

// Transition returns all that an event, which arrived at that time, writes.
func (a Assembler) Transition(event agent.Event, at time.Time) journal.Transition {
	switch event := event.(type) {
	case agent.Accepted:
		return journal.Transition{accept}
	case agent.Anchored:
		return journal.Transition{anchor(event.Anchor)}
	case agent.TurnEnded:
		settle := Settle(Evidence{Verdict: event.Verdict, Cause: a.Named(event.Cause), At: at})
		if event.Verdict == chat.Stopped { // an interrupt can overtake the prompt
			return journal.Transition{anchor(event.Anchor), settle}
		}
		if NeverStarted(event.Cause) {
			return journal.Transition{accept, settle, bounce}
		}
		return journal.Transition{accept, anchor(event.Anchor), settle}
	}
	return journal.Transition{func(tx *journal.Tx) error { return a.write(tx, event, at) }}
}

// Named returns the refusal with the agent's title among its facts.
func (a Assembler) Named(refusal *chat.Refusal) *chat.Refusal {
	if refusal == nil {
		return nil
	}
	named := *refusal
	named.Facts.Agent = cmp.Or(named.Facts.Agent, a.Agent)
	if a.InAccount != nil && named.Reason == chat.AgentSignedOut {
		named.Facts.Command = a.InAccount(named.Facts.Command)
	}
	return &named
}

func (a Assembler) write(tx *journal.Tx, event agent.Event, at time.Time) error {
	if edit := recordEdit(tx, event); edit != nil {
		tx.EditRecord(edit)
		return nil
	}
	switch event := event.(type) {
	case agent.Steered:
		a.answerSteer(tx, event.ID, true)
	case agent.Dropped:
		a.answerSteer(tx, event.ID, false)
	case agent.TurnStarted:
		startTurn(tx, at)
	case agent.Text:
		return a.stream(tx, event, at)
	case agent.TextEnded:
		return a.endText(tx, event, at)
	case agent.ToolCall:
		return a.callTool(tx, event, at)
	case agent.Asked:
		a.ask(tx, event, at)
		return accept(tx)
	case agent.Unasked:
		a.unask(tx, event.Key, at)
	case agent.Withdrawn:
		if position, found := tx.Find(a.key(event.Key)); found {
			tx.Remove(position)
		}
	case agent.Checklist:
		a.check(tx, event, at)
	case agent.Task:
		a.track(tx, event, at)
	case agent.Note:
		a.note(tx, event, at)
	default:
		return fmt.Errorf("assemble: unknown event %T", event)
	}
	return nil
}

func (a Assembler) stream(tx *journal.Tx, event agent.Text, at time.Time) error {
	if event.Delta == "" {
		return nil
	}
	position, known := tx.Find(a.key(event.Key))
	if event.Kind == chat.KindTool {
		tx.AppendOutput(position, event.Delta)
		return nil
	}
	if known {
		if !tx.Append(position, event.Delta) { // late text is kept, and reopens nothing
			item, _ := tx.Item(position)
			item.Text += event.Delta
			tx.Revise(item)
		}
		return nil
	}
	item := chat.Item{Kind: event.Kind, State: stateInTurn(tx), Began: at, Text: event.Delta}
	tx.Add(a.key(event.Key), item)
	return accept(tx)
}

func (a Assembler) endText(tx *journal.Tx, event agent.TextEnded, at time.Time) error {
	item, known := a.find(tx, event.Key)
	if !known && event.Whole == "" {
		return nil
	}
	item.Kind, item.Text = event.Kind, cmp.Or(event.Whole, item.Text)
	a.put(tx, event.Key, item, chat.Done, at)
	return accept(tx)
}

func (a Assembler) callTool(tx *journal.Tx, event agent.ToolCall, at time.Time) error {
	item, known := a.find(tx, event.Key)
	if event.State == chat.Done && item.State != chat.Done && len(event.Tool.Changes) > 0 {
		countChanges(tx, event.Tool.Changes)
	}
	if a.Equipped {
		event.Tool = agent.Recognized(event.Tool)
	}
	item.Kind, item.Tool, item.Text = chat.KindTool, &event.Tool, cmp.Or(event.Output, item.Text)
	a.put(tx, event.Key, item, event.State, at)
	if known {
		return nil
	}
	return accept(tx)
}

func (a Assembler) check(tx *journal.Tx, event agent.Checklist, at time.Time) {
	item, running := first(tx.Open(), func(item chat.Item) bool { return item.Kind == chat.KindChecklist })
	if running {
		item.Steps = event.Steps
		tx.Revise(item)
	} else if len(event.Steps) > 0 {
		tx.Add("", chat.Item{Kind: chat.KindChecklist, State: stateInTurn(tx), Began: at, Steps: event.Steps})
	}
}

func (a Assembler) track(tx *journal.Tx, event agent.Task, at time.Time) {
	item, _ := a.find(tx, event.Key)
	item.Kind, item.Title, item.Text = cmp.Or(item.Kind, event.Kind), cmp.Or(event.Title, item.Title), cmp.Or(event.Text, item.Text)
	if len(event.Steps) > 0 {
		item.Steps = event.Steps
	}
	a.put(tx, event.Key, item, event.State, at)
}

// Task returns the adapter's key for a subagent or a background task, if it is
// running in this process.
func (a Assembler) Task(tx *journal.Tx, position chat.Position) (key string, running bool, err error) {
	item, _ := tx.Item(position)
	if item.Kind != chat.KindSubagent && item.Kind != chat.KindTask {
		return "", false, chat.Refuse(chat.ItemNotFound, chat.Facts{})
	}
	key, ours := strings.CutPrefix(tx.Key(position), a.key(""))
	return key, ours && item.Open(), nil
}

func (a Assembler) note(tx *journal.Tx, event agent.Note, at time.Time) {
	item, _ := a.find(tx, event.Key)
	item.Kind, item.Cause = chat.KindNote, a.Named(event.Cause)
	state := chat.Done
	if event.Passing {
		state = chat.Running
	}
	a.put(tx, event.Key, item, state, at)
}

// put adds or revises an item. A finished item may learn how it really ended,
// but never runs again.
func (a Assembler) put(tx *journal.Tx, key string, item chat.Item, state chat.State, at time.Time) {
	known := item.Position != 0
	switch {
	case state != chat.Running:
		item.State, item.Ended = state, at
	case !known:
		item.State = state
	}
	if known {
		tx.Revise(item)
		return
	}
	item.Began = at
	if key != "" {
		key = a.key(key)
	}
	tx.Add(key, item)
}

func (a Assembler) find(tx *journal.Tx, key string) (chat.Item, bool) {
	position, found := tx.Find(a.key(key))
	if !found {
		return chat.Item{}, false
	}
	return tx.Item(position)
}

func (a Assembler) key(name string) string { return a.Process + "/" + name }

// stateInTurn is the state of a new item that only a turn's end would close.
func stateInTurn(tx *journal.Tx) chat.State {
	if _, running := OpenTurn(tx.Open()); running {
		return chat.Running
	}
	return chat.Done
}
