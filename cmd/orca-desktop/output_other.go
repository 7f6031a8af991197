//go:build !windows

package main

import (
	"io"
	"os"
)

func output() (stdout, stderr io.Writer, finish func(code int)) {
	return os.Stdout, os.Stderr, func(int) {}
}
