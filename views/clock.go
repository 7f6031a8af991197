package views

import (
	"time"

	"orca/chat"
)

// leastSkew is more than the lateness of Summary.Active and of the link can explain.
const leastSkew = 30 * time.Second

// learnSkew reads another machine's clock from the latest sign of life of a chat
// at work, or a clock that is behind would have every such chat called quiet.
func (w *Window) learnSkew(changed []chat.Summary) {
	if !w.elsewhere() || w.catchingUp {
		return
	}
	for _, now := range changed {
		if before, _ := w.list.Chat(now.ID); before.Status != "" && now.Status == chat.Working && now.Active.After(before.Active) {
			if w.skew = now.Active.Sub(w.now()); w.skew.Abs() < leastSkew {
				w.skew = 0
			}
			w.sidebar.Skew = w.skew
		}
	}
}

// hostNow is the time by which the ages of the host's times count.
func (w *Window) hostNow() time.Time { return w.now().Add(w.skew) }
