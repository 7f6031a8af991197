package views

import (
	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
)

// elsewhere reports whether the chats' files are on another machine, where no
// dialog, editor or file manager of this one reaches.
func (w *Window) elsewhere() bool { return w.link.Machine != "" }

// openPathOf opens a file that a chat names.
func (w *Window) openPathOf(id chat.ID, path string, line int) {
	w.openPath(hostpath.Resolve(w.record(id).Dir, path), line)
}

func (w *Window) openPath(path string, line int) {
	if w.elsewhere() {
		w.offerPath(path)
	} else {
		w.desktop.OpenPath(path, line)
	}
}

func (w *Window) revealFolder(dir string) {
	if w.elsewhere() {
		w.offerPath(dir)
	} else {
		w.desktop.RevealFolder(dir)
	}
}

// offerPath stands in for opening: a file of that name here would be another file.
func (w *Window) offerPath(path string) {
	message := w.kit.Words.Fill("reach.pathThere", i18n.Args{"Path": document.Revealed(path), "Host": w.link.Machine})
	w.toast(message, "reach.copyPath", func() { copyText(path) })
}

func copyText(text string) { fyne.CurrentApp().Clipboard().SetContent(text) }

// revealCommand shows a chat's folder, or where that can't be done copies its path.
func (w *Window) revealCommand(dir string) command {
	if !w.elsewhere() {
		return command{key: revealKey, icon: look.IconFolder, run: func() { w.desktop.RevealFolder(dir) }}
	}
	return command{key: revealKey, label: w.kit.Words.Text("reach.copyFolder"), icon: look.IconCopy, run: func() { copyText(dir) }}
}

// withoutLocalFiles leaves out the files that would only be mentioned by a path of this machine, and says so.
func (w *Window) withoutLocalFiles(attached Attached) (rest Attached, all bool) {
	if !w.elsewhere() || len(attached.Files) == 0 {
		return attached, true
	}
	w.Tell(w.kit.Words.Fill("reach.localFile", i18n.Args{"Name": document.Revealed(hostpath.Base(attached.Files[0])), "Host": w.link.Machine}))
	attached.Files = nil
	return attached, false
}
