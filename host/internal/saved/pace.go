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
	ended  <-chan struct{}
	end    func()
}

func newPace() pace {
	ctx, cancel := context.WithCancel(context.Background())
	return pace{ended: ctx.Done(), end: cancel}
}

func (p *pace) spend(bytes int) {
	p.paidAt = time.Now().Add(max(time.Until(p.paidAt), 0) + time.Duration(bytes)*time.Second/bytesPerSecond)
}

func (p *pace) wait() {
	if early := time.Until(p.paidAt.Add(-headStart)); early > 0 {
		select {
		case <-time.After(early):
		case <-p.ended:
		}
	}
}
