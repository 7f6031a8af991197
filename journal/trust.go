package journal

import (
	"context"

	"orca/chat"
)

// Trust returns the user's answer about a project's folder, if there is one.
func (j *Journal) Trust(ctx context.Context, folder string) (trusted, answered bool, err error) {
	err = j.view(ctx, func(s *session) error {
		answered = s.get([]any{&trusted}, "SELECT trusted FROM trust WHERE folder=?", folder)
		return nil
	})
	return trusted, answered, err
}

// SetTrust stores that answer.
func (j *Journal) SetTrust(folder string, trusted bool) error {
	return j.write(func(s *session) chat.ID {
		s.exec("REPLACE INTO trust (folder, trusted) VALUES (?, ?)", folder, trusted)
		return ""
	})
}
