package app

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"orca/internal/profile"
)

func TestAgentsGetTheUsersOwnFoldersBack(t *testing.T) {
	r := newRig(t)
	folder := os.UserHomeDir
	if runtime.GOOS == "linux" {
		folder = os.UserConfigDir
	}
	before, _ := folder()
	release := confine(&profile.Profile{Dir: r.profile, Custom: true})
	during, _ := folder()
	release()
	if after, _ := folder(); !strings.HasPrefix(during, r.profile) || after != before {
		t.Errorf("Fyne's folder is under %q, then %q, then %q", before, during, after)
	}
}
