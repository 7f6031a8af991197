package views

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/copying"
	"orca/views/internal/describe"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/prompt"
)

// Takeout is how chats leave Orca. Its files are on the machine that shows the window.
type Takeout struct {
	// PickFile shows the system's save dialog, which asks before it picks a file that
	// exists. Dir may be empty. Where there is no such dialog it calls unavailable.
	PickFile func(title, dir, name string, picked func(path string), unavailable func())
	// Save writes a file, and tells done its whole path and size. After cancel, done
	// is called only if the file was already saved.
	Save func(file Output, done func(path string, size int64, refusal *chat.Refusal)) (cancel func())
	// Markdown gives a chat as Markdown, or a start of it that is longer than most bytes.
	Markdown func(id chat.ID, most int, done func(string, *chat.Refusal))
	// Reveal shows the folder of a saved file.
	Reveal func(path string)
}

// Output is a file to save.
type Output struct {
	Format Format
	Chat   chat.ID // none for a backup
	// Path may begin with "~". A relative one starts at the home folder.
	Path    string
	Replace bool
}

// Format is what a saved file holds, and how its name ends.
type Format string

// The formats.
const (
	AsMarkdown Format = ".md"
	AsJSON     Format = ".json"
	AsBackup   Format = ".db"
)

const (
	markdownKey = "export.markdown"
	jsonKey     = "export.asJSON"
	copyChatKey = "export.copy"
	backUpKey   = "export.backUp"

	iconExport paint.Icon = `<path d="M12 15V3.5M7.5 8L12 3.5L16.5 8M4 14V18Q4 20.5 6.5 20.5H17.5Q20 20.5 20 18V14"/>`
	iconBackUp paint.Icon = `<rect x="2.5" y="3.5" width="19" height="5" rx="1.5" ry="1.5"/><path d="M4.5 8.5V18Q4.5 20.5 7 20.5H17Q19.5 20.5 19.5 18V8.5M10 12.5H14"/>`
)

// takeout is the window's part in it.
type takeout struct {
	Takeout
	dir string // of the last file saved
}

func (w *Window) exportCommands(id chat.ID) []command {
	summary, listed := w.list.Chat(id)
	export := func(key string, format Format) command {
		return command{key: key, icon: iconExport, off: !listed, divided: format == AsMarkdown, run: func() {
			w.askWhere(key, Output{Format: format, Chat: id}, fileName(describe.Name(w.kit.Words, summary.Record)))
		}}
	}
	return []command{
		export(markdownKey, AsMarkdown), export(jsonKey, AsJSON),
		{key: copyChatKey, icon: look.IconCopy, off: !listed, run: func() { w.copyChat(id) }},
	}
}

// isExport is true of the commands that a chat's own menu borrows from the File menu.
func isExport(c command) bool {
	return c.key == markdownKey || c.key == jsonKey || c.key == copyChatKey
}

func (w *Window) takeoutCommands() []command {
	return append(w.exportCommands(w.state.Chat), command{key: backUpKey, icon: iconBackUp, run: func() {
		w.askWhere(backUpKey, Output{Format: AsBackup}, "orca-backup-"+w.now().Format(time.DateOnly))
	}})
}

var (
	wordOfName = regexp.MustCompile(`[\pL\pM\pN]+`)
	// device matches what Windows takes for one, whatever its extension.
	device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)?$`)
)

// fileName returns a chat's name as one that every system takes for a file.
func fileName(name string) string {
	const longest = 60 // characters, of up to four bytes
	letters := []rune(strings.Join(wordOfName.FindAllString(name, -1), "-"))
	if name = string(letters[:min(longest, len(letters))]); device.MatchString(name) {
		name += "-chat"
	}
	return strings.Trim(name, "-")
}

func (w *Window) askWhere(key string, file Output, name string) {
	title, name := strings.TrimSuffix(w.kit.Words.Text(key), "…"), name+string(file.Format)
	w.takeout.PickFile(title, w.takeout.dir, name, func(path string) {
		file.Path, file.Replace = path, true
		w.saveOutput(file, w.report(""))
	}, func() {
		if file.Path = filepath.Join("~", name); w.takeout.dir != "" {
			file.Path = filepath.Join(w.takeout.dir, name)
		}
		w.typeWhere(title, file, "")
	})
}

// typeWhere is the save dialog of a system that has none. It comes back if the path won't do.
func (w *Window) typeWhere(title string, file Output, mistake string) {
	prompt.SaveAs(w.kit, w.window.Canvas(), title, file.Path, mistake, func(path string) {
		file.Path = path
		w.saveOutput(file, func(refusal *chat.Refusal) {
			switch {
			case w.covered():
				w.report("")(refusal)
			case refusal.Reason == chat.FileExists:
				prompt.Replace(w.kit, w.window.Canvas(), filepath.Base(path), func() {
					file.Replace = true
					w.saveOutput(file, w.report(""))
				})
			case slices.Contains([]chat.Reason{chat.FileIsJournal, chat.NotAFile, chat.FileNotWritten}, refusal.Reason):
				w.typeWhere(title, file, w.kit.Words.Refusal(refusal))
			default:
				w.report("")(refusal)
			}
		})
	})
}

func (w *Window) saveOutput(file Output, failed Done) {
	words, doing, did := w.kit.Words, "export.exporting", "export.exported"
	if file.Format == AsBackup {
		doing, did = "export.backingUp", "export.backedUp"
	}
	var progress *prompt.Toast
	cancel := w.takeout.Save(file, func(path string, size int64, refusal *chat.Refusal) {
		if refusal != nil {
			w.endToast(progress)
			failed(refusal)
			return
		}
		w.takeout.dir = filepath.Dir(path)
		message := words.Fill(did, i18n.Args{"Path": filepath.Base(path), "Size": words.Size(size)})
		w.toast(message, "views.reveal", func() { w.takeout.Reveal(path) })
	})
	progress = w.toastUntilEnded(words.Text(doing), cancel)
}

func (w *Window) copyChat(id chat.ID) {
	w.takeout.Markdown(id, copying.MaxBytes, func(markdown string, refusal *chat.Refusal) {
		switch words := w.kit.Words; {
		case refusal != nil:
			w.report("")(refusal)
		case len(markdown) > copying.MaxBytes:
			w.Tell(words.Fill("export.tooLarge", i18n.Args{"Limit": words.Size(copying.MaxBytes)}))
		case copying.To(fyne.CurrentApp().Clipboard(), markdown, words, w.Tell):
			w.Tell(words.Text("export.copied"))
		}
	})
}
