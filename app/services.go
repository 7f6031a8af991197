package app

import (
	"errors"
	"io/fs"
	"net/url"

	"orca/chat"
	"orca/i18n"
	"orca/internal/reveal"
	"orca/internal/settings"
	"orca/views"
)

// services joins the window to the machine that shows it. Its goroutines may
// hang on a dialog or a dead mount, so quitting doesn't wait for them.
func (d *desktop) services() views.Desktop {
	return views.Desktop{
		Post:        d.ui.post,
		WantTick:    d.pulse.stir,
		PickFolder:  d.pickFolder,
		Browse:      d.browse,
		FontCommand: d.findFontCommand,
		OpenLink: func(link *url.URL) {
			go func() { d.explain(reveal.Link(d.environment(), link), link.String(), "app.noProgram") }()
		},
		RevealFolder: d.revealFolder,
		OpenPath:     func(path string, line int) { go d.edit(d.chosen.Editor, path, line) },
		Notify:       d.notify,
		Withdraw:     d.withdraw,
		ShowNeeds:    d.showNeeds,
		Preferences:  d.preferences(),
		Zoom:         d.zoomBy,
		Quit:         d.quitAll,
	}
}

// browse gives no answer where the host gives none, as that would say that there is no such folder.
func (d *desktop) browse(typed string, found func(dir string, exists bool, next []string)) {
	answer := reply(d, func(folders chat.Folders, refusal *chat.Refusal) {
		if refusal != nil {
			d.content.Tell(d.words.Refusal(refusal))
		} else {
			found(folders.Dir, folders.Exists, folders.Next)
		}
	})
	h := d.host
	go func() { answer(h.Folders(d.shown, typed)) }()
}

func (d *desktop) revealFolder(dir string) {
	go func() { d.explain(reveal.Folder(d.environment(), dir), dir, "app.noProgram") }()
}

func (d *desktop) openSettings() {
	editor, line := d.chosen.Editor, 0
	if d.mistake != nil {
		line = d.mistake.Facts.Line
	}
	d.chores.run(settingsLane, func() {
		path, err := settings.Ensure(d.dir)
		if err != nil {
			d.ui.post(func() { d.content.Tell(d.words.Refusal(chat.RefusalOf(err))) })
			return
		}
		go d.edit(editor, path, line)
	})
}

func (d *desktop) edit(editor []string, path string, line int) {
	if err := reveal.File(d.environment(), editor, path, line); errors.Is(err, reveal.ErrNoProgram) && len(editor) > 0 {
		d.explain(err, editor[0], "app.editorMissing")
	} else {
		d.explain(err, path, "app.noEditor")
	}
}

// explain tells the user why target was not opened, if it wasn't.
func (d *desktop) explain(err error, target, noProgramKey string) {
	key := "app.cannotOpen"
	switch {
	case err == nil:
		return
	case errors.Is(err, reveal.ErrNoProgram):
		key = noProgramKey
	case errors.Is(err, reveal.ErrUnsafe):
		key = "app.unsafe"
	case errors.Is(err, fs.ErrNotExist):
		key = "app.missing"
	}
	d.ui.post(func() { d.content.Tell(d.words.Fill(key, i18n.Args{"Target": target, "Detail": err.Error()})) })
}
