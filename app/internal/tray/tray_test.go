package tray

import (
	"bytes"
	"image"
	"path/filepath"
	"strings"
	"testing"
)

func TestLabelsStayText(t *testing.T) {
	const label = "a_b & c\tCtrl+Q\n\x00d"
	for system, want := range map[string]string{"linux": "a__b & c Ctrl+Q d", "windows": "a_b && c Ctrl+Q d", "darwin": "a_b & c Ctrl+Q d"} {
		if got := plain(label, system); got != want {
			t.Errorf("%s gets %q, want %q", system, got, want)
		}
	}
	if got := plain(strings.Repeat("語", 1000), "linux"); got != strings.Repeat("語", 59)+"…" {
		t.Errorf("a long label becomes %q", got)
	}
}

func TestEachCountHasItsOwnPicture(t *testing.T) {
	for system, wanted := range map[string]string{"linux": "png", "windows": "ico"} {
		seen := map[string]bool{}
		for _, count := range []int{0, 1, 2, 20} {
			file := picture(count, system)
			if _, format, err := image.Decode(bytes.NewReader(file)); format != wanted || err != nil || seen[string(file)] {
				t.Errorf("%d on %s: format %q, error %v, seen before: %t", count, system, format, err, seen[string(file)])
			}
			seen[string(file)] = true
		}
	}
}

func TestWithoutABusThereIsNoTrayToWaitFor(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if awaitWatcher(t.Context()) {
		t.Error("a tray was found")
	}
}
