package views

import (
	"cmp"
	"reflect"
	"strconv"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/hostpath"
	"orca/views/internal/prompt"
)

// storage is what the window knows of failures of the journal.
type storage struct {
	// trouble is the host's word on the whole journal. Damage was met in one
	// chat of a journal that does open.
	trouble, damage *chat.Refusal
	recovering      bool
}

// troubles is all that the banners depend on.
type troubles struct {
	link, storage, settings *chat.Refusal
	recovering, noFont      bool
}

// setTrouble takes the host's word. Refusals that it explained go when it does.
func (w *Window) setTrouble(trouble *chat.Refusal) {
	if w.trouble != nil && trouble == nil {
		w.damage = nil
		w.pane.StorageWorks()
	}
	w.trouble = trouble
	w.showBanners()
}

// noteDamage offers recovery if that is what a refusal calls for.
func (w *Window) noteDamage(refusal *chat.Refusal) {
	if refusal != nil && refusal.Reason == chat.JournalCorrupt && w.trouble == nil {
		w.damage = refusal
		w.showBanners()
	}
}

func (w *Window) showBanners() {
	now := troubles{w.lostCause(), cmp.Or(w.trouble, w.damage), w.settings.Mistake, w.recovering, w.font.shown}
	defer w.showRetrying()
	if reflect.DeepEqual(now, w.frame.troubles) {
		return
	}
	var banners []*banner
	if now.link != nil {
		banners = append(banners, w.lostBanner(now.link))
	}
	if now.storage != nil {
		banners = append(banners, w.storageBanner(now.storage))
	}
	if now.settings != nil {
		banners = append(banners, newBanner(w.kit, "", now.settings, w.button("views.openSettings", w.desktop.Preferences.OpenFile)))
	}
	if now.noFont {
		banners = append(banners, w.fontBanner())
	}
	focused := w.frame.bannerHasFocus()
	w.frame.troubles, w.frame.banners = now, banners
	if w.frame.Refresh(); focused {
		w.focusChat()
	}
}

func (w *Window) storageBanner(trouble *chat.Refusal) *banner {
	words := w.kit.Words
	switch trouble.Reason {
	case chat.JournalCorrupt:
		show := w.button("views.showFile", func() { w.revealFolder(hostpath.Dir(trouble.Facts.Path)) })
		salvage := w.button("views.recover", w.askToRecover)
		if w.recovering {
			salvage.SetLabel(words.Text("views.recovering"))
			salvage.Disable()
		}
		return newBanner(w.kit, words.Text("views.damaged"), trouble, show, salvage)
	case chat.JournalUnavailable:
		return newBanner(w.kit, words.Text("views.unavailable"), trouble, w.button("views.tryAgain", func() {
			w.chats.Reload(w.then("", w.reload))
		}))
	case chat.JournalIsElectrons:
		return newBanner(w.kit, "", trouble, w.button("views.showFile", func() { w.revealFolder(hostpath.Dir(trouble.Facts.Path)) }))
	case chat.JournalNewer:
		return newBanner(w.kit, words.Text("views.readOnly"), trouble)
	default:
		return newBanner(w.kit, words.Text("views.cannotSave"), trouble)
	}
}

func (w *Window) button(key string, tapped func()) *control.Button {
	return control.NewButton(w.kit, control.Outline, w.kit.Words.Text(key), tapped)
}

func (w *Window) askToRecover() {
	prompt.Recover(w.kit, w.window.Canvas(), func() {
		w.recovering = true
		w.showBanners()
		w.chats.Recover(w.recovered)
	})
}

func (w *Window) recovered(result chat.Recovered, refusal *chat.Refusal) {
	w.recovering, w.damage = false, nil
	w.showBanners()
	w.report("")(refusal)
	if refusal == nil {
		w.Tell(w.kit.Words.Fill("views.recovered", i18n.Args{"Chats": strconv.Itoa(result.Chats), "Path": result.Aside}))
	}
	w.reload()
}

// reload reads the selected chat anew.
func (w *Window) reload() {
	if w.listKnown && w.state.Chat != "" {
		w.watch()
	}
}
