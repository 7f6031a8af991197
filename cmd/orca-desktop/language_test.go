package main

import (
	"image"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/testrig/desktop"
)

// No step waits for the one before it: however far the window lags, keys must
// reach it in the order that the input method hands them on.
func TestKeysThatAnInputMethodTakesDoNothingElse(t *testing.T) {
	u := newScriptedUser(t)
	u.UseJapaneseInput()
	u.Launch(u.folder)
	u.awaitComposer()
	press := func(keys string) { u.Press(strings.Fields(keys)...) }

	press("h a n d BackSpace g Return shift+space")
	press("n i h o n g o space Return")          // the Enter confirms
	press("k a Tab n a BackSpace Return")        // Tab and Backspace stay in the composition
	press("k i BackSpace BackSpace")             // the first erases it, and the second is Orca's again
	press("k u Escape")                          // which would stop the turn
	press("k e space Down Up Escape Escape")     // among the candidates
	press("t e k i Left BackSpace Right Return") // with its own caret
	u.awaitChat("the draft", func(first chat.Summary, draft string) bool {
		return draft == "日本語き" && first.Status == chat.Working && first.FollowUps == 0
	})
	press("Return")
	u.awaitChat("the follow-up", func(first chat.Summary, _ string) bool { return first.Status == chat.Working && first.FollowUps == 1 })

	press("shift+space ctrl+k r e n a m e Return shift+space")
	press("k u Escape n a m a e space Return d a Return Return")
	u.awaitChat("the name", func(first chat.Summary, _ string) bool { return first.Name == "名前だ" })
	press("ctrl+shift+o")
	u.AwaitNoColour(box, image.Pt(740, 60))
	u.Quit()
}

func TestSystemWithNoCJKFontIsToldWhatToInstall(t *testing.T) {
	u := newScriptedUser(t)
	u.HideFonts()
	u.Launch(u.folder)
	u.awaitComposer()
	if len(desktop.Patches(u.Screenshot(), attention, bannerSize)) > 0 {
		t.Error("it is told before there is any CJK to show")
	}
	u.send(`say \u65e5\u672c\u8a9e`)
	dismiss := func() {
		banner := u.AwaitColour(attention, bannerSize)
		u.Click(image.Pt(banner.Max.X-30, desktop.Centre(banner).Y))
		u.AwaitNoColour(attention, bannerSize)
	}
	dismiss()

	u.WriteSettings([]byte(`{"theme": "dark", "language": "ko"}`))
	dismiss()
	u.sees("日本語", "Worked for")
	u.Quit()
}
