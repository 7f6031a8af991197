// Package copying puts text of any length on the clipboard, or declines to.
package copying

import "fyne.io/fyne/v2"

// MaxBytes is the most that is copied. On X11 the toolkit hands the text over in
// one request, and one past 16 MB ends the program when anybody pastes it.
const MaxBytes = 15 << 20

// To reports whether the text fits. If it doesn't, the clipboard stays as it is.
func To(clipboard fyne.Clipboard, text string) (copied bool) {
	if len(text) > MaxBytes {
		return false
	}
	clipboard.SetContent(text)
	return true
}
