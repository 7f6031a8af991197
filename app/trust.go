package app

import (
	"orca/chat"
	"orca/internal/api"
)

// deliver makes a call that may start the agent, once the folder's trust is settled.
func (d *desktop) deliver(to chat.Record, done func(refusal *chat.Refusal, withdrawn bool), call func() error) {
	withdrawn := false
	d.command(to.ID, func(refusal *chat.Refusal) { done(refusal, withdrawn) }, func() (err error) {
		switch withdrawn, err = d.settleTrust(to); {
		case api.InDoubt(err): // of the check, and not of the call
			return d.link.unreached(chat.RefusalOf(err).Facts.Detail)
		case withdrawn || err != nil:
			return err
		}
		return call()
	})
}

// settleTrust asks about a folder that has hooks or servers of its own, and
// waits for the answer.
func (d *desktop) settleTrust(record chat.Record) (dismissed bool, err error) {
	if record.Worktree.Unready() { // its folder may not be there yet
		record.Dir = record.Project
	}
	files, err := d.host.Untrusted(d.commands, record.Agent, record.Dir)
	// Where no agent can start the message still goes, for the host to name the cause in the history.
	if err != nil && chat.RefusalOf(err).Code != chat.CodeStart {
		return false, err
	}
	if len(files) == 0 {
		return false, nil
	}
	answers := make(chan bool, 1)
	d.ui.post(func() {
		d.content.AskTrust(record.Dir, files, func(trusted bool) { answers <- trusted }, func() { close(answers) })
	})
	select {
	case trusted, answered := <-answers:
		if answered {
			return false, d.host.SetTrust(d.commands, record.Dir, trusted)
		}
	case <-d.shown.Done():
	}
	return true, nil
}
