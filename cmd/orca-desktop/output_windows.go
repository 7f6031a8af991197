package main

import (
	"io"
	"os"

	"golang.org/x/sys/windows"

	"orca"
	"orca/internal/process"
)

// output returns where the program speaks. Windows gives a window's program no
// console, so unless its output is redirected, finish shows that in a box.
func output() (stdout, stderr io.Writer, finish func(code int)) {
	var said, complained process.Tail
	return orElse(os.Stdout, &said), orElse(os.Stderr, &complained), func(code int) {
		text, icon := said.String(), uint32(windows.MB_ICONINFORMATION)
		if code != 0 {
			text, icon = complained.String(), windows.MB_ICONERROR
		}
		if text != "" {
			title := windows.StringToUTF16Ptr(orca.About().Details.Name)
			_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(text), title, icon) // there is nowhere else to say it
		}
	}
}

func orElse(standard *os.File, kept io.Writer) io.Writer {
	if _, err := standard.Stat(); err != nil {
		return kept
	}
	return standard
}
