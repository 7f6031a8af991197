package app

import (
	"errors"
	"io/fs"

	"orca/chat"
	"orca/i18n"
	"orca/internal/reveal"
	"orca/internal/settings"
	"orca/views"
)

// preferences joins the Settings sheet to the file.
func (d *desktop) preferences() views.Preferences {
	sendKey := setter[string](d, "sendKey")
	return views.Preferences{
		SetLanguage: setter[string](d, "language"), SetTheme: setter[string](d, "theme"),
		SetNotifications: setter[string](d, "notifications"), SetQueueing: setter[bool](d, "queueing"),
		SetKeepWorking: setter[bool](d, "keepWorking"), SetEditor: setter[[]string](d, "editor"), OpenFile: d.openSettings,
		SetModEnter: func(on bool, saved views.Saved) {
			sendKey(map[bool]string{false: "enter", true: "mod+enter"}[on], saved)
		},
		FindEditors: func(found func([][]string)) {
			go func() {
				editors := reveal.Editors(d.environment())
				d.ui.post(func() { found(editors) })
			}()
		},
		AddAgent: func(title string, command []string, saved views.Saved) {
			d.changeSettings(saved, func() error { return settings.AddAgent(d.dir, title, command) })
		},
		AddAccount: func(like, title, folder string, saved views.Saved) {
			d.changeSettings(saved, func() error { return settings.AddAccount(d.dir, like, title, folder) })
		},
		EditAgent: func(name, title string, command []string, saved views.Saved) {
			d.changeSettings(saved, func() error { return settings.EditAgent(d.dir, name, title, command) })
		},
		RemoveAgent: func(name string, saved views.Saved) {
			d.changeSettings(saved, func() error { return settings.RemoveAgent(d.dir, name) })
		},
	}
}

func setter[V settings.Value](d *desktop, key string) func(V, views.Saved) {
	return func(value V, saved views.Saved) {
		d.changeSettings(saved, func() error { return settings.Set(d.dir, key, value) })
	}
}

// changeSettings writes to the file, says how that went, and takes up what the file then holds.
func (p *program) changeSettings(saved views.Saved, write func() error) {
	p.chores.run(settingsLane, func() {
		err := write()
		p.ui.post(func() { saved(failureOf(p.words, err)) })
		p.reconfigure()
	})
}

func failureOf(words *i18n.Words, err error) string {
	switch unmade, isFolder := errors.AsType[*fs.PathError](err); {
	case err == nil:
		return ""
	case errors.Is(err, settings.ErrRelativeFolder):
		return words.Text("preferences.relativeFolder")
	case isFolder:
		return words.Fill("preferences.cannotMake", i18n.Args{"Path": unmade.Path, "Detail": unmade.Err.Error()})
	default:
		return words.Refusal(chat.RefusalOf(err))
	}
}
