package app

import (
	"os"
	"runtime/debug"
	"time"
)

// launchTime is how long the heap is mostly being built, so that a collection finds little.
const launchTime = 2 * time.Second

// paceCollector has the collector run seldom during a launch. After that, garbage
// may grow to half of what is in use: the heap is small enough for that to be cheap.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
		time.AfterFunc(launchTime, func() { debug.SetGCPercent(50) })
	}
}
