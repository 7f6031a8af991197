//go:build windows || (darwin && cgo)

package folderpicker

import (
	"context"
	"errors"
	"runtime"

	"github.com/sqweek/dialog"
)

func available(context.Context) bool { return true }

func pick(_ context.Context, title string) (string, error) {
	runtime.LockOSThread() // a Windows dialog belongs to the thread that made it
	defer runtime.UnlockOSThread()
	dir, err := dialog.Directory().Title(title).Browse()
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return dir, err
}
