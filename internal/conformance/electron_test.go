//go:build linux

package conformance

import (
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/oldprofile"
)

// Claude Code's chat is in a per-chat file of the profile, and Codex's in another profile's shared file.
func TestChatsOfTheElectronOrcaResumeWithTheRealAgents(t *testing.T) {
	for _, agent := range subjects[:2] {
		t.Run(agent.name, func(t *testing.T) {
			t.Parallel()
			model := mockmodel.Start(t)
			program := agent.pinned(t, model.URL)
			u := newUser(t, model)
			u.begin(agent.name, append([]string{program.Path}, program.Args...), program.Env)
			u.converse("Remember the word narwhal", "Noted.")
			earlier := oldprofile.Chat{
				ID: "earlier", Provider: agent.name, Session: u.summary().Session, Workspace: "repository::" + u.dir,
				Rows: oldprofile.Turn("1", "Remember the word narwhal", "Noted."),
			}
			u.must(u.Client.Delete(t.Context(), u.id))
			if agent.name == "claude" {
				oldprofile.PerChat(t, u.Profile, earlier)
				u.restart()
			} else {
				elsewhere := filepath.Join(u.Root, "electron")
				db := oldprofile.Shared(t, elsewhere, 4, earlier)
				defer db.Close()
				u.Do("import", elsewhere)
			}
			chats, err := u.Client.List(t.Context(), false)
			if u.must(err); len(chats) != 1 {
				t.Fatalf("the list is %+v", chats)
			}
			u.id = chats[0].ID
			u.converse("Which word?", "Narwhal.")
			u.wantRemembered("Remember the word narwhal", "Noted.")
			u.wantStory("Remember the word narwhal", "Noted.", string(chat.Completed), "Which word?", "Narwhal.", string(chat.Completed))
			u.end()
		})
	}
}

func TestOlderFilesOnTheCommandLine(t *testing.T) {
	u := newUser(t, nil)
	oldprofile.PerChat(t, u.Profile, oldprofile.Chat{ID: "a", Name: "An older chat", Rows: oldprofile.Turn("1", "hello", "A narwhal")})
	id := strings.Fields(u.Do("chat", "list"))[0]
	want := func(text string, args ...string) {
		t.Helper()
		if got := u.Run(args...); !strings.Contains(got.Stdout+got.Stderr, text) {
			t.Fatalf("orca %q lacks %q: %+v", args, text, got)
		}
	}
	want("An older chat", "chat", "list")
	want("orca serve", "chat", "show", id)
	u.Serve()
	want("been copied: 1", "journal", "older", "--delete")
	want("A narwhal", "chat", "show", id)
	want("Add --delete", "journal", "older")
	want("deleted: 1", "journal", "older", "--delete")
	want(`"verified":0`, "journal", "older", "--json")
	u.Quit()
	want("A narwhal", "chat", "show", id)
}
