package host

import (
	"strings"
	"time"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
	"orca/journal"
)

// The bounds of a note that names tasks.
const mostTasksNamed, taskTitleRunes = 20, 120

// endRun has the process ended on purpose. Why is one of the TasksEnded reasons.
func (c *conversation) endRun(r *run, why chat.Reason) {
	c.countLosses(r, why)
	r.end(chat.Stopped, nil)
}

// countLosses lists the background work of earlier turns that ends with a process. It
// comes first, because an agent that is interrupted or dying reports that work as
// over, and a rewind may cut its rows. The first reason stands.
func (c *conversation) countLosses(r *run, why chat.Reason) { r.countLosses(c.open, why) }

func (r *run) countLosses(open []chat.Item, why chat.Reason) {
	if r.ending != nil || r.lostTo != "" {
		return
	}
	r.lostTo = why
	turn, running := timeline.OpenTurn(open)
	for _, item := range open {
		if (item.Kind == chat.KindTask || item.Kind == chat.KindSubagent) && (!running || item.Position < turn.Position) {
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
