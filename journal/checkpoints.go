package journal

import (
	"context"
	"encoding/json"
	"time"

	"orca/chat"
)

// keptCheckpoints is how many checkpoints a chat keeps: its newest.
const keptCheckpoints = 100

// Checkpoint is a working tree before and after one turn, or one restore. It
// stays when its turn is cut from the history, since the files stay too.
type Checkpoint struct {
	// Number is what [chat.Item.Checkpoint] holds. Later ones are higher.
	Number int64 `json:"-"`
	// Repository is the git folder that has the objects, and Root the top of the working tree.
	Repository string `json:"-"`
	Root       string `json:"root"`
	Before     Trees  `json:"before"`
	// After is zero until the end is recorded, which may be never.
	After Trees `json:"after,omitzero"`
	// Began is that of the turn.
	Began time.Time `json:"began,omitzero"`
	// Shared says that another chat worked in the same tree meanwhile.
	Shared bool `json:"shared,omitempty"`
	// Restore marks that of a restore, and News are the paths that the agent is to be told of.
	Restore bool     `json:"restore,omitempty"`
	News    []string `json:"news,omitempty"`
}

// Trees names one state of a working tree among git's objects.
type Trees struct {
	Whole string `json:"whole"`
	Files string `json:"files"`
}

// dropCheckpoints leaves rows to no chat. They stay until git has let go of them.
const dropCheckpoints = "UPDATE checkpoints SET chat=0, held=0 WHERE chat=? "

// holderOf names the ref of the chat with a number. The id alone wouldn't do:
// after Shelve two histories have had it.
const holderOf = "(SELECT id || '-' || number FROM chats WHERE number=?)"

// AddCheckpoint stores a checkpoint, returns its number, and drops those past the limit.
func (tx *Tx) AddCheckpoint(c Checkpoint) int64 {
	h := &tx.history
	h.point.Sequence++
	tx.wrote = true
	h.exec("INSERT INTO checkpoints (chat, sequence, holder, repository, body) VALUES (?, ?, "+holderOf+", ?, ?)",
		h.number, h.point.Sequence, h.number, c.Repository, encode(c))
	h.exec(dropCheckpoints+"AND sequence<=(SELECT sequence FROM checkpoints WHERE chat=? ORDER BY sequence DESC LIMIT 1 OFFSET ?)",
		h.number, h.number, keptCheckpoints)
	return h.point.Sequence
}

// EditCheckpoint changes a checkpoint, if the chat has it.
func (tx *Tx) EditCheckpoint(number int64, edit func(*Checkpoint)) {
	h := tx.history
	var stored []byte
	var c Checkpoint
	if h.get([]any{&stored}, "SELECT body FROM checkpoints WHERE chat=? AND sequence=?", h.number, number) && json.Unmarshal(stored, &c) == nil {
		edit(&c)
		h.exec("UPDATE checkpoints SET body=?, held=0 WHERE chat=? AND sequence=?", encodeOver(stored, c), h.number, number)
	}
}

// Checkpoints returns the chat's checkpoints from a number on, oldest first.
func (tx *Tx) Checkpoints(from int64) []Checkpoint { return tx.history.checkpoints(from) }

// Restored reports whether any of the chat's checkpoints is that of a restore.
func (tx *Tx) Restored() bool {
	return tx.history.get([]any{new(int)}, `SELECT 1 FROM checkpoints WHERE chat=? AND instr(body, CAST('"restore":true' AS BLOB))`, tx.history.number)
}

// Checkpoints returns all of a chat's checkpoints, oldest first.
func (j *Journal) Checkpoints(ctx context.Context, id chat.ID) (all []Checkpoint, err error) {
	err = j.viewHistory(ctx, id, func(h history) error {
		all = h.checkpoints(0)
		return nil
	})
	return all, err
}

func (h history) checkpoints(from int64) []Checkpoint {
	return readCheckpoints(h.session, "chat=? AND sequence>=?", h.number, from)
}

func readCheckpoints(s *session, where string, args ...any) (all []Checkpoint) {
	var row Checkpoint
	var body []byte
	for range s.each([]any{&row.Number, &row.Repository, &body}, "SELECT sequence, repository, body FROM checkpoints WHERE "+where+" ORDER BY sequence", args...) {
		if c := row; json.Unmarshal(body, &c) == nil {
			all = append(all, c)
		}
	}
	return all
}

// shareCheckpointsWith gives another chat those that come before a position.
func (h history) shareCheckpointsWith(number int64, before chat.Position) {
	h.exec("INSERT INTO checkpoints (chat, sequence, holder, repository, body) SELECT ?, sequence, "+holderOf+
		", repository, body FROM checkpoints WHERE chat=? AND sequence<?", number, number, h.number, before)
}

// Holding is the checkpoints that one ref of a repository has to keep.
type Holding struct {
	Holder, Repository string
	Checkpoints        []Checkpoint

	changed []changedCheckpoint
}

type changedCheckpoint struct {
	row, chat int64
	body      []byte
}

// StaleHoldings returns the holdings that have changed since they were last marked as held.
func (j *Journal) StaleHoldings(ctx context.Context) (stale []Holding, err error) {
	err = j.view(ctx, func(s *session) error {
		var holding Holding
		var c changedCheckpoint
		for range s.each([]any{&holding.Holder, &holding.Repository, &c.row, &c.chat, &c.body},
			"SELECT holder, repository, id, chat, body FROM checkpoints INDEXED BY unheld_checkpoints WHERE NOT held ORDER BY holder, repository") {
			if n := len(stale); n == 0 || stale[n-1].Holder != holding.Holder || stale[n-1].Repository != holding.Repository {
				stale = append(stale, holding)
			}
			last := &stale[len(stale)-1]
			last.changed = append(last.changed, c)
		}
		for i, holding := range stale {
			stale[i].Checkpoints = readCheckpoints(s, "holder=? AND repository=? AND chat!=0", holding.Holder, holding.Repository)
		}
		return nil
	})
	return stale, err
}

// MarkHeld records that a ref keeps just that holding. What has changed since it was read stays stale.
func (j *Journal) MarkHeld(holding Holding) error {
	return j.write(func(s *session) chat.ID {
		for _, c := range holding.changed {
			if c.chat == 0 {
				s.exec("DELETE FROM checkpoints WHERE id=?", c.row)
			} else {
				s.exec("UPDATE checkpoints SET held=1 WHERE id=? AND chat=? AND body=?", c.row, c.chat, c.body)
			}
		}
		return ""
	})
}
