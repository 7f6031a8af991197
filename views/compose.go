package views

import (
	"cmp"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	box "orca/views/internal/composer"
	"orca/views/internal/look"
	"orca/views/internal/palette"
)

// Compose is what the composer asks of a host and of the machine that shows it.
type Compose struct {
	// Offer reads what an agent last said that it has in a folder. It starts nothing.
	Offer func(agent, dir string, done func(chat.Offer, *chat.Refusal))
	// Discover starts a chat's agent to ask it. Like a send, it may end as withdrawn.
	Discover   func(in chat.Record, done func(offer chat.Offer, refusal *chat.Refusal, withdrawn bool))
	SetOptions func(id chat.ID, options chat.Options, done Done)
	Files      func(dir, query string, done func(chat.Files, *chat.Refusal))

	// Attach stores the images among some files with a chat, and Paste does so
	// for the clipboard's files, or for its picture unless it has text too.
	Attach func(to chat.Record, paths []string, done func(Attached))
	Paste  func(to chat.Record, hasText bool, done func(Attached))
	// AddToDraft adds to the draft of a chat that isn't on show, and reports at
	// once whether it had room for every image.
	AddToDraft func(id chat.ID, content chat.Content) (all bool)
	// TakeFromDraft takes a stored message out of the draft of such a chat.
	TakeFromDraft func(id chat.ID, message chat.Content)

	// PickFiles shows the system's dialog, and calls picked unless the user
	// cancels. Where there is no such dialog it calls unavailable.
	PickFiles func(title, dir string, picked func(paths []string), unavailable func())
	// Browse finds the folders and the files that continue a typed path.
	Browse func(typed string, found func(dirs, files []string))
}

// Attached is what came of some files, or of the clipboard.
type Attached struct {
	Images []chat.Image
	// Files are the paths of what is no image, relative if they are in the chat's folder.
	Files []string
	// Refusal is about the first image that was refused, and Unread is why
	// a file or the clipboard couldn't be read.
	Refusal *chat.Refusal
	Unread  error
}

// bindComposer serves the composer of a new pane.
func (w *Window) bindComposer() {
	w.window.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) { w.drop(dropped) })
	w.pane.Composer().Services = box.Services{
		SetOptions: w.setOptions,
		Discover: func(done func(chat.Offer, bool)) {
			id := w.shown
			w.compose.Discover(w.record(id), func(offer chat.Offer, refusal *chat.Refusal, withdrawn bool) {
				done(offer, refusal == nil && !withdrawn)
				w.report(id)(refusal)
			})
		},
		Files: func(query string, found func(chat.Files)) {
			id := w.shown
			w.compose.Files(w.record(id).Dir, query, func(files chat.Files, refusal *chat.Refusal) {
				w.report(id)(refusal)
				found(files)
			})
		},
		PickFiles: w.pickFiles,
		Paste: func(pasted string) {
			w.compose.Paste(w.record(w.shown), pasted != "", w.expectAttached(w.shown, pasted))
		},
		Image:      func(image chat.Image, done func([]byte)) { w.fetchImage(w.shown, image, done) },
		ShowImages: w.showImages,
		Probe:      w.probe,
		Actions: []box.Action{
			w.slash("rewind", rewindKey), w.slash("fork", forkKey), w.slash("new", newChatKey), w.slash("resume", closedKey), w.slash("help", keysKey),
		},
	}
}

// slash gives one of the window's commands the name that it has in a terminal.
func (w *Window) slash(name, key string) box.Action {
	return box.Action{Name: name, Description: w.kit.Words.Text(key), Run: func() { w.trigger(key) }}
}

// setOptions remembers a new model or effort for the agent's next chats.
func (w *Window) setOptions(options chat.Options) {
	in := w.record(w.shown)
	w.compose.SetOptions(in.ID, options, w.then(in.ID, func() {
		if options.Model != in.Options.Model || options.Effort != in.Options.Effort {
			w.state.Picks[in.Agent] = pick{Model: options.Model, Effort: options.Effort}
		}
	}))
}

// carryPick gives a chat that is new to an agent what was last picked for that agent.
func (w *Window) carryPick(id chat.ID, agent string) {
	if last := w.state.Picks[agent]; last != (pick{}) {
		w.compose.SetOptions(id, chat.Options{Model: last.Model, Effort: last.Effort}, w.report(id))
	}
}

func (w *Window) composeCommands() []command {
	var composer *box.Composer
	var has box.Controls
	settled := w.settled()
	if settled {
		composer = w.pane.Composer()
		has = composer.Controls()
	}
	return []command{
		{key: "composer.attach", icon: box.IconAttach, chords: chords(modShift, fyne.KeyA), run: w.pickFiles, waits: true, off: !settled, divided: true},
		onlyIf(has.Agents, command{key: "composer.pickAgent", icon: look.IconAgent, run: composer.ShowAgents}),
		onlyIf(has.Models, command{key: "composer.pickModel", icon: look.IconAgent, chords: chords(modShift, fyne.KeyM), run: composer.ShowModels, waits: true}),
		onlyIf(has.Efforts, command{key: "composer.pickEffort", icon: look.IconThought, run: composer.ShowEfforts}),
		onlyIf(has.Modes, command{key: "composer.pickMode", icon: look.IconTool, chords: chords(modShift, fyne.KeyP), run: composer.ShowModes, waits: true}),
		onlyIf(settled, command{key: "composer.usage", icon: look.IconInfo, run: composer.ShowUsage}),
	}
}

// pickFiles attaches to the chat that asked, whichever is on show by then.
func (w *Window) pickFiles() {
	to := w.record(w.shown)
	start := to.Dir
	if w.elsewhere() { // the files are this machine's
		start = ""
	}
	w.compose.PickFiles(w.kit.Words.Text("composer.attachTitle"), start, func(paths []string) { w.attach(to, paths) }, func() {
		if !w.covered() {
			palette.ShowFiles(w.kit, w.window.Canvas(), cmp.Or(start, "~"), w.compose.Browse, func(path string) { w.attach(to, []string{path}) })
		}
	})
}

func (w *Window) drop(dropped []fyne.URI) {
	if !w.settled() || w.covered() {
		return
	}
	paths := make([]string, len(dropped))
	for i, uri := range dropped {
		paths[i] = uri.Path()
	}
	w.toChat()
	w.attach(w.record(w.shown), paths)
}

func (w *Window) attach(to chat.Record, paths []string) {
	w.compose.Attach(to, paths, w.expectAttached(to.ID, ""))
}

// expectAttached returns what puts attachments in a chat's draft. Until then
// they count as a send, so that the composer isn't made anew.
func (w *Window) expectAttached(id chat.ID, pasted string) func(Attached) {
	offer := w.pane.Composer().Expect(id)
	w.sending++
	return func(attached Attached) {
		w.sending--
		w.report(id)(attached.Refusal)
		if attached.Unread != nil && pasted == "" {
			w.Tell(w.kit.Words.Fill("composer.unread", i18n.Args{"Detail": attached.Unread.Error()}))
		}
		attached, all := w.withoutLocalFiles(attached)
		arrived := box.Attachments{
			Images: attached.Images, Files: attached.Files, Pasted: pasted,
			Incomplete: !all || attached.Refusal != nil || attached.Unread != nil && pasted == "",
		}
		if id != w.shown {
			offer(box.Attachments{Incomplete: true}) // which calls off a send that waits
			if !w.compose.AddToDraft(id, arrived.Content()) {
				w.Tell(box.TooManyImages(w.kit.Words))
			}
			return
		}
		offer(arrived)
		w.saveDraft()
	}
}
