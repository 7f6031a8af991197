//go:build unix

package process

import "os/exec"

func adapt(*exec.Cmd) {}
