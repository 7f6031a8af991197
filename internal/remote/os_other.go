//go:build unix && !linux

package remote

import "syscall"

// dieWithParent has no signal to ask for. After a crash ssh ends with its
// input, or on a dead link by its own keep-alives.
func dieWithParent(*syscall.SysProcAttr) {}
