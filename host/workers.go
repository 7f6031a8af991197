package host

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
	"orca/journal"
)

// SetWorkers gives a chat's agent the tools for workers and mail, or takes them
// away. Their calls are refused at once, and its next turn starts with the change.
func (h *Host) SetWorkers(ctx context.Context, id chat.ID, on bool) error {
	return h.do(ctx, id, func(c *conversation) error {
		changes := c.entry.Record.Workers != on
		err := c.commit(editRecord(func(record *chat.Record) { record.Workers = on }))
		if r := c.run; err == nil && changes && r != nil {
			r.outdate()
		}
		return err
	})
}

// Peers returns the listed chats, for the tools of one chat's agent.
func (h *Host) Peers(ctx context.Context, id chat.ID) ([]chat.Summary, error) {
	if err := h.asAgent(ctx, id, nothing); err != nil {
		return nil, err
	}
	return h.List(ctx, false)
}

// StartWorker makes a chat for a job of the parent's agent, and mails it the task,
// in one commit. Sending a client id again returns the same worker.
func (h *Host) StartWorker(ctx context.Context, parent chat.ID, clientID string, job chat.Job) (chat.Record, error) {
	if err := mailable(job.Task); err != nil {
		return chat.Record{}, err
	}
	id := chat.ID(uuid.NewSHA1(uuid.NameSpaceOID, []byte(string(parent)+"/"+cmp.Or(clientID, uuid.NewString()))).String())
	var worker chat.Record
	admit := func(tx *journal.Tx) error {
		if existing, found := tx.EntryOf(id); found {
			worker = existing.Record
			return errRepeated
		}
		return mayStartWorker(tx)
	}
	err := h.asAgent(ctx, parent, func(tx *journal.Tx) error {
		worker = workerOf(tx.Entry().Record, id, job)
		return admit(tx)
	})
	if err == nil {
		_, err = h.agent(worker.Agent)
	}
	var own *chat.Worktree
	if err == nil && job.Worktree {
		own, err = h.planWorktree(ctx, worker)
	}
	if err == nil {
		err = h.asAgent(ctx, parent, func(tx *journal.Tx) error {
			if err := admit(tx); err != nil {
				return err
			}
			if own != nil { // the task waits until it is made
				inside := subfolder(worker)
				own.Root = claimRoot(tx, h.worktreeStem(worker.Project, own.Branch), worker.Project, own.Base)
				worker.Dir, worker.Worktree = filepath.Join(own.Root, inside), own
			}
			tx.Create(worker)
			tx.Post(id, chat.Mail{Envelope: timeline.From(tx.Entry().Record, worker), Text: job.Task})
			tx.EditRecord(func(record *chat.Record) { record.Spent.Workers++ })
			return nil
		})
	}
	if err != nil && !errors.Is(err, errRepeated) {
		return chat.Record{}, err
	}
	_ = h.write(ctx, id, nothing) // so that it is listed; it is stored in any case
	return worker, nil
}

// workerOf has no mode: [conversation.confine] picks one, once its agent has said which there are.
func workerOf(parent chat.Record, id chat.ID, job chat.Job) chat.Record {
	worker := chat.Record{
		ID: id, Parent: parent.ID, Agent: cmp.Or(job.Agent, parent.Agent), Dir: parent.Dir, Project: parent.Project, Worktree: parent.Worktree,
		Name: cmp.Or(oneline.Of(job.Name, nameRunes), oneline.Of(job.Task, nameRunes)), Renamed: true, Listed: true, Created: time.Now(),
	}
	if worker.Agent == parent.Agent {
		worker.Options = chat.Options{Model: parent.Options.Model, Effort: parent.Options.Effort}
	}
	return worker
}

// planWorktree names a new branch for a worker, from what its parent has checked out.
func (h *Host) planWorktree(ctx context.Context, worker chat.Record) (*chat.Worktree, error) {
	branch := "worker/" + folderName(worker.Name) + "-" + string(worker.ID[:6])
	base, err := h.planBranch(ctx, worker, branch, "")
	return &chat.Worktree{Branch: branch, Base: base, Owed: chat.CheckOut}, err
}

func mayStartWorker(tx *journal.Tx) error {
	switch record := tx.Entry().Record; {
	case len(ancestors(tx, record)) >= chat.MaxDepth:
		return chat.Refuse(chat.WorkersTooDeep, chat.Facts{Count: chat.MaxDepth})
	case record.Spent.Workers >= chat.MaxWorkers:
		return chat.Refuse(chat.TooManyWorkers, chat.Facts{Count: chat.MaxWorkers})
	default:
		return nil
	}
}

// ancestors returns the chats above a worker, its parent first, as far as they exist.
func ancestors(tx *journal.Tx, worker chat.Record) (above []chat.Record) {
	for worker.Parent != "" && len(above) < chat.MaxDepth {
		parent, found := tx.EntryOf(worker.Parent)
		if !found {
			break
		}
		worker = parent.Record
		above = append(above, worker)
	}
	return above
}
