package views

import (
	"slices"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/palette"
	"orca/views/internal/prompt"
)

const iconImport paint.Icon = `<path d="M12 3.5V15M7.5 10.5L12 15L16.5 10.5M4 15.5V20.5H20V15.5"/>`

// Imports is how the window brings in chats from elsewhere.
type Imports struct {
	// Found lists the host's profiles that there are to offer.
	Found func(found func(paths []string))
	// Begin imports a folder of the host's, or with upload a file of this machine.
	// It tells how the import goes until that has ended, whatever ends it.
	Begin func(path string, upload bool, progress func(chat.Import)) (cancel func())
}

// importing is the window's one import at a time.
type importing struct {
	intents Imports
	// state has no State before the first import.
	state                 chat.Import
	cancel                func()
	cancelling, dismissed bool
	waiting               []func()
}

func (w *Window) importCommands() []command {
	commands := []command{{key: "import.menu", icon: iconImport, run: w.askWhatToImport, off: w.imports.state.State == chat.Running, divided: true}}
	switch w.imports.state.State {
	case "":
	case chat.Running:
		commands = append(commands, command{key: "import.cancel", icon: look.IconStop, run: w.cancelImport, off: w.imports.cancelling})
	default:
		commands = append(commands, command{key: "import.result", icon: look.IconList, run: w.showImportResult})
	}
	if len(w.homeless()) > 0 {
		commands = append(commands, command{key: "import.giveFolders", icon: look.IconFolder, run: w.giveFolders})
	}
	return commands
}

func (w *Window) askWhatToImport() {
	w.imports.intents.Found(func(paths []string) {
		words := w.kit.Words
		var entries []palette.Entry
		for _, path := range paths {
			entries = append(entries, palette.Entry{Icon: iconImport, Title: words.Text("import.electron"), Detail: path, Run: func() { w.beginImport(path, false) }})
		}
		entries = append(entries,
			palette.Entry{Icon: look.IconFile, Title: words.Text("import.file"), Run: w.pickExport},
			palette.Entry{Icon: look.IconFolder, Title: words.Text("import.folder"), Run: func() {
				w.pickFolder("", func(dir string) { w.beginImport(dir, false) })
			}})
		if !w.covered() {
			palette.Show(w.kit, w.window.Canvas(), words.Text("import.hint"), "", entries)
		}
	})
}

func (w *Window) pickExport() {
	picked := func(path string) { w.beginImport(path, w.elsewhere()) }
	w.compose.PickFiles(w.kit.Words.Text("import.title"), "", func(paths []string) {
		for _, path := range paths {
			picked(path)
		}
	}, func() {
		if !w.covered() {
			palette.ShowFiles(w.kit, w.window.Canvas(), "~", w.compose.Browse, picked)
		}
	})
}

// beginImport lets a path wait its turn, since a dialog may give several.
func (w *Window) beginImport(path string, upload bool) {
	if w.imports.state.State == chat.Running {
		w.imports.waiting = append(w.imports.waiting, func() { w.runImport(path, upload) })
		return
	}
	w.imports = importing{intents: w.imports.intents}
	w.runImport(path, upload)
}

// runImport adds its outcomes to those that the window has.
func (w *Window) runImport(path string, upload bool) {
	in, earlier := &w.imports, w.imports.state.Chats
	in.state = chat.Import{Path: path, State: chat.Running}
	in.cancel = in.intents.Begin(path, upload, func(state chat.Import) {
		if in.state = state; state.State == chat.Running {
			w.showImportProgress()
			return
		}
		in.state.Chats = slices.Concat(earlier, state.Chats)
		if len(in.waiting) > 0 && !in.cancelling {
			if state.Trouble != nil {
				in.state.Chats = append(in.state.Chats, chat.Imported{Key: path, Outcome: chat.Skipped, Cause: state.Trouble})
			}
			next := in.waiting[0]
			in.waiting = in.waiting[1:]
			next()
			return
		}
		w.showImport()
	})
	w.showImport()
}

func (w *Window) cancelImport() {
	w.imports.cancelling = true
	w.imports.cancel()
	w.showImport()
}

// showImport makes the bar anew.
func (w *Window) showImport() {
	old := w.frame.importBar
	focused := old != nil && slices.ContainsFunc(old.content.buttons, (*control.Button).HasFocus)
	switch in := w.imports; {
	case in.state.State == "" || in.dismissed:
		w.frame.importBar = nil
	case in.state.State == chat.Running:
		cancel := w.button("import.cancel", w.cancelImport)
		if in.cancelling {
			cancel.SetLabel(w.kit.Words.Text("import.cancelling"))
			cancel.Disable()
		}
		w.frame.importBar = newImportBar(w.kit, iconImport, w.kit.Colors.Muted, cancel)
		w.showImportProgress()
	default:
		w.frame.importBar = w.importResultBar()
	}
	w.updateMenuBar()
	if w.frame.Refresh(); focused {
		w.focusChat()
	}
}

func (w *Window) showImportProgress() {
	bar := w.frame.importBar
	bar.progress = float32(w.imports.state.Progress)
	bar.content.label.SetText(w.kit.Words.Importing(w.imports.state))
	bar.Refresh()
}

func (w *Window) importResultBar() *importBar {
	icon, ink := look.IconCheck, w.kit.Colors.Muted
	var buttons []*control.Button
	if len(w.homeless()) > 0 {
		buttons = append(buttons, w.button("import.giveFolders", w.giveFolders))
	}
	if len(w.importRemarks()) > 0 {
		icon, ink = look.IconWarning, w.kit.Colors.Attention
		buttons = append(buttons, w.button("import.details", w.showImportResult))
	}
	switch w.imports.state.State {
	case chat.Errored:
		icon, ink = look.IconWarning, w.kit.Colors.Failed
	case chat.Cancelled:
		icon = look.IconInfo
	}
	bar := newImportBar(w.kit, icon, ink, append(buttons, w.button("import.dismiss", func() {
		w.imports.dismissed = true
		w.showImport()
	}))...)
	bar.content.label.SetText(i18n.Paragraph(w.importSummary()))
	return bar
}

func (w *Window) importSummary() []string {
	words, state := w.kit.Words, w.imports.state
	lines := words.ImportTally(state)
	if state.State == chat.Cancelled {
		lines = slices.Insert(lines, 0, words.Text("import.cancelled"))
	}
	if state.Trouble != nil {
		lines = slices.Concat(lines, words.Explain(state.Trouble))
	}
	return lines
}

func (w *Window) importRemarks() (remarks []prompt.Remark) {
	for _, one := range w.imports.state.Chats {
		if name, lines := w.kit.Words.ImportRemarks(one); len(lines) > 0 {
			remarks = append(remarks, prompt.Remark{Name: name, Lines: lines, Skipped: one.Outcome == chat.Skipped})
		}
	}
	return remarks
}

func (w *Window) showImportResult() {
	prompt.Imported(w.kit, w.window.Canvas(), w.importSummary(), w.importRemarks())
}

// homeless returns the listed chats that have no folder, and those of the last import whose own isn't there.
func (w *Window) homeless() (records []chat.Record) {
	seen := map[chat.ID]bool{}
	for _, one := range w.imports.state.Chats {
		if one.NeedsFolder && !seen[one.Chat] {
			records, seen[one.Chat] = append(records, chat.Record{ID: one.Chat, Name: one.Name}), true
		}
	}
	for summary := range w.board.Every() {
		if summary.Dir == "" && summary.Origin != nil && !seen[summary.ID] {
			records = append(records, summary.Record)
		}
	}
	return records
}

func (w *Window) giveFolders() {
	words, records := w.kit.Words, w.homeless()
	give := func(records ...chat.Record) {
		w.pickFolder("", func(dir string) {
			for _, record := range records {
				w.chats.Move(record.ID, dir, w.then(record.ID, func() {
					w.housed(record.ID) // a closed chat is in no update
					w.showImport()
				}))
			}
		})
	}
	if len(records) == 1 {
		give(records...)
		return
	}
	var entries []palette.Entry
	for _, record := range records {
		entry := w.chatEntry(record, func(chat.ID) { give(record) })
		entry.Icon = look.IconChat
		entries = append(entries, entry)
	}
	all := palette.Entry{Icon: look.IconFolder, Title: words.Text("import.allChats"), Run: func() { give(records...) }}
	palette.Show(w.kit, w.window.Canvas(), words.Text("import.whichChat"), "", slices.Insert(entries, 0, all))
}

// noteFolders reports whether an update, which the list has yet to get, moves or removes a chat after an import.
func (w *Window) noteFolders(statuses chat.Statuses) (moved bool) {
	if len(w.imports.state.Chats) == 0 {
		return false
	}
	for _, now := range statuses.Changed {
		if before, listed := w.list.Chat(now.ID); listed && before.Dir != now.Dir {
			w.housed(now.ID)
			moved = true
		}
	}
	for _, id := range statuses.Removed {
		w.housed(id)
	}
	return moved || len(statuses.Removed) > 0
}

func (w *Window) housed(id chat.ID) {
	for i, one := range w.imports.state.Chats {
		if one.Chat == id {
			w.imports.state.Chats[i].NeedsFolder = false
		}
	}
}
