package journal

import (
	"cmp"
	"context"
	"database/sql"

	"orca/chat"
	"orca/internal/match"
)

// Find counts a text, as any substring, in each item of a chat from a position
// on, oldest first. It reads them all, and leaves out cards that wait for an answer.
func (j *Journal) Find(ctx context.Context, id chat.ID, text string, from chat.Position) (found []chat.Occurrences, err error) {
	if len(text) > chat.MaxQuery {
		return nil, queryTooLong()
	}
	err = j.viewHistory(ctx, id, func(h history) error {
		if !match.Substring(text).Empty() {
			found = h.find(ctx, match.NewCounter(text), from)
		}
		return nil
	})
	return found, cmp.Or(ctx.Err(), err)
}

func (h history) find(ctx context.Context, counter *match.Counter, from chat.Position) (found []chat.Occurrences) {
	var (
		position chat.Position
		open     bool
		body     sql.RawBytes
		previous chat.Item // the last that was found
	)
	for range h.each([]any{&position, &open, &body},
		`SELECT position, open, coalesce((SELECT body FROM wholes WHERE chat=rows.chat AND position=rows.position), body)
		FROM rows `+byPosition+"AND position>=? AND op='item' ORDER BY position", h.number, from) {
		var item chat.Item
		switch {
		case ctx.Err() != nil:
			return nil
		case open:
			item, _ = h.whole(position)
		case counter.MayBeIn(body):
			item = decodeItem(body)
		}
		count := 0
		for _, text := range match.Texts(item) {
			count += counter.Count(text)
		}
		if count == 0 || item.State == chat.Pending || onlyRepeats(item, previous) {
			continue
		}
		if onlyRepeats(previous, item) {
			found = found[:len(found)-1]
		}
		found, previous = append(found, chat.Occurrences{Position: position, Count: count}), item
	}
	return found
}

// onlyRepeats reports whether an item is an approval that says no more than a
// call does. The two are shown as one.
func onlyRepeats(item, call chat.Item) bool {
	return item.Kind == chat.KindApproval && call.Kind == chat.KindTool && item.Tool != nil && call.Tool != nil &&
		item.Tool.Subject == call.Tool.Subject && item.Card != nil && item.Card.Answer != nil && item.Card.Answer.Reason == ""
}
