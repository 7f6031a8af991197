package app

import (
	"log/slog"

	"orca/internal/filedialog"
)

// lookForPicker finds out ahead whether the system has a folder dialog. If it
// has none, ours can then open at once, before the next key is typed.
func (p *program) lookForPicker() {
	if !filedialog.Available(p.running) {
		p.ui.post(func() { p.noPicker = true })
	}
}

func (d *desktop) pickFolder(title, start string, picked func(string), unavailable func()) {
	d.pick(func() ([]string, error) {
		dir, err := filedialog.PickFolder(d.shown, title, start)
		return []string{dir}, err
	}, func(dirs []string) { picked(dirs[0]) }, unavailable)
}

// pick shows one of the system's dialogs at a time.
func (d *desktop) pick(ask func() ([]string, error), picked func([]string), unavailable func()) {
	switch {
	case d.noPicker:
		unavailable()
		return
	case d.picking:
		return
	}
	d.picking = true
	go func() {
		paths, err := ask()
		d.program.ui.post(func() { d.picking, d.noPicker = false, err != nil })
		d.ui.post(func() {
			if err != nil {
				slog.Info("no dialog of the system's", "error", err)
				unavailable()
			} else if len(paths) > 0 && paths[0] != "" {
				picked(paths)
			}
		})
	}()
}

func (d *desktop) pickFiles(title, dir string, picked func([]string), unavailable func()) {
	d.pick(func() ([]string, error) { return filedialog.PickFiles(d.shown, title, dir) }, picked, unavailable)
}
