package profile

import (
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
)

// ReportCrashes has the runtime write a fatal error, of any goroutine, to a
// file in logs/. It returns the path of the last run's report if that crashed.
func (p *Profile) ReportCrashes() (lastReport string, end func()) {
	pending := filepath.Join(p.Dir, "logs", p.role.crash+"-pending.log")
	if info, err := os.Stat(pending); err == nil && info.Size() > 0 {
		lastReport = filepath.Join(p.Dir, "logs", p.role.crash+".log")
		if err := os.Rename(pending, lastReport); err != nil {
			lastReport = pending
		}
		slog.Error("the last run crashed", "report", lastReport)
	}
	file, err := os.OpenFile(pending, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		defer file.Close() // the runtime keeps its own copy
		err = debug.SetCrashOutput(file, debug.CrashOptions{})
	}
	if err != nil {
		slog.Warn("prepare the crash report", "error", err)
	}
	return lastReport, func() {
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{}) // nil can't fail
	}
}
