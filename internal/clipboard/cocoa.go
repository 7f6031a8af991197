//go:build darwin && cgo

package clipboard

import (
	"context"

	"golang.design/x/clipboard"
)

func read(context.Context, int) (Content, error) {
	if err := clipboard.Init(); err != nil {
		return Content{}, err
	}
	return Content{Image: clipboard.Read(clipboard.FmtImage)}, nil
}
