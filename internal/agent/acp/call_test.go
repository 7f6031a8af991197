package acp

import "testing"

func TestOnlyTheChatsOwnFolderIsLeftOutOfACommandsDetails(t *testing.T) {
	for text, want := range map[string]string{
		"[current working directory /a]":                          "",
		"[current working directory /a] (Builds (all))":           "Builds (all)",
		"[current working directory /a] (Serves it) [background]": "Serves it [background]",
		"[current working directory /a/b]":                        "[current working directory /a/b]",
		"[in /etc] (Lists)":                                       "[in /etc] (Lists)",
	} {
		if got := withoutOwnFolder(text, "/a"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
