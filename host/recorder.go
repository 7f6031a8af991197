package host

import (
	"context"
	"errors"
	"strings"
	"time"

	"orca/chat"
	"orca/host/internal/timeline"
	"orca/internal/git"
	"orca/journal"
)

// recorder takes a chat's checkpoints, one at a time. It belongs to the lane.
type recorder struct {
	// taking is the shoot that git is on, and cancel calls it off.
	taking *shoot
	cancel context.CancelFunc
	// ready is the start of a turn whose message has yet to be handed over.
	ready *stint
	// running is the turn whose end is to be recorded.
	running *stint
	latest  git.Checkpoint
	noted   bool // that a checkpoint failed
	// slow counts the checkpoints in a row that ran out of time, and slowAt is when the last did.
	slow   int
	slowAt time.Time
}

// stint is one turn as the recorder follows it.
type stint struct {
	dir string
	// message is where the message waits, if one begins the turn. Turn is the turn once it runs.
	message chat.Position
	turn    chat.Item

	visit  *visit // nil outside a repository
	repo   git.Repo
	before git.Checkpoint // zero if there is none
	// failure is why there is none, if that is worth a note.
	failure *chat.Refusal
	number  int64
}

// shoot is one look at the working tree. It ends a turn, or begins one.
type shoot struct {
	*stint
	ends    bool
	resting bool // git is not asked
	earlier git.Checkpoint
}

// busy reports whether the recorder holds something that must not be dropped.
func (k *recorder) busy() bool {
	return k.taking != nil || k.ready != nil && k.ready.visit != nil || k.running != nil && k.running.visit != nil
}

// recordFiles starts the checkpoint that is due, and reports whether the next message may go out.
func (c *conversation) recordFiles() bool {
	k, dir := &c.recorder, c.entry.Record.Dir
	turn, running := timeline.OpenTurn(c.open)
	message, due := timeline.Next(c.open)
	// An owed stop may take long, and a worktree's set-up is no part of the turn.
	due = due && (c.run == nil || !c.run.owed) && !c.entry.Record.Worktree.Unready()
	wanted := func(s *stint) bool { return due && s.message == message.Position && s.dir == dir }
	if k.taking != nil {
		if k.taking.message != 0 && !k.taking.ends && !wanted(k.taking.stint) {
			k.cancel()
		}
		return false
	}
	if k.ready != nil && !wanted(k.ready) {
		c.host.checkpoints.leave(k.ready.visit)
		k.ready = nil
	}
	if ended := k.running; ended != nil && ended.turn.Position != turn.Position {
		if k.running = nil; ended.number != 0 {
			c.shoot(shoot{stint: ended, ends: true})
			return false
		}
		c.host.checkpoints.leave(ended.visit)
	}
	switch {
	case running && k.running == nil && c.run != nil && c.run.ready(): // the agent began it, so nothing could wait
		c.shoot(shoot{stint: &stint{dir: dir, turn: turn}})
	case due && k.ready == nil:
		c.shoot(shoot{stint: &stint{dir: dir, message: message.Position}})
	}
	return k.ready != nil
}

// shoot runs git beside the lane.
func (c *conversation) shoot(s shoot) {
	k, h := &c.recorder, c.host
	ctx, cancel := context.WithCancel(h.lifetime)
	k.taking, k.cancel, s.earlier = &s, cancel, k.latest
	s.resting = k.slow >= mostSlow && time.Since(k.slowAt) < slowRest
	h.work.Go(func() {
		var finish func()
		if s.ends {
			finish = c.shootEnd(ctx, s)
		} else {
			finish = c.shootStart(ctx, s)
		}
		c.post(func() {
			k.taking = nil
			finish()
			cancel()
		})
	})
}

// shootStart returns what is left to do in the lane.
func (c *conversation) shootStart(ctx context.Context, s shoot) func() {
	k, h := &c.recorder, c.host
	if root := treeOf(s.dir); root != "" {
		s.visit = h.checkpoints.enter(ctx, c.id, root, s.message == 0)
	}
	var err error
	if s.visit != nil && !s.resting {
		err = bounded(ctx, func(ctx context.Context) (err error) {
			if s.repo, err = h.repo(ctx, s.dir); err == nil {
				s.before, err = h.checkpoints.take(s.repo, ctx, s.earlier)
			}
			return err
		})
		s.failure = worthANote(err)
	}
	return func() {
		if errors.Is(err, context.DeadlineExceeded) {
			k.slow, k.slowAt = k.slow+1, time.Now()
		}
		switch {
		case ctx.Err() != nil:
			h.checkpoints.leave(s.visit)
		case s.message != 0:
			k.ready = s.stint
		default:
			if k.running = s.stint; s.before.Whole != "" && c.commit(s.store) == nil {
				h.holdCheckpoints()
			}
		}
		if s.before.Whole != "" {
			k.latest, k.slow = s.before, 0
		}
	}
}

// bounded gives git its time for a checkpoint.
func bounded(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, checkpointLimit)
	defer cancel()
	return try(func() error { return work(ctx) })
}

func worthANote(err error) *chat.Refusal {
	switch refusal := chat.RefusalOf(err); {
	case errors.Is(err, context.DeadlineExceeded):
		return chat.Refuse(chat.CheckpointSlow, chat.Facts{})
	case refusal == nil || refusal.Reason == chat.GitMissing || refusal.Reason == chat.NotRepository || refusal.Reason == chat.FolderMissing:
		return nil
	case refusal.Reason == chat.GitUntrusted:
		return refusal
	case refusal.Reason == chat.TooMuchUntracked:
		return chat.Refuse(chat.CheckpointCrowded, refusal.Facts)
	default:
		return chat.Refuse(chat.CheckpointFailed, chat.Facts{Detail: refusal.Facts.Detail})
	}
}

func (s *stint) store(tx *journal.Tx) error {
	s.number = tx.AddCheckpoint(journal.Checkpoint{Repository: s.repo.Common, Root: s.visit.root, Before: storedTrees(s.before), Began: s.turn.Began})
	return nil
}

// beginTurn is timeline.HandOver with the checkpoint that is ready, or the note of why there is none.
// News is what the agent is to be told of restores.
func (c *conversation) beginTurn(tx *journal.Tx, r *run, at time.Time) (message chat.Item, news string, due bool) {
	s := c.recorder.ready
	if message, due = timeline.Next(tx.Open()); !due || message.Position != s.message {
		return message, "", false
	}
	if s.failure != nil && !c.recorder.noted {
		timeline.NoteNoCheckpoint(tx, s.failure, at)
	}
	if s.turn.Began = at; s.before.Whole != "" {
		_ = s.store(tx) // which can't fail
	}
	message, due = timeline.HandOver(tx, s.number, at)
	s.turn, _ = timeline.OpenTurn(tx.Open())
	if s.visit != nil && !r.mayBeCommand(message.Text) {
		news = timeline.RestoreNews(tx, r.mayBeCommand)
	}
	return message, news, due
}

func (r *run) mayBeCommand(text string) bool {
	offer := r.offer.Load()
	if offer == nil {
		return strings.HasPrefix(text, "/")
	}
	_, _, invoked := offer.Invoked(text)
	return invoked
}

// turnBegan follows the commit of beginTurn.
func (c *conversation) turnBegan() {
	k := &c.recorder
	k.running, k.ready = k.ready, nil
	k.noted = k.noted || k.running.failure != nil
	if k.running.number != 0 {
		c.host.holdCheckpoints()
	}
}

// shootEnd returns what is left to do in the lane. If git fails, the turn stays without its end.
func (c *conversation) shootEnd(ctx context.Context, s shoot) func() {
	h := c.host
	var after git.Checkpoint
	var changed []chat.ChangedFile
	err := bounded(ctx, func(ctx context.Context) (err error) {
		if after, err = h.checkpoints.take(s.repo, ctx, s.before); err == nil && after.Files != s.before.Files {
			changed, _, _ = s.repo.Diff(ctx, s.before.Files, after.Files, false) // without it the agent's account stands
		}
		return err
	})
	return func() {
		company := h.checkpoints.leave(s.visit)
		if err == nil {
			c.recorder.latest = after
			c.record(func(tx *journal.Tx) error {
				tx.EditCheckpoint(s.number, func(stored *journal.Checkpoint) { stored.After, stored.Shared = storedTrees(after), company.shared })
				if !company.disturbed {
					timeline.CountFiles(tx, s.turn, s.repo.Root, s.visit.root, changed)
				}
				return nil
			})
			h.holdCheckpoints()
			h.checkouts.Refresh(c.id) // the turn's files say whose the changes are
		}
		if c.unused() {
			c.letGo()
		}
	}
}
