package intake

import (
	"cmp"
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// Wanted reports whether the chat with the conversation's id is still owed its copy.
func (c Conversation) Wanted(here journal.Entry) bool {
	origin := here.Record.Origin
	return origin != nil && origin.Key == c.Key && origin.Owed
}

// WentOn reports whether the conversation holds something that its chat doesn't.
func (c Conversation) WentOn(here journal.Entry) bool {
	if origin := here.Record.Origin; origin != nil && origin.Key == c.Key {
		return origin.Stamp != c.Stamp
	}
	return c.Active.After(here.Written.Add(time.Millisecond)) // it began here, or came another way
}

// NoteChange is the step that says so in the history, once for each stamp.
func (c Conversation) NoteChange(tx *journal.Tx) error {
	origin := chat.Origin{Key: c.Key}
	if stored := tx.Entry().Record.Origin; stored != nil {
		origin = *stored
	}
	if origin.Noted != c.Stamp {
		origin.Noted = c.Stamp
		tx.EditRecord(func(record *chat.Record) { record.Origin = &origin })
		tx.Add("", chat.Item{Kind: chat.KindNote, State: chat.Done, Began: time.Now(), Cause: chat.Refuse(chat.ImportChanged, chat.Facts{})})
	}
	return nil
}

// Publish returns the step that makes the copy a new chat, and the id to write it to.
func (c *Copy) Publish(record chat.Record) (chat.ID, journal.Step) {
	return c.stage.ID(), func(tx *journal.Tx) error {
		tx.Publish(record)
		c.finish(tx, nil)
		return nil
	}
}

// Replace is the step that puts the copy into the chat that wants it. What was
// written there while the copy was owed comes behind it.
func (c *Copy) Replace(tx *journal.Tx) error {
	here := tx.Entry()
	if !c.from.Wanted(here) || here.Unfinished && here.Lease != nil {
		return chat.Refuse(chat.ChatBusy, chat.Facts{})
	}
	var since []chat.Item
	for at := chat.Position(0); at != chat.End; {
		page := tx.Page(chat.Range{At: at, After: 100})
		for _, preview := range page.Items {
			if item, _ := tx.Item(preview.Position); item.Kind != chat.KindNote || !item.Open() { // an open note only passes
				since = append(since, item)
			}
		}
		at = page.To
	}
	if err := tx.Replace(c.stage); err != nil {
		return err
	}
	tx.EditRecord(func(record *chat.Record) {
		from := c.from.Admitted()
		if record.Session == "" {
			record.Agent, record.Session, record.Until = cmp.Or(record.Agent, from.Agent), from.Session, from.Until
		}
		if !record.Renamed {
			record.Name = cmp.Or(from.Name, record.Name)
		}
	})
	c.finish(tx, since)
	return nil
}

// finish stores what waits for the user, and the marker.
func (c *Copy) finish(tx *journal.Tx, since []chat.Item) {
	if draft := c.withOwnImages(c.draft); !draft.Same(tx.Draft()) {
		tx.SetDraft(draft.Join(tx.Draft()))
	}
	followUps := c.queue.FollowUps
	if later := c.from.Record.Later; later != nil && later.Text != "" {
		followUps = append(slices.Clip(followUps), chat.FollowUp{Content: chat.Content{Text: later.Text}})
	}
	for _, followUp := range followUps {
		if followUp.ClientID != "" {
			tx.Claim(followUp.ClientID)
		}
		tx.AddFollowUp(followUp.ClientID, c.withOwnImages(followUp.Content))
	}
	if len(followUps) > 0 {
		tx.SetPaused(true)
	}
	for _, mail := range c.queue.Mail {
		mail.ID, mail.Task = 0, false // no reply goes to a chat of the file's choosing
		mail.Cause = withoutCommand(mail.Cause)
		tx.PutMail(mail)
	}
	origin := chat.Origin{Key: c.from.Key, Workspace: c.from.Workspace, Stamp: c.from.Stamp}
	tx.EditRecord(func(record *chat.Record) {
		record.Origin, record.UserPaused = &origin, record.UserPaused || len(followUps) > 0
		if len(c.queue.Mail) > 0 {
			record.MailHold = chat.HeldByStop
		}
	})
	for _, item := range since {
		item.Checkpoint = 0
		tx.Add("", item)
	}
	if len(since) == 0 {
		tx.Backdate(cmp.Or(plausible(c.from.Active), c.latest, c.from.Written()))
	}
}

// withOwnImages leaves out the pictures that didn't come along, which would keep it from being sent.
func (c *Copy) withOwnImages(content chat.Content) chat.Content {
	kept := chat.Content{Text: content.Text}
	for _, named := range content.Images {
		if image, held := c.images[named.ID]; held {
			image.Name = named.Name
			kept.Images = append(kept.Images, image)
		}
	}
	return kept
}
