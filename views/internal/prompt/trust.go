package prompt

import (
	"strings"

	"fyne.io/fyne/v2"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
)

const filesHeight = 96 // beyond which the list scrolls

// Trust asks whether the agent may load a folder's own hooks and servers,
// which those files hold. It calls answer or else dismissed. No button has the
// focus, since the question may come up in the middle of typing.
func Trust(kit *look.Kit, canvas fyne.Canvas, dir string, files []string, answer func(trusted bool), dismissed func()) {
	words := kit.Words
	d := newDialog(kit, words.Fill("prompt.trustTitle", i18n.Args{"Name": document.Revealed(hostpath.Base(dir))}))
	d.say("", words.Fill("prompt.trustBody", i18n.Args{"Path": document.Revealed(dir)}))
	d.listFiles(dir, files)
	d.say(words.Text("prompt.trust"), words.Text("prompt.trustMeans"))
	d.say(words.Text("prompt.distrust"), words.Text("prompt.distrustMeans"))
	d.offer(control.Quiet, "prompt.cancel", dismissed)
	d.offer(control.Outline, "prompt.distrust", func() { answer(false) })
	d.offer(control.Primary, "prompt.trust", func() { answer(true) })
	d.show(canvas, 540)
	d.sheet.OnDismissed = dismissed
}

// TrustLater asks the same away from any message, about all that is withheld. Enter alone trusts nothing.
func TrustLater(kit *look.Kit, canvas fyne.Canvas, dir string, withheld []string, trusted func()) {
	words := kit.Words
	d := newDialog(kit, words.Fill("prompt.trustTitle", i18n.Args{"Name": document.Revealed(hostpath.Base(dir))}))
	d.say("", words.Fill("worktree.withheld", i18n.Args{"Path": document.Revealed(dir)}))
	d.listFiles(dir, withheld)
	d.say("", words.Text("worktree.trustMeans"))
	d.confirm(canvas, 540, control.Primary, "prompt.trust", trusted)
}

func (d *dialog) listFiles(dir string, files []string) {
	var names []string
	for _, file := range files {
		names = append(names, document.Relative(file, dir))
	}
	list := document.NewView(d.kit)
	list.Reveal = true
	list.SetCode(strings.Join(names, "\n"), "")
	d.add(list, func(width float32) float32 { return list.HeightFor(width, filesHeight) })
}
