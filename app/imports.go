package app

import (
	"context"
	"os"

	"orca/chat"
	"orca/views"
)

// imports joins the window's import to the host.
func (d *desktop) imports() views.Imports {
	return views.Imports{
		Found: func(found func([]string)) {
			d.background.Go(func() {
				paths, _ := d.host.Importable(d.shown) // the user can still pick one
				d.ui.post(func() { found(paths) })
			})
		},
		Begin: func(path string, upload bool, progress func(chat.Import)) func() {
			return d.runImport(progress, func(wanted context.Context) (chat.Import, error) { return d.beginImport(wanted, path, upload) })
		},
	}
}

// runImport tells the window how the import that begin starts goes, until that has ended.
func (d *desktop) runImport(progress func(chat.Import), begin func(wanted context.Context) (chat.Import, error)) (cancel func()) {
	wanted, cancel := context.WithCancel(d.shown)
	go func() { // a file may be on a dead mount, so quitting doesn't wait
		defer cancel()
		d.followImport(wanted, begin, func(state chat.Import) { d.ui.post(func() { progress(state) }) })
	}()
	return cancel
}

// followImport cancels the import once it is no longer wanted. If the window goes, the host carries on.
func (d *desktop) followImport(wanted context.Context, begin func(context.Context) (chat.Import, error), tell func(chat.Import)) {
	state, err := begin(wanted)
	if err != nil && wanted.Err() != nil {
		state, err = chat.Import{State: chat.Cancelled}, nil
	}
	for err == nil && state.State == chat.Running && d.shown.Err() == nil {
		if tell(state); wanted.Err() != nil && d.shown.Err() == nil {
			err = d.host.CancelImport(d.shown, state.ID)
		}
		if err == nil {
			state, err = d.host.ImportProgress(d.shown, state.ID)
		}
	}
	if err != nil {
		state = chat.Import{State: chat.Errored, Trouble: chat.RefusalOf(err)}
	}
	if d.shown.Err() == nil {
		tell(state)
	}
}

func (d *desktop) beginImport(wanted context.Context, path string, upload bool) (chat.Import, error) {
	if !upload {
		return d.host.Import(d.shown, path, "") // whose answer is needed to cancel it
	}
	file, err := os.Open(path)
	if err != nil {
		return chat.Import{}, chat.Refuse(chat.ImportUnreadable, chat.Facts{Path: path, Detail: err.Error()})
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > chat.MaxUpload {
		return chat.Import{}, chat.Refuse(chat.ImportTooLarge, chat.Facts{Limit: chat.MaxUpload})
	}
	return d.host.Upload(wanted, path, file, "")
}
