package saved

import (
	"context"
	"time"
)

// The file is written whole, so a list of thousands would keep the disk from the journal.
const (
	bytesPerSecond = 1 << 20
	// headStart of that rate is there at once, which is all that a usual list needs.
	headStart = time.Second
)

// pace holds one writer to bytesPerSecond, until it is ended.
type pace struct {
	paidAt time.Time // when all that was written will have had its time
	size   int       // of the file, which the next write is taken to have too
	ended  <-chan struct{}
	end    func()
}

func newPace() pace {
	ctx, cancel := context.WithCancel(context.Background())
	return pace{ended: ctx.Done(), end: cancel}
}

// wait pays for a write before it is made. So a long list waits even for its first,
// and keeps out of the way of the command that changed it.
func (p *pace) wait() {
	p.paidAt = time.Now().Add(max(time.Until(p.paidAt), 0) + time.Duration(p.size)*time.Second/bytesPerSecond)
	if early := time.Until(p.paidAt.Add(-headStart)); early > 0 {
		select {
		case <-time.After(early):
		case <-p.ended:
		}
	}
}
