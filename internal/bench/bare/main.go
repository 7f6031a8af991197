// Bare is a Fyne window with one label: the floor under Orca's figures.
package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/widget"
)

func main() {
	app.SetMetadata(fyne.AppMetadata{Migrations: map[string]bool{"fyneDo": true}})
	window := app.NewWithID("").NewWindow("Bare")
	window.SetContent(widget.NewLabel("A bare window shows this one label, which is long enough to be seen as text, and does nothing more."))
	window.Resize(fyne.NewSize(1280, 800))
	window.ShowAndRun()
}
