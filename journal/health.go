package journal

import (
	"os"

	"orca/chat"
)

// Health is what reading a journal's file from end to end showed.
type Health struct {
	// Format is 0 when nothing is stored yet, or the file can't be opened.
	Format int
	// Bytes counts the side files too.
	Bytes int64
	// Trouble is JournalCorrupt, JournalNewer, JournalIsElectrons or JournalUnavailable.
	Trouble *chat.Refusal
}

// Check examines the journal at path, beside its owner if it has one. It changes nothing.
func Check(path string) (health Health) {
	_ = eachFile(path, func(name, _ string) error { // opening the file tells of a failure
		info, err := os.Stat(name)
		if err == nil {
			health.Bytes += info.Size()
		}
		return err
	})
	j, err := OpenFrozen(path, nil) // which opens an older format too
	if err == nil {
		defer j.Close()
		health.Format, err = j.examine()
	}
	if trouble := chat.RefusalOf(err); trouble != nil && trouble.Reason != chat.ChatNotFound {
		health.Trouble = trouble
	}
	return health
}

func (j *Journal) examine() (format int, err error) {
	verdict := "ok"
	if format, err = j.format(j.readers); err == nil {
		if j.frozen != nil {
			return format, j.frozen
		}
		err = use(j.readers, func(s *session) { s.get([]any{&verdict}, "PRAGMA integrity_check(1)") })
	}
	if verdict != "ok" {
		err = chat.Refuse(chat.JournalCorrupt, chat.Facts{Path: j.path, Detail: verdict})
	}
	return format, j.refusal(err, chat.JournalUnavailable)
}
