package journal

import "orca/chat"

// copyItems is how many items one transaction copies, so that other chats keep writing.
const copyItems = 512

// Copy gives an empty chat the items of another that come before a position, and
// its pictures and checkpoints. The target counts as never written until its next write. If the
// source has left the epoch meanwhile, the copy is refused and the target is spoilt.
func (j *Journal) Copy(source, target chat.ID, epoch int64, before chat.Position) error {
	for next := chat.Position(0); next < before; {
		var refused error
		from := next
		err := j.write(func(s *session) chat.ID {
			next, refused = copyBatch(s, source, target, epoch, from, before)
			return ""
		})
		if err != nil {
			return err
		}
		if refused != nil {
			return refused
		}
	}
	return nil
}

func copyBatch(s *session, source, target chat.ID, epoch int64, from, before chat.Position) (next chat.Position, err error) {
	original, err := findHistory(s, source)
	if err != nil {
		return 0, err
	}
	copied, err := findHistory(s, target)
	if err != nil {
		return 0, err
	}
	if original.point.Epoch != epoch {
		return 0, chat.Refuse(chat.ChatBusy, chat.Facts{})
	}
	const within = "AND position>=? AND position<?"
	next = before
	s.get([]any{&next}, "SELECT DISTINCT position FROM rows "+byPosition+within+" ORDER BY position LIMIT 1 OFFSET ?", original.number, from, before, copyItems)
	s.exec("INSERT INTO rows (chat, sequence, position, op, open, body) SELECT ?, sequence, position, op, open, body FROM rows "+byPosition+within,
		copied.number, original.number, from, next)
	s.exec("INSERT INTO wholes (chat, position, body) SELECT ?, position, body FROM wholes WHERE chat=? "+within, copied.number, original.number, from, next)
	s.exec("INSERT INTO documents (chat, position) SELECT ?, position FROM documents WHERE chat=? "+within+" ORDER BY position", copied.number, original.number, from, next)
	s.exec("UPDATE chats SET sequence=? WHERE number=?", original.point.Sequence, copied.number)
	if next == before {
		original.shareImagesWith(copied.number)
		original.shareCheckpointsWith(copied.number, before)
	}
	return next, nil
}

// Shelve hands the chat's history, whatever its length, to a new chat with that
// record. The chat goes on empty in a new epoch, with its queue, mail, draft and lease.
func (tx *Tx) Shelve(shelf chat.Record) {
	tx.finish()
	h := &tx.history
	old := *h
	var id chat.ID
	var stored []byte
	h.get([]any{&id, &stored}, "SELECT id, record FROM chats WHERE number=?", old.number)
	h.exec("UPDATE chats SET id=? WHERE number=?", shelf.ID, old.number)
	h.get([]any{&h.number}, "INSERT INTO chats (id, record, paused, lease) SELECT ?, record, paused, lease FROM chats WHERE number=? RETURNING number", id, old.number)
	h.exec("UPDATE chats SET record=?, paused=0, lease=NULL WHERE number=?", encodeOver(stored, shelf), old.number)
	for _, table := range []string{"followups", "mail", "sends", "drafts"} {
		h.exec("UPDATE "+table+" SET chat=? WHERE chat=?", h.number, old.number)
	}
	old.shareImagesWith(h.number)
	h.point.Epoch++
	tx.wrote = true
}
