package terminal

import (
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/picture"
	"orca/host/internal/timeline"
	"orca/journal"
)

// A commit holds about this much, so that no other chat waits for it.
const batchItems, batchBytes = 100, 512 << 10

// ErrOvertaken says that the chat went on by itself while its rest was read.
var ErrOvertaken = errors.New("the chat has changed meanwhile")

// Rest is a [Sink] that adds to the end of a chat. Until a turn has its row, its
// items are provisional: the next Rest keeps those that it is told again, and
// removes the others. So one that is cut short at any point leaves nothing twice.
type Rest struct {
	// Commit runs a step in the chat. News says that it adds to the history.
	Commit func(news bool, step journal.Step) error

	entry   journal.Entry
	tail    timeline.Tail
	written bool

	steps []func(*journal.Tx)
	bytes int
	news  bool
}

// Begin is the step that finds where the chat ends.
func (r *Rest) Begin(tx *journal.Tx) error {
	r.entry, r.tail = tx.Entry(), timeline.TailOf(tx)
	return nil
}

// After returns the chat's last turn.
func (r *Rest) After() chat.Item { return r.tail.Turn }

// Item implements [Sink].
func (r *Rest) Item(item chat.Item) error {
	if had := r.tail.Provisional; len(had) > 0 && alike(had[0], item) {
		r.tail.Provisional = had[1:]
		return nil
	}
	r.dropProvisional()
	r.add(item)
	if len(r.steps) < batchItems && r.bytes < batchBytes {
		return nil
	}
	return r.flush()
}

func alike(had, told chat.Item) bool {
	if had.Kind == chat.KindNote && told.Kind == chat.KindNote {
		return had.Cause != nil && had.Cause.Reason == told.Cause.Reason
	}
	return had.Kind == told.Kind && had.State == told.State && had.Began.Equal(told.Began) && (had.Clipped || had.Text == told.Text)
}

func (r *Rest) add(item chat.Item) {
	r.steps = append(r.steps, func(tx *journal.Tx) { tx.Add(timeline.TerminalKey+uuid.NewString(), item) })
	r.bytes, r.news = r.bytes+len(item.Text), true
}

func (r *Rest) dropProvisional() {
	for _, item := range r.tail.Provisional {
		r.steps = append(r.steps, func(tx *journal.Tx) { tx.Remove(item.Position) })
	}
	r.tail.Provisional = nil
}

// Image implements [Sink].
func (r *Rest) Image(name string, data []byte) (chat.Image, error) {
	image, err := picture.Describe(name, data)
	if err != nil {
		return image, err
	}
	r.steps = append(r.steps, func(tx *journal.Tx) { tx.Attach(image, data) })
	return image, r.flush()
}

// Finish records that the chat has all that the conversation had at a stamp. A message
// that waits for Retry moves behind the news, where it will be seen.
func (r *Rest) Finish(stamp string) error {
	r.dropProvisional()
	r.steps = append(r.steps, func(tx *journal.Tx) {
		for _, position := range r.tail.Unsent {
			if message, _ := tx.Item(position); r.news && message.State == chat.NotSent {
				tx.MoveToEnd(message)
			}
		}
		tx.EditRecord(func(record *chat.Record) { record.Origin = &chat.Origin{Key: record.Origin.Key, Stamp: stamp} })
	})
	return r.flush()
}

// Fail says in the history that it may lack something, and no longer that the terminal runs.
func (r *Rest) Fail(cause *chat.Refusal) error {
	note := chat.Item{Kind: chat.KindNote, State: chat.Done, Began: time.Now(), Cause: cause}
	if slices.ContainsFunc(r.tail.Provisional, func(had chat.Item) bool { return alike(had, note) }) {
		return nil
	}
	r.tail.Provisional = slices.DeleteFunc(r.tail.Provisional, func(had chat.Item) bool {
		return had.Cause == nil || had.Cause.Reason != chat.TerminalRunning
	})
	r.dropProvisional()
	r.add(note)
	r.news = false
	return r.flush()
}

func (r *Rest) flush() error {
	err := r.Commit(r.news, func(tx *journal.Tx) error {
		now, was := tx.Entry(), r.entry
		if now.Point.Epoch != was.Point.Epoch || now.Record.Session != was.Record.Session || now.Record.Until != "" {
			return ErrOvertaken
		}
		// Once there is news, no turn begins until this has finished.
		if !r.written && timeline.TailOf(tx).Turn.Position != r.tail.Turn.Position {
			return ErrOvertaken
		}
		for _, step := range r.steps {
			step(tx)
		}
		return nil
	})
	r.steps, r.bytes, r.written = nil, 0, r.news && err == nil
	return err
}
