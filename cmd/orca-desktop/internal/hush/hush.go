// Package hush silences the standard logger until the app gives it a file.
// Otherwise Fyne, while it is initialised, puts three lines on stderr about a
// locale such as C.UTF-8, ahead of the one line that scripts expect there.
//
// It must import nothing more: Go initialises packages in the order of their
// paths as soon as their imports allow, and Fyne's wait for text/template.
package hush

import (
	"io"
	"log"
)

func init() { log.SetOutput(io.Discard) }
