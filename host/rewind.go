package host

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
	"orca/journal"
)

// Rewind replaces the message at a position, and all that follows it, with a new
// message. The agent forgets the same. Files stay as they are: see [Host.RewindWithFiles].
//
// The new history and the place where the agent's memory ends are one commit, and
// the agent's own conversation is only copied. So a crash leaves the old or the new.
func (h *Host) Rewind(ctx context.Context, id chat.ID, position chat.Position, clientID string, content chat.Content) error {
	rewind, err := h.rewinding(position, clientID, content)
	if err != nil {
		return err
	}
	return h.relaunchOnce(ctx, id, chat.Rewinding, chat.TasksEndedByRewind, clientID, rewind)
}

func (h *Host) rewinding(position chat.Position, clientID string, content chat.Content) (journal.Step, error) {
	if err := deliverable(content); err != nil {
		return nil, err
	}
	if position == chat.End {
		return nil, chat.Refuse(chat.ItemNotFound, chat.Facts{})
	}
	return func(tx *journal.Tx) error {
		content, err := described(tx, content)
		if err != nil {
			return err
		}
		memory, err := h.memoryBefore(tx, position)
		if err != nil {
			return err
		}
		timeline.Cut(tx, position)
		tx.EditRecord(memory.Restore)
		timeline.AddMessage(tx, clientID, content, time.Now())
		return timeline.Hold(tx) // its follow-ups were written for what is gone
	}, nil
}

// memoryBefore returns what the agent knew before it got the message at a position.
func (h *Host) memoryBefore(tx *journal.Tx, position chat.Position) (timeline.Memory, error) {
	if message, _ := tx.Item(position); position != chat.End && (message.Kind != chat.KindMessage || message.Steers) {
		return timeline.Memory{}, chat.Refuse(chat.ItemNotFound, chat.Facts{})
	}
	memory, known := timeline.MemoryBefore(tx, position)
	if !known {
		return memory, chat.Refuse(chat.CannotRewind, chat.Facts{Agent: h.title(tx.Entry().Record.Agent)})
	}
	return memory, nil
}

// Fork makes a new chat out of all that comes before the message at a position.
// With [chat.End] that is every finished turn. The first chat goes on undisturbed.
// The name, or without one the first chat's, stands in until the agent has a title.
func (h *Host) Fork(ctx context.Context, id chat.ID, position chat.Position, name string) (chat.Record, error) {
	if err := h.awaitHistory(ctx, id); err != nil {
		return chat.Record{}, err
	}
	var source journal.Entry
	var memory timeline.Memory
	before := position
	err := h.write(ctx, id, func(tx *journal.Tx) (err error) {
		if source = tx.Entry(); source.Record.Worktree.Unready() { // two chats would both be making it
			return chat.Refuse(chat.ChatBusy, chat.Facts{})
		}
		if position == chat.End {
			before = timeline.FinishedBefore(tx)
		}
		memory, err = h.memoryBefore(tx, position)
		return err
	})
	if err != nil {
		return chat.Record{}, err
	}
	old := source.Record
	record := chat.Record{
		ID: chat.ID(uuid.NewString()), Name: cmp.Or(oneline.Of(name, oneline.LongestName), old.Name), StandIn: true,
		Agent: old.Agent, Dir: old.Dir, Project: old.Project, Worktree: old.Worktree,
		Options: old.Options, Reported: old.Reported, Usage: old.Usage, CostOffset: old.CostOffset, Created: time.Now(),
	}
	if memory.Session == "" { // it shares nothing that was paid for
		record.Usage.CostUSD = 0
	}
	memory.Restore(&record)
	// Until it is listed the copy is nobody's, and the next start clears it away.
	j, err := h.storage.writable()
	if err == nil {
		err = j.Create(record)
	}
	if err == nil {
		err = j.Copy(id, record.ID, source.Point.Epoch, before)
	}
	if err == nil {
		err = j.Write(record.ID, journal.Transition{timeline.ListFork(time.Now())})
	}
	if err != nil {
		return chat.Record{}, err
	}
	record.Listed = true
	h.holdCheckpoints()
	return record, h.do(ctx, record.ID, func(*conversation) error { return nil })
}

// clear starts an idle chat over, and keeps its conversation as a closed chat.
func (h *Host) clear(ctx context.Context, id chat.ID, clientID, typed string) error {
	return h.relaunchOnce(ctx, id, chat.Changing, chat.TasksEndedByClear, clientID, func(tx *journal.Tx) error {
		if err := timeline.Settle(timeline.Evidence{Verdict: chat.Stopped, At: time.Now(), ProcessEnded: true})(tx); err != nil {
			return err
		}
		if shelf := tx.Entry().Record; len(tx.Last(1)) > 0 {
			shelf.ID, shelf.Listed, shelf.Pinned, shelf.Unread, shelf.Later = chat.ID(uuid.NewString()), false, false, false, nil
			tx.Shelve(shelf)
		}
		tx.EditRecord(func(record *chat.Record) {
			record.Usage.CostUSD = 0
			timeline.Memory{}.Restore(record)
			if record.Later = nil; !record.Renamed {
				record.Name = ""
			}
		})
		dropDraft(tx, chat.Content{Text: typed})
		return nil
	})
}

var errRepeated = errors.New("the client id was sent before")

// relaunchOnce is relaunch for a change that is sent like a message.
func (h *Host) relaunchOnce(ctx context.Context, id chat.ID, operation chat.Operation, why chat.Reason, clientID string, change journal.Step) error {
	if err := h.awaitHistory(ctx, id); err != nil {
		return err
	}
	err := h.relaunch(ctx, id, operation, why, once(clientID, change))
	if errors.Is(err, errRepeated) {
		return nil
	}
	return err
}

// once makes a change to an idle chat that is listed, unless its client id was sent before.
func once(clientID string, change journal.Step) journal.Step {
	clientID = cmp.Or(clientID, uuid.NewString())
	return func(tx *journal.Tx) error {
		switch {
		case !tx.Claim(clientID):
			return errRepeated
		case !tx.Entry().Record.Listed:
			return chat.Refuse(chat.ChatClosed, chat.Facts{})
		}
		return whenIdle(change)(tx)
	}
}
