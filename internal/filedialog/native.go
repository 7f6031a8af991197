//go:build windows || (darwin && cgo)

package filedialog

import (
	"context"
	"errors"
	"runtime"

	"github.com/sqweek/dialog"
)

func available(context.Context) bool { return true }

func pick(_ context.Context, r request) ([]string, error) {
	runtime.LockOSThread() // a Windows dialog belongs to the thread that made it
	defer runtime.UnlockOSThread()
	show := dialog.File().Title(r.title).SetStartDir(r.start).Load
	if r.folder {
		show = dialog.Directory().Title(r.title).Browse
	} else if r.newName != "" {
		show = dialog.File().Title(r.title).SetStartDir(r.start).SetStartFile(r.newName).Save
	}
	switch path, err := show(); {
	case errors.Is(err, dialog.ErrCancelled):
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return []string{path}, nil
	}
}
