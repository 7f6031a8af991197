package journal

import "context"

// AddSession records for good that an agent's session is Orca's own.
func (tx *Tx) AddSession(id string) {
	tx.history.exec("INSERT OR IGNORE INTO sessions (id) VALUES (?)", id)
}

// Sessions returns all that were added, by any chat, deleted or not.
func (j *Journal) Sessions(ctx context.Context) (map[string]bool, error) {
	all := map[string]bool{}
	err := j.view(ctx, func(s *session) error {
		var id string
		for range s.each([]any{&id}, "SELECT id FROM sessions") {
			all[id] = true
		}
		return nil
	})
	return all, err
}
