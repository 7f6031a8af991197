package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"orca/internal/profile"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/desktop"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/realagent"
)

func TestMain(m *testing.M) {
	actor.TakeOver()
	if flag.Parse(); testing.Short() {
		os.Exit(desktop.Main(m))
	}
	os.Exit(headless.Built(func() int { return desktop.Main(m) }))
}

// The tests know the window only by its pixels and its clipboard.
var (
	accent     = color.NRGBA{R: 0x5b, G: 0x9d, B: 0xff, A: 0xff}
	attention  = color.NRGBA{R: 0x2a, G: 0x24, B: 0x16, A: 0xff}
	sidebar    = color.NRGBA{R: 0x10, G: 0x12, B: 0x16, A: 0xff}
	box        = color.NRGBA{R: 0x1e, G: 0x21, B: 0x28, A: 0xff}
	buttonSize = image.Pt(50, 24)
	cardSize   = image.Pt(500, 60)
	bannerSize = image.Pt(900, 40)
	// margin is a spot of the transcript that holds no text or button.
	margin   = image.Pt(330, 120)
	composer = image.Pt(900, 717)
)

// user is a person at the real window, with the real Claude Code behind it.
type user struct {
	*testing.T
	*desktop.App
	model  *mockmodel.Server
	agent  realagent.Agent
	folder string
}

func newUser(t *testing.T) *user {
	model := mockmodel.Start(t)
	u := &user{T: t, model: model, agent: realagent.Claude(t, model.URL), folder: t.TempDir()}
	u.App = desktop.New(t)
	u.saveSettings()
	u.must(os.WriteFile(filepath.Join(u.Profile, "window.json"), []byte(`{"agent": "claude"}`), 0o600)) // which spares each launch a probe
	return u
}

func (u *user) saveSettings() { u.WriteSettings(inDarkEnglish(u.agent.Settings())) }

func inDarkEnglish(settings []byte) []byte {
	return []byte(strings.Replace(string(settings), "{", `{"theme": "dark", "language": "en",`, 1))
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) awaitComposer() { u.AwaitColour(box, image.Pt(740, 60)) }

func (u *user) send(text string) {
	u.Type(text)
	u.Press("Return")
}

// sees waits until the transcript holds these texts, as copying it shows.
func (u *user) sees(texts ...string) {
	u.Helper()
	u.Await(fmt.Sprintf("the transcript to show %.40q", texts), func() bool {
		u.Click(margin)
		u.Press("ctrl+a", "ctrl+c")
		rest, found := u.Clipboard(), true
		for _, text := range texts {
			if _, rest, found = strings.Cut(rest, text); !found {
				break
			}
		}
		return found
	})
	u.Click(composer)
}

// allow clicks the card's first button until the card, which ignores a click
// in its first half second, has gone.
func (u *user) allow() {
	u.Helper()
	card := u.AwaitColour(attention, cardSize)
	u.Await("the card to take its answer", func() bool {
		screen := u.Screenshot()
		for _, button := range desktop.Patches(screen, accent, buttonSize) {
			if button.In(card) {
				u.Click(desktop.Centre(button))
				u.Hover(margin)
			}
		}
		return len(desktop.Patches(screen, attention, cardSize)) == 0
	})
}

func TestChangeAFileQuitAndCarryOn(t *testing.T) {
	u := newUser(t)
	file := filepath.Join(u.folder, "greeting.txt")
	content := func() string {
		data, err := os.ReadFile(file)
		u.must(err)
		return string(data)
	}
	u.must(os.WriteFile(file, []byte("Hello, world\n"), 0o600))
	halfway := make(chan struct{})
	u.model.Script(
		mockmodel.Reply{mockmodel.Say("I will **read** it "), mockmodel.Pause(halfway), mockmodel.Say("first."), mockmodel.Read(file)},
		mockmodel.Reply{mockmodel.Edit(file, "world", "Orca")},
		mockmodel.Reply{mockmodel.Say("The greeting is changed.")},
		mockmodel.Reply{mockmodel.Say("I replaced one word.")},
	)

	u.Launch()
	u.AwaitColour(accent, buttonSize) // Open folder
	u.Press("ctrl+o")
	u.AwaitNoColour(sidebar, image.Pt(200, 200)) // dimmed behind the picker
	u.send(u.folder)
	u.awaitComposer()
	u.send("Greet Orca instead")
	u.sees("Greet Orca instead", "I will read it")
	close(halfway)

	u.AwaitColour(attention, cardSize)
	if got := content(); got != "Hello, world\n" {
		t.Fatalf("before the approval the file is %q", got)
	}
	u.allow()
	u.sees("I will read it first.", "Hello, Orca", "The greeting is changed.", "Worked for")
	if got := content(); got != "Hello, Orca\n" {
		t.Fatalf("after the approval the file is %q", got)
	}

	u.Type("What did ")
	u.Quit()
	u.Launch()
	u.sees("Greet Orca instead", "The greeting is changed.")
	u.send("you do?")
	u.sees("The greeting is changed.", "What did you do?", "I replaced one word.")
	if last := u.model.Last(); !last.Mentions("Greet Orca instead") || !last.Mentions("The greeting is changed.") {
		t.Error("the new process doesn't remember the conversation")
	}
	u.Quit()
}

func TestMessageThatCannotGoOutIsKeptUnderItsCause(t *testing.T) {
	for name, test := range map[string]struct {
		spoil func(*user)
		cause string
	}{
		"missing agent":  {func(u *user) { u.agent.Path = filepath.Join(u.folder, "nowhere") }, "didn’t find the program"},
		"signed out":     {func(u *user) { delete(u.agent.Env, realagent.KeyVariable) }, "isn’t signed in"},
		"missing folder": {func(u *user) { u.must(os.Remove(u.folder)) }, "is gone or can’t be opened"},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.Launch(u.folder)
			u.awaitComposer()
			test.spoil(u)
			u.saveSettings()
			u.send("Keep these words")
			u.sees("Keep these words", test.cause)
			u.Quit()
		})
	}
}

func TestSecondLaunchNamesTheWayToAnotherProfile(t *testing.T) {
	u := newUser(t)
	u.Launch()
	command := u.Command()
	second := exec.CommandContext(t.Context(), command.Path)
	second.Env = command.Env
	_, err := second.Output()
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || exit.ExitCode() != 3 {
		t.Fatalf("the second launch ended with %v", err)
	}
	if said := string(exit.Stderr); strings.Count(said, "\n") != 1 || !strings.Contains(said, profile.DesktopVariable) {
		t.Errorf("it said %q", said)
	}
	u.Quit()
}
