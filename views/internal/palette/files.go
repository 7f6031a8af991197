package palette

import (
	"path/filepath"

	"fyne.io/fyne/v2"

	"orca/views/internal/look"
)

// BrowseFiles later calls found with the folders and the files that continue a typed path.
type BrowseFiles func(typed string, found func(dirs, files []string))

// ShowFiles asks for a file, starting in a folder. Enter picks the chosen
// file, or goes into the chosen folder.
func ShowFiles(kit *look.Kit, canvas fyne.Canvas, dir string, browse BrowseFiles, picked func(path string)) {
	p := newPanel(kit, look.IconFile, kit.Words.Text("palette.fileHint"))
	p.list.empty = kit.Words.Text("palette.noMatch")
	p.list.onPick = func(entry Entry) { entry.Run() }
	// Enter that comes before the rows of the path typed waits for them.
	asked, answered, submitted := 0, 0, false
	p.onSubmit = func() {
		if submitted = asked != answered; !submitted {
			p.list.pickCurrent()
		}
	}
	pick := func(path string) {
		p.sheet.Close()
		picked(path)
	}
	p.query.OnChanged = func() {
		asked, submitted = asked+1, false
		mine, typed := asked, p.query.Text()
		browse(typed[:min(len(typed), longestPath)], func(dirs, files []string) {
			if mine != asked {
				return
			}
			answered = mine
			if p.setRows(fileRows(typed, dirs, files, p.enterFolder, pick)); submitted {
				p.onSubmit()
			}
		})
	}
	p.show(canvas)
	p.sheet.OnDismissed = func() { asked++ }
	p.enterFolder(dir)
}

// fileRows chooses the file whose name was typed in full, and else the first row.
func fileRows(typed string, dirs, files []string, enter, pick func(path string)) (rows []row, current int) {
	for _, path := range dirs {
		rows = append(rows, row{Entry: Entry{Icon: look.IconFolder, Title: filepath.Base(path), Run: func() { enter(path) }}})
	}
	_, name := filepath.Split(typed)
	for _, path := range files {
		if filepath.Base(path) == name {
			current = len(rows)
		}
		rows = append(rows, row{Entry: Entry{Icon: look.IconFile, Title: filepath.Base(path), Run: func() { pick(path) }}})
	}
	return rows, current
}
