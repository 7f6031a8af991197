//go:build unix

package api

import (
	"io/fs"
	"os"
	"syscall"
)

// errRefused is what dialling the socket of a dead host gives.
const errRefused = syscall.ECONNREFUSED

func ours(info fs.FileInfo) bool {
	stat, known := info.Sys().(*syscall.Stat_t)
	return known && info.IsDir() && int(stat.Uid) == os.Geteuid()
}
