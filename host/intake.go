package host

import (
	"cmp"
	"context"
	"sync"

	"orca/chat"
	"orca/host/internal/electron"
	"orca/host/internal/exported"
	"orca/host/internal/intake"
	"orca/journal"
)

// sources are asked in order whether a path is theirs.
var sources = []intake.Source{exported.Source, electron.Source}

// takeIn makes a conversation a chat, unless it is one, and fills a chat that was
// reserved for it. A chat without a folder gets dir, if that is set. It must not
// be called in a chat's lane. If it fails, the journal is as it was.
func (h *Host) takeIn(ctx context.Context, from intake.Conversation, dir string, report func(bytes int)) (chat.Imported, error) {
	if report == nil {
		report = func(int) {}
	}
	var result chat.Imported
	err := cmp.Or(from.Trouble, ctx.Err())
	if err == nil {
		err = try(func() (err error) {
			result, err = h.copyOnce(ctx, from, dir, report)
			return err
		})
	}
	if err != nil {
		result = chat.Imported{Outcome: chat.Skipped, Name: from.Admitted().Name, Cause: chat.RefusalOf(err)}
	}
	result.Key = from.Key
	return result, err
}

func (h *Host) copyOnce(ctx context.Context, from intake.Conversation, dir string, report func(int)) (result chat.Imported, err error) {
	j, err := h.storage.writable()
	if err != nil {
		return result, err
	}
	id := from.ID()
	release, err := h.arrivals.await(ctx, id)
	if err != nil {
		return result, err
	}
	defer release()

	here, err := j.Entry(ctx, id)
	switch isNew := err != nil && chat.RefusalOf(err).Reason == chat.ChatNotFound; {
	case isNew || err == nil && from.Wanted(here):
		result, err = h.copyIn(ctx, j, from, isNew, dir, report)
	case err != nil:
	case from.WentOn(here):
		result.Outcome, err = chat.Changed, h.write(ctx, id, from.NoteChange)
	default:
		result.Outcome = chat.Present
	}
	if err != nil {
		return result, err
	}
	// The chat is there, whatever fails or is cancelled from here on.
	ctx = context.WithoutCancel(ctx)
	here, _ = j.Entry(ctx, id)
	_, _, missing := findFolder(here.Record.Dir)
	if missing != nil && dir != "" {
		missing = h.Move(ctx, id, dir)
	}
	result.Chat, result.Name, result.NeedsFolder = id, here.Record.Name, missing != nil
	return result, nil
}

func (h *Host) copyIn(ctx context.Context, j *journal.Journal, from intake.Conversation, isNew bool, dir string, report func(int)) (chat.Imported, error) {
	if from.Record.Agent == "" { // the user may pick another
		from.Record.Agent = h.launcher.Agents()[0].Name
	}
	copied := intake.Begin(ctx, j, from, report)
	defer copied.Discard()
	if err := copied.Fill(); err != nil {
		return chat.Imported{}, err
	}
	result := copied.Result()
	result.Outcome = chat.Copied
	if !isNew {
		err := h.write(context.WithoutCancel(ctx), from.ID(), copied.Replace)
		if err == nil {
			h.owed.forget(from.ID())
		}
		return result, err
	}
	if from.Record.Dir == "" && from.Workspace != "" {
		entries, _ := j.Entries(ctx) // without them the folder is asked for
		dir = cmp.Or(folderOf(from.Workspace, entries), dir)
	}
	staged, publish := copied.Publish(h.placed(ctx, from.Admitted(), dir))
	err := ctx.Err()
	if err == nil {
		err = h.storage.write(j, staged, journal.Transition{publish})
	}
	if err == nil {
		h.show(from.ID())
	}
	return result, err
}

// placed gives a record the project and the worktree that its folder has on
// this machine. If the folder isn't here it gets the other, or else stays as it is.
func (h *Host) placed(ctx context.Context, record chat.Record, other string) chat.Record {
	for _, folder := range []string{record.Dir, other} {
		if dir, project, err := findFolder(folder); err == nil {
			record.Dir, record.Project = dir, project
			record.Worktree, _ = h.worktreeAt(ctx, dir) // without git it is a plain folder
			break
		}
	}
	return record
}

// show puts a chat that was stored behind its lane's back into the list.
func (h *Host) show(id chat.ID) {
	_ = h.do(h.lifetime, id, func(c *conversation) error { // else the next start lists it
		c.flush()
		return nil
	})
}

// arrivals lets one import at a time work on a chat. The zero one is ready.
type arrivals struct {
	mu     sync.Mutex
	coming map[chat.ID]chan struct{}
}

func (a *arrivals) await(ctx context.Context, id chat.ID) (release func(), err error) {
	for {
		a.mu.Lock()
		ended, busy := a.coming[id]
		if !busy {
			if a.coming == nil {
				a.coming = map[chat.ID]chan struct{}{}
			}
			ended = make(chan struct{})
			a.coming[id] = ended
			a.mu.Unlock()
			return func() {
				a.mu.Lock()
				defer a.mu.Unlock()
				delete(a.coming, id)
				close(ended)
			}, nil
		}
		a.mu.Unlock()
		select {
		case <-ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
