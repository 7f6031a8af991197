//go:build !windows

package fileindex

import "os/exec"

func hideConsole(*exec.Cmd) {}
