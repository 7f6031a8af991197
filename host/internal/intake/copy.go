package intake

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/picture"
	"orca/host/internal/timeline"
	"orca/journal"
)

// Copy is a conversation on its way into a journal, and the [Sink] of its source.
type Copy struct {
	from   Conversation
	ctx    context.Context
	stage  *journal.Stage
	report func(bytes int)
	// failure is the first write that failed, which stands even if the source goes on.
	failure error

	images map[string]chat.Image
	draft  chat.Content
	queue  chat.Queue
	// turn is one that was left running. It ends behind all that it wrote.
	turn   *chat.Item
	latest time.Time
	result chat.Imported
}

// Begin starts a copy, which the caller must Discard whatever happens. It
// reports about how many bytes each item and picture had.
func Begin(ctx context.Context, j *journal.Journal, from Conversation, report func(bytes int)) *Copy {
	c := &Copy{from: from, ctx: ctx, report: report, images: map[string]chat.Image{}}
	c.stage, c.failure = j.Stage(chat.ID(uuid.NewString()))
	return c
}

// Fill reads the conversation, and then the copy of it.
func (c *Copy) Fill() error {
	if c.failure != nil {
		return c.failure
	}
	if err := c.from.Read(c.ctx, c); c.failure != nil || err != nil {
		return cmp.Or(c.failure, err)
	}
	c.endTurn()
	for _, cause := range c.result.Notes {
		c.add(chat.Item{Kind: chat.KindNote, State: chat.Done, Began: c.latest, Cause: cause}, nil)
	}
	if c.failure != nil {
		return c.failure
	}
	return c.stage.Verify(c.ctx)
}

// Discard removes the copy unless it was published. The next start does, if this fails.
func (c *Copy) Discard() { _ = c.stage.Discard() }

// Result tells of what was copied.
func (c *Copy) Result() chat.Imported { return c.result }

// Item implements [Sink].
func (c *Copy) Item(item chat.Item) error { return c.take(item, nil) }

// Encoded implements [Sink].
func (c *Copy) Encoded(stored []byte) error {
	var item chat.Item
	if json.Unmarshal(stored, &item) != nil {
		return c.take(chat.Item{}, nil)
	}
	return c.take(item, stored)
}

func (c *Copy) take(item chat.Item, stored []byte) error {
	item = c.admitted(item)
	if item.Kind == chat.KindTurn && item.Open() || item.Prompts() && !item.Steers && item.State == chat.Accepted {
		c.endTurn()
	}
	for _, at := range []time.Time{item.Began, item.Ended} {
		if at.After(c.latest) {
			c.latest = at
		}
	}
	switch {
	case !item.Open():
		c.add(item, stored)
	case item.Kind == chat.KindTurn:
		c.turn = &item
	case item.Kind == chat.KindNote: // an open note only passes
	case item.Kind == chat.KindMail && item.State == chat.Queued:
		c.queue.Mail = append(c.queue.Mail, chat.Mail{Envelope: item.Envelope(), Text: item.Text})
	case item.State == chat.Queued:
		item.State, item.Cause = chat.NotSent, chat.Refuse(chat.ImportedUnsent, chat.Facts{})
		c.add(item, stored)
	default:
		c.add(timeline.Unconfirmed(item, item.Began), stored)
	}
	return c.failure
}

// admitted takes from an item what only holds where it came from.
func (c *Copy) admitted(item chat.Item) chat.Item {
	if item.Kind == "" {
		item = chat.Item{Kind: chat.KindUnreadable, State: chat.Errored}
	}
	item.Began, item.Ended, item.Checkpoint = plausible(item.Began), plausible(item.Ended), 0
	if turn := item.Turn; turn != nil && (!isSession(turn.Session) || !isArgument(turn.Anchor)) {
		item.Turn = &chat.Turn{Verdict: turn.Verdict, Files: turn.Files}
	}
	if item.Cause = withoutCommand(item.Cause); item.Mail != nil {
		item.Mail = new(*item.Mail)
		item.Mail.Cause = withoutCommand(item.Mail.Cause)
	}
	return item
}

func (c *Copy) endTurn() {
	if c.turn != nil {
		c.add(timeline.Unconfirmed(*c.turn, c.latest), nil)
		c.turn = nil
	}
}

func (c *Copy) add(item chat.Item, stored []byte) {
	if c.failure = cmp.Or(c.failure, c.ctx.Err()); c.failure != nil {
		return
	}
	c.failure = c.stage.Add(item, stored)
	if c.result.Items++; item.Kind == chat.KindUnreadable {
		c.result.Unreadable++
	}
	c.report(max(len(stored), weight(item)))
}

// weight is about how many bytes a source spends on an item.
func weight(item chat.Item) int {
	const envelope = 200
	size := envelope + len(item.Text)
	if item.Tool != nil {
		size += len(item.Tool.Subject) + len(item.Tool.Input)
		for _, change := range item.Tool.Changes {
			size += len(change.Patch)
		}
	}
	return size
}

// Image implements [Sink].
func (c *Copy) Image(name string, data []byte) (chat.Image, error) {
	image, err := picture.Describe(name, data)
	if c.failure = cmp.Or(c.failure, c.ctx.Err()); c.failure != nil || err != nil {
		return image, cmp.Or(c.failure, err)
	}
	stored := image
	stored.Name = ""
	c.images[image.ID], c.failure = stored, c.stage.Attach(stored, data)
	c.report(len(data))
	return image, c.failure
}

// Draft implements [Sink].
func (c *Copy) Draft(draft chat.Content) { c.draft = draft }

// Queue implements [Sink].
func (c *Copy) Queue(queue chat.Queue) {
	c.queue = chat.Queue{FollowUps: slices.Concat(c.queue.FollowUps, queue.FollowUps), Mail: slices.Concat(c.queue.Mail, queue.Mail)}
}

// Note implements [Sink].
func (c *Copy) Note(cause *chat.Refusal) { c.result.Notes = append(c.result.Notes, cause) }
