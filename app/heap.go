package app

import (
	"os"
	"runtime/debug"
	"time"
)

// launchTime is how long the collector keeps its usual pace, while the heap is being built.
const launchTime = time.Second

// keepHeapSmall has garbage grow to half of what is in use, not all of it. The
// heap is small enough for the extra collections to cost next to nothing.
func keepHeapSmall() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}
