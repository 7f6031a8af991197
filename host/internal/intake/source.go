// Package intake is the one way in for a history from elsewhere. A source
// describes conversations and reads them out. All that follows is done here.
package intake

import (
	"context"
	"time"

	"orca/chat"
)

// Source lists the conversations at a path, which it only reads. It returns nil
// and no error if the path is not of its kind, and a refusal if all of it is
// unusable. Scratch is an empty folder of its own, removed after the import.
type Source func(ctx context.Context, path, scratch string) (*Found, error)

// Found is what a source has at one path.
type Found struct {
	Conversations []Conversation
	// Close, if set, is called once the last conversation has been read.
	Close func()
}

// Conversation is one history that can become a chat.
type Conversation struct {
	// Key names it for ever, and begins with the name of its source: "electron:ID".
	Key string
	// Stamp changes when its content does.
	Stamp string
	// Record describes it. An ID, if given, is the chat's; without one the key
	// decides. Set Listed, or the chat is closed. Dir is empty if it isn't known.
	// Whatever would grant a right or run by itself is left out.
	Record chat.Record
	// Workspace, if set, is the same for all that run in one folder, known or not.
	Workspace string
	// Active is when it was last written. If zero, its items say.
	Active time.Time
	// Size is about how many bytes it has, for progress.
	Size int64
	// Trouble, if set, is why it can't be read. It is reported and skipped.
	Trouble error
	// Read gives the sink all of it, in bounded memory, and stops at the sink's
	// first error. Any error refuses this conversation alone. It may be called again.
	Read func(ctx context.Context, to Sink) error
}

// Sink takes one conversation.
type Sink interface {
	// Item takes the next item, whole and in its last revision. One that is still
	// open is settled. A row that is lost is an item of kind [chat.KindUnreadable].
	Item(item chat.Item) error
	// Encoded is Item for an item's JSON, and keeps fields that this build doesn't know.
	Encoded(item []byte) error
	// Image takes a picture's file, and returns what names it in an item, a draft
	// or a follow-up. A file that is no usable picture is refused with
	// [chat.ImageInvalid] or [chat.ImageTooLarge], and the source may go on.
	Image(name string, data []byte) (chat.Image, error)
	// Draft takes what was unsent in the composer.
	Draft(draft chat.Content)
	// Queue takes the follow-ups and the mail, which will wait for the user.
	Queue(queue chat.Queue)
	// Note tells of something that can't be carried, at the end of the history
	// and in the import's result.
	Note(cause *chat.Refusal)
}
