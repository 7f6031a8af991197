package host

import (
	"cmp"
	"strings"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
)

// The bounds of a note that names tasks.
const mostTasksNamed, taskTitleRunes = 20, 120

// endRun has the process ended on purpose. Why is one of the TasksEnded reasons.
func (c *conversation) endRun(r *run, why chat.Reason) {
	c.countLosses(r, why)
	r.end(chat.Stopped, nil)
}

// countLosses words the background work of earlier turns that ends with a process.
// It comes first, because a dying agent reports that work as over and a rewind may cut its rows.
func (c *conversation) countLosses(r *run, why chat.Reason) {
	if r.ending != nil {
		return
	}
	before := chat.End
	if turn, running := timeline.OpenTurn(c.open); running {
		before = turn.Position
	} else if why == chat.TasksEndedByStop {
		before = cmp.Or(r.interrupted, before)
	}
	var titles []string
	for _, item := range c.open {
		if (item.Kind == chat.KindTask || item.Kind == chat.KindSubagent) && item.Position < before {
			titles = append(titles, oneline.Of(item.Title, taskTitleRunes))
		}
	}
	if len(titles) > mostTasksNamed {
		titles = append(titles[:mostTasksNamed], chat.Gap)
	}
	if len(titles) > 0 {
		r.losses = r.feed.Named(chat.Refuse(cmp.Or(why, chat.TasksEnded), chat.Facts{Detail: strings.Join(titles, "\n")}))
	}
}
