//go:build !windows

package app

import "fyne.io/fyne/v2"

// fitOnScreen is left to the window manager.
func fitOnScreen(fyne.Window) {}
