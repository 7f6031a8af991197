//go:build darwin && !cgo

package clipboard

import (
	"context"
	"errors"
)

func read(context.Context, int) (Content, error) { return Content{}, errors.ErrUnsupported }
