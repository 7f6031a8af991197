package api

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

// errRefused is what dialling the socket of a dead host gives.
const errRefused = windows.WSAECONNREFUSED

// The temporary folder on Windows is the user's own.
func ours(info fs.FileInfo) bool { return info.IsDir() }
