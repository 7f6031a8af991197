// Package copying puts text of any length on the clipboard, or says why it doesn't.
package copying

import (
	"fyne.io/fyne/v2"

	"orca/i18n"
)

// MaxBytes is the most that is copied. On X11 the toolkit hands the text over in
// one request, and one past 16 MB ends the program when anybody pastes it.
const MaxBytes = 15 << 20

// To reports whether the text fits. If it doesn't, the clipboard stays as it is
// and tell gets the words for that.
func To(clipboard fyne.Clipboard, text string, words *i18n.Words, tell func(message string)) (copied bool) {
	if len(text) > MaxBytes {
		tell(words.Fill("document.tooLarge", i18n.Args{"Limit": words.Size(MaxBytes)}))
		return false
	}
	clipboard.SetContent(text)
	return true
}
