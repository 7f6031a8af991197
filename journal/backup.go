package journal

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/mattn/go-sqlite3"

	"orca/chat"
)

// Backup writes a journal file that holds all that this one does at one moment,
// and holds up no write. The copy is made in the temporary folder, disarmed and
// checked before its first byte is written. The writer's error is returned as it is.
func (j *Journal) Backup(ctx context.Context, to io.Writer) error {
	if j.newer() { // only that Orca knows what to disarm
		return j.frozen
	}
	scratch, err := os.MkdirTemp("", "orca-backup-")
	if err != nil {
		return j.copyRefusal(err)
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, FileName)
	if err = j.vacuumInto(ctx, path); err == nil {
		err = finishBackup(ctx, path)
	}
	if err != nil {
		return cmp.Or(ctx.Err(), j.copyRefusal(err))
	}
	file, err := os.Open(path)
	if err != nil {
		return j.copyRefusal(err)
	}
	defer file.Close()
	_ = os.RemoveAll(scratch) // where the system allows it, so that not even a kill leaves the copy
	_, err = io.Copy(to, file)
	return err
}

// vacuumInto leaves out free pages, which may still hold what was deleted.
func (j *Journal) vacuumInto(ctx context.Context, path string) error {
	db, err := connect(j.path, 1, "mode=ro&_synchronous=OFF")
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", path)
	return err
}

func finishBackup(ctx context.Context, path string) error {
	db, err := connect(path, 1, "_synchronous=OFF")
	if err != nil {
		return err
	}
	err = use(db, func(s *session) {
		s.exec("BEGIN")
		disarm(s)
		s.exec("COMMIT")
		s.exec("PRAGMA journal_mode=WAL") // which a vacuum doesn't pass on
	})
	verdict := "ok"
	if err == nil {
		err = db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict)
	}
	if verdict != "ok" {
		err = errors.New(verdict)
	}
	return errors.Join(err, db.Close())
}

// disarm keeps a copy from acting by itself when it is restored. The original
// goes on: the processes are its own, and it may send all that waits.
func disarm(s *session) {
	entries := readEntries(s, "")
	awaitsResult := map[chat.ID]bool{}
	for _, entry := range entries {
		if entry.Unfinished {
			awaitsResult[entry.Record.Parent] = true
		}
	}
	for _, entry := range entries {
		record := entry.Record
		mayGetMail := entry.Mail > 0 || awaitsResult[record.ID] || entry.Unfinished && hasOpenMail(s, record.ID)
		if !mayGetMail && entry.FollowUps == 0 && record.Later == nil && record.Goal == nil {
			continue
		}
		_, fault := runStep(s, record.ID, func(tx *Tx) error {
			if record.Later != nil {
				tx.AddFollowUp("", chat.Content{Text: record.Later.Text})
			}
			tx.SetPaused(true)
			paused := tx.Entry().Paused
			tx.EditRecord(func(record *chat.Record) {
				if record.Later, record.UserPaused = nil, paused; mayGetMail {
					record.MailHold = chat.HeldByStop
				}
				if record.Goal != nil && record.Goal.State == chat.GoalActive {
					record.Goal.State = chat.GoalPaused
				}
			})
			return nil
		})
		s.err = cmp.Or(s.err, fault)
		if !entry.Written.IsZero() { // it stands for the agent's last sign of life
			s.exec("UPDATE chats SET written=? WHERE id=?", entry.Written.UnixMilli(), record.ID)
		}
	}
	// In an epoch that the original never reaches, no reader takes the two histories for one.
	s.exec("UPDATE chats SET lease=NULL, epoch=epoch+?", time.Now().Unix())
}

// hasOpenMail reports whether a start would put mail back in the chat's mailbox.
func hasOpenMail(s *session, id chat.ID) bool {
	h, _ := findHistory(s, id) // it was just listed
	for _, item := range h.openHeads() {
		if item.Kind == chat.KindMail && item.State == chat.Queued {
			return true
		}
	}
	return false
}

// copyRefusal tells a damaged journal from trouble with the folder of its copy.
func (j *Journal) copyRefusal(err error) error {
	if e, ok := errors.AsType[sqlite3.Error](err); ok && e.Code == sqlite3.ErrFull {
		return chat.Refuse(chat.DiskFull, chat.Facts{Path: os.TempDir()})
	}
	if refusal := chat.RefusalOf(j.refusal(err, chat.BackupFailed)); refusal.Reason != chat.BackupFailed {
		return refusal
	}
	return chat.Refuse(chat.BackupFailed, chat.Facts{Path: os.TempDir(), Detail: err.Error()})
}
