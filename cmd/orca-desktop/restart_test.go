package main

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/testrig/desktop"
	"orca/internal/testrig/mockmodel"
)

// newScriptedUser is a person at the real window, with the scripted agent behind it.
func newScriptedUser(t *testing.T) *user {
	u := &user{T: t, App: desktop.New(t), folder: t.TempDir()}
	u.useActor()
	return u
}

// awaitChat waits until the window's socket says so of the first chat, and of its stored draft.
func (u *user) awaitChat(what string, holds func(first chat.Summary, draft string) bool) {
	u.Helper()
	client := api.NewClient(u.Profile)
	u.Await(what, func() bool {
		list, _ := client.List(u.Context(), false) // it fails while the window starts
		if len(list) == 0 {
			return false
		}
		draft, err := client.Draft(u.Context(), list[0].ID)
		return err == nil && holds(list[0], draft.Text)
	})
}

// hasDraft waits until the composer holds this text, as copying it shows.
func (u *user) hasDraft(text string) {
	u.Helper()
	u.Await("the draft "+text, func() bool {
		u.Click(composer)
		u.Press("ctrl+a", "ctrl+c", "End")
		return u.Clipboard() == text
	})
}

func TestKillLosesNeitherDraftNorQueueAndContinueGoesOn(t *testing.T) {
	u := newScriptedUser(t)
	u.Launch(u.folder)
	u.awaitComposer()
	u.send("hang")
	u.sees("hang")
	u.send("say The follow-up went out")
	u.awaitChat("the follow-up", func(first chat.Summary, _ string) bool { return first.FollowUps == 1 })
	u.Type("half a thought")
	u.awaitChat("the draft", func(_ chat.Summary, draft string) bool { return draft == "half a thought" })
	u.Kill()

	u.Launch()
	u.sees("hang", "Interrupted after")
	u.hasDraft("half a thought")
	u.Press("ctrl+r")
	u.sees("Interrupted after", "Continue from", "Worked for")
	u.awaitChat("the queue to stay paused", func(first chat.Summary, _ string) bool { return first.Paused && first.Status == chat.Idle })
	u.Press("ctrl+u", "Return")
	u.sees("Continue from", "say The follow-up went out", "The follow-up went out")
	u.hasDraft("half a thought")
	u.Quit()
}

func TestWordsTypedInTheOverviewOutliveAQuitAndACrash(t *testing.T) {
	for name, end := range map[string]func(*desktop.App){"quit": (*desktop.App).Quit, "crash": (*desktop.App).Kill} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.model.Script(mockmodel.Reply{mockmodel.Call("AskUserQuestion", `{"questions": [{"question": "Which?", "header": "Fruit",
				"multiSelect": false, "options": [{"label": "Pears", "description": "a"}, {"label": "Plums", "description": "b"}]}]}`)})
			u.Launch(u.folder)
			u.awaitComposer()
			u.send("Buy fruit")
			u.AwaitColour(attention, cardSize)
			u.Press("ctrl+shift+o")
			u.AwaitNoColour(box, image.Pt(740, 60))
			card := u.AwaitColour(attention, cardSize)
			u.Await("the words to be stored", func() bool {
				u.Click(image.Pt(card.Min.X+200, card.Max.Y-25))
				u.Press("ctrl+a")
				u.Type("7")
				stored, _ := os.ReadFile(filepath.Join(u.Profile, "window.json"))
				return bytes.Contains(stored, []byte(`"7"`))
			})
			end(u.App)
			u.Launch()
			u.awaitChat("the words to be in the draft", func(_ chat.Summary, draft string) bool { return draft == "7" })
			u.Quit()
		})
	}
}

func TestSecondLaunchOpensItsFolderInTheFirstWindow(t *testing.T) {
	u := newScriptedUser(t)
	config := t.TempDir()
	u.Profile = filepath.Join(config, "orca-desktop")
	u.Env = slices.DeleteFunc(u.Env, func(entry string) bool { return strings.HasPrefix(entry, profile.DesktopVariable) })
	u.Env = append(u.Env, "XDG_CONFIG_HOME="+config)
	u.useActor()
	u.Launch()
	second := exec.CommandContext(t.Context(), u.Command().Path, u.folder)
	second.Env = u.Env
	if said, err := second.CombinedOutput(); err != nil || len(said) > 0 {
		t.Fatalf("the second launch ended with %v, and said %q", err, said)
	}
	u.awaitChat("a chat in that folder", func(first chat.Summary, _ string) bool { return first.Dir == u.folder })
	u.Focus("Orca") // showing it again puts it back where Fyne last knew it to be
	u.awaitComposer()
	u.send("say Handed over")
	u.sees("Handed over", "Worked for")
	u.Quit()
}

func TestLocaleCPrintsNothing(t *testing.T) {
	u := newScriptedUser(t)
	u.Env = append(u.Env, "LANG=C", "LC_ALL=C")
	command := u.Command(u.folder)
	orca := exec.CommandContext(t.Context(), command.Path, command.Args...)
	var said bytes.Buffer
	orca.Env, orca.Stdout, orca.Stderr = command.Env, &said, &said
	u.must(orca.Start())
	u.awaitComposer()
	u.must(orca.Process.Signal(os.Interrupt))
	if err := orca.Wait(); err != nil || said.Len() > 0 {
		t.Errorf("it ended with %v, and said %q", err, &said)
	}
}

func TestHeldAllowChordAnswersOneCard(t *testing.T) {
	u := newScriptedUser(t)
	u.Launch(u.folder)
	u.awaitComposer()
	u.Type("ask one")
	u.Press("shift+Return")
	u.send("ask two")
	asks := func(subject string) func(chat.Summary, string) bool {
		return func(first chat.Summary, _ string) bool { return first.Doing != nil && first.Doing.Subject == subject }
	}
	u.awaitChat("the first card", asks("one"))
	u.AwaitColour(attention, cardSize)
	u.hold("ctrl+shift+y", 4)
	u.awaitChat("the second card, unanswered", asks("two"))
	u.Press("ctrl+shift+y")
	u.sees("Worked for")
	u.Quit()
}

// hold waits a second, in which a card settles, and then keeps a chord down while the X server repeats it.
func (u *user) hold(chord string, seconds int) {
	xdotool := exec.CommandContext(u.Context(), "xdotool", "sleep", "1", "keydown", chord, "sleep", strconv.Itoa(seconds), "keyup", chord)
	xdotool.Env = u.Env
	u.must(xdotool.Run())
}
