package host

import (
	"context"
	"strings"
	"time"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
	"orca/internal/agent"
	"orca/journal"
)

// The bounds of a note that names tasks.
const mostTasksNamed, taskTitleRunes = 20, 120

func isTask(item chat.Item) bool { return item.Kind == chat.KindTask || item.Kind == chat.KindSubagent }

// countLosses lists the background work of earlier turns that ends with a process. It
// comes first, because an agent that is interrupted or dying reports that work as
// over, and a rewind may cut its rows. The first reason stands.
func (r *run) countLosses(open []chat.Item, why chat.Reason) {
	if r.ending != nil || r.lostTo != "" {
		return
	}
	r.lostTo = why
	turn, running := timeline.OpenTurn(open)
	for _, item := range open {
		if isTask(item) && (!running || item.Position < turn.Position) {
			r.lost = append(r.lost, item)
		}
	}
}

// noteLosses names that work once the process is gone, but for any that finished in time.
func (r *run) noteLosses(tx *journal.Tx) error {
	var titles []string
	for _, task := range r.lost {
		if now, _ := tx.Item(task.Position); now.State != chat.Done {
			titles = append(titles, oneline.Of(task.Title, taskTitleRunes))
		}
	}
	if len(titles) == 0 {
		return nil
	}
	if len(titles) > mostTasksNamed {
		titles = append(titles[:mostTasksNamed], chat.Gap)
	}
	return timeline.Note(r.feed.Named(chat.Refuse(r.lostTo, chat.Facts{Detail: strings.Join(titles, "\n")})), time.Now())(tx)
}

// StopTask ends one subagent or background task. It does nothing to one that has ended.
func (h *Host) StopTask(ctx context.Context, id chat.ID, position chat.Position) error {
	return h.reach(ctx, id, chat.StoppingTask, func(c *conversation) error {
		r := c.run
		if r == nil || !r.ready() { // its tasks end with it
			return nil
		}
		var key string
		var running bool
		err := c.commit(func(tx *journal.Tx) (err error) {
			key, running, err = r.feed.Task(tx, position)
			return err
		})
		if err != nil || !running {
			return err
		}
		stopper, able := r.session.(agent.TaskStopper)
		if !able {
			return r.unable()
		}
		c.tell(r, func(ctx context.Context) error { return stopper.StopTask(ctx, key) })
		return nil
	})
}
