package journal

import (
	"bytes"
	"context"

	"orca/chat"
)

// SetOffer stores what an agent has in a folder, and reports whether that is news.
func (tx *Tx) SetOffer(agent, dir string, offer chat.Offer) (changed bool) {
	var stored []byte
	body := encode(offer)
	tx.history.get([]any{&stored}, "SELECT body FROM offers WHERE agent=? AND folder=?", agent, dir)
	if changed = !bytes.Equal(stored, body); changed {
		tx.history.exec("REPLACE INTO offers (agent, folder, body) VALUES (?, ?, ?)", agent, dir, body)
	}
	return changed
}

// Offer is [Journal.Offer] within a step.
func (tx *Tx) Offer(agent, dir string) chat.Offer { return readOffer(tx.history.session, agent, dir) }

// Offer returns what an agent last had in a folder. If it never ran there, its
// latest offer elsewhere stands in, less the commands, which may be a project's.
func (j *Journal) Offer(ctx context.Context, agent, dir string) (offer chat.Offer, err error) {
	err = j.view(ctx, func(s *session) error {
		offer = readOffer(s, agent, dir)
		return nil
	})
	return offer, err
}

func readOffer(s *session, agent, dir string) chat.Offer {
	var body []byte
	var here bool
	s.get([]any{&body, &here}, "SELECT body, folder=? FROM offers WHERE agent=? ORDER BY 2 DESC, rowid DESC LIMIT 1", dir, agent)
	offer := decode[chat.Offer](body)
	if !here {
		offer.Commands = nil
	}
	return offer
}
