package host

import (
	"flag"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
)

// logbook is what the hosts have logged since the present rig was set up.
var logbook lines

// TestMain runs the tests on the host itself, and then again through the API's client.
func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.NewTextHandler(&logbook, nil)))
	if m.Run() != 0 || testing.Short() || flag.Lookup("test.bench").Value.String() != "" {
		return
	}
	fmt.Println("again, through the API's client")
	throughAPI = true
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
