package journal

import (
	"context"
	"slices"

	"orca/chat"
)

// One transaction of a delete takes that many rows of a table, or about that many bytes.
const purgeRows, purgeBytes = 512, 1 << 20

// longTables are the chatTables that grow with a history.
var longTables = []string{"rows", "wholes", "documents"}

// Delete removes a chat and all that is stored of it. The chat goes in one
// commit and a long history in many, so that other chats keep writing.
func (j *Journal) Delete(id chat.ID) error {
	err := j.write(func(s *session) chat.ID {
		if h, err := findHistory(s, id); err == nil {
			for _, table := range chatTables {
				if !slices.Contains(longTables, table) {
					s.exec("DELETE FROM "+table+" WHERE chat=?", h.number)
				}
			}
			s.exec(dropCheckpoints, h.number)
			s.exec("DELETE FROM chats WHERE number=?", h.number)
			s.exec("INSERT INTO deleted (number) VALUES (?)", h.number)
			dropLooseImages(s)
			if h.point.Sequence > 0 { // what it had cut or revised has no document to lead to its shard
				s.exec("UPDATE shards SET lost=? WHERE lost>0", allLost)
			}
			h.purgeStep()
		}
		return id
	})
	if err == nil {
		_ = j.purge(context.Background()) // nothing can read what is left, and the keeper tries again
	}
	return err
}

// purge deletes what is left of the histories of deleted chats.
func (j *Journal) purge(ctx context.Context) error {
	for {
		var number int64
		err := j.view(ctx, func(s *session) error {
			s.get([]any{&number}, "SELECT number FROM deleted LIMIT 1")
			return nil
		})
		if err != nil || number == 0 {
			return err
		}
		if err := j.doChore(func(s *session) { history{session: s, number: number}.purgeStep() }); err != nil {
			return err
		}
	}
}

func (h history) purgeStep() {
	const some = "FROM documents WHERE chat=? ORDER BY position LIMIT ?"
	// Each shard that has the chat's words is built again.
	h.exec("UPDATE shards SET lost=? WHERE through IN (SELECT (SELECT min(through) FROM shards WHERE through>=documents.number) "+some+")",
		allLost, h.number, purgeRows)
	h.exec("DELETE FROM documents WHERE number IN (SELECT number "+some+")", h.number, purgeRows)
	left := h.get([]any{new(int)}, "SELECT 1 "+some, h.number, 1)
	for _, table := range []string{"rows", "wholes"} {
		var size, total, count int
		for range h.each([]any{&size}, "SELECT coalesce(length(body), 0) FROM "+table+" WHERE chat=? LIMIT ?", h.number, purgeRows) {
			if count, total = count+1, total+size; total >= purgeBytes {
				break
			}
		}
		h.exec("DELETE FROM "+table+" WHERE rowid IN (SELECT rowid FROM "+table+" WHERE chat=? LIMIT ?)", h.number, count)
		left = left || count == purgeRows || total >= purgeBytes
	}
	if !left {
		h.exec("DELETE FROM deleted WHERE number=?", h.number)
	}
}
