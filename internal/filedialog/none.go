//go:build darwin && !cgo

package filedialog

import (
	"context"
	"errors"
)

func available(context.Context) bool { return false }

func pick(context.Context, request) ([]string, error) { return nil, errors.ErrUnsupported }
