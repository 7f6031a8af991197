package process

import (
	"strings"
	"sync"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

const tailSize = 4 << 10

// Tail keeps the last 4 KB written to it.
type Tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p[max(0, len(p)-tailSize):]...)
	if over := len(t.kept) - tailSize; over > 0 {
		t.kept = append(t.kept[:0], t.kept[over:]...)
	}
	return len(p), nil
}

// String returns valid UTF-8 with no escape sequence, and no control
// character but newline and tab.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := ansi.Strip(strings.ToValidUTF8(string(t.kept), "?"))
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text))
}
