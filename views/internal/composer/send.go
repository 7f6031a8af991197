package composer

import (
	"cmp"
	"strings"
	"time"

	"github.com/google/uuid"

	"orca/chat"
)

// slowSend is how long a send may take before the button says that it is under way.
const slowSend = 400 * time.Millisecond

// attempt is a chat's latest send, until the box has let go of its text.
type attempt struct {
	clientID string
	content  chat.Content
	stage    stage
	began    time.Time
	refusal  *chat.Refusal // until it is shown
	// again is what the box held when the user sent once more during the wait.
	again chat.Content
}

type stage int

const (
	waiting stage = iota
	stored
	notStored
)

// Sent reports how a send ended: with a nil refusal the message is stored,
// and only then does its text leave the box. A refusal waits for its chat to be open.
func (c *Composer) Sent(clientID string, refusal *chat.Refusal) {
	if refusal == nil {
		c.end(clientID, stored, nil)
	} else {
		c.end(clientID, notStored, refusal)
	}
}

// StoredUnseen takes the place of Sent for a stored message whose chat is not on
// show: the caller takes it out of that draft. If the user entered another
// behind it, that is returned with a client id, for the caller to send.
func (c *Composer) StoredUnseen(id chat.ID) (clientID string, next chat.Content) {
	last := cmp.Or(c.attempts[id], new(attempt))
	delete(c.attempts, id)
	next, found := last.again.Without(last.content)
	if !found || blank(next) || commandShape.MatchString(next.Text) { // which may be for the window to carry out
		return "", chat.Content{}
	}
	c.attempts[id] = &attempt{clientID: uuid.NewString(), content: next, began: c.Now()}
	return c.attempts[id].clientID, next
}

// Withdrawn reports that the user thought better of a send.
func (c *Composer) Withdrawn(clientID string) { c.end(clientID, notStored, nil) }

func (c *Composer) send() {
	c.CloseSuggestions()
	if c.holdSend(true) {
		return
	}
	if last := c.attempts[c.summary.ID]; last != nil && last.stage == waiting {
		last.again = c.Content()
		return
	}
	c.recall.end()
	draft := c.Content()
	if act := c.actionIn(draft.Text); act != nil {
		act()
	} else {
		c.submit(draft)
	}
}

// submit sends the same text under the same client id, so that a message
// that was stored despite a refusal is not stored twice.
func (c *Composer) submit(message chat.Content) {
	if blank(message) {
		return
	}
	next := &attempt{clientID: uuid.NewString(), content: message, began: c.Now()}
	if last := c.attempts[c.summary.ID]; last != nil && last.content.Same(message) {
		next.clientID = last.clientID
	}
	c.attempts[c.summary.ID] = next
	c.intents.Send(next.clientID, message)
}

func (c *Composer) sendingSlowly() bool {
	last := c.attempts[c.summary.ID]
	return last != nil && last.stage == waiting && c.Now().Sub(last.began) >= slowSend
}

func blank(message chat.Content) bool {
	return strings.TrimSpace(message.Text) == "" && len(message.Images) == 0
}

func (c *Composer) end(clientID string, outcome stage, refusal *chat.Refusal) {
	for _, a := range c.attempts {
		if a.clientID == clientID && a.stage == waiting {
			a.stage, a.refusal = outcome, refusal
		}
	}
	c.conclude()
	c.updateBar()
}

// conclude acts on the outcome of the open chat's attempt, if it has one.
func (c *Composer) conclude() {
	last := c.attempts[c.summary.ID]
	switch {
	case last == nil:
	case last.refusal != nil:
		refusal := last.refusal
		last.refusal = nil
		c.intents.Refused(refusal)
	case last.stage == stored:
		delete(c.attempts, c.summary.ID)
		if rest, found := c.Content().Without(last.content); found {
			c.images = rest.Images
			c.fill(rest.Text)
			c.changed()
		}
		if next, found := last.again.Without(last.content); found && c.actionIn(next.Text) == nil {
			c.submit(next)
		}
	}
}
