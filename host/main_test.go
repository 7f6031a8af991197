package host

import (
	"log/slog"
	"strings"
	"sync"
	"testing"
)

// logbook is what the hosts have logged since the present rig was set up.
var logbook lines

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.NewTextHandler(&logbook, nil)))
	m.Run()
}

type lines struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lines) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

// take returns the lines so far, and forgets them.
func (l *lines) take() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.text.Reset()
	return l.text.String()
}
