package views

import "orca/views/internal/preferences"

type (
	// Choices is the settings as the Settings sheet shows them.
	Choices = preferences.Values
	// AgentEntry is how the settings have an agent run.
	AgentEntry = preferences.Entry
	// Preferences is the changes that the user can make to the settings.
	Preferences = preferences.Intents
	// Saved is told how a change ended: with no words, or with why it wasn't made.
	Saved = preferences.Saved
)

func (w *Window) showSettings() { w.showPreferences(preferences.Place{}) }
func (w *Window) manageAgents() { w.showPreferences(preferences.Place{Page: preferences.Agents}) }

func (w *Window) showPreferences(place preferences.Place) {
	w.preferences = preferences.Show(w.kit, w.window.Canvas(), w.settings.Choices, place, w.desktop.Preferences, w.probe)
	w.preferences.Sheet.OnDismissed = func() {
		w.preferences = nil
		w.focusChat()
	}
}

// inSettings reports whether the Settings sheet is open, with nothing over it.
func (w *Window) inSettings() bool {
	return w.preferences != nil && w.window.Canvas().Overlays().Top() == w.preferences.Sheet
}

// triggerInSettings is trigger under the Settings sheet, where no key reaches the chat.
func (w *Window) triggerInSettings(key string) {
	switch key {
	case settingsKey, closeKey:
		w.preferences.Sheet.Dismiss()
	case nextKey, previousKey:
		w.preferences.Turn(preferences.Agents - w.preferences.Place().Page)
	case searchKey, keysKey:
		w.preferences.Sheet.Dismiss()
		w.command(key).run()
	case quitKey, zoomInKey, zoomOutKey, zoomResetKey:
		w.command(key).run()
	}
}
