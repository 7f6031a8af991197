//go:build darwin && !cgo

package folderpicker

import (
	"context"
	"errors"
)

func pick(context.Context, string) (string, error) { return "", errors.ErrUnsupported }
