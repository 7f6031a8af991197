package host

import (
	"context"

	"orca/chat"
	"orca/host/internal/checkout"
	"orca/internal/agent"
)

// trackCheckouts gives a host that only reads a tracker that never runs.
func (h *Host) trackCheckouts(readOnly bool) *checkout.Tracker {
	return checkout.New(checkout.Host{
		Lifetime: h.lifetime, Open: h.openAhead, Page: h.pageOf, Publish: h.statuses.SetCheckout,
		Listed: h.statuses.Listed,
		Spawn: func(work func()) {
			if readOnly {
				return
			}
			h.spawn(func() {
				_ = try(func() error { // it logs a panic
					work()
					return nil
				})
			})
		},
	})
}

func (h *Host) pageOf(ctx context.Context, id chat.ID, page chat.Range) (chat.Page, error) {
	j, err := h.storage.journal()
	if err != nil {
		return chat.Page{}, err
	}
	update, err := j.Read(ctx, id, chat.Point{}, &page, page)
	if err != nil {
		return chat.Page{}, err
	}
	return *update.Page, nil
}

// mayHaveWritten reports whether an event ends something that can change files.
func mayHaveWritten(event agent.Event) bool {
	switch event := event.(type) {
	case agent.ToolCall:
		return event.State != chat.Running && event.State != chat.Denied && mayWrite(event.Tool.Action)
	case agent.Task:
		return event.State != chat.Running
	case agent.TurnEnded:
		return true
	default:
		return false
	}
}

func mayWrite(action chat.Action) bool {
	return action != chat.Read && action != chat.Search && action != chat.Fetch
}
