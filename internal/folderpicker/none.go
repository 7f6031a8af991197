//go:build darwin && !cgo

package folderpicker

import (
	"context"
	"errors"
)

func available(context.Context) bool { return false }

func pick(context.Context, string) (string, error) { return "", errors.ErrUnsupported }
