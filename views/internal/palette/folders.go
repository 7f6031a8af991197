package palette

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// longestPath is the most that any system's paths take.
const longestPath = 32 << 10

// Browse looks a typed path up, and later calls found with the folder that it
// names, whether that exists, and the folders that continue it.
type Browse func(typed string, found func(dir string, exists bool, next []string))

type folders struct {
	*panel
	canvas fyne.Canvas
	browse Browse
	picked func(dir string)
	asked  int // counts look-ups, so that only the latest is heeded
}

// ShowFolders asks for a folder, with start typed. Enter opens the path typed, completes one
// that a single folder continues, or goes into the row that the arrow keys have reached.
func ShowFolders(kit *look.Kit, canvas fyne.Canvas, start string, browse Browse, picked func(dir string)) {
	f := &folders{panel: newPanel(kit, look.IconFolder, kit.Words.Text("palette.folderHint")), canvas: canvas, browse: browse, picked: picked}
	f.note = control.NewLine(kit, "", kit.Small())
	f.button = control.NewButton(kit, control.Primary, kit.Words.Text("palette.openFolder"), func() { f.look(true) })
	f.list.empty = kit.Words.Text("palette.noFolders")
	f.list.onPick = func(entry Entry) { entry.Run() }
	f.query.SetText(start)
	f.query.OnChanged = func() { f.look(false) }
	f.onSubmit = func() {
		if f.list.current == none {
			f.look(true)
		} else {
			f.list.pickCurrent()
		}
	}
	f.show(canvas)
	f.sheet.OnDismissed = func() { f.asked++ }
	f.look(false)
}

// look lists what continues the typed path, or opens it if asked to.
func (f *folders) look(open bool) {
	f.asked++
	f.list.current = none
	asked, typed := f.asked, f.query.Text()
	if len(typed) > longestPath {
		f.refuse()
		return
	}
	f.browse(typed, func(dir string, exists bool, next []string) {
		if asked != f.asked {
			return
		}
		if open && exists {
			f.sheet.Close()
			f.picked(dir)
			return
		}
		if open && len(next) == 1 {
			f.enterFolder(next[0])
			return
		}
		f.setRows(f.rows(dir, exists, next), none)
		switch {
		case exists:
			f.note.SetText(dir)
		case open:
			f.refuse()
		default:
			f.note.SetText("")
		}
	})
}

func (f *folders) refuse() {
	f.note.SetSpans(text.Span{Text: f.kit.Words.Text("palette.noSuchFolder"), Style: text.Style{Size: look.SmallSize, Color: f.kit.Colors.Failed}})
	f.canvas.Focus(f.query)
}

func (f *folders) rows(dir string, exists bool, next []string) []row {
	var rows []row
	for _, path := range next {
		rows = append(rows, row{Entry: Entry{Icon: look.IconFolder, Title: hostpath.Base(path), Run: func() { f.enterFolder(path) }}})
	}
	inside := len(next) == 0 || hostpath.Dir(next[0]) == dir
	if parent := hostpath.Dir(dir); exists && inside && parent != dir {
		up := Entry{Icon: look.IconArrowUp, Title: f.kit.Words.Text("palette.parentFolder"), Run: func() { f.enterFolder(parent) }}
		rows = append([]row{{Entry: up}}, rows...)
	}
	return rows
}

// enterFolder types a folder's path, ready for a name within it.
func (p *panel) enterFolder(dir string) {
	p.query.SelectAll()
	p.query.Insert(hostpath.Entered(dir))
	control.Focus(p.query)
}
