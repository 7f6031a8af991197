package views

import (
	"fyne.io/fyne/v2"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// IndexFonts starts to read Orca's fonts and to list the system's, and keeps
// their index in cacheDir. Call it once, before the toolkit starts.
func IndexFonts(cacheDir string) {
	text.ReadOwnFonts()
	text.IndexFonts(cacheDir)
}

// fontAdvice is what the window tells a system that has no CJK font.
type fontAdvice struct {
	asked, shown bool
	command      string // that installs one, if it is known
}

// legibleKit returns a kit in the chosen language, or in English if no font can draw that.
func (w *Window) legibleKit(colors look.Colors) *look.Kit {
	w.language = w.settings.Words.Language()
	kit := look.NewKit(w.settings.Words.About(w.link.Machine), colors)
	if !kit.Text.CanDraw(kit.Words.Text("sidebar.newChat")) {
		kit = look.NewKit(i18n.New("en").About(w.link.Machine), colors)
		w.font.asked = false // it has more to explain than when it was dismissed
		w.adviseFont()
	}
	kit.Text.OnNoCJKFont = w.adviseFont
	return kit
}

// adviseFont brings up the banner once. It may be called while a frame is drawn.
func (w *Window) adviseFont() {
	if w.font.asked || w.desktop.FontCommand == nil {
		return
	}
	w.font.asked = true
	w.desktop.FontCommand(func(command string) {
		w.font.shown, w.font.command = true, command
		w.showBanners()
	})
}

func (w *Window) fontBanner() *banner {
	words, says := w.kit.Words, "font.boxes"
	if words.Language() != w.language {
		says = "font.inEnglish"
	}
	var particulars []string
	var buttons []*control.Button
	if command := w.font.command; command != "" {
		particulars = []string{words.Fill("refusal.run", i18n.Args{"Command": command})}
		buttons = append(buttons, w.button("transcript.copyCommand", func() { fyne.CurrentApp().Clipboard().SetContent(command) }))
	}
	buttons = append(buttons, w.button("import.dismiss", func() {
		w.font.shown = false
		w.showBanners()
	}))
	return newBannerSaying(w.kit, words.Text("font.missing"), words.Text(says), particulars, buttons...)
}
