package views

import (
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
)

func TestEveryCommandHasItsOwnWordsAndChords(t *testing.T) {
	r := newRig(t, idle("a"))
	for _, language := range i18n.Languages() {
		r.content.kit.Words = i18n.New(language.Code)
		taken := map[string]bool{}
		for _, m := range r.content.table() {
			for _, c := range m.commands {
				label := r.content.labelOf(c)
				names := []string{c.key, m.key + label}
				for _, chord := range c.chords {
					names = append(names, chord.ShortcutName())
				}
				for _, name := range names {
					if taken[name] || label == c.key {
						t.Errorf("%s: %s has no words, or shares %s", language.Code, c.key, name)
					}
					taken[name] = true
				}
			}
		}
	}
}

func TestShortcutsWorkWhileTheComposerHasTheFocus(t *testing.T) {
	r := newRig(t, idle("a"))
	r.typeText("draft")
	for _, key := range []fyne.KeyName{fyne.KeyComma, fyne.KeyComma, fyne.KeyEqual, fyne.KeyMinus, fyne.Key0, fyne.KeyB} {
		r.chord(mod, key)
	}
	r.wantAsked("zoom 1", "zoom -1", "zoom 0")
	r.wantComposer("a", "draft")
	if width := r.content.pane.Size().Width; width != 1280 {
		t.Errorf("without the sidebar the chat is %v wide", width)
	}
}

func TestEscapeClosesAPopupBeforeItStops(t *testing.T) {
	r := newRig(t, with(idle("a"), func(s *chat.Summary) { s.Status = chat.Working }))
	for _, key := range []fyne.KeyName{fyne.KeyK, fyne.KeySlash} {
		r.chord(mod, key)
		r.key(fyne.KeyEscape)
	}
	r.run("Delete")
	r.key(fyne.KeyEscape)
	r.Canvas().Focus(r.content.sidebar)
	r.key(fyne.KeyEscape)
	r.wantAsked()
	r.key(fyne.KeyEscape)
	r.wantAsked("stop a")
}

func TestNoShortcutActsFromUnderAQuestion(t *testing.T) {
	r, dismissed := newRig(t, idle("a")), false
	r.content.AskTrust("/src/shop", []string{".mcp.json"}, nil, func() { dismissed = true })
	r.chord(mod, fyne.KeyW)
	r.chord(mod, fyne.KeyN)
	r.typeText(" y")
	r.key(fyne.KeyReturn)
	r.wantAsked()
	r.key(fyne.KeyEscape)
	r.wantComposer("a", "")
	if !dismissed {
		t.Error("the question was left open")
	}
}

func TestPaletteReachesChatsSettingsAndClosedChats(t *testing.T) {
	r := newRig(t, idle("alpha"), idle("beta"))
	r.run("beta")
	r.wantComposer("beta", "")
	r.run("theme light")
	r.run("日本")
	r.run("Closed chats")
	r.key(fyne.KeyReturn)
	r.wantAsked("theme light", "language ja", "closed", "reopen old")
}

func TestMenusAreReachedByKeyboard(t *testing.T) {
	if hasMenuBar {
		t.Skip("the system's menu bar has its own keys")
	}
	r := newRig(t, idle("a"))
	r.key(menuKey)
	r.pick("Theme")
	r.key(fyne.KeyDown)
	r.key(fyne.KeyReturn)
	r.wantAsked("theme dark")
}

func TestMenuBarActsOnTheChatThatIsOpenNow(t *testing.T) {
	r := newRig(t, idle("a"), idle("b"))
	bar, _ := r.content.mainMenu()
	r.chord(mod, fyne.Key2)
	for _, item := range bar.Items[1].Items {
		if item.Label == "Pin" {
			item.Action()
		}
	}
	r.wantAsked("pin b true")
}
