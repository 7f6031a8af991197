package notify

import (
	"slices"
	"strings"
	"testing"
)

func TestWordsAreNeverPartOfAScript(t *testing.T) {
	note := Note{Title: `-e "& quit`, Body: `$(calc)'`}
	if args := appleScript(note).Args; !slices.Equal(args[slices.Index(args, "--"):], []string{"--", note.Title, note.Body}) {
		t.Errorf("osascript gets %q", args)
	}
	if windows := toastScript(note); strings.Contains(strings.Join(windows.Args, " "), "calc") || !slices.Contains(windows.Env, "ORCA_BODY="+note.Body) {
		t.Errorf("PowerShell gets %q", windows.Args)
	}
}
