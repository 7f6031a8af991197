package journal

import (
	"context"
	"time"

	"orca/chat"
)

// keeperPause lets writes gather, so that the keeper adds few commits to theirs.
const keeperPause = time.Second

// chore is a short transaction that shares its commit with no chat's write, so
// that a write waits for one chore at most.
type chore func(*session)

func (j *Journal) doChore(c chore) error {
	return j.submit(j.writer.chores, func(s *session) chat.ID {
		c(s)
		return ""
	})
}

// startKeeper does in the background what no write should wait for.
func (j *Journal) startKeeper() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-time.After(keeperPause):
				_ = j.tend(ctx) // what fails is tried again after the next write
			case <-ctx.Done():
			}
			select {
			case <-j.writer.wrote:
			case <-ctx.Done():
				return
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}

// tend finishes any delete that was cut short, and indexes what was written before it began.
func (j *Journal) tend(ctx context.Context) error {
	var last int64
	if err := j.view(ctx, func(s *session) error {
		s.get([]any{&last}, "SELECT coalesce(max(number), 0) FROM documents")
		return nil
	}); err != nil {
		return err
	}
	for {
		if err := j.purge(ctx); err != nil {
			return err
		}
		chores, err := j.indexChores(ctx, last)
		if err != nil || len(chores) == 0 {
			return err
		}
		for _, c := range chores {
			if err := j.doChore(c); err != nil || ctx.Err() != nil {
				return err
			}
		}
	}
}
