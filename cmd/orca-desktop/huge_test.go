package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"orca/internal/settings"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/desktop"
	"orca/internal/testrig/mockmodel"
)

func TestHugeTextsLeaveTheWindowAnswering(t *testing.T) {
	t.Run("a 1 MB paste and a 1 MB word", func(t *testing.T) {
		u := newUser(t)
		word := strings.Repeat("w", 1<<20)
		u.model.Script(mockmodel.Reply{mockmodel.Say(word)}, mockmodel.Reply{mockmodel.Say("Still here.")})
		u.Launch(u.folder)
		u.awaitComposer()

		paste := strings.Repeat("A line of a long paste.\n", 1<<20/24)
		u.SetClipboard(paste)
		u.Type("Read this: ")
		u.Press("ctrl+v")
		u.send("The end")
		message := "Read this: " + paste + "The end"
		u.Await("the paste to reach the model", func() bool { return len(u.model.Requests()) > 0 && u.model.Last().Mentions(message) })
		u.sees(message, "\n"+word+"\n", "Worked for")
		u.send("And now?")
		u.sees("And now?", "Still here.")
		u.Quit()
	})

	// Claude Code shortens a command's output itself, so this one comes over ACP.
	t.Run("a 20 MB output line", func(t *testing.T) {
		u := &user{T: t, App: desktop.New(t), folder: t.TempDir()}
		edge := strings.Repeat("edge,", 4<<10) // more than a preview holds
		file := filepath.Join(u.folder, "line")
		u.must(os.WriteFile(file, []byte("first,"+edge+strings.Repeat("deep,", 4<<20)+edge+"last"), 0o600))
		u.useActor()
		u.Launch(u.folder)
		u.awaitComposer()
		u.send("print " + file)
		u.sees("first,edge", "edge,last", "Worked for")

		u.Click(margin) // ends the selection
		heading := u.AwaitColour(box, image.Pt(500, 30))
		u.Click(heading.Min.Add(image.Pt(45, 18)))
		u.Await("the middle of the line", func() bool {
			u.Click(scrollbar)
			u.Drag(image.Pt(600, 300), image.Pt(600, 400))
			u.Press("ctrl+c")
			return strings.Contains(u.Clipboard(), "deep,deep")
		})
		u.Click(composer)
		u.Type("Still here")
		u.Press("ctrl+a", "ctrl+c")
		u.Await("the draft", func() bool { return u.Clipboard() == "Still here" })

		u.Click(margin)
		u.Press("ctrl+a", "ctrl+c") // more than X11 takes at once
		u.Click(composer)
		u.Press("ctrl+End", "ctrl+v")
		u.Await("the earlier copy to be pasted", func() bool {
			u.Press("ctrl+a", "ctrl+c")
			return u.Clipboard() == "Still hereStill here"
		})
		u.Quit()
	})

	t.Run("200,000 lines", func(t *testing.T) {
		u := &user{T: t, App: desktop.New(t), folder: t.TempDir()}
		u.useActor()
		u.Launch(u.folder)
		u.awaitComposer()
		u.send("run 200000")
		u.sees("line 1\n", "line 200000\n", "Worked for")
		u.Quit()
	})
}

// scrollbar is halfway down the transcript's.
var scrollbar = image.Pt(1274, 360)

// useActor gives new chats the scripted ACP agent.
func (u *user) useActor() {
	u.must(actor.Install(u.Profile, u.TempDir()))
	agents, err := os.ReadFile(filepath.Join(u.Profile, settings.FileName))
	u.must(err)
	u.WriteSettings(inDarkEnglish(agents))
	u.must(os.WriteFile(filepath.Join(u.Profile, "window.json"), []byte(`{"agent": "`+actor.Name+`"}`), 0o600))
}
