package sidebar

import (
	"fmt"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// workerIndent is how far each level of workers stands in.
const workerIndent = 18

// beneath returns a worker's rank: its parent's, and among its siblings the order of their starts.
func (r rank) beneath(worker chat.Summary) rank {
	r.line += fmt.Sprintf("%020d%s/", worker.Created.UnixNano(), worker.ID)
	r.depth++
	return r
}

// parentOf returns the row that a worker stands under. It stands alone if that
// chat is closed or gone, and if the user has pinned the worker.
func (l *List) parentOf(e *entry) *entry {
	parent := l.chats[e.Parent]
	if parent == nil || parent == e || parent.group == nil || parent.rank.depth >= chat.MaxDepth || e.Pinned {
		return nil
	}
	return parent
}

// placeWorkers has a chat's workers follow it, that many levels down.
func (l *List) placeWorkers(id chat.ID, levels int) {
	if levels == 0 {
		return
	}
	for worker := range l.workers[id] {
		l.placeAlone(l.chats[worker])
		l.placeWorkers(worker, levels-1)
	}
}

func (l *List) adopt(e *entry) {
	if e.Parent == "" {
		return
	}
	if l.workers[e.Parent] == nil {
		l.workers[e.Parent] = map[chat.ID]bool{}
	}
	l.workers[e.Parent][e.ID] = true
}

// disown forgets a chat that has left the list. Its workers are then out of place.
func (l *List) disown(e *entry) {
	if delete(l.workers[e.Parent], e.ID); len(l.workers[e.Parent]) == 0 {
		delete(l.workers, e.Parent)
	}
	for worker := range l.workers[e.ID] {
		l.late[worker] = true
	}
}

// drawLineage draws a line down a worker's row for each chat above it, and returns how far the row stands in.
func (s *Sidebar) drawLineage(surface *paint.Surface, e *entry, box text.Box) (indent float32) {
	for range e.rank.depth {
		surface.Rect(text.Box{X: iconLeft + markSize/2 + indent, Y: box.Y, Width: 1, Height: box.Height}, control.Border(s.kit.Colors), 0)
		indent += workerIndent
	}
	return indent
}
